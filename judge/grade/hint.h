/* Hints: one line on why a program failed, where the reason can be seen. None changes a verdict.
 *
 * A hint is fixed text, except for at most one name that the program or a test chose. That name is
 * in double quotes, and nothing else is, since result_redact hides what lies between them. Each
 * function returns a string for the caller to free, or NULL if it has nothing to say. */
#pragma once

#include "language/language.h"
#include "model/result.h"
#include "problem/problem.h"

/* For an output that the comparison rejects. */
char *hint_about_prompts(const struct comparison *comparison, int answer_fd, int output_fd);

/* Where a rejected run put its output. */
struct output_places {
    const char *wanted;   /* the file that is missing or wrong; NULL for standard output */
    bool printed_instead; /* that is missing or empty, and standard output is not */
    const char *stray;    /* a file that it wrote and was not meant to, or NULL */
};

char *hint_about_output(const struct problem *problem, struct output_places places);

/* These two give the whole hint of a result: what the run suggests, else a habit of the source, and
 * then any doubt about how a text was read. */
char *hint_for_build(const struct problem *problem, const struct language *language,
                     const struct source *source, const char *compile_output);
char *hint_for_test(const struct problem *problem, const struct language *language,
                    const struct source *source, const struct test_result *test);
