/* Runs the submission on one test and judges it. */
#include "grade/run/actor.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "grade/grader.h"
#include "grade/hint.h"
#include "grade/run/evidence.h"
#include "grade/run/execution.h"
#include "grade/run/outcome.h"
#include "grade/run/working_folder.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_SHOWN_FILES = 10 };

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
        cpu_ms = llround((double)cpu_ms * language->time_factor) + language->time_extra_ms;
        memory_bytes =
            llround((double)memory_bytes * language->memory_factor) + language->memory_extra_bytes;
    }
    cpu_ms = given_or(requested->time_ms, cpu_ms);
    *limits = (struct sandbox_limits){
        .cpu_ms = cpu_ms,
        .wall_ms = given_or(requested->wall_ms, 2 * cpu_ms + 1000),
        .memory_bytes = given_or(requested->memory_bytes, memory_bytes),
        .output_bytes = given_or(requested->output_bytes, stated->output_bytes),
        .file_bytes = given_or(requested->file_bytes, stated->file_bytes),
        .tasks = (int)given_or(requested->threads, stated->threads),
        .processes = stated->processes,
    };
    return true;
}

/* Sets the verdict by how the submission ended, whatever it printed. */
static void judge_end(const struct execution *execution, struct test_result *result)
{
    const struct sandbox_result *run = &execution->runs.submission;
    const struct test_case *test = execution->input->test;
    result->verdict =
        outcome_expecting(test ? test->exit_code : 0, execution->trial->submission.program, run,
                          &execution->request.limits, &result->message);
    if (run->end == SANDBOX_EXITED)
        result->end = (struct program_end){.exited = true, .exit_code = run->exit_code};
    else if (run->end == SANDBOX_SIGNALED)
        result->end = (struct program_end){.signal = run->signal};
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
    if (result->verdict == VERDICT_TLE && !runs->submission.cpu_exceeded && !interactor_finished)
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
    if (result->verdict != VERDICT_AC)
        return true;
    return working_folder_check(trial->problem, pass->test, &trial->submission, result, err);
}

/* Looks elsewhere for an output that is missing or empty. */
static char *hint_for_lost_output(const struct execution *execution, const char *wanted)
{
    struct trial *trial = execution->trial;
    AUTO_STRLIST struct strlist strays = {0};
    working_folder_find_strays(trial->problem, execution->input->test, &trial->submission,
                               execution->given, &strays);
    struct output_places places = {.wanted = wanted,
                                   .printed = fd_size(execution->runs.submission.stdout_fd) > 0,
                                   .stray = strlist_vector(&strays)[0]};
    return hint_about_output(trial->problem, places);
}

static void add_output_hint(const struct execution *execution, struct evidence *evidence)
{
    if (evidence->hint)
        return;
    if (evidence->output_file && !evidence->actual)
        evidence->hint = hint_for_lost_output(execution, evidence->output_file);
    else if (!evidence->output_file && fd_size(output_of(execution)) <= 0)
        evidence->hint = hint_for_lost_output(execution, execution->trial->problem->output_name);
}

static bool judge_execution(struct execution *execution, struct test_pass *pass,
                            struct test_result *result, struct error *err)
{
    if (execution->interactor)
        return judge_interaction(execution, pass, result, err);
    struct trial *trial = execution->trial;
    const char *output_name = trial->problem->output_name;
    if (output_name &&
        !working_folder_copy(&trial->submission, output_name, &execution->output_file_fd, err))
        return false;
    judge_end(execution, result);
    if (result->verdict != VERDICT_AC)
        return true;
    bool unchecked = execution->input->unchecked;
    if (!unchecked && !judge_outputs(execution, pass, result, err))
        return false;
    if (unchecked || result->verdict == VERDICT_WA)
        add_output_hint(execution, &result->evidence);
    return true;
}

static void record_usage(const struct sandbox_result *run, struct test_result *result)
{
    result->time_ms = MAX(result->time_ms, (run->cpu_us + 500) / 1000);
    result->wall_ms = MAX(result->wall_ms, (run->wall_us + 500) / 1000);
    result->memory_kib = MAX(result->memory_kib, run->memory_kib);
}

static void add_evidence(const struct test_pass *pass, int output_fd, struct test_result *result)
{
    struct evidence *evidence = &result->evidence;
    if (result->verdict == VERDICT_WA && !evidence->expected && fd_size(pass->answer_fd) > 0)
        evidence->expected = excerpt_of_file(pass->answer_fd, 0);
    if (!evidence->actual && output_fd >= 0 &&
        (result->verdict == VERDICT_WA || fd_size(output_fd) > 0))
        evidence->actual = excerpt_of_file(output_fd, 0);
}

