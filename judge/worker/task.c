#include "worker/task.h"

#include "base/files/file.h"
#include "base/system/host.h"
#include "grade/run/trial.h"
#include "model/result_json.h"
#include "report/stress_json.h"

#include <string.h>

#define SHOWN_BYTES (64 * KIB)
enum { SEARCH_REPORT_US = 200 * 1000, SHRINK_MS = 20 * 1000 };

struct task {
    struct grader *grader;
    const struct job_request *request;
    struct submission submission;
    int cores;
    const struct task_progress *progress;
    int64_t next_report_us;
};

static json_t *run_document(const struct job_request *request, const struct test_result *test)
{
    return json_pack("{s:o, s:o, s:s, s:s, s:o, s:I, s:I, s:s, s:o, s:n, s:b, s:b, s:n}", "problem",
                     json_text(request->problem), "language", json_text(request->language),
                     "verdict", verdict_code(test->verdict), "compile_output", "", "message",
                     json_text(test->message ? test->message : ""), "time_ms",
                     (json_int_t)test->time_ms, "memory_kib", (json_int_t)test->memory_kib,
                     "output", "", "stderr",
                     json_text(test->evidence.stderr_text ? test->evidence.stderr_text : ""),
                     "expected", "truncated", false, "checked", false, "input_error");
}

json_t *task_failure(const struct job_request *request, enum verdict verdict, const char *message)
{
    /* These only borrow their strings. */
    char *problem = (char *)request->problem, *language = (char *)request->language;
    char *why = (char *)message;
    if (request->kind == REQUEST_RUN)
        return run_document(request, &(struct test_result){.verdict = verdict, .message = why});
    if (request->kind == REQUEST_SEARCH)
        return stress_result_to_json(
            &(struct stress_result){
                .problem = problem, .language = language, .verdict = verdict, .message = why},
            NULL);
    return result_to_json(&(struct result){
        .problem = problem, .language = language, .verdict = verdict, .message = why});
}

/* A request that the problem cannot take is the submitter's fault, as a compile error is. */
static json_t *refusal(const struct task *task, const struct error *err)
{
    return task_failure(task->request, err->fault == FAULT_REQUEST ? VERDICT_CE : VERDICT_JE,
                        err->message);
}

static void report_test(const struct test_result *test, size_t index, size_t total, void *context)
{
    const struct task *task = context;
    AUTO_JSON json_t *document = test_result_to_json(test);
    json_object_set_new(document, "index", json_integer((json_int_t)index));
    json_object_set_new(document, "total", json_integer((json_int_t)total));
    task->progress->report(document, task->progress->context);
}

static json_t *perform_grade(struct task *task)
{
    struct error err;
    SCOPED(result_free) struct result result = {0};
    struct grade_options options = {.jobs = task->cores, .on_test = report_test, .context = task};
    if (!grade(task->grader, &task->submission, &options, &result, &err))
        return refusal(task, &err);
    return result_to_json(&result);
}

static void show_file(json_t *document, const char *key, int fd)
{
    AUTO_BUFFER struct buffer text = {0};
    if (fd < 0 || !fd_read_at(fd, 0, SHOWN_BYTES, &text))
        return;
    json_object_set_new(document, key, json_bytes(buffer_text(&text), text.size));
    if (fd_size(fd) > SHOWN_BYTES)
        json_object_set_new(document, "truncated", json_true());
}

static json_t *run_program(const struct task *task, const struct program *program, int input_fd)
{
    const struct problem *problem = grader_problem(task->grader);
    SCOPED(trial_release) struct trial *trial = trial_new(task->grader, program);
    struct error input_error;
    bool checked = task->request->with_reference && problem->reference.path;
    bool invalid = checked && trial_validate(trial, input_fd, NULL, &input_error) == INPUT_INVALID;

    /* A reference that fails on an input which nothing vouched for says more about the input. */
    AUTO_CLOSE int answer_fd = -1;
    if (checked && !invalid && !problem->interactor.path) {
        answer_fd = trial_reference(trial, input_fd, &input_error);
        invalid = answer_fd < 0;
    }
    checked = checked && !invalid;

    AUTO_CLOSE int output_fd = -1;
    SCOPED(test_result_free) struct test_result test = {0};
    struct trial_case input = {
        .input_fd = input_fd, .answer_fd = answer_fd, .output_only = !checked};
    trial_run(trial, &input, &test, &output_fd);

    json_t *document = run_document(task->request, &test);
    show_file(document, "output", output_fd);
    show_file(document, "expected", answer_fd);
    json_object_set_new(document, "checked", json_boolean(checked));
    if (invalid)
        json_object_set_new(document, "input_error", json_text(input_error.message));
    return document;
}

static json_t *perform_run(struct task *task)
{
    const struct bytes *input = &task->request->input;
    AUTO_CLOSE int input_fd = fd_from_memory(input->data, input->size);
    if (input_fd < 0)
        return task_failure(task->request, VERDICT_JE, "the worker has no room for the input");

    struct error err;
    struct program *program = NULL;
    AUTO_BUFFER struct buffer output = {0};
    enum build_outcome built =
        grader_build(task->grader, &task->submission, &program, &output, &err);
    json_t *document = built == BUILD_OK         ? run_program(task, program, input_fd)
                       : built == BUILD_REJECTED ? task_failure(task->request, VERDICT_CE, NULL)
                                                 : refusal(task, &err);
    program_free(program);
    json_object_set_new(document, "compile_output", json_bytes(buffer_text(&output), output.size));
    return document;
}

static void report_search(const struct stress_progress *progress, void *context)
{
    struct task *task = context;
    if (host_now_us() < task->next_report_us)
        return;
    task->next_report_us = host_now_us() + SEARCH_REPORT_US;
    AUTO_JSON json_t *document = stress_progress_to_json(progress);
    task->progress->report(document, task->progress->context);
}

static json_t *perform_stress(struct task *task)
{
    const struct job_request *request = task->request;
    /* On one core: a search is long, and submissions will come for the others. */
    struct stress_options options = {.seed =
                                         request->has_seed ? request->seed : STRESS_DEFAULT_SEED,
                                     .budget_ms = request->budget_ms,
                                     .shrink_ms = SHRINK_MS,
                                     .on_progress = report_search,
                                     .context = task};
    struct error err;
    SCOPED(stress_result_free) struct stress_result result = {0};
    if (!stress(task->grader, &task->submission, &options, &result, &err))
        return refusal(task, &err);
    return stress_result_to_json(&result, grader_problem(task->grader));
}

static enum program_style style_named(const char *name)
{
    if (!name)
        return PROGRAM_STYLE_AUTO;
    return strcmp(name, "function") == 0 ? PROGRAM_STYLE_FUNCTION : PROGRAM_STYLE_STDIO;
}

json_t *task_perform(struct grader *grader, const struct job_request *request, int cores,
                     const struct task_progress *progress)
{
    static json_t *(*const performers[])(struct task *) = {[REQUEST_GRADE] = perform_grade,
                                                           [REQUEST_RUN] = perform_run,
                                                           [REQUEST_SEARCH] = perform_stress};

    SCOPED(source_free) struct source source = {0};
    source_add(&source, request->filename, request->source.data, request->source.size);
    struct task task = {.grader = grader,
                        .request = request,
                        .submission = {.source = &source,
                                       .language = request->language,
                                       .style = style_named(request->style)},
                        .cores = cores,
                        .progress = progress};
    json_t *result = performers[request->kind](&task);
    /* The id may have come from the name of a link, which the problem's copy does not have. */
    json_object_set_new(result, "problem", json_text(request->problem));
    return result;
}
