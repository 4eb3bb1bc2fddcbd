/* Runs a submission on one input that the request brings, with or without a problem. */
#pragma once

#include "grade/grade.h"
#include "model/run_result.h"

/* `grader` is NULL if there is no problem. As for grade_submission, this is true with a result of
 * any verdict, and false if the submission's language or style does not apply. */
bool run_submission(struct grader *grader, const struct request *request, struct run_result *result,
                    struct error *err);
