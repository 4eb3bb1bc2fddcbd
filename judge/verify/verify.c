#include "verify/verify.h"

#include "base/files/file.h"
#include "base/system/parallel.h"
#include "base/text/encoding.h"
#include "grade/grader.h"
#include "grade/score/demands.h"
#include "statement/statement.h"
#include "verify/empty_output.h"
#include "verify/margins.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct test_check {
    char *error;
    bool validated, compared;
    bool may_hold_prompt; /* in its answer */
    bool answer_is_utf16;
};

struct verify_task {
    struct grader *grader;
    const struct verify_options *options;
    struct test_check *tests;
    struct example_check *examples;
    atomic_size_t next, done;
    atomic_int spare_cores;
};

static void report(struct verify_task *task, const char *stage, size_t total)
{
    size_t done = ++task->done;
    if (task->options->on_progress)
        task->options->on_progress(stage, done, total);
}

/* A reference that is also an example is checked when that is graded. */
static bool reference_needs_checking(const struct problem *problem)
{
    if (!problem->reference.path || !trial_needs_reference(problem))
        return false;
    return !problem_reference_is_example(problem);
}

static bool check_answer(struct trial *trial, const struct test_case *test, int input_fd,
                         int answer_fd, struct error *err)
{
    AUTO_CLOSE int output_fd = trial_reference_for(trial, test, input_fd, err);
    if (output_fd < 0)
        return false;
    SCOPED(test_result_free) struct test_result result = {0};
    trial_check(trial, &(struct trial_case){input_fd, answer_fd, test}, output_fd, &result);
    if (result.verdict == VERDICT_AC)
        return true;
    if (result.verdict == VERDICT_JE)
        return error_set(err, FAULT_PROBLEM, "%s", result.message);
    AUTO_FREE char *message = test_result_full_message(&result);
    return error_set(err, FAULT_PROBLEM, "the reference disagrees with the answer: %s", message);
}

/* Under `prompts`, an answer that was saved from a program with prompts demands those very ones. */
static bool may_hold_prompt(const struct problem *problem, int answer_fd)
{
    AUTO_BUFFER struct buffer start = {0};
    if (problem->comparison.mode != COMPARE_PROMPTS || !fd_read_at(answer_fd, 0, KIB, &start))
        return false;
    return strpbrk(buffer_text(&start), ":?") != NULL;
}

/* Without a byte order mark, UTF-16 shows as a NUL beside each of the first ASCII characters. */
static bool is_utf16(int fd)
{
    AUTO_BUFFER struct buffer start = {0};
    if (!fd_read_at(fd, 0, 4, &start))
        return false;
    const char *bytes = buffer_text(&start);
    if (encoding_has_wide_bom(bytes, start.size))
        return true;
    if (start.size < 4)
        return false;
    bool little_endian = bytes[0] && !bytes[1] && bytes[2] && !bytes[3];
    bool big_endian = !bytes[0] && bytes[1] && !bytes[2] && bytes[3];
    return little_endian || big_endian;
}

static bool check_groups(const struct problem *problem, const struct test_case *test, int input_fd,
                         struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    if (problem->group_count > 0 && problem->input && !fd_read_at(input_fd, 0, SIZE_MAX, &text))
        return error_errno(err, FAULT_JUDGE, "cannot read an input");
    return problem_groups_accept(problem, test->name, &text, err);
}

static bool check_test(const struct problem *problem, struct trial *trial,
                       const struct test_case *test, struct test_check *check, struct error *err)
{
    AUTO_CLOSE int input_fd = trial_test_input(trial, test, err);
    if (input_fd < 0)
        return false;
    enum validity validity = trial_validate(trial, input_fd, test, err);
    if (validity == INPUT_FAILED)
        return false;
    if (validity == INPUT_INVALID)
        return error_wrap(err, "invalid input");
    if (!check_groups(problem, test, input_fd, err))
        return false;
    check->validated = validity == INPUT_VALID;
    AUTO_CLOSE int answer_fd = trial_test_answer(trial, test, input_fd, err);
    if (answer_fd < 0)
        return false;
    check->may_hold_prompt = may_hold_prompt(problem, answer_fd);
    check->answer_is_utf16 = is_utf16(answer_fd);
    if (!reference_needs_checking(problem))
        return true;
    check->compared = check_answer(trial, test, input_fd, answer_fd, err);
    return check->compared;
}

