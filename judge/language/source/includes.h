/* The files that a source names by their paths, as `#include "lib/add.h"` does. */
#pragma once

#include "language/table/recipe.h"

/* Adds each path that follows one of the row's `uses.includes`, with forward slashes. One written
 * between < and > keeps its opening bracket. */
void includes_read(const struct recipe *recipe, const struct tokens *tokens, struct strlist *paths);
/* Where a path leads from the folder of the file `user`. NULL if it leaves the top. The
 * caller frees. */
char *include_beside(const char *user, const char *path);
/* Whether `name` is the path or ends in it after a slash. Letter case does not count, as it does
 * not on Windows and macOS, where most programs are written. */
bool include_fits(const char *name, const char *path);
/* The length of the folders that both names start with, slash included. */
size_t path_shared_folders(const char *a, const char *b);
