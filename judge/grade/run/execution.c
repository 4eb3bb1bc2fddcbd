#include "grade/run/execution.h"

#include "sandbox/timing_lock.h"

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
    checker_call_free(&execution->interactor_call);
}

static bool run_once(struct execution *execution, struct error *err)
{
    struct actor *submission = &execution->trial->submission;
    forget_runs(execution);
    if (!execution->interactor)
        return actor_run(submission, &execution->request, &execution->runs.submission, err);
    /* The interactor must outlast the submission, or a deadlock would read as its failure. */
    struct sandbox_request interactor_request = execution->interactor_call.request;
    interactor_request.limits.wall_ms += execution->request.limits.wall_ms;
    timing_lock_acquire(false);
    bool ran = interact(submission, execution->request, execution->interactor, interactor_request,
                        &execution->runs, err);
    timing_lock_release();
    return ran;
}

/* Whether the submission ran out of wall time beside an interactor that did not. */
static bool may_have_waited_for_interactor(const struct execution *execution)
{
    const struct sandbox_result *run = &execution->runs.submission;
    if (!execution->interactor || execution->runs.interactor.end == SANDBOX_STOPPED)
        return false;
    return run->wall_exceeded && !run->cpu_exceeded;
}

/* The time that an interactor spends computing is not the submission's, but is known only after the
 * run. So a run that ends as idle is repeated with more wall time, until the submission's own share
 * of that time comes to about `own_wall_ms`. */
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
        *wall_ms = own_wall_ms + 2 * interactor_ms;
    }
    return false;
}

static bool timed_out(const struct sandbox_result *run)
{
    if (run->memory_exceeded || run->output_exceeded)
        return false;
    return run->cpu_exceeded || run->wall_exceeded;
}

/* Running every timeout of a slow program alone would hold up a whole class. Once one has been
 * confirmed, later tests cannot change the verdict, unless the problem gives points for them. */
static bool already_known_slow(const struct execution *execution)
{
    struct timeout_history *history = execution->trial->history;
    if (!history || history->overturned || execution->trial->problem->scored)
        return false;
    if (execution->runs.submission.end != SANDBOX_STOPPED)
        return false; /* it finished, so it is only just over the limit */
    const struct test_case *confirmed = history->confirmed;
    return confirmed && confirmed < execution->input->test;
}

/* Waiting for a core stretches the wall time; sharing caches and cores stretches the CPU time. */
static bool load_may_explain_timeout(const struct execution *execution)
{
    const struct sandbox_result *run = &execution->runs.submission;
    if (!run->cpu_exceeded)
        return run->starved_us + execution->runs.interactor.starved_us > run->wall_us / 10;
    if (already_known_slow(execution))
        return false;
    return run->starved_us > run->cpu_us / 10 || timing_lock_in_use();
}

static void record_repeated_timeout(const struct execution *execution, bool ran_alone)
{
    struct timeout_history *history = execution->trial->history;
    const struct test_case *test = execution->input->test;
    if (!history)
        return;
    if (!timed_out(&execution->runs.submission))
        history->overturned = true;
    else if (ran_alone && (!history->confirmed || test < history->confirmed))
        history->confirmed = test;
}

/* Repeats the run while holding the timing lock exclusively, so that no other program runs. */
static bool repeat_alone(struct execution *execution, int64_t own_wall_ms, struct error *err)
{
    bool alone = timing_lock_acquire(true);
    /* Another thread may have confirmed an earlier test's timeout while this one waited. */
    bool settled = execution->runs.submission.cpu_exceeded && already_known_slow(execution);
    bool ran = true;
    if (!settled) {
        ran = run_allowing_for_interactor(execution, own_wall_ms, err);
        if (ran)
            record_repeated_timeout(execution, alone);
    }
    timing_lock_release();
    return ran;
}

bool execution_run(struct execution *execution, struct error *err)
{
    const struct sandbox_result *run = &execution->runs.submission;
    int64_t own_wall_ms = execution->request.limits.wall_ms;
    if (!run_allowing_for_interactor(execution, own_wall_ms, err))
        return false;
    if (execution->input->unconfirmed || !timed_out(run))
        return true;
    if (load_may_explain_timeout(execution) && !repeat_alone(execution, own_wall_ms, err))
        return false;
    if (run->wall_exceeded && !run->cpu_exceeded && run->starved_us > run->wall_us / 2)
        return error_set(err, FAULT_JUDGE, "the machine is too busy to time this run");
    return true;
}
