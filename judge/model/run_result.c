#include "model/run_result.h"

#include "base/text/text.h"
#include "model/json_fields.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const char *const limit_names[] = {
    [LIMIT_TIME] = "time",     [LIMIT_WALL] = "wall",  [LIMIT_MEMORY] = "memory",
    [LIMIT_OUTPUT] = "output", [LIMIT_FILES] = "file", [LIMIT_THREADS] = "threads",
};

static enum run_limit limit_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(limit_names); i++)
        if (limit_names[i] && strcmp(name, limit_names[i]) == 0)
            return (enum run_limit)i;
    return LIMIT_NONE;
}

void run_result_free(struct run_result *result)
{
    free(result->problem);
    free(result->language);
    free(result->message);
    free(result->judge_message);
    free(result->hint);
    free(result->compile_output);
    free(result->input_error);
    diagnosis_free(&result->diagnosis);
    buffer_free(&result->input);
    buffer_free(&result->output);
    buffer_free(&result->stderr_text);
    buffer_free(&result->expected);
    *result = (struct run_result){0};
}

/* A JSON string holds only text, so other bytes are given a second time, in base64. */
static void add_exact(json_t *document, const char *key, const struct buffer *bytes)
{
    const char *data = buffer_text(bytes);
    if (strlen(data) < bytes->size || !text_is_utf8(data, bytes->size))
        json_object_set_new(document, key, json_base64(data, bytes->size));
}

json_t *run_result_to_json(const struct run_result *result)
{
    const struct json_field fields[] = {
        {"problem", json_text(result->problem)},
        {"language", json_text(result->language)},
        {"verdict", json_text(result->not_called ? NULL : verdict_code(result->verdict))},
        {"compile_output", field_text_or_empty(result->compile_output)},
        {"message", field_text_or_empty(result->message)},
        {"judge_message", field_text_or_empty(result->judge_message)},
        {"hint", field_text_or_empty(result->hint)},
        {"diagnosis", field_diagnosis(&result->diagnosis)},
        {"time_ms", json_integer(result->time_ms)},
        {"wall_ms", json_integer(result->wall_ms)},
        {"memory_kib", json_integer(result->memory_kib)},
        {"exceeded", json_text(limit_names[result->exceeded])},
        {"output", json_bytes(buffer_text(&result->output), result->output.size)},
        {"stderr", json_bytes(buffer_text(&result->stderr_text), result->stderr_text.size)},
        {"expected", field_buffer_or_null(&result->expected)},
        {"truncated", json_boolean(result->truncated)},
        {"checked", json_boolean(result->checked)},
        {"input_error", json_text(result->input_error)},
    };
    json_t *document = fields_to_object(fields, COUNT_OF(fields));
    if (result->input.data)
        json_object_set_new(document, "input", field_buffer_or_null(&result->input));
    fields_add_end(document, result->end);
    if (!result->whole_output)
        return document;
    const char *log = result->compile_output;
    add_exact(document, "output_base64", &result->output);
    add_exact(document, "stderr_base64", &result->stderr_text);
    add_exact(document, "compile_output_base64",
              &(struct buffer){.data = (char *)log, .size = log ? strlen(log) : 0});
    return document;
}

static struct buffer copy_buffer(const json_t *document, const char *key)
{
    const json_t *text = json_object_get(document, key);
    struct buffer copy = {0};
    if (json_is_string(text))
        buffer_append(&copy, json_string_value(text), json_string_length(text));
    return copy;
}

static struct buffer copy_exact(const json_t *document, const char *key)
{
    AUTO_FREE char *exact_key = xasprintf("%s_base64", key);
    const char *digits = json_get_text(document, exact_key, NULL);
    if (!digits)
        return copy_buffer(document, key);
    struct buffer copy = {0};
    size_t length = strlen(digits);
    unsigned char *bytes = (unsigned char *)buffer_reserve(&copy, length);
    if (sodium_base642bin(bytes, length, digits, length, NULL, &copy.size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0)
        copy.size = 0;
    copy.data[copy.size] = '\0';
    return copy;
}

bool run_result_from_json(const json_t *document, struct run_result *result)
{
    enum verdict verdict = VERDICT_AC;
    bool not_called = json_is_null(json_object_get(document, "verdict"));
    *result = (struct run_result){0};
    if (!not_called && !field_read_verdict(document, &verdict))
        return false;
    *result = (struct run_result){
        .problem = field_copy_text(document, "problem"),
        .language = field_copy_text(document, "language"),
        .verdict = verdict,
        .not_called = not_called,
        .message = field_copy_unless_empty(document, "message"),
        .judge_message = field_copy_unless_empty(document, "judge_message"),
        .hint = field_copy_unless_empty(document, "hint"),
        .compile_output = copy_exact(document, "compile_output").data,
        .time_ms = json_get_integer(document, "time_ms"),
        .wall_ms = json_get_integer(document, "wall_ms"),
        .memory_kib = json_get_integer(document, "memory_kib"),
        .end = fields_read_end(document),
        .exceeded = limit_named(json_get_text(document, "exceeded", "")),
        .diagnosis = fields_read_diagnosis(document),
        .input = copy_buffer(document, "input"),
        .output = copy_exact(document, "output"),
        .stderr_text = copy_exact(document, "stderr"),
        .expected = copy_buffer(document, "expected"),
        .truncated = json_is_true(json_object_get(document, "truncated")),
        .checked = json_is_true(json_object_get(document, "checked")),
        .input_error = field_copy_text(document, "input_error"),
    };
    return true;
}
