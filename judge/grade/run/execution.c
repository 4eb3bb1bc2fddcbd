#include "grade/run/execution.h"

#include "grade/score/score.h"
#include "sandbox/timing_lock.h"

#include <sys/param.h>

static void forget_runs(struct execution *execution)
{
    sandbox_result_free(&execution->runs.submission);
    sandbox_result_free(&execution->runs.interactor);
    execution->runs = (struct interaction){.submission.stdout_fd = -1, .interactor.stdout_fd = -1};
}

void execution_free(struct execution *execution)
{
    forget_runs(execution);
    close_fd(&execution->output_file_fd);
    call_free(&execution->call);
    checker_call_free(&execution->interactor_call);
}

static bool run_once(struct execution *execution, struct error *err)
{
    struct actor *submission = &execution->trial->submission;
    forget_runs(execution);
    if (!execution->interactor)
        return actor_run(submission, &execution->request, &execution->runs.submission, err);
    timing_lock_acquire(false);
    bool ran = interact(submission, execution->request, execution->interactor,
                        execution->interactor_call.request, &execution->runs, err);
    timing_lock_release();
    return ran;
}

/* Whether the submission ran out of wall time beside an interactor that did not. */
static bool may_have_waited_for_interactor(const struct execution *execution)
{
    const struct sandbox_result *run = &execution->runs.submission;
    if (!execution->interactor || execution->runs.interactor.end == SANDBOX_STOPPED)
        return false;
    if (execution->runs.flooded && execution->runs.cut_off)
        return false; /* it did not wait for answers */
    return run->wall_exceeded && !run->cpu_exceeded;
}

/* An interactor's allowance is for computing. With its waits for a core, it may take this many
 * times as long, as any run may. */
enum { STARVED_FACTOR = 4 };

/* The time that an interactor spends computing is not the submission's, but is known only after the
 * run. So a run that ends as idle is repeated with more wall time, until the submission's own share
 * of that time comes to about `own_wall_ms`, or the allowance is used up. */
static bool run_allowing_for_interactor(struct execution *execution, int64_t own_wall_ms,
                                        struct error *err)
{
    const struct sandbox_result *interactor = &execution->runs.interactor;
    int64_t *wall_ms = &execution->request.limits.wall_ms;
    while (run_once(execution, err)) {
        if (!may_have_waited_for_interactor(execution))
            return true;
        int64_t interactor_ms = (interactor->cpu_us + interactor->starved_us) / 1000;
        if (*wall_ms - interactor_ms >= own_wall_ms * 9 / 10)
            return true;
        int64_t allowance_ms = interact_allowance_ms(&execution->interactor_call.request.limits);
        if (*wall_ms >= own_wall_ms + allowance_ms && interactor->cpu_us / 1000 < allowance_ms)
            allowance_ms *= STARVED_FACTOR;
        if (*wall_ms >= own_wall_ms + allowance_ms)
            return true;
        /* Beside an interactor that was busy for most of the run, any less would only lead to
         * another repeat. */
        bool mostly_busy = interactor_ms > *wall_ms / 2;
        *wall_ms =
            own_wall_ms + (mostly_busy ? allowance_ms : MIN(2 * interactor_ms, allowance_ms));
    }
    return false;
}

/* Shared caches and hyper-threads stretch a run's CPU time, but by no more than this factor. So a
 * run may go on into overtime, up to this many times its limit. One that has not ended by then
 * would be too slow on any machine, and need not hold up the others by running again alone. */
enum { OVERTIME_FACTOR = 2 };

enum { MAX_TRIES_ALONE = 3 };

enum repeat { REPEAT_NONE, REPEAT_AMONG_OTHERS, REPEAT_ALONE };

/* Overtime doubles what an endless loop costs. Once a test has timed out, later tests get none,
 * unless they can still change the verdict or earn points. */
static bool gets_overtime(const struct execution *execution)
{
    const struct timeout_history *history = execution->trial->history;
    if (execution->input->unconfirmed)
        return false;
    if (!history || history->overturned)
        return true;
    const struct test_case *confirmed = history->confirmed;
    if (!confirmed || execution->input->test < confirmed)
        return true;
    return !score_first_failure_is_final(execution->trial->problem);
}

static bool broke_another_limit(const struct sandbox_result *run)
{
    return run->memory_exceeded || run->output_exceeded || run->files_exceeded;
}

/* Whether waits for a core may be why the run did not end within its wall time. */
static bool was_starved(const struct execution *execution)
{
    const struct sandbox_result *run = &execution->runs.submission;
    return run->starved_us + execution->runs.interactor.starved_us > run->wall_us / 10;
}

