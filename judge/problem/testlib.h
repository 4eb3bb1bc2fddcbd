/* Finds the user's own testlib.h, which the judge does not ship. */
#pragma once

#include "model/source.h"
#include "problem/problem.h"

/* Looks in `dir`, then at $JUDGE_TESTLIB (the file or its folder), then in `dir` and each folder
 * above it, as testlib.h, testlib/testlib.h or third_party/testlib/testlib.h. Returns an absolute
 * path for the caller to free, or NULL. */
char *testlib_find(const char *dir);
/* Whether a source, or a file directly in a folder of sources, includes testlib.h. */
bool testlib_is_used(const char *program_path);
/* Adds the problem's testlib.h to `headers` if the source names it and does not bring its own. */
bool testlib_add_header(const struct problem *problem, const struct source *source,
                        struct source *headers, struct error *err);
/* Sets problem->testlib_path unless it is set, and warns if a program needs it and there is none.
 * problem_load calls this for every format. */
void testlib_attach(struct problem *problem);
