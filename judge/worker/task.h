/* Does one job of any kind, and gives its result as JSON. Every result has "problem", "language",
 * "verdict", "compile_output" and "message"; a job that cannot be done has JE and says why there.
 *
 * REQUEST_GRADE   model/result_json.h's document.
 * REQUEST_RUN     adds "time_ms", "memory_kib", "output", "stderr", "expected" (the reference's
 * answer, or null), "truncated" (an output was cut at 64 KiB), "checked" (the verdict comes from
 * comparing with "expected"; otherwise AC means only that the program ended well) and "input_error"
 * (why the input is not valid for the problem, or null; the program runs all the same, and the
 * reference does not). REQUEST_SEARCH  adds the fields of `judge stress --json`. Its verdict is
 * null if nothing was found.
 */
#pragma once

#include "base/formats/json.h"
#include "grade/grade.h"
#include "store/queue/jobs.h"

struct task_progress {
    void (*report)(const json_t *document, void *context); /* one call at a time */
    void *context;
};

json_t *task_perform(struct grader *grader, const struct job_request *request, int cores,
                     const struct task_progress *progress);
/* The result of a job that ends without having run. */
json_t *task_failure(const struct job_request *request, enum verdict verdict, const char *message);
