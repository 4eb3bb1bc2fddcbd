#include "grade/single_run.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "grade/grader.h"
#include "grade/hint.h"
#include "grade/run/trial.h"
#include "input/call/call.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Decides whether the output can be judged, and gives the reference's answer, or -1 if there is
 * none. An interactor judges without an answer. */
static int prepare_check(const struct problem *problem, struct trial *trial, int input_fd,
                         struct run_result *result)
{
    struct error why;
    if (trial_validate(trial, input_fd, NULL, &why) == INPUT_INVALID) {
        result->input_error = xstrdup(why.message);
        return -1;
    }
    if (problem->interactor.path) {
        result->checked = true;
        return -1;
    }
    /* The input is a user's and may break rules that no validator checks. So if the reference fails
     * on it, the input is blamed and not the problem. */
    int answer_fd = trial_reference(trial, input_fd, &why);
    if (answer_fd < 0)
        result->input_error = xstrdup(why.message);
    else
        result->checked = true;
    return answer_fd;
}

/* Where a user has typed values such as [1,2], puts the text that they stand for in their place. */
static bool take_values(const struct signature *signature, struct bytes input, int *input_fd,
                        struct error *err)
{
    if (input.size == 0 || !memchr(input.data, '[', input.size))
        return false;
    AUTO_BUFFER struct buffer typed = {0}, text = {0};
    buffer_append(&typed, input.data, input.size);
    if (!call_input_of_typed(signature, &typed, &text, err))
        return false;
    close_fd(input_fd);
    *input_fd = fd_from_memory(buffer_text(&text), text.size);
    return *input_fd >= 0 || error_errno(err, FAULT_JUDGE, "cannot hold the input in memory");
}

/* A function cannot be called with a user's input that does not hold its arguments. Their layout is
 * public, so this is told even where the problem's validators are not asked. */
static bool refuse_arguments(const struct problem *problem, const struct program *program,
                             struct bytes input, int *input_fd, struct run_result *result)
{
    struct error why;
    if (program_driver_input(program) == DRIVER_NONE ||
        trial_fits_signature(problem, *input_fd, &why) ||
        take_values(problem->signature, input, input_fd, &why))
        return false;
    result->input_error = xstrdup(why.message);
    result->not_called = true;
    return true;
}

/* Reads as much of an output as the request wants kept. Does nothing for an fd of -1. */
static bool keep_output(const struct request *request, int fd, struct buffer *kept, bool *truncated,
                        struct error *err)
{
    if (fd < 0)
        return true;
    size_t max_bytes = request->run.whole_output ? SIZE_MAX : RUN_EXCERPT_BYTES;
    buffer_puts(kept, ""); /* an empty answer differs from none */
    if (!fd_read_at(fd, 0, max_bytes, kept))
        return error_errno(err, FAULT_JUDGE, "cannot read the output");
    if (fd_size(fd) > (int64_t)kept->size)
        *truncated = true;
    return true;
}

/* Gives a descriptor, or -1. A test's input is also left in the result, since only a worker can run
 * the generator that may make it. */
static int open_input(const struct problem *problem, struct trial *trial,
                      const struct run_parameters *run, struct buffer *kept, struct error *err)
{
    if (!run->test) {
        int fd = fd_from_memory(run->input.data, run->input.size);
        if (fd < 0)
            error_errno(err, FAULT_JUDGE, "cannot hold the input in memory");
        return fd;
    }
    const struct test_case *test = problem_find_test(problem, run->test);
    if (!test) {
        error_format(err, FAULT_REQUEST, 0, "the problem no longer has the test %s", run->test);
        return -1;
    }
    int fd = trial_test_input(trial, test, err);
    if (fd < 0 || fd_size(fd) > RUN_TEST_INPUT_BYTES)
        return fd;
    buffer_puts(kept, "");
    if (!fd_read_at(fd, 0, RUN_TEST_INPUT_BYTES, kept) || strlen(kept->data) < kept->size ||
        !text_is_utf8(kept->data, kept->size))
        buffer_free(kept); /* JSON would not give it back as it is */
    return fd;
}

/* Judges a run that ended well by the output that the request expects. */
static bool check_expected(struct bytes expected, int output_fd, struct test_result *test,
                           struct error *err)
{
    if (!expected.data || test->verdict != VERDICT_AC || output_fd < 0)
        return true;
    AUTO_CLOSE int fd = fd_from_memory(expected.data, expected.size);
    if (fd < 0)
        return error_errno(err, FAULT_JUDGE, "cannot hold the expected output in memory");
    struct difference difference;
    if (!compare_files(&(struct comparison){COMPARE_LINES}, fd, output_fd, &difference, err))
        return false;
    if (difference.found) {
        test->verdict = VERDICT_WA;
        free(test->message);
        test->message = xstrdup(difference.message);
    }
    return true;
}

/* Leaves the last run's result, with the time and memory of the average run. */
static bool run_repeatedly(struct trial *trial, const struct trial_case *input,
                           const struct run_parameters *run, struct test_result *test,
                           struct trial_output *output, struct error *err)
{
    int64_t time_ms = 0, memory_kib = 0, count = 0;
    do {
        test_result_free(test);
        *test = (struct test_result){0};
        trial_output_free(output);
        *output = (struct trial_output){.fd = -1};
        trial_run(trial, input, test, output);
        if (!check_expected(run->expected, output->fd, test, err))
            return false;
        time_ms += test->time_ms;
        memory_kib += test->memory_kib;
    } while (++count < run->repeats && test->verdict == VERDICT_AC);
    test->time_ms = time_ms / count;
    test->memory_kib = memory_kib / count;
    return true;
}

