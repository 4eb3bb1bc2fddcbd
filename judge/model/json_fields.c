#include "model/json_fields.h"

json_t *fields_to_object(const struct json_field *fields, size_t count)
{
    json_t *object = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set_new(object, fields[i].key, fields[i].value);
    return object;
}

json_t *field_text_or_empty(const char *text)
{
    return json_text(text ? text : "");
}

json_t *field_buffer_or_null(const struct buffer *buffer)
{
    return buffer->data ? json_bytes(buffer->data, buffer->size) : json_null();
}

void fields_add_end(json_t *object, struct program_end end)
{
    json_object_set_new(object, "exit_code",
                        end.exited ? json_integer(end.exit_code) : json_null());
    json_object_set_new(object, "signal", end.signal ? json_integer(end.signal) : json_null());
}

void fields_add_setup(json_t *object, const struct evidence *evidence)
{
    if (evidence->call)
        json_object_set_new(object, "call", json_text(evidence->call));
    if (evidence->command)
        json_object_set_new(object, "command", json_text(evidence->command));
    if (evidence->file_count == 0)
        return;
    json_t *files = json_array();
    for (size_t i = 0; i < evidence->file_count; i++)
        json_array_append_new(files,
                              json_pack("{so so}", "name", json_text(evidence->files[i].name),
                                        "text", json_text(evidence->files[i].text)));
    json_object_set_new(object, "files", files);
}

char *field_copy_text(const json_t *object, const char *key)
{
    const char *text = json_get_text(object, key, NULL);
    return text ? xstrdup(text) : NULL;
}

char *field_copy_unless_empty(const json_t *object, const char *key)
{
    const char *text = json_get_text(object, key, "");
    return *text ? xstrdup(text) : NULL;
}

bool field_read_verdict(const json_t *object, enum verdict *verdict)
{
    return verdict_parse(json_get_text(object, "verdict", ""), verdict);
}

struct program_end fields_read_end(const json_t *object)
{
    return (struct program_end){
        .exited = json_is_integer(json_object_get(object, "exit_code")),
        .exit_code = (int)json_get_integer(object, "exit_code"),
        .signal = (int)json_get_integer(object, "signal"),
    };
}

json_t *field_diagnosis(const struct diagnosis *diagnosis)
{
    if (!diagnosis->kind)
        return json_null();
    return json_pack("{s:o, s:o, s:o, s:o}", "kind", json_text(diagnosis->kind), "file",
                     json_text(diagnosis->file), "line",
                     diagnosis->file ? json_integer(diagnosis->line) : json_null(), "message",
                     json_text(diagnosis->message));
}

struct diagnosis fields_read_diagnosis(const json_t *object)
{
    const json_t *found = json_object_get(object, "diagnosis");
    if (!json_is_object(found))
        return (struct diagnosis){0};
    return (struct diagnosis){.kind = xstrdup(json_get_text(found, "kind", "")),
                              .file = field_copy_text(found, "file"),
                              .line = json_get_integer(found, "line"),
                              .message = xstrdup(json_get_text(found, "message", ""))};
}
