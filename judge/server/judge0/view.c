#include "server/judge0/view.h"

#include "base/text/text.h"
#include "server/judge0/parameters.h"
#include "server/judge0/settings.h"
#include "server/judge0/status.h"

#include <string.h>
#include <time.h>

const char *const judge0_default_fields[] = {
    "stdout", "time", "memory", "stderr", "token", "compile_output", "message", "status", NULL};
static const char *const request_fields[] = {"source_code", "stdin", "expected_output",
                                             "additional_files", NULL};
static const char *const other_fields[] = {"language_id", "language",    "status_id",
                                           "created_at",  "finished_at", "exit_signal",
                                           "exit_code",   "wall_time",   NULL};

static void add_all_fields(struct strlist *names)
{
    strlist_extend(names, judge0_default_fields);
    strlist_extend(names, request_fields);
    strlist_extend(names, other_fields);
    for (const struct judge0_setting *each = judge0_settings; each->name; each++)
        strlist_add(names, each->name);
}

static bool read_fields(struct api_request *request, const char *text, struct strlist *fields)
{
    enum { MAX_BYTES = 4096 };
    AUTO_STRLIST struct strlist known = {0}, given = {0}, wrong = {0};
    if (strlen(text) > MAX_BYTES)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "fields is too long");
    add_all_fields(&known);
    strlist_split(&given, text, ", ");
    for (size_t i = 0; i < given.count; i++) {
        const char *name = given.items[i];
        if (strcmp(name, "*") == 0) {
            strlist_free(fields);
            add_all_fields(fields);
        } else if (!strlist_contains(&known, name)) {
            strlist_add(&wrong, name);
        } else if (!strlist_contains(fields, name)) {
            strlist_add(fields, name);
        }
    }
    AUTO_FREE char *names = strlist_join(&wrong, ", ");
    if (wrong.count > 0)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "invalid fields: [%s]",
                             names);
    return true;
}

bool judge0_view_read(struct api_request *request, struct judge0_view *view)
{
    if (!parameters_read(request))
        return false;
    *view =
        (struct judge0_view){judge0_default_fields, parameter_is_true(request, "base64_encoded")};
    const char *text = parameter_text(request, "fields");
    AUTO_STRLIST struct strlist fields = {0};
    if (text && !read_fields(request, text, &fields))
        return false;
    if (fields.count > 0)
        view->fields = strlist_to_arena(&fields, &request->arena);
    for (const char *const *name = request_fields; *name; name++)
        view->needs_request |= vector_contains(view->fields, *name);
    return true;
}

json_t *judge0_time_to_json(int64_t ms)
{
    char text[32];
    struct tm clock;
    strftime(text, sizeof text, "%FT%T", gmtime_r(&(time_t){ms / 1000}, &clock));
    return json_sprintf("%s.%03dZ", text, (int)(ms % 1000));
}

/* Judge0 writes a decimal as a string, with no needless zero but the one in "5.0". */
static json_t *seconds_to_json(double seconds)
{
    AUTO_FREE char *text = xasprintf("%.3f", seconds);
    size_t size = strlen(text);
    while (text[size - 1] == '0' && text[size - 2] != '.')
        size--;
    return json_stringn(text, size);
}

static json_t *settings_to_json(const char *stored)
{
    json_t *document = json_loads(stored, 0, NULL);
    for (const struct judge0_setting *each = judge0_settings; each->name; each++)
        if (each->type == SETTING_SECONDS)
            json_object_set_new(
                document, each->name,
                seconds_to_json(json_number_value(json_object_get(document, each->name))));
    return document;
}

static void add_measures(json_t *values, const struct run_result *result)
{
    json_object_set_new(values, "time", seconds_to_json((double)result->time_ms / 1000));
    json_object_set_new(values, "wall_time", seconds_to_json((double)result->wall_ms / 1000));
    json_object_set_new(values, "memory", json_integer(result->memory_kib));
    if (result->end.exited)
        json_object_set_new(values, "exit_code", json_integer(result->end.exit_code));
    if (result->end.signal)
        json_object_set_new(values, "exit_signal", json_integer(result->end.signal));
}

/* The fields that base64 does not cover, less those that are null. */
static json_t *plain_values(const struct judge0_submission *submission,
                            const struct run_result *result)
{
    const struct job *job = &submission->job;
    enum judge0_status status = judge0_status_of(job->status, result);
    json_t *values = settings_to_json(submission->settings);
    json_object_update_new(values, json_pack("{s:s, s:I, s:i, s:o, s:o}", "token",
                                             submission->token, "language_id",
                                             (json_int_t)submission->language_id, "status_id",
                                             (int)status, "status", judge0_status_to_json(status),
                                             "created_at", judge0_time_to_json(job->submitted_at)));
    if (job->status != JOB_DONE)
        return values;
    json_object_set_new(values, "finished_at", judge0_time_to_json(job->finished_at));
    if (result->verdict != VERDICT_CE && result->verdict != VERDICT_JE)
        add_measures(values, result);
    return values;
}

