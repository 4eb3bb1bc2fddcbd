/* Runs a submission and an interactor joined by pipes. For this folder only. */
#pragma once

#include "grade/protocols/checker.h"

/* A side that the judge stopped, because the other had settled the verdict, ends as cancelled. */
struct interaction {
    struct sandbox_result submission, interactor;
};

/* Both requests are complete but for their pipes. The caller holds the timing lock. The results
 * must start with stdout_fd -1, and be released whatever is returned. */
bool interact(struct actor *submission, struct sandbox_request submission_request,
              struct actor *interactor, struct sandbox_request interactor_request,
              struct interaction *interaction, struct error *err);
