#include "store/queue/request_options.h"

#include "base/formats/json.h"

#include <stddef.h>

enum option_type { OPTION_FLAG, OPTION_INT, OPTION_INT64, OPTION_TEXT, OPTION_WORDS };

#define MEMBER(name) offsetof(struct request, name)

static const struct stored_option {
    const char *key;
    enum option_type type;
    size_t offset;
} options[] = {
    {"time_ms", OPTION_INT64, MEMBER(limits.time_ms)},
    {"wall_ms", OPTION_INT64, MEMBER(limits.wall_ms)},
    {"memory_bytes", OPTION_INT64, MEMBER(limits.memory_bytes)},
    {"stack_bytes", OPTION_INT64, MEMBER(limits.stack_bytes)},
    {"output_bytes", OPTION_INT64, MEMBER(limits.output_bytes)},
    {"file_bytes", OPTION_INT64, MEMBER(limits.file_bytes)},
    {"threads", OPTION_INT, MEMBER(limits.threads)},
    {"processes", OPTION_FLAG, MEMBER(limits.processes)},
    {"args", OPTION_WORDS, MEMBER(args)},
    {"compile_args", OPTION_WORDS, MEMBER(compile_args)},
    {"version", OPTION_TEXT, MEMBER(submission.version)},
    {"as_is", OPTION_FLAG, MEMBER(submission.as_is)},
    {"keeps_name", OPTION_FLAG, MEMBER(submission.keeps_name)},
    {"whole_output", OPTION_FLAG, MEMBER(run.whole_output)},
    {"stderr_to_stdout", OPTION_FLAG, MEMBER(run.stderr_to_stdout)},
    {"build_script", OPTION_TEXT, MEMBER(run.build_script)},
    {"repeats", OPTION_INT, MEMBER(run.repeats)},
};

/* NULL for a member that is at its default. */
static json_t *encode(enum option_type type, const void *member)
{
    const char *const *const *words = member;
    switch (type) {
    case OPTION_FLAG:
        return *(const bool *)member ? json_true() : NULL;
    case OPTION_INT:
        return *(const int *)member ? json_integer(*(const int *)member) : NULL;
    case OPTION_INT64:
        return *(const int64_t *)member ? json_integer(*(const int64_t *)member) : NULL;
    case OPTION_TEXT:
        return json_string(*(const char *const *)member);
    default:
        return *words && **words ? json_strings(*words) : NULL;
    }
}

char *request_options_encode(const struct request *request)
{
    AUTO_JSON json_t *document = json_object();
    for (const struct stored_option *at = options; at < options + COUNT_OF(options); at++) {
        json_t *value = encode(at->type, (const char *)request + at->offset);
        if (value)
            json_object_set_new(document, at->key, value);
    }
    if (json_object_size(document) == 0 && request->run.file_count == 0)
        return NULL;
    struct buffer text = {0};
    json_append(&text, document);
    return buffer_take(&text);
}

static const char *copy_text(const json_t *value, struct arena *arena)
{
    return arena_strdup(arena, json_is_string(value) ? json_string_value(value) : "");
}

static const char *const *copy_words(const json_t *list, struct arena *arena)
{
    const char **words = arena_calloc(arena, json_array_size(list) + 1, sizeof *words);
    for (size_t i = 0; i < json_array_size(list); i++)
        words[i] = copy_text(json_array_get(list, i), arena);
    return words;
}

static void decode(enum option_type type, const json_t *value, struct arena *arena, void *member)
{
    switch (type) {
    case OPTION_FLAG:
        *(bool *)member = json_is_true(value);
        break;
    case OPTION_INT:
        *(int *)member = (int)json_integer_value(value);
        break;
    case OPTION_INT64:
        *(int64_t *)member = json_integer_value(value);
        break;
    case OPTION_TEXT:
        *(const char **)member = copy_text(value, arena);
        break;
    default:
        *(const char *const **)member = copy_words(value, arena);
    }
}

bool request_options_decode(const char *text, struct arena *arena, struct request *request)
{
    AUTO_JSON json_t *document = json_loads(text, 0, NULL);
    for (const struct stored_option *at = options; at < options + COUNT_OF(options); at++) {
        const json_t *value = json_object_get(document, at->key);
        if (value)
            decode(at->type, value, arena, (char *)request + at->offset);
    }
    return document != NULL;
}
