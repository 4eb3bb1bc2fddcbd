/* Runs the submission on one test, pass by pass. */
#include "grade/run/actor.h"

#include "base/files/file.h"
#include "grade/diagnose/memory_check.h"
#include "grade/grader.h"
#include "grade/run/evidence.h"
#include "grade/run/execution.h"
#include "grade/run/judgement.h"
#include "grade/run/outcome.h"
#include "grade/run/own_files.h"
#include "grade/run/working_folder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static int64_t given_or(int64_t given, int64_t fallback)
{
    return given > 0 ? given : fallback;
}

bool trial_limits(const struct trial *trial, const struct request_limits *requested,
                  struct sandbox_limits *limits, struct error *err)
{
    const struct problem_limits *stated = &trial->problem->limits;
    const struct language *language = program_language(trial->submission.program);
    int64_t cpu_ms = 0, memory_bytes = stated->memory_bytes;
    /* Deriving the problem's time limit runs its examples, so it is asked for only if needed. */
    if (requested->time_ms <= 0 && !grader_time_limit(trial->grader, &cpu_ms, err))
        return false;
    if (stated->allowances) {
        cpu_ms = language_time_limit(language, cpu_ms);
        memory_bytes = language_memory_limit(language, memory_bytes);
    }
    cpu_ms = given_or(requested->time_ms, cpu_ms);
    *limits = (struct sandbox_limits){
        .cpu_ms = cpu_ms,
        .wall_ms = given_or(requested->wall_ms, 2 * cpu_ms + 1000),
        .memory_bytes = given_or(requested->memory_bytes, memory_bytes),
        .output_bytes = given_or(requested->output_bytes, stated->output_bytes),
        .file_bytes = given_or(requested->file_bytes, stated->file_bytes),
        .tasks = (int)given_or(requested->threads, stated->threads),
        .processes = stated->processes || requested->processes,
        .stack_bytes = requested->stack_bytes,
    };
    return true;
}

static void record_usage(const struct sandbox_result *run, struct test_result *result)
{
    result->time_ms = MAX(result->time_ms, (run->cpu_us + 500) / 1000);
    result->wall_ms = MAX(result->wall_ms, (run->wall_us + 500) / 1000);
    result->memory_kib = MAX(result->memory_kib, run->memory_kib);
}

static int64_t size_of_expected_files(const struct problem *problem, const struct test_pass *pass)
{
    int64_t bytes = 0;
    if (problem->output_name && pass->answer_fd >= 0)
        bytes = fd_size(pass->answer_fd);
    const struct working_file *file = pass->test ? pass->test->expected_files : NULL;
    for (; file && file->name; file++)
        bytes += (int64_t)strlen(file->text);
    return bytes;
}

/* Sets the limits, and readies the interactor if the problem has one. */
static bool prepare_execution(struct execution *execution, const struct test_pass *pass,
                              struct error *err)
{
    struct trial *trial = execution->trial;
    const struct request_limits *requested = &execution->input->limits;
    struct sandbox_limits *limits = &execution->request.limits;
    if (!trial_limits(trial, requested, limits, err))
        return false;
    if (!call_begin(&execution->call, problem_test_signature(trial->problem, pass->test),
                    trial->submission.program, execution->given, &execution->request, err))
        return false;
    /* The problem's limits must let the right answer through, even with CRLF or a blank after each
     * token, or in a driver's encoding. */
    int64_t growth = execution->call.encoded ? 4 : 2;
    if (pass->answer_fd >= 0 && requested->output_bytes <= 0)
        limits->output_bytes = MAX(limits->output_bytes, growth * fd_size(pass->answer_fd));
    if (requested->file_bytes <= 0)
        limits->file_bytes =
            MAX(limits->file_bytes, 2 * size_of_expected_files(trial->problem, pass));
    if (!trial->problem->interactor.path)
        return true;
    execution->interactor = trial_actor(trial, &trial->problem->interactor, "interactor", err);
    if (!execution->interactor)
        return false;
    return checker_prepare(trial, execution->interactor, pass, -1, &execution->interactor_call,
                           err);
}

