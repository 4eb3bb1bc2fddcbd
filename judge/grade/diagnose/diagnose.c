#include "grade/diagnose/diagnose.h"

#include "base/files/file.h"
#include "grade/diagnose/findings.h"
#include "grade/diagnose/main_return.h"
#include "grade/grader.h"

#include <signal.h>
#include <sys/param.h>

enum {
    MAX_TESTS = 8,
    MORE_TESTS_CPU_MS = 1000, /* once runs have used this, a verdict gets no second test */
    /* A run gets this many times the CPU time that it took, within these bounds. One that timed out
     * would only do so again, and gets the least. */
    SLOWDOWN = 20,
    MIN_CPU_MS = 1500,
    MAX_CPU_MS = 5000,
    FULL_STACK_CPU_MS = 3000, /* at least, after a crash: filling the stack takes a while */
};

/* The sanitized program and its cells, made when first needed. */
struct rerun {
    struct grader *grader;
    const struct request *request;
    bool tried;
    struct program *program;
    struct trial *trial;
    int64_t cpu_ms; /* of the runs so far */
};

/* How the judged run failed. */
struct failed_run {
    enum verdict verdict;
    int64_t time_ms;
    struct program_end end;
    const struct test_case *test; /* or NULL */
    struct bytes input;           /* its data is NULL for the test's own */
};

static void rerun_free(struct rerun *rerun)
{
    trial_free(rerun->trial);
    program_free(rerun->program);
}

static bool rerun_prepare(struct rerun *rerun)
{
    if (rerun->tried)
        return rerun->trial != NULL;
    rerun->tried = true;
    struct error ignored;
    const struct submission *submission = &rerun->request->submission;
    AUTO_PROJECT struct project project = {0};
    AUTO_BUFFER struct buffer log = {0};
    if (!grader_request_project(rerun->grader, rerun->request, &project, &ignored))
        return false;
    if (grader_build_variant(rerun->grader, &project, submission->style, VARIANT_DIAGNOSIS,
                             &rerun->program, &log, &ignored) != BUILD_OK)
        return false;
    rerun->trial = trial_new(rerun->grader, rerun->program);
    return true;
}

static bool is_crash(enum verdict verdict)
{
    return verdict == VERDICT_RE || verdict == VERDICT_MLE;
}

static int64_t cpu_allowance_ms(const struct failed_run *failure)
{
    if (failure->verdict == VERDICT_TLE)
        return MIN_CPU_MS;
    int64_t least = is_crash(failure->verdict) ? FULL_STACK_CPU_MS : MIN_CPU_MS;
    return MIN(MAX(SLOWDOWN * failure->time_ms, least), MAX_CPU_MS);
}

/* The optimizer may turn endless recursion into an endless loop. */
static bool may_have_filled_stack(const struct failed_run *failure)
{
    if (failure->verdict == VERDICT_RE)
        return failure->end.signal == SIGSEGV;
    return failure->verdict != VERDICT_WA;
}

/* What ended the run comes before arithmetic that went wrong on the way, which may be harmless. */
static struct diagnosis choose(struct findings *findings, const struct program *program,
                               const struct failed_run *failure)
{
    static const enum finding_class endings[] = {FINDING_MEMORY, FINDING_FATAL, FINDING_NONE};
    struct diagnosis found = findings_take(findings, endings);
    if (!found.kind && may_have_filled_stack(failure))
        found = findings_take(findings, (const enum finding_class[]){FINDING_STACK, FINDING_NONE});
    bool bad_exit = failure->verdict == VERDICT_RE && failure->end.exited;
    if (!found.kind && bad_exit)
        found = findings_take(findings, (const enum finding_class[]){FINDING_EXIT, FINDING_NONE});
    if (!found.kind && bad_exit && (!failure->test || failure->test->exit_code == 0))
        found = main_return_diagnose(program_language(program), program_source(program),
                                     failure->end.exit_code);
    if (found.kind)
        return found;
    return findings_take(findings, (const enum finding_class[]){FINDING_ARITHMETIC, FINDING_NONE});
}