static bool used_too_much_cpu(const struct execution *execution)
{
    return execution->runs.submission.cpu_us > execution->request.limits.cpu_ms * 1000;
}

/* Only a run that might pass on a quiet machine is worth making all others wait. One that failed in
 * overtime is repeated too, to see which comes first without it: the time limit or the failure. */
static enum repeat choose_repeat(const struct execution *execution)
{
    const struct sandbox_result *run = &execution->runs.submission;
    if (broke_another_limit(run))
        return used_too_much_cpu(execution) ? REPEAT_AMONG_OTHERS : REPEAT_NONE;
    if (run->cpu_exceeded && run->end != SANDBOX_EXITED)
        return REPEAT_NONE;
    if (run->wall_exceeded)
        return was_starved(execution) ? REPEAT_ALONE : REPEAT_NONE;
    if (!used_too_much_cpu(execution))
        return REPEAT_NONE;
    return run->end == SANDBOX_EXITED ? REPEAT_ALONE : REPEAT_AMONG_OTHERS;
}

/* A run that was stopped in overtime is reported as it stood when it passed its limit, so that its
 * times do not depend on whether it had any. */
static void discount_overtime(struct execution *execution)
{
    struct sandbox_result *run = &execution->runs.submission;
    int64_t passed_limit_us = (execution->request.limits.cpu_ms + 1) * 1000;
    run->cpu_exceeded = true;
    run->wall_us = (int64_t)((double)run->wall_us * (double)passed_limit_us / (double)run->cpu_us);
    run->cpu_us = passed_limit_us;
}

static void record_timeout(const struct execution *execution, enum repeat repeat)
{
    struct timeout_history *history = execution->trial->history;
    const struct sandbox_result *run = &execution->runs.submission;
    const struct test_case *test = execution->input->test;
    if (!history)
        return;
    if (repeat == REPEAT_ALONE && !run->cpu_exceeded && !run->wall_exceeded)
        history->overturned = true;
    if (run->cpu_exceeded && (!history->confirmed || test < history->confirmed))
        history->confirmed = test;
}

/* A sleeping program holds no core, and cannot be kept from waking beside a run alone. */
static bool run_alone(struct execution *execution, int64_t own_wall_ms, struct error *err)
{
    const struct sandbox_result *run = &execution->runs.submission;
    for (int tries = 1;; tries++) {
        timing_lock_acquire(true);
        bool ran = run_allowing_for_interactor(execution, own_wall_ms, err);
        bool disturbed = timing_lock_was_disturbed();
        timing_lock_release();
        bool in_doubt = run->cpu_exceeded || (run->wall_exceeded && was_starved(execution));
        if (!ran || !disturbed || !in_doubt || tries == MAX_TRIES_ALONE)
            return ran;
    }
}

/* It starts cold, because a copy of a launcher takes a few percent longer, and that alone must not
 * make a timeout. */
static bool run_again(struct execution *execution, enum repeat repeat, int64_t own_wall_ms,
                      struct error *err)
{
    execution->request.cold = true;
    if (repeat == REPEAT_AMONG_OTHERS)
        return run_allowing_for_interactor(execution, own_wall_ms, err);
    return run_alone(execution, own_wall_ms, err);
}

bool execution_run(struct execution *execution, struct error *err)
{
    const struct sandbox_result *run = &execution->runs.submission;
    struct sandbox_limits *limits = &execution->request.limits;
    int64_t cpu_ms = limits->cpu_ms, own_wall_ms = limits->wall_ms;
    bool overtime = gets_overtime(execution);
    if (overtime)
        limits->cpu_ms *= OVERTIME_FACTOR;
    bool ran = run_allowing_for_interactor(execution, own_wall_ms, err);
    limits->cpu_ms = cpu_ms;
    if (!ran || execution->input->unconfirmed)
        return ran;

    enum repeat repeat = choose_repeat(execution);
    if (repeat == REPEAT_NONE && overtime && used_too_much_cpu(execution))
        discount_overtime(execution);
    if (repeat != REPEAT_NONE && !run_again(execution, repeat, own_wall_ms, err))
        return false;
    record_timeout(execution, repeat);
    if (broke_another_limit(run) || run->cpu_exceeded)
        return true;
    if (run->wall_exceeded && run->starved_us > run->wall_us / 2)
        return error_set(err, FAULT_JUDGE, "the machine is too busy to time this run");
    return true;
}
