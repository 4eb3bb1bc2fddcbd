/* Runs the submission on one test and judges it. */
#include "grade/run/actor.h"

#include "base/files/file.h"
#include "grade/grader.h"
#include "grade/protocols/interact.h"
#include "grade/run/evidence.h"
#include "grade/run/outcome.h"
#include "sandbox/timing_lock.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* One pass of one test. */
struct run_attempt {
    struct trial *trial;
    const struct trial_case *input;
    struct pass *pass;
    struct sandbox_request request;
    int64_t own_wall_ms;      /* the wall limit, without an interactor's share */
    struct actor *interactor; /* or NULL */
    struct checker_call call; /* the interactor's */
    struct interaction runs;
};

static void forget_runs(struct run_attempt *attempt)
{
    sandbox_result_free(&attempt->runs.submission);
    sandbox_result_free(&attempt->runs.interactor);
    attempt->runs = (struct interaction){.submission.stdout_fd = -1, .interactor.stdout_fd = -1};
}

static void attempt_free(struct run_attempt *attempt)
{
    forget_runs(attempt);
    checker_call_free(&attempt->call);
}

bool trial_limits(const struct trial *trial, const struct trial_case *input,
                  struct sandbox_limits *limits, struct error *err)
{
    const struct problem_limits *stated = &trial->problem->limits;
    const struct language *language = program_language(trial->submission.program);
    int64_t cpu_ms = input->time_limit_ms, memory_bytes = stated->memory_bytes;
    if (cpu_ms == 0 && !grader_time_limit(trial->grader, &cpu_ms, err))
        return false;
    if (stated->allowances && !input->exact_time)
        cpu_ms = llround((double)cpu_ms * language->time_factor) + language->time_extra_ms;
    if (stated->allowances)
        memory_bytes =
            llround((double)memory_bytes * language->memory_factor) + language->memory_extra_bytes;
    *limits = (struct sandbox_limits){
        .cpu_ms = cpu_ms,
        .wall_ms = 2 * cpu_ms + 1000,
        .memory_bytes = memory_bytes,
        .output_bytes = stated->output_bytes,
        .file_bytes = stated->file_bytes,
        .tasks = stated->threads,
        .processes = stated->processes,
    };
    return true;
}

static bool run_once(struct run_attempt *attempt, struct error *err)
{
    struct actor *submission = &attempt->trial->submission;
    forget_runs(attempt);
    if (!attempt->interactor)
        return actor_run(submission, &attempt->request, &attempt->runs.submission, err);
    /* The interactor must outlast the submission, or a deadlock would read as its failure. */
    struct sandbox_request other = attempt->call.request;
    other.limits.wall_ms += attempt->request.limits.wall_ms;
    timing_lock_acquire(false);
    bool ran =
        interact(submission, attempt->request, attempt->interactor, other, &attempt->runs, err);
    timing_lock_release();
    return ran;
}

/* The time that an interactor takes to think is not the submission's, and shows only afterwards. So
 * an idle run is given that much more wall time, until its own idling uses up the limit. */
static bool run_patiently(struct run_attempt *attempt, struct error *err)
{
    const struct sandbox_result *run = &attempt->runs.submission,
                                *other = &attempt->runs.interactor;
    int64_t *wall_ms = &attempt->request.limits.wall_ms;
    while (run_once(attempt, err)) {
        int64_t thinking_ms = (other->cpu_us + other->starved_us) / 1000;
        if (!attempt->interactor || !run->wall_exceeded || run->cpu_exceeded ||
            other->end == SANDBOX_STOPPED ||
            *wall_ms - thinking_ms >= attempt->own_wall_ms * 9 / 10)
            return true;
        *wall_ms = attempt->own_wall_ms + 2 * thinking_ms;
    }
    return false;
}

static bool timed_out(const struct sandbox_result *run)
{
    return (run->cpu_exceeded || run->wall_exceeded) && !run->memory_exceeded &&
           !run->output_exceeded;
}

/* Running every timeout of a slow program alone would hold up a whole class. Once one has been
 * confirmed, later tests cannot change the verdict, unless points hang on them. */