/* The evidence is about the output, unless it is already about a file that the test expects. */
static void add_run_evidence(const struct execution *execution, const struct test_pass *pass,
                             struct test_result *result)
{
    struct evidence *evidence = &result->evidence;
    const char *output_name = execution->trial->problem->output_name;
    int stdout_fd = execution->runs.submission.stdout_fd;
    if (!evidence->output_file) {
        add_evidence(pass, output_of(execution), result);
        evidence->output_file = output_name ? xstrdup(output_name) : NULL;
    }
    if (evidence->output_file && fd_size(stdout_fd) > 0)
        evidence->stdout_text = excerpt_of_file(stdout_fd, 0);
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
    return working_folder_add_test(files, test, err);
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
    /* The problem's limits must let the right answer through, even with CRLF or a blank after each
     * token. */
    if (pass->answer_fd >= 0 && requested->output_bytes <= 0)
        limits->output_bytes = MAX(limits->output_bytes, 2 * fd_size(pass->answer_fd));
    if (requested->file_bytes <= 0)
        limits->file_bytes =
            MAX(limits->file_bytes, 2 * size_of_expected_files(trial->problem, pass));
    if (!trial->problem->interactor.path)
        return true;
    execution->interactor = trial_actor(trial, &trial->problem->interactor, "interactor", err);
    if (!execution->interactor)
        return false;
    checker_prepare(trial, execution->interactor, pass, -1, &execution->interactor_call);
    return true;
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

static bool run_pass(struct trial *trial, const struct trial_case *input, struct test_pass *pass,
                     struct test_result *result, struct trial_output *output, struct error *err)
{
    SCOPED(file_set_free) struct file_set files = {0};
    if (!gather_files(trial, input->test, &files, err))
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
                    .stdin_fd = stdin_fd,
                    .stdout_fd = -1,
                    .files = files.files,
                    .file_count = files.count,
                    .keep_if_used = true},
        .given = &files,
        .output_file_fd = -1,
        .runs = {.submission.stdout_fd = -1, .interactor.stdout_fd = -1},
    };
    if (!prepare_execution(&execution, pass, err) || !execution_run(&execution, err))
        return false;

    struct sandbox_result *run = &execution.runs.submission;
    record_usage(run, result);
    /* These two tell of the last pass only. */
    free(TAKE(result->message));
    result->end = (struct program_end){0};
    bool judged = judge_execution(&execution, pass, result, err);
    if (judged && result->verdict != VERDICT_AC)
        add_run_evidence(&execution, pass, result);
    if (judged && (result->verdict != VERDICT_AC || input->unchecked))
        result->evidence.stderr_text = excerpt_of_log(run->stderr_text.data, run->stderr_text.size);
    take_output(&execution, output);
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
            AUTO_FREE char *remark = xasprintf(" (pass %d)", number);
            append_message(result, remark);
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

static void add_given_files(const struct test_case *test, struct evidence *evidence)
{
    SCOPED(file_set_free) struct file_set given = {0};
    struct error ignored; /* the run has met it too, and is a JE */
    working_folder_add_test(&given, test, &ignored);
    for (size_t i = 0; i < given.count && evidence->file_count < MAX_SHOWN_FILES; i++) {
        const struct sandbox_file *file = &given.files[i];
        if (file->fd >= 0)
            *ARRAY_PUSH(evidence->files, evidence->file_count) =
                (struct file_excerpt){text_printable(file->name), excerpt_of_file(file->fd, 0)};
    }
}

/* What it takes to repeat the run. */
static void add_setup(const struct problem *problem, const struct trial_case *input,
                      struct evidence *evidence)
{
    AUTO_FREE char *command = test_command(input->test, input->args);
    if (command)
        evidence->command = excerpt_of_log(command, strlen(command));
    add_given_files(input->test, evidence);
    if (input->input_fd >= 0)
        evidence->input = excerpt_of_file(input->input_fd, 0);
    if (problem->input_name)
        evidence->input_file = xstrdup(problem->input_name);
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
        add_setup(trial->problem, input, &result->evidence);
    }
}

void trial_run(struct trial *trial, const struct trial_case *input, struct test_result *result,
               struct trial_output *output)
{
    struct error err;
    SCOPED(trial_output_free) struct trial_output unwanted = {.fd = -1};
    begin_result(input, result);
    bool judged = run_passes(trial, input, result, output ? output : &unwanted, &err);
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
        add_evidence(&pass, output_fd, result);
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