static struct diagnosis rerun_failure(struct rerun *rerun, const struct failed_run *failure)
{
    struct error ignored;
    if (!rerun_prepare(rerun))
        return (struct diagnosis){0};
    AUTO_CLOSE int input_fd = -1;
    AUTO_CLOSE int answer_fd = -1;
    if (failure->input.data)
        input_fd = fd_from_memory(failure->input.data, failure->input.size);
    else if (failure->test)
        input_fd = trial_test_input(rerun->trial, failure->test, &ignored);
    if (input_fd < 0)
        return (struct diagnosis){0};
    if (!failure->input.data)
        answer_fd = trial_test_answer(rerun->trial, failure->test, input_fd, &ignored);
    const struct trial_case input = {input_fd,
                                     answer_fd,
                                     failure->test,
                                     rerun->request->limits,
                                     rerun->request->args,
                                     .files = request_files(rerun->request)};
    SCOPED(findings_free) struct findings findings = {0};
    if (!findings_run(&findings, rerun->trial, &input, cpu_allowance_ms(failure), false, &ignored))
        return (struct diagnosis){0};
    rerun->cpu_ms += findings.cpu_ms;
    return choose(&findings, rerun->program, failure);
}

static bool is_due(const struct request *request, const char *language_id, enum verdict verdict,
                   const struct diagnosis *known)
{
    struct error ignored;
    if (request->diagnose == DIAGNOSE_NONE || known->kind || !language_id)
        return false;
    if (verdict == VERDICT_AC || verdict == VERDICT_CE || verdict == VERDICT_JE)
        return false;
    const struct language *language = language_find(language_id, &ignored);
    return language && language_has_sanitizers(language);
}

static bool test_is_due(const struct request *request, const struct result *result,
                        const struct test_result *test)
{
    if (request->diagnose == DIAGNOSE_SAMPLES && !test->sample)
        return false;
    return is_due(request, result->language, test->verdict, &test->diagnosis);
}

bool diagnose_result_is_due(const struct request *request, const struct result *result)
{
    for (size_t i = 0; i < result->test_count; i++)
        if (test_is_due(request, result, &result->tests[i]))
            return true;
    return false;
}

static void diagnose_test(struct rerun *rerun, struct test_result *test)
{
    const struct failed_run failure = {test->verdict, test->time_ms, test->end,
                                       problem_find_test(rerun->grader->problem, test->name)};
    test->diagnosis = rerun_failure(rerun, &failure);
}

bool diagnose_result(struct grader *grader, const struct request *request, struct result *result)
{
    SCOPED(rerun_free) struct rerun rerun = {grader, request};
    const struct test_result *first[VERDICT_COUNT] = {0};
    struct test_result *test, *end = result->tests + result->test_count;
    int count = 0;
    for (test = result->tests; test < end; test++) {
        if (first[test->verdict] || !test_is_due(request, result, test))
            continue;
        first[test->verdict] = test;
        diagnose_test(&rerun, test);
        count++;
    }
    for (test = result->tests; test < end && count < MAX_TESTS && rerun.cpu_ms < MORE_TESTS_CPU_MS;
         test++) {
        if (test == first[test->verdict] || !test_is_due(request, result, test))
            continue;
        diagnose_test(&rerun, test);
        count++;
        if (diagnosis_is_same_fault(&test->diagnosis, &first[test->verdict]->diagnosis))
            break; /* the rest are likely to repeat it too */
    }
    return !rerun.tried || rerun.trial;
}

bool diagnose_run_is_due(const struct request *request, const struct run_result *result)
{
    return is_due(request, result->language, result->verdict, &result->diagnosis);
}

void diagnose_run(struct grader *grader, const struct request *request, struct run_result *result)
{
    if (!diagnose_run_is_due(request, result))
        return;
    SCOPED(problem_release) struct problem *empty = grader ? NULL : problem_new("");
    SCOPED(grader_release) struct grader *defaults = grader ? NULL : grader_new(empty);
    SCOPED(rerun_free) struct rerun rerun = {grader ? grader : defaults, request};
    const struct run_parameters *run = &request->run;
    struct failed_run failure = {result->verdict, result->time_ms, result->end};
    if (run->test)
        failure.test = problem_find_test(rerun.grader->problem, run->test);
    else
        failure.input = (struct bytes){run->input.data ? run->input.data : "", run->input.size};
    result->diagnosis = rerun_failure(&rerun, &failure);
}

void diagnose_search(struct grader *grader, const struct request *request,
                     struct search_result *result)
{
    struct test_result *test = &result->test;
    if (!result->found || result->cancelled ||
        !is_due(request, result->language, result->verdict, &test->diagnosis))
        return;
    SCOPED(rerun_free) struct rerun rerun = {grader, request};
    const struct failed_run failure = {
        result->verdict, test->time_ms, test->end,
        test->name ? problem_find_test(grader->problem, test->name) : NULL,
        (struct bytes){buffer_text(&result->input), result->input.size}};
    test->diagnosis = rerun_failure(&rerun, &failure);
}