static bool already_known_slow(const struct run_attempt *attempt)
{
    struct timeout_history *history = attempt->trial->history;
    if (!history || attempt->trial->problem->scored || history->overturned ||
        attempt->runs.submission.end != SANDBOX_STOPPED)
        return false;
    const struct test_case *confirmed = history->confirmed;
    return confirmed && confirmed < attempt->input->test;
}

/* Waiting for a core stretches the wall time; sharing caches and cores stretches the CPU time. */
static bool load_may_explain(const struct run_attempt *attempt)
{
    const struct sandbox_result *run = &attempt->runs.submission,
                                *other = &attempt->runs.interactor;
    if (!run->cpu_exceeded)
        return run->starved_us + other->starved_us > run->wall_us / 10;
    return !already_known_slow(attempt) &&
           (run->starved_us > run->cpu_us / 10 || timing_lock_in_use());
}

static bool run_alone(struct run_attempt *attempt, struct error *err)
{
    struct timeout_history *history = attempt->trial->history;
    const struct sandbox_result *run = &attempt->runs.submission;
    bool alone = timing_lock_acquire(true);
    bool settled = run->cpu_exceeded && already_known_slow(attempt); /* while we waited */
    bool ran = settled || run_patiently(attempt, err);
    if (ran && !settled && history) {
        if (!timed_out(run))
            history->overturned = true;
        else if (alone && (!history->confirmed || attempt->input->test < history->confirmed))
            history->confirmed = attempt->input->test;
    }
    timing_lock_release();
    return ran;
}

static bool run_surely(struct run_attempt *attempt, struct error *err)
{
    const struct sandbox_result *run = &attempt->runs.submission;
    if (!run_patiently(attempt, err))
        return false;
    if (attempt->input->unconfirmed || !timed_out(run))
        return true;
    if (load_may_explain(attempt) && !run_alone(attempt, err))
        return false;
    if (run->wall_exceeded && !run->cpu_exceeded && run->starved_us > run->wall_us / 2)
        return error_set(err, FAULT_JUDGE, "the machine is too busy to time this run");
    return true;
}

static bool judge_end(const struct run_attempt *attempt, struct test_result *result)
{
    result->verdict = outcome_of(attempt->trial->submission.program, &attempt->runs.submission,
                                 &attempt->request.limits, &result->message);
    return result->verdict == VERDICT_AC;
}

static void append_message(struct test_result *result, const char *remark)
{
    AUTO_FREE char *first = TAKE(result->message);
    result->message = xasprintf("%s%s", first, remark);
}

static bool check_log(struct run_attempt *attempt, struct test_result *result, struct error *err)
{
    AUTO_CLOSE int log = sandbox_open_file(attempt->interactor->cell, "output");
    if (log < 0 && (log = fd_from_memory("", 0)) < 0)
        return error_errno(err, FAULT_JUDGE, "cannot read the interactor's log");
    return check_output(attempt->trial, attempt->pass, log, result, err);
}

static bool judge_interaction(struct run_attempt *attempt, struct test_result *result,
                              struct error *err)
{
    struct interaction *runs = &attempt->runs;
    bool heard = runs->interactor.end != SANDBOX_CANCELLED;
    if (heard && !checker_conclude(attempt->trial, attempt->interactor, &attempt->call,
                                   &runs->interactor, attempt->pass, result, err))
        return false;
    if (heard && result->verdict != VERDICT_AC)
        return true;
    AUTO_FREE char *remark = TAKE(result->message);
    if (!judge_end(attempt, result)) {
        if (result->verdict == VERDICT_TLE && !runs->submission.cpu_exceeded && !heard)
            append_message(result, ". Is its output flushed?");
        return true;
    }
    result->message = TAKE(remark);
    return attempt->trial->problem->checker_count == 0 || attempt->pass->next_input_fd >= 0 ||
           check_log(attempt, result, err);
}

static void record_usage(const struct sandbox_result *run, struct test_result *result)
{
    result->time_ms = MAX(result->time_ms, (run->cpu_us + 500) / 1000);
    result->wall_ms = MAX(result->wall_ms, (run->wall_us + 500) / 1000);
    result->memory_kib = MAX(result->memory_kib, run->memory_kib);
}