static void check_tests(void *context)
{
    struct verify_task *task = context;
    const struct problem *problem = task->grader->problem;
    SCOPED(trial_release) struct trial *trial = trial_new(task->grader, NULL);
    for (size_t i; (i = task->next++) < problem->test_count;) {
        struct error err;
        if (!check_test(problem, trial, &problem->tests[i], &task->tests[i], &err))
            task->tests[i].error = xstrdup(err.message);
        report(task, "tests", problem->test_count);
    }
}

static bool check_self_test(struct trial *trial, const struct self_test *self, struct error *err)
{
    AUTO_CLOSE int input_fd = trial_test_input(trial, &self->test, err);
    if (input_fd < 0)
        return false;
    enum validity validity =
        self->any_input ? INPUT_UNCHECKED : trial_validate(trial, input_fd, &self->test, err);
    if (validity == INPUT_FAILED)
        return false;
    bool must_be_refused = !self->output_path && !self->valid;
    if (must_be_refused && validity == INPUT_VALID)
        return error_set(err, FAULT_PROBLEM, "no validator refuses it");
    if (!must_be_refused && validity == INPUT_INVALID)
        return error_wrap(err, "invalid input");
    if (!self->output_path)
        return true;

    AUTO_CLOSE int answer_fd = trial_test_answer(trial, &self->test, input_fd, err);
    if (answer_fd < 0)
        return false;
    AUTO_CLOSE int output_fd = file_open(self->output_path, err);
    if (output_fd < 0)
        return false;
    SCOPED(test_result_free) struct test_result result = {0};
    trial_check(trial, &(struct trial_case){input_fd, answer_fd, &self->test}, output_fd, &result);
    if (result.verdict == (self->valid ? VERDICT_AC : VERDICT_WA))
        return true;
    if (result.verdict == VERDICT_AC)
        return error_set(err, FAULT_PROBLEM, "its output is accepted");
    AUTO_FREE char *message = test_result_full_message(&result);
    return error_set(err, FAULT_PROBLEM, "%s%s",
                     result.verdict == VERDICT_WA ? "its output is rejected: " : "", message);
}

static void check_validators(struct grader *grader, struct verification *verification)
{
    const struct problem *problem = grader->problem;
    SCOPED(trial_release) struct trial *trial = trial_new(grader, NULL);
    struct error err;
    for (size_t i = 0; i < problem->validator_count; i++)
        if (grader_leaves_out(&problem->validators[i], &err))
            strlist_addf(&verification->warnings,
                         "the input validator %s is skipped: its language is not installed",
                         path_basename(problem->validators[i].path));
    /* An invalid input may be one that only a skipped validator refuses. */
    bool all_run = verification->warnings.count == 0;
    for (size_t i = 0; i < problem->self_test_count; i++) {
        const struct self_test *self = &problem->self_tests[i];
        if (check_self_test(trial, self, &err))
            continue;
        if (all_run || self->output_path)
            strlist_addf(&verification->errors, "%s: %s", self->test.name, err.message);
        else
            strlist_addf(&verification->warnings, "%s: %s", self->test.name, err.message);
    }
}

/* Rules are about every test, also those that grading skipped once their group had failed. */
static bool run_skipped_tests(struct grader *grader, struct example_run *run, struct result *result,
                              struct error *err)
{
    const struct problem *problem = grader->problem;
    if (result->test_count == 0 || result->test_count == problem->test_count ||
        result->verdict == VERDICT_JE)
        return true;
    if (!example_build(grader, run, err))
        return false;
    if (!run->trial)
        return error_set(err, FAULT_JUDGE, "it compiled once, but not a second time");
    AUTO_FREE const struct test_result **known = results_by_test(problem, result);
    struct test_result *all = xcalloc(problem->test_count, sizeof *all);
    for (size_t i = 0; i < problem->test_count; i++) {
        if (known[i])
            all[i] = *known[i];
        else
            trial_run_test(run->trial, &problem->tests[i], &(struct request){0}, &all[i]);
    }
    free(result->tests);
    result->tests = all;
    result->test_count = problem->test_count;
    return true;
}

