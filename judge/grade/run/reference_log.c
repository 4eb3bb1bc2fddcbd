#include "grade/run/reference_log.h"

#include "base/files/file.h"
#include "grade/protocols/interact.h"
#include "grade/run/outcome.h"
#include "grade/run/working_folder.h"
#include "sandbox/timing_lock.h"

#include <errno.h>

static void interaction_free(struct interaction *runs)
{
    sandbox_result_free(&runs->submission);
    sandbox_result_free(&runs->interactor);
}

static bool talk(struct trial *trial, struct actor *reference, struct actor *interactor,
                 struct test_pass *pass, struct error *err)
{
    SCOPED(checker_call_free) struct checker_call call = {0};
    if (!checker_prepare(trial, interactor, pass, -1, &call, err))
        return false;
    struct sandbox_request request = {.limits = trial_helper_limits(trial)};
    SCOPED(interaction_free)
    struct interaction runs = {.submission.stdout_fd = -1, .interactor.stdout_fd = -1};
    timing_lock_acquire(false);
    bool ran = interact(reference, request, interactor, call.request, &runs, err);
    timing_lock_release();
    if (!ran)
        return false;

    SCOPED(test_result_free) struct test_result result = {0};
    bool interactor_finished = runs.interactor.end != SANDBOX_CANCELLED;
    if (interactor_finished &&
        !checker_conclude(trial, interactor, &call, &runs.interactor, pass, &result, err))
        return false;
    if (interactor_finished && result.verdict != VERDICT_AC)
        return error_set(err, FAULT_JUDGE, "the interactor rejects the reference %s\n%s",
                         path_basename(reference->spec->path), result.message);
    if (!interactor_finished || !outcome_is_exit(&runs.submission) ||
        runs.submission.exit_code != 0)
        return actor_failed(reference, &runs.submission, &request.limits, err);
    return true;
}

int reference_log(struct trial *trial, struct actor *reference, int input_fd, struct error *err)
{
    struct actor *interactor = trial_actor(trial, &trial->problem->interactor, "interactor", err);
    if (!interactor)
        return -1;
    AUTO_CLOSE int no_answer = fd_from_memory("", 0);
    if (no_answer < 0) {
        error_errno(err, FAULT_JUDGE, "cannot hold a test in memory");
        return -1;
    }
    struct test_pass pass = {.input_fd = input_fd, .answer_fd = no_answer, .next_input_fd = -1};
    int log = -1;
    if (!talk(trial, reference, interactor, &pass, err) ||
        !working_folder_copy(interactor, "output", true, &log, err))
        return -1;
    return log;
}
