/* The excerpts that explain a failure. Returned strings are the caller's to free. */
#pragma once

#include "grade/run/trial.h"

/* Some lines of a file around the one that holds `offset`, saying how much is left out. */
char *excerpt_of_file(int fd, int64_t offset);
/* The start and the end of what a program wrote to stderr; NULL if it wrote nothing. */
char *excerpt_of_log(const char *data, size_t size);

/* Adds the answer and the output of a failed test, unless a comparison has. output_fd may be -1. */
void evidence_add_output(int answer_fd, int output_fd, struct test_result *result);
/* Adds what it takes to repeat the run: the command line, the test's files and the input. */
void evidence_add_setup(const struct problem *problem, const struct trial_case *input,
                        struct evidence *evidence);