static bool run_program(struct grader *grader, const struct program *program,
                        const struct source *source, const struct source *files,
                        const struct request *request, struct run_result *result, struct error *err)
{
    const struct problem *problem = grader_problem(grader);
    SCOPED(trial_release) struct trial *trial = trial_new(grader, program);
    AUTO_CLOSE int input_fd = open_input(problem, trial, &request->run, &result->input, err);
    if (input_fd < 0)
        return false;

    if (!request->run.test &&
        refuse_arguments(problem, program, request->run.input, &input_fd, result))
        return true;

    AUTO_CLOSE int answer_fd = -1;
    if (request->run.with_reference && (problem->reference.path || problem->interactor.path))
        answer_fd = prepare_check(problem, trial, input_fd, result);

    /* Without a problem no grade depends on a timeout. To confirm one would let anyone who chooses
     * a limit stop all other runs for that long. */
    struct trial_case input = {.input_fd = input_fd,
                               .answer_fd = answer_fd,
                               .limits = request->limits,
                               .args = request->args,
                               .unconfirmed = !*problem->id,
                               .unchecked = !result->checked,
                               .files = *files,
                               .cold = request->run.repeats <= 1,
                               .stderr_to_stdout = request->run.stderr_to_stdout,
                               .whole_stderr = request->run.whole_output};
    SCOPED(test_result_free) struct test_result test = {0};
    SCOPED(trial_output_free) struct trial_output output = {.fd = -1};
    if (!run_repeatedly(trial, &input, &request->run, &test, &output, err))
        return false;
    result->checked |= request->run.expected.data != NULL;
    result->verdict = test.verdict;
    struct error why;
    if (test.verdict != VERDICT_AC && !result->checked && !result->input_error &&
        !request->run.test && !trial_fits_signature(problem, input_fd, &why))
        result->input_error = xstrdup(why.message);
    result->hint = hint_for_test(problem, program_language(program), source, &test);
    result->message = TAKE(test.message);
    result->judge_message = TAKE(test.judge_message);
    result->time_ms = test.time_ms;
    result->wall_ms = test.wall_ms;
    result->memory_kib = test.memory_kib;
    result->end = test.end;
    result->exceeded = output.exceeded;
    result->diagnosis = diagnosis_copy(&test.diagnosis);

    if (request->run.stderr_to_stdout)
        buffer_puts(&result->stderr_text, "");
    else if (request->run.whole_output)
        buffer_append(&result->stderr_text, buffer_text(&output.stderr_text),
                      output.stderr_text.size);
    else if (test.evidence.stderr_text)
        buffer_puts(&result->stderr_text, test.evidence.stderr_text);
    if (!keep_output(request, output.fd, &result->output, &result->truncated, err))
        return false;
    return keep_output(request, answer_fd, &result->expected, &result->truncated, err);
}

/* The working folder of a program that has a build script: what that left, and any of the
 * request's files that are not among those, such as hidden ones. */
static enum build_outcome load_built_files(const struct program *program,
                                           const struct source *given, struct source *files,
                                           struct buffer *log, struct error *err)
{
    if (!program_load_files(program, files, err)) {
        buffer_printf(log, "%s\n", err->message);
        return err->fault == FAULT_REQUEST ? BUILD_REJECTED : BUILD_FAILED;
    }
    for (size_t i = 0; i < given->count; i++) {
        const struct source_file *file = &given->files[i];
        if (!source_clashes(files, file->name))
            source_add(files, file->name, file->data, file->size)->executable = file->executable;
    }
    return BUILD_OK;
}

/* Fills in all of the result but the problem's name. */
static bool build_and_run(struct grader *grader, const struct request *request,
                          struct run_result *result, struct error *err)
{
    AUTO_PROJECT struct project project = {0};
    if (!grader_request_project(grader, request, &project, err))
        return false;
    const struct language *language = project.language;
    AUTO_BUFFER struct buffer compile_output = {0};
    struct program *program = NULL;
    enum build_outcome built = grader_build_project(grader, &project, request->submission.style,
                                                    &program, &compile_output, err);
    SCOPED(source_free) struct source left = {0};
    if (built == BUILD_OK && project.extras.script)
        built = load_built_files(program, &project.extras.files, &left, &compile_output, err);
    const struct source *files = project.extras.script ? &left : &project.extras.files;
    if (built == BUILD_FAILED && err->fault != FAULT_JUDGE)
        return false;

    result->language = xstrdup(language->id);
    result->compile_output = buffer_take(&compile_output);
    if (built == BUILD_REJECTED) {
        result->verdict = VERDICT_CE;
        result->hint = hint_for_build(grader_problem(grader), language, &project.source,
                                      result->compile_output);
    } else if (built == BUILD_FAILED ||
               !run_program(grader, program, &project.source, files, request, result, err)) {
        result->verdict = VERDICT_JE;
        free(result->message);
        result->message = xstrdup(err->message);
    }
    program_free(program);
    return true;
}

bool run_submission(struct grader *grader, const struct request *request, struct run_result *result,
                    struct error *err)
{
    *result = (struct run_result){.whole_output = request->run.whole_output};
    if (!request_check(request, err))
        return false;
    if (!grader) {
        /* An empty problem supplies the default limits, and allows every language. */
        SCOPED(problem_release) struct problem *empty = problem_new("");
        SCOPED(grader_release) struct grader *defaults = grader_new(empty);
        return build_and_run(defaults, request, result, err);
    }
    if (!build_and_run(grader, request, result, err))
        return false;
    result->problem = xstrdup(request_problem_id(request, grader));
    return true;
}
