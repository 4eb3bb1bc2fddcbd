/* Checks a result against what an example must earn. It runs nothing. */
#pragma once

#include "model/result.h"
#include "problem/problem.h"

/* For each of the problem's tests its result, or NULL if it was not run. The caller frees the
 * array. */
const struct test_result **results_by_test(const struct problem *problem,
                                           const struct result *result);
/* NULL if the result is what the example must earn; else how it differs, for the caller to free. */
char *example_mismatch(const struct problem *problem, const struct example *example,
                       const struct result *result);

/* Whether the example's time on a test bounds the time limit from below, or from above. */
bool example_must_fit(const struct example *example, size_t test);
bool example_must_time_out(const struct example *example, size_t test);
