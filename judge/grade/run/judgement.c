#include "grade/run/judgement.h"

#include "base/files/file.h"
#include "grade/diagnose/trace.h"
#include "grade/hint.h"
#include "grade/run/evidence.h"
#include "grade/run/outcome.h"
#include "grade/run/working_folder.h"

#include <errno.h>
#include <stdlib.h>

/* Sets the verdict by how the submission ended, whatever it printed. */
static void judge_end(const struct execution *execution, struct test_result *result)
{
    const struct sandbox_result *run = &execution->runs.submission;
    const struct test_case *test = execution->input->test;
    result->verdict =
        outcome_expecting(test ? test->exit_code : 0, execution->trial->submission.program, run,
                          &execution->request.limits, &result->message);
    result->end = outcome_end(run);
}

static void append_message(struct test_result *result, const char *remark)
{
    AUTO_FREE char *first = TAKE(result->message);
    result->message = xasprintf("%s%s", first, remark);
}

/* A checker that follows an interactor judges the file `output` that the interactor wrote. */
static bool check_interactor_output(const struct execution *execution, struct test_pass *pass,
                                    struct test_result *result, struct error *err)
{
    AUTO_CLOSE int log = sandbox_open_file(execution->interactor->cell, "output");
    if (log < 0)
        log = fd_from_memory("", 0);
    if (log < 0)
        return error_errno(err, FAULT_JUDGE, "cannot read the interactor's log");
    return check_output(execution->trial, pass, log, result, err);
}

static bool judge_interaction(struct execution *execution, struct test_pass *pass,
                              struct test_result *result, struct error *err)
{
    struct interaction *runs = &execution->runs;
    result->message = interact_explain_timeout(runs);
    if (result->message) {
        result->verdict = VERDICT_TLE;
        return true;
    }
    bool interactor_finished = runs->interactor.end != SANDBOX_CANCELLED;
    if (interactor_finished) {
        if (!checker_conclude(execution->trial, execution->interactor, &execution->interactor_call,
                              &runs->interactor, pass, result, err))
            return false;
        /* Whether a rejected submission ended before it was stopped is a race, so its exit code is
         * left out of the result. */
        if (result->verdict != VERDICT_AC)
            return true;
    }
    AUTO_FREE char *remark = TAKE(result->message);
    judge_end(execution, result);
    bool both_waited = !interactor_finished && runs->submission.awaited_input &&
                       outcome_was_idle(&runs->submission, &execution->request.limits);
    if (result->verdict == VERDICT_TLE && both_waited)
        append_message(result, ". Is its output flushed?");
    if (result->verdict != VERDICT_AC)
        return true;
    result->message = TAKE(remark);
    if (execution->trial->problem->checker_count == 0 || pass->next_input_fd >= 0)
        return true;
    return check_interactor_output(execution, pass, result, err);
}

/* The output that is judged. -1 if that is a file which the submission did not write. */
static int output_of(const struct execution *execution)
{
    if (execution->trial->problem->output_name)
        return execution->output_file_fd;
    return execution->runs.submission.stdout_fd;
}

static void explain_call(struct execution *execution, const struct test_pass *pass,
                         struct test_result *result)
{
    call_explain(&execution->call, pass->answer_fd, output_of(execution),
                 execution->trial->problem->checker_count > 0, result);
}

/* Judges what a run that ended well has printed and written. */
static bool judge_outputs(struct execution *execution, struct test_pass *pass,
                          struct test_result *result, struct error *err)
{
    struct trial *trial = execution->trial;
    bool output_counts = !pass->test || !pass->test->ignore_output;
    if (output_counts && output_of(execution) < 0) {
        working_folder_reject_missing(trial->problem->output_name, pass->answer_fd, result);
        return true;
    }
    if (!check_output(trial, pass, output_of(execution), result, err))
        return false;
    if (result->verdict == VERDICT_WA)
        explain_call(execution, pass, result);
    if (result->verdict != VERDICT_AC)
        return true;
    return working_folder_check(trial->problem, pass->test, &trial->submission, result, err);
}

