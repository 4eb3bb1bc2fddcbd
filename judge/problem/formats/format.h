/* The formats in which problems come. A new one is a loader and its rows in format.c. */
#pragma once

#include "problem/problem.h"

enum format_id {
    FORMAT_TESTS, /* no file describes the problem: it is only a folder of tests */
    FORMAT_NATIVE,
    FORMAT_ICPC_LEGACY,
    FORMAT_ICPC_2025_09,
    FORMAT_TESTCASE_AC,
    FORMAT_POLYGON,
};

extern const struct problem_format problem_formats[]; /* indexed by enum format_id */

/* One loader may read several formats, such as the versions of a package or any in an archive. */
struct format_loader {
    /* Whether the file or folder is meant to be such a problem. It is asked of everything in a
     * folder of problems, so it is quick, and says yes to a broken one. */
    bool (*recognizes)(const char *path);
    /* Fills a new problem whose id, path and dir are set. It sets `format`. */
    bool (*load)(struct problem *problem, struct error *err);
    /* It gives up its id to a problem in another format that has that name. A format for folders
     * that an earlier release passed over does, so that no name comes to mean another problem. */
    bool yields;
};

/* The loader that recognizes the path, or NULL. */
const struct format_loader *format_loader_for(const char *path);
/* Whether any loader recognizes the path. */
bool format_recognized(const char *path);
/* Whether the loader that recognizes the path yields. */
bool format_yields(const char *path);
/* The id that problem_load would give: the name of the folder, or the stem of the file. The caller
 * frees it. */
char *format_problem_id(const char *path);
