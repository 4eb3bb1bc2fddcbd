#include "grade/verify.h"

#include "base/parallel.h"
#include "grade/grader.h"
#include "grade/trial.h"

#include <stdlib.h>
#include <string.h>

struct test_check {
    char *error;
    bool validated, compared;
};

struct job {
    struct grader *grader;
    const struct verify_options *options;
    struct test_check *tests;
    struct example_check *examples;
    atomic_size_t next, done;
    atomic_int spare_cores;
};

static void report(struct job *job, const char *stage, size_t total)
{
    size_t done = ++job->done;
    if (job->options->on_progress)
        job->options->on_progress(stage, done, total);
}

/* A reference that is also an example is checked when that is graded. */
static bool reference_needs_checking(const struct problem *problem)
{
    if (!problem->reference.path || !trial_needs_reference(problem))
        return false;
    for (size_t i = 0; i < problem->example_count; i++)
        if (strcmp(problem->examples[i].program.path, problem->reference.path) == 0 &&
            strcmp(problem->format, "judge") != 0)
            return false;
    return true;
}

static bool check_answer(struct trial *trial, const struct test_case *test, int input_fd,
                         int answer_fd, struct error *err)
{
    AUTO_CLOSE int output_fd = trial_reference_for(trial, test, input_fd, err);
    if (output_fd < 0)
        return false;
    SCOPED(test_result_free) struct test_result result = {0};
    trial_check(trial, &(struct trial_case){input_fd, answer_fd, test}, output_fd, &result);
    return result.verdict == VERDICT_AC ||
           error_set(err, FAULT_PROBLEM, "%s%s",
                     result.verdict == VERDICT_JE ? ""
                                                  : "the reference disagrees with the answer: ",
                     result.message);
}

static bool check_test(const struct problem *problem, struct trial *trial,
                       const struct test_case *test, struct test_check *check, struct error *err)
{
    AUTO_CLOSE int input_fd = trial_test_input(trial, test, err);
    enum validity validity =
        input_fd < 0 ? INPUT_FAILED : trial_validate(trial, input_fd, test, err);
    if (validity == INPUT_INVALID)
        return error_wrap(err, "invalid input");
    check->validated = validity == INPUT_VALID;
    AUTO_CLOSE int answer_fd =
        validity == INPUT_FAILED ? -1 : trial_test_answer(trial, test, input_fd, err);
    if (answer_fd < 0)
        return false;
    if (!reference_needs_checking(problem))
        return true;
    return check->compared = check_answer(trial, test, input_fd, answer_fd, err);
}

static void check_tests(void *context)
{
    struct job *job = context;
    const struct problem *problem = job->grader->problem;
    SCOPED(trial_release) struct trial *trial = trial_new(job->grader, NULL);
    for (size_t i; (i = job->next++) < problem->test_count;) {
        struct error err;
        if (!check_test(problem, trial, &problem->tests[i], &job->tests[i], &err))
            job->tests[i].error = xstrdup(err.message);
        report(job, "tests", problem->test_count);
    }
}

static char *score_mismatch(const struct example *example, const struct result *result)
{
    if (example->partial && result->score >= result->max_score)
        return xstrdup("it earns the full score");
    if (example->has_score &&
        (result->score < example->min_score - 1e-6 || result->score > example->max_score + 1e-6))
        return xasprintf("it scores %g, not from %g to %g", result->score, example->min_score,
                         example->max_score);
    return NULL;
}

char *example_mismatch(const struct example *example, const struct result *result)
{
    const struct test_result *failure = result_first_failure(result);
    bool by_tests = example->permitted && result->test_count > 0 && result->verdict != VERDICT_JE;
    bool met = !example->required
                   ? result->verdict != VERDICT_JE && result->verdict != VERDICT_CE
                   : !by_tests && vector_contains(example->required, verdict_code(result->verdict));
    for (size_t i = 0; by_tests && i < result->test_count; i++) {
        const struct test_result *test = &result->tests[i];
        if (!vector_contains(example->permitted, verdict_code(test->verdict)))
            return xasprintf("%s on %s%s%s", verdict_code(test->verdict), test->name,
                             test->message ? ": " : "", test->message ? test->message : "");
        met = met || vector_contains(example->required, verdict_code(test->verdict));
    }
    if (met)
        return score_mismatch(example, result);
    if (result->message)
        return xstrdup(result->message);
    if (result->verdict == VERDICT_CE)
        return xasprintf("it does not compile\n%.600s", result->compile_output);
    if (failure)
        return xasprintf("%s on %s: %s", verdict_code(failure->verdict), failure->name,
                         failure->message ? failure->message : "");
    return xstrdup("it passes every test");
}

