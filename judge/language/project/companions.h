/* Finds the files that go with a main file. */
#pragma once

#include "language/project/tree.h"

/* Why a file goes with the main file. A build that fails is repeated with fewer kinds. */
enum companion_need {
    NEED_NONE,
    NEED_FOR_MAKE, /* the submitter's Makefile may want it */
    NEED_POSSIBLE, /* no file names it, but it may hold what a linker looks for */
    NEED_CERTAIN,  /* the main file, and all that it uses */
};

struct companions {
    enum companion_need *needs; /* by file, in the tree's arena */
    size_t root_length;         /* of the folders to cut from the names of all that are needed */
    size_t makefile;            /* SIZE_MAX if there is none to build with */
};

/* `main` is an index into the tree. The signature is the problem's, or NULL. */
struct companions companions_find(struct tree *tree, size_t main,
                                  const struct signature *signature);
