/* Finds the real compilers and interpreters behind the commands on PATH. */
#pragma once

#include "base/strlist.h"
#include "language/table/recipe.h"

/* Adds each executable on PATH that bears one of the row's command names, best first. */
void locate_candidates(const struct recipe *recipe, struct strlist *paths);
/* The tool that a candidate leads to, through shims and links. NULL, with the cause, if there is
 * none. The caller frees. */
char *locate_tool(const struct recipe *recipe, const char *candidate, struct error *err);
/* Adds the path and what shows that the file there has changed. */
void locate_hash_file(struct hash *hash, const char *path);
