/* Gradescope's results.json for one submission, redacted as the server's results are.
 *
 * The format cannot say "no grade": it demands a score. So where the judge fails, there is no file,
 * which Gradescope shows as a failure of the autograder and not of the student. */
#pragma once

#include "model/request.h"
#include "model/result.h"
#include "problem/problem.h"
#include "report/output_file.h"

/* If it is zeroed, or was opened without a path, the calls below do nothing. */
struct gradescope {
    struct output_file file;
    const struct problem *problem; /* borrowed */
};

/* Call it before grading. It removes an earlier results file, so that none outlives a failure. */
bool gradescope_open(struct gradescope *gradescope, const char *path, const struct problem *problem,
                     const struct request *request, struct error *err);
/* False with FAULT_JUDGE, and no file, if the judge failed on any test. */
bool gradescope_write_result(struct gradescope *gradescope, const struct result *result,
                             struct error *err);
/* For a submission that could not be graded. If that is its own fault (FAULT_REQUEST), writes a
 * score of 0 with the reason. A failure to write is noted on stderr. */
void gradescope_write_refusal(struct gradescope *gradescope, const struct error *why);
void gradescope_close(struct gradescope *gradescope);