/* False if it could not be graded on all the tests that its demands are about. */
static bool grade_example(struct verify_task *task, struct example_run *run,
                          struct example_check *check, struct error *err)
{
    bool has_rules = check->example->rule_count > 0;
    struct request request = {.submission = run->submission, .grade.fail_fast = !has_rules};
    struct grade_options options = {.spare_cores = &task->spare_cores};
    check->graded = grade_submission(task->grader, &request, &options, &check->result, err);
    if (check->graded && has_rules)
        return run_skipped_tests(task->grader, run, &check->result, err);
    return check->graded;
}

static void check_example(struct verify_task *task, struct example_check *check)
{
    const struct example *example = check->example;
    struct error err;
    SCOPED(example_run_free) struct example_run run = {0};
    bool loaded = example_load(task->grader, example, &run, &err);
    if (loaded && !run.toolchain) {
        check->outcome = EXAMPLE_SKIPPED;
        check->reason = xstrdup(err.message);
        return;
    }
    if (!loaded || !grade_example(task, &run, check, &err)) {
        check->outcome = EXAMPLE_UNEXPECTED;
        check->reason = xstrdup(err.message);
        return;
    }
    check->reason = example_mismatch(task->grader->problem, example, &check->result);
    if (check->reason)
        check->warning = margins_excuse(task->grader, example, &run, &check->result);
    else
        check->warning = margins_check(task->grader, example, &run, &check->result);
    if (check->warning)
        free(TAKE(check->reason));
    check->outcome = check->reason ? EXAMPLE_UNEXPECTED : EXAMPLE_AS_EXPECTED;
}

static void check_examples(void *context)
{
    struct verify_task *task = context;
    size_t count = task->grader->problem->example_count;
    for (size_t i; (i = task->next++) < count;) {
        check_example(task, &task->examples[i]);
        report(task, "submissions", count);
    }
    task->spare_cores++;
}

/* How many tests in a row, from `first` on, have that one's error. 1 if it has none. */
static size_t count_same_errors(const struct test_check *tests, size_t first, size_t count)
{
    const char *error = tests[first].error;
    size_t end = first + 1;
    while (error && end < count && tests[end].error && strcmp(error, tests[end].error) == 0)
        end++;
    return end - first;
}

/* A program of the problem that does not build fails every test alike, which is reported once. */
static void collect_errors(const struct problem *problem, struct test_check *tests,
                           struct verification *verification)
{
    for (size_t i = 0, same; i < problem->test_count; i += same) {
        same = count_same_errors(tests, i, problem->test_count);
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

static void warn_of_prompts(const struct problem *problem, const struct test_check *tests,
                            struct verification *verification)
{
    for (size_t i = 0; i < problem->test_count; i++) {
        if (!tests[i].may_hold_prompt)
            continue;
        strlist_addf(&verification->warnings,
                     "%s: the answer has a : or ?. If that ends a prompt, remove it: submissions "
                     "must print all of an answer",
                     problem->tests[i].name);
        return;
    }
}

static void warn_of_utf16(const struct problem *problem, const struct test_check *tests,
                          struct verification *verification)
{
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < problem->test_count; i++) {
        if (tests[i].answer_is_utf16 && count++ == 0)
            first = problem->tests[i].name;
    }
    if (count == 0)
        return;
    AUTO_FREE char *more = count > 1 ? xasprintf(" and %zu more", count - 1) : xstrdup("");
    strlist_addf(&verification->warnings,
                 "%s%s: the answer is in UTF-16 and is used byte for byte, so ordinary output will "
                 "not match it; save it as UTF-8",
                 first, more);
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
    parallel_run(options->jobs, check_tests,
                 &(struct verify_task){grader, options, .tests = tests});
    collect_errors(problem, tests, verification);
    check_validators(grader, verification);
    warn_of_prompts(problem, tests, verification);
    warn_of_utf16(problem, tests, verification);
    statement_check_all(problem, &verification->warnings);
    AUTO_FREE char *about_empty_output = empty_output_check(grader);
    if (about_empty_output)
        strlist_add(&verification->warnings, about_empty_output);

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
                 &(struct verify_task){grader, options, .examples = verification->examples});
    for (size_t i = 0; i < problem->example_count; i++)
        if (verification->examples[i].warning)
            strlist_add(&verification->warnings, verification->examples[i].warning);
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
        free(verification->examples[i].warning);
        result_free(&verification->examples[i].result);
    }
    free(verification->examples);
    strlist_free(&verification->errors);
    strlist_free(&verification->warnings);
}
