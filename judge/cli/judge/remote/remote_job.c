#include "cli/judge/remote/remote_job.h"

#include "cli/judge/common.h"
#include "model/result_json.h"
#include "report/result_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Rows are printed before all names are known. */
#define USUAL_NAME_WIDTH 32

struct view {
    bool as_json;
    size_t rows; /* printed so far */
    char *reason;
};

static char *describe_state(const json_t *state)
{
    const char *status = json_get_text(state, "status", "unknown");
    int64_t ahead = json_get_integer(state, "ahead");
    return ahead > 0 ? xasprintf("%s behind %" PRId64, status, ahead) : xstrdup(status);
}

static void on_status(struct view *view, const json_t *state)
{
    const char *reason = json_get_text(state, "waiting_reason", "");
    if (*reason && strcmp(reason, view->reason) != 0)
        terminal_note("waiting: %s", reason);
    free(view->reason);
    view->reason = xstrdup(reason);
    AUTO_FREE char *text = describe_state(state);
    terminal_progress("%s", text);
}

static void on_test(struct view *view, const json_t *document)
{
    int64_t index = json_get_integer(document, "index");
    SCOPED(test_result_free) struct test_result test = {0};
    if (!view->as_json && index >= (int64_t)view->rows && test_result_from_json(document, &test)) {
        terminal_progress_clear();
        report_test_row(stdout, &test, USUAL_NAME_WIDTH);
        fflush(stdout);
        view->rows++;
    }
    terminal_progress("%" PRId64 " of %" PRId64 " tests", index + 1,
                      json_get_integer(document, "total"));
}

static void on_event(const char *event, const json_t *data, void *context)
{
    struct view *view = context;
    if (strcmp(event, "status") == 0) {
        on_status(view, data);
    } else if (strcmp(event, "test") == 0) {
        on_test(view, data);
    } else if (strcmp(event, "restart") == 0) {
        terminal_note("the server starts grading over");
        view->rows = 0;
    }
}

static void print_state(const json_t *job)
{
    AUTO_FREE char *state = describe_state(job);
    const char *reason = json_get_text(job, "waiting_reason", NULL);
    AUTO_FREE char *line =
        xasprintf("submission %" PRId64 " is %s%s%s", json_get_integer(job, "id"), state,
                  reason ? ": " : "", reason ? reason : "");
    terminal_puts(stdout, line);
    putchar('\n');
}

static void print_result(const struct result *result, size_t rows_printed)
{
    for (size_t i = rows_printed; i < result->test_count; i++)
        report_test_row(stdout, &result->tests[i], USUAL_NAME_WIDTH);
    report_summary(stdout, result);
}

/* The document of `judge run`, with the server's fields beside its own. */
static json_t *flattened(const json_t *job)
{
    json_t *document = json_deep_copy(job);
    json_object_del(document, "result");
    json_object_update(document, json_object_get(job, "result"));
    return document;
}

static enum status conclude(const json_t *job, const struct view *view)
{
    SCOPED(result_free) struct result result = {0};
    const char *status = json_get_text(job, "status", NULL);
    bool done = status && strcmp(status, "done") == 0;
    if (!status || (done && !result_from_json(json_object_get(job, "result"), &result))) {
        terminal_note("the server's answer is not a submission");
        return STATUS_FAILED;
    }
    if (view->as_json)
        json_print(flattened(job));
    else if (done)
        print_result(&result, view->rows);
    else
        print_state(job);
    return done ? cli_verdict_status(result.verdict) : STATUS_OK;
}

enum status remote_job_show(struct remote *remote, int64_t id, bool wait, bool as_json)
{
    struct view view = {.as_json = as_json, .reason = xstrdup("")};
    struct error err;
    AUTO_FREE char *path =
        xasprintf("/api/v1/submissions/%" PRId64 "%s", id, wait ? "/events" : "");
    AUTO_JSON json_t *job = NULL;
    if (wait)
        job = remote_follow(remote, path, on_event, &view, &err);
    else
        job = remote_get(remote, path, &err);
    free(view.reason);
    terminal_progress_clear();
    if (!job)
        return command_fail(&err);
    return conclude(job, &view);
}
