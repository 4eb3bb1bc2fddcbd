/* Finds the folders that are one project each, so that nothing inside them is read as a submitter:
 * not `lib` in "lab1/lib/calc.py", nor `helper` where the whole input is main.py and helper.py. */
#pragma once

#include "batch/discover/path_parts.h"

/* For each path, how many of its parts make up the outermost project that holds it: 0 if the input
 * itself is one, and SIZE_MAX if none does. The array lives in the arena. */
size_t *project_roots_find(const struct parsed_path *paths, size_t count, struct arena *arena);
