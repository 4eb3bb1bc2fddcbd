/* Lets a compiler find the files that a program's sources include from each other. */
#pragma once

#include "language/table/recipe.h"

/* Adds the folders to look in for included files that do not lie beside the file that names them,
 * and the names of the files that are included. A file that is named in another letter case gets a
 * copy with that spelling, so pointers into `files` do not last. */
void include_path_find(const struct language *language, struct source *files,
                       struct strlist *folders, struct strlist *included);
