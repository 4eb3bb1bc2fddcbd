/* Runs the submission for one pass of a test, and repeats a run whose timeout may not be the
 * submission's fault. It names no verdict. For this folder only. */
#pragma once

#include "grade/protocols/interact.h"
#include "grade/run/call.h"

struct execution {
    struct trial *trial;
    const struct trial_case *input;
    struct sandbox_request request;
    struct file_set *given;   /* what the request puts in the working folder */
    struct actor *interactor; /* or NULL */
    struct checker_call interactor_call;
    struct call call;

    struct interaction runs; /* the last ones; the interactor's is empty if there is none */
    int output_file_fd;      /* a copy of the problem's output file, if it was written; else -1 */
};

/* False if the judge failed, or the machine is too busy to time the run. */
bool execution_run(struct execution *execution, struct error *err);
void execution_free(struct execution *execution);