void trial_output_free(struct trial_output *output)
{
    close_fd(&output->fd);
    buffer_free(&output->stderr_text);
}

static void take_output(struct execution *execution, struct trial_output *output)
{
    struct sandbox_result *run = &execution->runs.submission;
    int *fd = execution->output_file_fd >= 0 ? &execution->output_file_fd : &run->stdout_fd;
    trial_output_free(output);
    *output = (struct trial_output){TAKE_FD(*fd), run->stderr_text};
    run->stderr_text = (struct buffer){0};
}

/* A runtime's last words tell whether it ran out of memory, and where it failed. */
static void read_merged_stderr(const struct program *program, struct sandbox_result *run)
{
    const int64_t tail_bytes = 16 * KIB;
    if (run->stdout_fd >= 0)
        fd_read_at(run->stdout_fd, MAX(fd_size(run->stdout_fd) - tail_bytes, 0), tail_bytes,
                   &run->stderr_text);
    program_restore_names(program, &run->stderr_text);
}

static bool run_pass(struct trial *trial, const struct trial_case *input, struct test_pass *pass,
                     struct test_result *result, struct trial_output *output, struct error *err)
{
    SCOPED(file_set_free) struct file_set files = {0};
    bool runner_forks;
    if (!own_files_add_sources(trial, &files, err))
        return false;
    if (!own_files_add_included(trial, &files, &runner_forks, err))
        return false;
    if (!working_folder_add_test(&files, input->test, err))
        return false;
    if (!file_set_add_source(&files, &input->files, err))
        return false;
    int stdin_fd = working_folder_add_input(&files, trial->problem, pass->input_fd);
    AUTO_STRLIST struct strlist args = {0};
    if (input->test)
        strlist_extend(&args, input->test->args);
    strlist_extend(&args, input->args);
    SCOPED(execution_free)
    struct execution execution = {
        .trial = trial,
        .input = input,
        .request = {.argv = strlist_vector(&args),
                    .env = input->env,
                    .cold = input->cold,
                    .stdin_fd = stdin_fd,
                    .stdout_fd = -1,
                    .merge_stderr = input->stderr_to_stdout,
                    .files = files.files,
                    .file_count = files.count,
                    .keep_if_used = true},
        .given = &files,
        .output_file_fd = -1,
        .runs = {.submission.stdout_fd = -1, .interactor.stdout_fd = -1},
    };
    if (!prepare_execution(&execution, pass, err))
        return false;
    execution.request.limits.processes |= runner_forks;
    if (input->whole_stderr) /* at the limit a run may have written one byte more */
        execution.request.stderr_bytes = execution.request.limits.output_bytes + 1;
    if (!execution_run(&execution, err))
        return false;
    if (!call_end(&execution.call, &execution.request.limits, &execution.runs.submission, err))
        return false;
    if (input->stderr_to_stdout)
        read_merged_stderr(trial->submission.program, &execution.runs.submission);

    record_usage(&execution.runs.submission, result);
    bool judged = judge_run(&execution, pass, result, err);
    take_output(&execution, output);
    output->exceeded = outcome_limit(result->verdict, &execution.runs.submission);
    return judged;
}

static void pass_free(struct test_pass *pass)
{
    file_set_free(&pass->feedback);
    close_fd(&pass->next_input_fd);
}

/* Sets up the first pass. If the answer has to be made, *owned_fd receives it for closing. */
static bool begin_passes(struct trial *trial, const struct trial_case *input,
                         struct test_pass *pass, int *owned_fd, struct error *err)
{
    const struct problem *problem = trial->problem;
    *pass = (struct test_pass){input->test, input->input_fd, input->answer_fd, .next_input_fd = -1};
    if (input->answer_fd >= 0)
        return true;
    if (input->unchecked && !problem->interactor.path)
        return true;
    if (trial_needs_reference(problem) && problem->reference.path)
        *owned_fd = trial_reference(trial, input->input_fd, err);
    else
        *owned_fd = trial_test_answer(trial, &(struct test_case){0}, input->input_fd, err);
    pass->answer_fd = *owned_fd;
    return *owned_fd >= 0;
}