/* A wrong answer has none: ours would quote the expected output to whoever is shown the result.
 * Nor does any status of Judge0's name a limit on memory or output, so the message does. */
static char *message_of(const struct run_result *result)
{
    enum verdict verdict = result->verdict;
    if (!result->message || verdict == VERDICT_AC || verdict == VERDICT_WA)
        return NULL;
    if (verdict == VERDICT_TLE || verdict == VERDICT_MLE || verdict == VERDICT_OLE)
        return xasprintf("%s: %s", verdict_name(verdict), result->message);
    return xstrdup(result->message);
}

static struct bytes source_code_of(const struct judge0_submission *submission,
                                   const struct judge0_language *language)
{
    const struct source *program = submission->request.submission.source;
    const struct source files = request_files(&submission->request);
    const struct source_file *file = NULL;
    if (program && language && language->file)
        file = source_find(language->form == JUDGE0_TEXT ? &files : program, language->file);
    return file ? (struct bytes){file->data, file->size} : (struct bytes){0};
}

static struct bytes bytes_of(const char *text)
{
    return (struct bytes){text, text ? strlen(text) : 0};
}

/* A limit may cut the output within a character, which must not cost the client the status. */
static struct bytes output_of(const struct buffer *output, enum verdict verdict, bool base64)
{
    size_t last = output->size ? output->size - 1 : 0;
    while (last > 0 && output->size - last < 3 && utf8_is_continuation(output->data[last]))
        last--;
    bool stopped = verdict == VERDICT_OLE || verdict == VERDICT_TLE || verdict == VERDICT_MLE;
    bool cut = stopped && !base64 && output->size > 0 &&
               !text_is_utf8(output->data + last, output->size - last) &&
               text_is_utf8(output->data, last);
    return (struct bytes){output->data, cut ? last : output->size};
}

/* NULL if they cannot be shown as text. */
static json_t *bytes_to_json(struct bytes bytes, bool base64)
{
    if (bytes.size == 0)
        return json_null();
    return base64 ? json_base64(bytes.data, bytes.size) : json_stringn(bytes.data, bytes.size);
}

static void read_result(const struct judge0_submission *submission, struct run_result *result)
{
    if (submission->job.status != JOB_DONE)
        return;
    AUTO_JSON json_t *document = json_loads(submission->result, 0, NULL);
    if (!run_result_from_json(document, result))
        *result = (struct run_result){.verdict = VERDICT_JE,
                                      .message = xstrdup("the stored result is damaged")};
    /* Cancelling leaves CE or RE, neither of which is the program's doing. */
    if (submission->job.cancellation != JOB_NOT_CANCELLED)
        result->verdict = VERDICT_JE;
}

json_t *judge0_view_submission(const struct judge0_view *view,
                               const struct judge0_languages *languages,
                               const struct judge0_submission *submission)
{
    const struct judge0_language *language =
        judge0_language_find(languages, submission->language_id);
    SCOPED(run_result_free) struct run_result result = {0};
    read_result(submission, &result);
    AUTO_FREE char *message = message_of(&result);
    const struct {
        const char *name;
        struct bytes bytes;
        bool always_base64;
    } encoded[] = {
        {"source_code", source_code_of(submission, language)},
        {"stdin", submission->request.run.input},
        {"expected_output", submission->request.run.expected},
        {"additional_files", submission->archive, true},
        {"stdout", output_of(&result.output, result.verdict, view->base64)},
        {"stderr", output_of(&result.stderr_text, result.verdict, view->base64)},
        {"compile_output", bytes_of(result.compile_output)},
        {"message", bytes_of(message)},
    };
    AUTO_JSON json_t *values = plain_values(submission, &result);
    for (size_t i = 0; i < COUNT_OF(encoded); i++) {
        if (!vector_contains(view->fields, encoded[i].name))
            continue;
        json_t *value = bytes_to_json(encoded[i].bytes, view->base64 || encoded[i].always_base64);
        if (!value)
            return NULL;
        json_object_set_new(values, encoded[i].name, value);
    }
    if (language && vector_contains(view->fields, "language"))
        json_object_set_new(values, "language", judge0_language_to_json(language));

    json_t *document = json_object();
    for (const char *const *name = view->fields; *name; name++) {
        json_t *value = json_object_get(values, *name);
        json_object_set(document, *name, value ? value : json_null());
    }
    return document;
}
