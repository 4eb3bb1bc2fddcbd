/* Chooses the file that a program starts from. docs/projects.md lists the rules. */
#pragma once

#include "language/project/tree.h"

struct main_choice {
    size_t main; /* an index into the tree; SIZE_MAX if no file competes */
    /* By file, in the tree's arena. */
    const char **lost_because; /* for each other file that competes; else NULL */
    bool *by_guess;            /* it lost by a rule that may well be wrong, such as being older */
};

/* The signature is the problem's, or NULL. */
struct main_choice main_file_choose(struct tree *tree, const struct signature *signature);