static bool holds_answer(const struct execution *execution, const char *name, int answer_fd)
{
    AUTO_CLOSE int fd = sandbox_open_file(execution->trial->submission.cell, name);
    if (fd < 0 || answer_fd < 0)
        return false;
    return compare_matches(&execution->trial->problem->comparison, answer_fd, fd);
}

/* Looks for the output in the wrong places. A file that the submission wrote of its own accord may
 * be a log, so it counts only if it holds the answer, or there is no other output. */
static char *find_lost_output(const struct execution *execution, int answer_fd,
                              const struct evidence *evidence)
{
    struct trial *trial = execution->trial;
    bool about_expected_file = evidence->output_file != NULL;
    if (about_expected_file && evidence->actual)
        return NULL;
    bool missing = about_expected_file || fd_size(output_of(execution)) <= 0;
    AUTO_STRLIST struct strlist strays = {0};
    working_folder_find_strays(trial->problem, execution->input->test, &trial->submission,
                               execution->given, &strays);
    struct output_places places = {
        .wanted = about_expected_file ? evidence->output_file : trial->problem->output_name,
        .printed_instead = missing && fd_size(execution->runs.submission.stdout_fd) > 0,
        .stray = missing ? strlist_vector(&strays)[0] : NULL,
    };
    for (size_t i = 0; i < strays.count && !about_expected_file; i++)
        if (holds_answer(execution, strays.items[i], answer_fd))
            places.stray = strays.items[i];
    return hint_about_output(trial->problem, places);
}

static bool judge_execution(struct execution *execution, struct test_pass *pass,
                            struct test_result *result, struct error *err)
{
    if (execution->interactor)
        return judge_interaction(execution, pass, result, err);
    struct trial *trial = execution->trial;
    if (trial->problem->output_name &&
        !working_folder_copy_output(trial->problem, pass->test, &trial->submission,
                                    &execution->output_file_fd, err))
        return false;
    judge_end(execution, result);
    if (result->verdict != VERDICT_AC)
        return true;
    if (call_fault(&execution->call) && !(pass->test && pass->test->ignore_output)) {
        result->verdict = VERDICT_WA;
        explain_call(execution, pass, result);
        return true;
    }
    bool unchecked = execution->input->unchecked;
    if (!unchecked && !judge_outputs(execution, pass, result, err))
        return false;
    bool may_be_lost = unchecked || result->verdict == VERDICT_WA;
    if (may_be_lost && !result->evidence.hint)
        result->evidence.hint = find_lost_output(execution, pass->answer_fd, &result->evidence);
    return true;
}

/* The evidence is about the output, unless it is already about a file that the test expects. */
static void add_run_evidence(const struct execution *execution, const struct test_pass *pass,
                             struct test_result *result)
{
    struct evidence *evidence = &result->evidence;
    const char *output_name = execution->trial->problem->output_name;
    int stdout_fd = execution->runs.submission.stdout_fd;
    evidence->call = call_text(&execution->call);
    if (!evidence->output_file) {
        evidence_add_output(pass->answer_fd, output_of(execution), result);
        evidence->output_file = output_name ? xstrdup(output_name) : NULL;
    }
    if (evidence->output_file && fd_size(stdout_fd) > 0)
        evidence->stdout_text = excerpt_of_file(stdout_fd, 0);
}

bool judge_run(struct execution *execution, struct test_pass *pass, struct test_result *result,
               struct error *err)
{
    const struct buffer *log = &execution->runs.submission.stderr_text;
    /* These two tell of the last pass only. */
    free(TAKE(result->message));
    result->end = (struct program_end){0};
    if (!judge_execution(execution, pass, result, err))
        return false;
    if (result->verdict != VERDICT_AC)
        add_run_evidence(execution, pass, result);
    if (result->verdict != VERDICT_AC || execution->input->unchecked)
        result->evidence.stderr_text = excerpt_of_log(log->data, log->size);
    const struct program *program = execution->trial->submission.program;
    if (result->verdict == VERDICT_RE || result->verdict == VERDICT_MLE)
        result->diagnosis = trace_diagnose(program_language(program), program_source(program), log);
    return true;
}
