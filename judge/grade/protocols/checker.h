/* Runs checkers and reads what they and interactors decided, in any convention. For grade/ only. */
#pragma once

#include "grade/run/actor.h"

/* One run of the submission on a test. A multi-pass test has several. */
struct test_pass {
    const struct test_case *test; /* or NULL */
    int input_fd, answer_fd;      /* borrowed */
    struct file_set feedback;     /* what the pass before left in the feedback folder */
    int next_input_fd;            /* set by a checker that wants another pass; else -1 */
};

struct checker_call {
    struct sandbox_request request; /* complete but for an interactor's pipes */
    struct strlist argv;
    struct file_set files;
};

/* output_fd is -1 for an interactor. */
bool checker_prepare(const struct trial *trial, const struct actor *checker,
                     const struct test_pass *pass, int output_fd, struct checker_call *call,
                     struct error *err);
void checker_call_free(struct checker_call *call);
/* Whether the run ended with the status by which its convention rejects. */
bool checker_rejected(const struct actor *checker, const struct sandbox_result *run);
/* Sets the verdict, message and score, and the pass's next input. False if the checker failed. */
bool checker_conclude(const struct trial *trial, struct actor *checker,
                      const struct checker_call *call, const struct sandbox_result *run,
                      struct test_pass *pass, struct test_result *result, struct error *err);

/* Sets the verdict, and for a WA the message and the evidence, which must be empty. */
bool compare_to_result(const struct comparison *comparison, int answer_fd, int output_fd,
                       struct test_result *result, struct error *err);
/* Judges an output by the problem's checkers, or else by its comparison. */
bool check_output(struct trial *trial, struct test_pass *pass, int output_fd,
                  struct test_result *result, struct error *err);