static void add_evidence(const struct pass *pass, int output_fd, struct test_result *result)
{
    struct evidence *evidence = &result->evidence;
    if (result->verdict == VERDICT_WA && !evidence->expected && fd_size(pass->answer_fd) > 0)
        evidence->expected = excerpt_of_file(pass->answer_fd, 0);
    if (!evidence->actual && output_fd >= 0 &&
        (result->verdict == VERDICT_WA || fd_size(output_fd) > 0))
        evidence->actual = excerpt_of_file(output_fd, 0);
}

/* A submission may read the included files, and those of its test, from its working folder. */
static bool gather_files(const struct trial *trial, const struct test_case *test,
                         struct file_set *files, struct error *err)
{
    SCOPED(source_free) struct source included = {0};
    if (!grader_included(trial->grader, program_language(trial->submission.program), &included,
                         err))
        return false;
    for (size_t i = 0; i < included.count; i++) {
        AUTO_CLOSE int fd = fd_from_memory(included.files[i].data, included.files[i].size);
        if (fd < 0)
            return error_errno(err, FAULT_JUDGE, "cannot hold an included file");
        file_set_add(files, included.files[i].name, fd);
    }
    return !test || !test->files_dir || file_set_add_tree(files, "", test->files_dir, err);
}

static bool run_pass(struct trial *trial, const struct trial_case *input, struct pass *pass,
                     struct test_result *result, int *output_fd, struct error *err)
{
    const struct test_case *test = input->test;
    SCOPED(file_set_free) struct file_set files = {0};
    if (!gather_files(trial, test, &files, err))
        return false;
    SCOPED(attempt_free)
    struct run_attempt attempt = {
        .trial = trial,
        .input = input,
        .pass = pass,
        .request = {.argv = test ? test->args : NULL,
                    .stdin_fd = pass->input_fd,
                    .stdout_fd = -1,
                    .files = files.files,
                    .file_count = files.count},
        .runs = {.submission.stdout_fd = -1, .interactor.stdout_fd = -1},
    };
    struct sandbox_limits *limits = &attempt.request.limits;
    if (!trial_limits(trial, input, limits, err))
        return false;
    /* The right answer is never too long, even with CRLF or a blank after each token. */
    if (pass->answer_fd >= 0)
        limits->output_bytes = MAX(limits->output_bytes, 2 * fd_size(pass->answer_fd));
    if (trial->problem->interactor.path) {
        if (!(attempt.interactor =
                  trial_actor(trial, &trial->problem->interactor, "interactor", err)))
            return false;
        checker_prepare(trial, attempt.interactor, pass, -1, &attempt.call);
    }
    attempt.own_wall_ms = limits->wall_ms;
    if (!run_surely(&attempt, err))
        return false;

    struct sandbox_result *run = &attempt.runs.submission;
    record_usage(run, result);
    free(TAKE(result->message));
    bool judged = attempt.interactor ? judge_interaction(&attempt, result, err)
                                     : !judge_end(&attempt, result) || input->output_only ||
                                           check_output(trial, pass, run->stdout_fd, result, err);
    if (judged && result->verdict != VERDICT_AC)
        add_evidence(pass, run->stdout_fd, result);
    if (judged && (result->verdict != VERDICT_AC || input->output_only))
        result->evidence.stderr_text = excerpt_of_log(run->stderr_text.data, run->stderr_text.size);
    close_fd(output_fd);
    *output_fd = TAKE_FD(run->stdout_fd);
    return judged;
}

static void pass_free(struct pass *pass)
{
    file_set_free(&pass->feedback);
    close_fd(&pass->next_input_fd);
}