static bool run_passes(struct trial *trial, const struct trial_case *input,
                       struct test_result *result, struct trial_output *output, struct error *err)
{
    SCOPED(pass_free) struct test_pass pass = {.next_input_fd = -1};
    AUTO_CLOSE int answer_fd = -1;
    AUTO_CLOSE int later_input_fd = -1;
    if (!begin_passes(trial, input, &pass, &answer_fd, err))
        return false;
    for (int number = 1;; number++) {
        if (!run_pass(trial, input, &pass, result, output, err))
            return false;
        if (result->verdict != VERDICT_AC && number > 1) {
            AUTO_FREE char *message = result->message;
            result->message = xasprintf("%s (pass %d)", message, number);
        }
        if (result->verdict != VERDICT_AC)
            return true;
        if (pass.next_input_fd < 0)
            break;
        if (number >= trial->problem->passes)
            return error_set(err, FAULT_JUDGE,
                             "the checker asks for pass %d, but the problem allows %d", number + 1,
                             number);
        close_fd(&later_input_fd);
        pass.input_fd = later_input_fd = TAKE_FD(pass.next_input_fd);
    }
    if (trial->problem->checker_scores && !input->unchecked && !result->has_score)
        return error_set(err, FAULT_JUDGE, "the checker accepts, but gives no score");
    return true;
}

static void begin_result(const struct trial_case *input, struct test_result *result)
{
    *result = (struct test_result){.name = xstrdup(input->test ? input->test->name : "input"),
                                   .sample = input->test && input->test->sample};
}

static void end_result(const struct trial *trial, const struct trial_case *input,
                       const struct error *failure, struct test_result *result)
{
    if (failure) {
        free(result->message);
        result->message = xstrdup(failure->message);
        result->verdict = VERDICT_JE;
    }
    if (result->verdict != VERDICT_AC) {
        result->has_score = false;
        evidence_add_setup(trial->problem, input, &result->evidence);
    }
}

void trial_run(struct trial *trial, const struct trial_case *input, struct test_result *result,
               struct trial_output *output)
{
    struct error err;
    SCOPED(trial_output_free) struct trial_output unwanted = {.fd = -1};
    begin_result(input, result);
    bool judged = run_passes(trial, input, result, output ? output : &unwanted, &err);
    if (judged && result->verdict == VERDICT_AC && program_sanitized(trial->submission.program))
        judged = memory_check_test(trial, input, result, &err);
    end_result(trial, input, judged ? NULL : &err, result);
}

static bool judge_output(struct trial *trial, const struct trial_case *input, int output_fd,
                         struct test_result *result, struct error *err)
{
    if (!trial_needs_reference(trial->problem))
        return error_set(err, FAULT_REQUEST,
                         "an interactive or multi-pass problem judges programs, not outputs");
    SCOPED(pass_free) struct test_pass pass = {.next_input_fd = -1};
    AUTO_CLOSE int answer_fd = -1;
    if (!begin_passes(trial, input, &pass, &answer_fd, err))
        return false;
    if (!check_output(trial, &pass, output_fd, result, err))
        return false;
    if (result->verdict != VERDICT_AC)
        evidence_add_output(pass.answer_fd, output_fd, result);
    return true;
}

void trial_check(struct trial *trial, const struct trial_case *input, int output_fd,
                 struct test_result *result)
{
    struct error err;
    begin_result(input, result);
    bool judged = judge_output(trial, input, output_fd, result, &err);
    end_result(trial, input, judged ? NULL : &err, result);
}

void trial_run_test(struct trial *trial, const struct test_case *test,
                    const struct request *request, struct test_result *result)
{
    struct error err;
    AUTO_CLOSE int input_fd = trial_test_input(trial, test, &err);
    AUTO_CLOSE int answer_fd = -1;
    if (input_fd >= 0)
        answer_fd = trial_test_answer(trial, test, input_fd, &err);
    struct trial_case input = {input_fd, answer_fd, test, request->limits, request->args};
    if (answer_fd >= 0) {
        trial_run(trial, &input, result, NULL);
    } else {
        begin_result(&input, result);
        end_result(trial, &input, &err, result);
    }
}