static void check_example(struct job *job, struct example_check *check)
{
    struct error err;
    struct submission submission;
    SCOPED(source_free) struct source source = {0};
    bool loaded = grader_load_example(job->grader, check->example, &source, &submission, &err);
    const struct language *language =
        loaded ? grader_language(job->grader, &submission, &err) : NULL;
    if (loaded && (!language || !language_toolchain(language, &err))) {
        check->outcome = EXAMPLE_SKIPPED;
        check->reason = xstrdup(err.message);
        return;
    }
    struct grade_options options = {.fail_fast = !check->example->permitted,
                                    .spare_cores = &job->spare_cores};
    check->graded = loaded && grade(job->grader, &submission, &options, &check->result, &err);
    check->reason =
        check->graded ? example_mismatch(check->example, &check->result) : xstrdup(err.message);
    check->outcome = check->reason ? EXAMPLE_UNEXPECTED : EXAMPLE_AS_EXPECTED;
}

static void check_examples(void *context)
{
    struct job *job = context;
    size_t count = job->grader->problem->example_count;
    for (size_t i; (i = job->next++) < count;) {
        check_example(job, &job->examples[i]);
        report(job, "submissions", count);
    }
    job->spare_cores++;
}

/* A program that does not build fails every test alike, and is said once. */
static void collect_errors(const struct problem *problem, struct test_check *tests,
                           struct verification *verification)
{
    for (size_t i = 0, same; i < problem->test_count; i += same) {
        for (same = 1; tests[i].error && i + same < problem->test_count && tests[i + same].error &&
                       strcmp(tests[i].error, tests[i + same].error) == 0;
             same++)
            continue;
        if (tests[i].error && same > 1)
            strlist_addf(&verification->errors, "%s and %zu more: %s", problem->tests[i].name,
                         same - 1, tests[i].error);
        else if (tests[i].error)
            strlist_addf(&verification->errors, "%s: %s", problem->tests[i].name, tests[i].error);
    }
    for (size_t i = 0; i < problem->test_count; i++) {
        verification->inputs_validated += tests[i].validated;
        verification->answers_checked += tests[i].compared;
        free(tests[i].error);
    }
}

void verify_problem(struct grader *grader, const struct verify_options *options,
                    struct verification *verification)
{
    const struct problem *problem = grader->problem;
    *verification = (struct verification){0};
    if (problem->test_count == 0) {
        strlist_add(&verification->errors, "there are no tests");
        return;
    }
    AUTO_FREE struct test_check *tests = xcalloc(problem->test_count, sizeof *tests);
    parallel_run(options->jobs, check_tests, &(struct job){grader, options, .tests = tests});
    collect_errors(problem, tests, verification);

    /* Before the examples share the cores, so that it is measured on a quiet machine. */
    struct error err;
    if (!grader_time_limit(grader, &verification->time_limit_ms, &err)) {
        strlist_add(&verification->errors, err.message);
        return;
    }
    verification->example_count = problem->example_count;
    verification->examples = xcalloc(problem->example_count, sizeof *verification->examples);
    for (size_t i = 0; i < problem->example_count; i++)
        verification->examples[i].example = &problem->examples[i];
    parallel_run(options->jobs, check_examples,
                 &(struct job){grader, options, .examples = verification->examples});
}

bool verification_ok(const struct verification *verification)
{
    for (size_t i = 0; i < verification->example_count; i++)
        if (verification->examples[i].outcome == EXAMPLE_UNEXPECTED)
            return false;
    return verification->errors.count == 0;
}

void verification_free(struct verification *verification)
{
    for (size_t i = 0; i < verification->example_count; i++) {
        free(verification->examples[i].reason);
        result_free(&verification->examples[i].result);
    }
    free(verification->examples);
    strlist_free(&verification->errors);
}