/* Unless the case brings its answer, *owned receives one. */
static bool find_answer(struct trial *trial, const struct trial_case *input, struct pass *pass,
                        int *owned, struct error *err)
{
    const struct problem *problem = trial->problem;
    *pass = (struct pass){input->test, input->input_fd, input->answer_fd, .next_input_fd = -1};
    if (input->answer_fd >= 0 || (input->output_only && !problem->interactor.path))
        return true;
    *owned = trial_needs_reference(problem) && problem->reference.path
                 ? trial_reference(trial, input->input_fd, err)
                 : trial_test_answer(trial, &(struct test_case){0}, input->input_fd, err);
    pass->answer_fd = *owned;
    return *owned >= 0;
}

static bool run_passes(struct trial *trial, const struct trial_case *input,
                       struct test_result *result, int *output_fd, struct error *err)
{
    SCOPED(pass_free) struct pass pass = {.next_input_fd = -1};
    AUTO_CLOSE int answer_fd = -1;
    AUTO_CLOSE int later_input_fd = -1;
    if (!find_answer(trial, input, &pass, &answer_fd, err))
        return false;
    for (int number = 1; run_pass(trial, input, &pass, result, output_fd, err); number++) {
        if (result->verdict != VERDICT_AC && number > 1) {
            AUTO_FREE char *remark = xasprintf(" (pass %d)", number);
            append_message(result, remark);
        }
        if (result->verdict != VERDICT_AC)
            return true;
        if (pass.next_input_fd < 0)
            return result->has_score || !trial->problem->checker_scores || input->output_only ||
                   error_set(err, FAULT_JUDGE, "the checker accepts, but gives no score");
        if (number >= trial->problem->passes)
            return error_set(err, FAULT_JUDGE,
                             "the checker asks for pass %d, but the problem allows %d", number + 1,
                             number);
        close_fd(&later_input_fd);
        pass.input_fd = later_input_fd = TAKE_FD(pass.next_input_fd);
    }
    return false;
}

static void begin_result(const struct trial_case *input, struct test_result *result)
{
    *result = (struct test_result){.name = xstrdup(input->test ? input->test->name : "input"),
                                   .sample = input->test && input->test->sample};
}

static void end_result(const struct trial_case *input, const struct error *failure,
                       struct test_result *result)
{
    if (failure) {
        free(result->message);
        result->message = xstrdup(failure->message);
        result->verdict = VERDICT_JE;
    }
    if (result->verdict != VERDICT_AC) {
        result->has_score = false;
        result->evidence.input = input->input_fd < 0 ? NULL : excerpt_of_file(input->input_fd, 0);
    }
}

void trial_run(struct trial *trial, const struct trial_case *input, struct test_result *result,
               int *output_fd)
{
    struct error err;
    AUTO_CLOSE int output = -1;
    begin_result(input, result);
    end_result(input, run_passes(trial, input, result, &output, &err) ? NULL : &err, result);
    if (output_fd)
        *output_fd = TAKE_FD(output);
}

void trial_check(struct trial *trial, const struct trial_case *input, int output_fd,
                 struct test_result *result)
{
    struct error err;
    SCOPED(pass_free) struct pass pass = {.next_input_fd = -1};
    AUTO_CLOSE int answer_fd = -1;
    begin_result(input, result);
    bool checked =
        (trial_needs_reference(trial->problem) ||
         error_set(&err, FAULT_REQUEST,
                   "an interactive or multi-pass problem judges programs, not outputs")) &&
        find_answer(trial, input, &pass, &answer_fd, &err) &&
        check_output(trial, &pass, output_fd, result, &err);
    if (checked && result->verdict != VERDICT_AC)
        add_evidence(&pass, output_fd, result);
    end_result(input, checked ? NULL : &err, result);
}

void trial_run_test(struct trial *trial, const struct test_case *test, int64_t time_limit_ms,
                    struct test_result *result)
{
    struct error err;
    AUTO_CLOSE int input_fd = trial_test_input(trial, test, &err);
    AUTO_CLOSE int answer_fd = input_fd < 0 ? -1 : trial_test_answer(trial, test, input_fd, &err);
    struct trial_case input = {input_fd, answer_fd, test, time_limit_ms,
                               .exact_time = time_limit_ms > 0};
    if (answer_fd >= 0) {
        trial_run(trial, &input, result, NULL);
    } else {
        begin_result(&input, result);
        end_result(&input, &err, result);
    }
}
