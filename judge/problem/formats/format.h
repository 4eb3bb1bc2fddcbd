/* The formats in which problems come. A new one is a loader and a row of the table in format.c. */
#pragma once

#include "problem/problem.h"

struct problem_format {
    /* Whether the file or folder is meant to be such a problem. It is asked of everything in a
     * folder of problems, so it is quick, and says yes to a broken one. */
    bool (*recognizes)(const char *path);
    /* Fills a new problem whose id, path and dir are set. It sets `format`. */
    bool (*load)(struct problem *problem, struct error *err);
};

/* The format that recognizes the path, or NULL. */
const struct problem_format *format_of(const char *path);
/* Whether any format recognizes the path. */
bool format_recognized(const char *path);
/* The id that problem_load would give: the name of the folder, or the stem of the file. The caller
 * frees it. */
char *format_problem_id(const char *path);
