/* Tells which of the files that were handed in are named after a problem. */
#pragma once

#include "language/project/tree.h"
#include "problem/problem.h"

/* Sets each file's `name_match`, from the part of its path that matches best. The folders around
 * all the files do not count. It also sets `input_given`. */
void tree_match_names(struct tree *tree, const struct problem *problem);

/* Whether the first test has something on standard input. */
bool problem_gives_input(const struct problem *problem);
