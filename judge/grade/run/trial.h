/* One thread's cells for a submission and the problem's programs, opened when first needed.
 * Descriptors are regular files, read from their start; returned ones are the caller's to close. */
#pragma once

#include "grade/grade.h"
#include "model/run_result.h"

struct trial;

/* Borrows both. `submission` may be NULL where only the problem's programs are run. */
struct trial *trial_new(struct grader *grader, const struct program *submission);
void trial_free(struct trial *trial);     /* takes NULL */
void trial_release(struct trial **trial); /* for SCOPED */

struct trial_case {
    int input_fd;
    int answer_fd;                /* -1 to ask the reference */
    const struct test_case *test; /* for its name and arguments; or NULL */
    struct request_limits limits; /* in place of the problem's */
    const char *const *args;      /* after the test's; NULL-ended, or NULL */
    const char *const *env;       /* NAME=VALUE for the submission; NULL-ended, or NULL */
    bool unconfirmed;             /* give no overtime, and repeat no timeout */
    bool unchecked;               /* do not judge the output: a run that ends well is AC */
    struct source files;          /* for the working folder; borrowed */
    bool stderr_to_stdout;
    bool cold;         /* without a launcher, which pays only from the second run on */
    bool whole_stderr; /* keep more of it than its start and its end */
};

/* What the submission wrote in its last run. Start it with an fd of -1. */
struct trial_output {
    /* All of the problem's output file, or without one of standard output. -1 if it was not run, or
     * wrote to an interactor. */
    int fd;
    struct buffer stderr_text; /* with stderr_to_stdout, the end of standard output */
    enum run_limit exceeded;
};

void trial_output_free(struct trial_output *output);

/* Runs the submission on one input and judges it. Any failure that is not the submission's is a JE
 * with its message. `output` may be NULL. */
void trial_run(struct trial *trial, const struct trial_case *input, struct test_result *result,
               struct trial_output *output);
/* trial_run on one of the problem's tests, with the request's limits and arguments. */
void trial_run_test(struct trial *trial, const struct test_case *test,
                    const struct request *request, struct test_result *result);
/* The limits under which the submission would run. */
bool trial_limits(const struct trial *trial, const struct request_limits *requested,
                  struct sandbox_limits *limits, struct error *err);
/* Judges an output that is already there, by the problem's checkers or comparison. */
void trial_check(struct trial *trial, const struct trial_case *input, int output_fd,
                 struct test_result *result);

/* These return -1 on failure. */
int trial_reference(struct trial *trial, int input_fd, struct error *err);
int trial_generate(struct trial *trial, const struct problem_program *generator, uint64_t seed,
                   struct error *err);
/* A test's input and answer, wherever they come from. What a program made is cached. */
int trial_test_input(struct trial *trial, const struct test_case *test, struct error *err);
int trial_test_answer(struct trial *trial, const struct test_case *test, int input_fd,
                      struct error *err);

/* The reference's answer for a test, whatever answer is stored. Cached too. */
int trial_reference_for(struct trial *trial, const struct test_case *test, int input_fd,
                        struct error *err);
/* False for interactive and multi-pass problems, where no one output is the answer. */
bool trial_needs_reference(const struct problem *problem);

enum validity {
    INPUT_VALID,
    INPUT_INVALID,   /* err says why */
    INPUT_UNCHECKED, /* the problem has no description and no validator */
    INPUT_FAILED,    /* a validator itself failed: see err */
};

/* Whether the input holds the arguments of the problem's function, if it has one. */
bool trial_fits_signature(const struct problem *problem, int input_fd, struct error *err);
/* Whether an input made from the description is to be left out. A description cannot say that each
 * node of a function's tree needs a parent. */
bool trial_leaves_out(const struct problem *problem, int input_fd);
/* By the input description, the signature and every validator. `test` gives their arguments, or is
 * NULL. */
enum validity trial_validate(struct trial *trial, int input_fd, const struct test_case *test,
                             struct error *err);
