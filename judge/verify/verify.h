/* Checks a problem against itself: its inputs, its stored answers and its example submissions. */
#pragma once

#include "grade/grade.h"

struct example_check {
    const struct example *example;
    enum { EXAMPLE_AS_EXPECTED, EXAMPLE_UNEXPECTED, EXAMPLE_SKIPPED } outcome;
    char *reason;  /* why it was skipped or is not as expected; else NULL */
    char *warning; /* or NULL */
    bool graded;   /* whether there is a result */
    struct result result;
};

struct verification {
    struct strlist errors;   /* faults in the tests and the problem's programs, in order */
    struct strlist warnings; /* those from loading are in problem->warnings */
    size_t inputs_validated, answers_checked;
    int64_t time_limit_ms; /* 0 if none could be derived */
    struct example_check *examples;
    size_t example_count;
};

struct verify_options {
    int jobs;
    /* Called as work ends, from any thread; or NULL. */
    void (*on_progress)(const char *stage, size_t done, size_t total);
};

void verify_problem(struct grader *grader, const struct verify_options *options,
                    struct verification *verification);
bool verification_ok(const struct verification *verification);
void verification_free(struct verification *verification);
