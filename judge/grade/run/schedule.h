/* Runs a submission's tests on several threads. One thread, the reader, asks for their results in
 * order, while the others run later tests ahead of it. What the reader sees does not depend on the
 * number of threads. For this folder only. */
#pragma once

#include "grade/run/trial.h"

struct schedule;

/* Borrows its arguments. */
struct schedule *schedule_new(struct grader *grader, const struct program *program,
                              const struct request *request, const struct grade_options *options);
/* Waits for a test's result, working meanwhile. NULL once grading is cancelled. */
const struct test_result *schedule_result(struct schedule *schedule, size_t test);
/* The reader's own trial. */
struct trial *schedule_trial(struct schedule *schedule);
/* Waits for the tests under way. */
void schedule_release(struct schedule **scoped);
