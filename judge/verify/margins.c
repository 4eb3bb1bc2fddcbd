#include "verify/margins.h"

#include "base/text/units.h"
#include "grade/grader.h"
#include "grade/score/demands.h"

#include <math.h>
#include <sys/param.h>

static char *check_fit(const struct problem *problem, const struct example *example,
                       const struct test_result *const *tests)
{
    const struct problem_limits *limits = &problem->limits;
    int64_t slowest_ms = 0;
    for (size_t i = 0; i < problem->test_count; i++)
        if (tests[i] && example_must_fit(example, i))
            slowest_ms = MAX(slowest_ms, tests[i]->time_ms);
    if (limits->time_ms == 0 ||
        (double)slowest_ms * limits->derived_factor <= (double)limits->time_ms)
        return NULL;
    return xasprintf("%s takes %s, and the time limit should be %g times that", example->name,
                     units_duration(slowest_ms).text, limits->derived_factor);
}

static char *check_timeout(struct grader *grader, const struct example *example,
                           struct example_run *run, const struct test_result *const *tests,
                           int64_t limit_ms)
{
    const struct problem *problem = grader_problem(grader);
    int64_t margin_ms = llround((double)limit_ms * problem->limits.timeout_factor);
    bool tried = false;
    struct error ignored;
    for (size_t i = 0; i < problem->test_count; i++) {
        if (!example_must_time_out(example, i) || (tests[i] && tests[i]->verdict != VERDICT_TLE))
            continue;
        if (!example_build(grader, run, &ignored) || !run->trial)
            return NULL;
        SCOPED(test_result_free) struct test_result result = {0};
        trial_run_test(run->trial, &problem->tests[i],
                       &(struct request){.limits.time_ms = margin_ms}, &result);
        if (result.verdict == VERDICT_TLE)
            return NULL;
        tried = true;
    }
    if (!tried)
        return NULL;
    return xasprintf("%s is only just too slow: it finishes within %s, %g times the limit",
                     example->name, units_duration(margin_ms).text, problem->limits.timeout_factor);
}

char *margins_check(struct grader *grader, const struct example *example, struct example_run *run,
                    const struct result *result)
{
    const struct problem *problem = grader_problem(grader);
    if (problem->limits.timeout_factor == 0)
        return NULL;
    AUTO_FREE const struct test_result **tests = results_by_test(problem, result);
    char *warning = check_fit(problem, example, tests);
    if (warning)
        return warning;
    return check_timeout(grader, example, run, tests, result->time_limit_ms);
}

char *margins_excuse(struct grader *grader, const struct example *example, struct example_run *run,
                     const struct result *result)
{
    const struct problem *problem = grader_problem(grader);
    if (problem->limits.timeout_factor == 0 || result->verdict != VERDICT_TLE ||
        !example->required || vector_contains(example->required, "AC"))
        return NULL;
    int64_t margin_ms = llround((double)result->time_limit_ms * problem->limits.timeout_factor);
    SCOPED(result_free) struct result longer = {0};
    struct error ignored;
    struct request request = {
        .submission = run->submission, .limits.time_ms = margin_ms, .grade.fail_fast = true};
    if (!grade_submission(grader, &request, &(struct grade_options){0}, &longer, &ignored))
        return NULL;
    AUTO_FREE char *mismatch = example_mismatch(problem, example, &longer);
    if (mismatch)
        return NULL;
    return xasprintf("%s times out here, and earns %s only when given %s", example->name,
                     verdict_code(longer.verdict), units_duration(margin_ms).text);
}
