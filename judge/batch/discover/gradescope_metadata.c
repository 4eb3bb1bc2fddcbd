/* The file holds every autograder result of every attempt, and so runs to many megabytes. It is
 * read as a stream of events, of which only these are kept:
 *
 *     submission_123:
 *       :submitters:
 *       - :name: Ann Lee
 *         :sid: '20260001'
 *         :email: ann@example.org
 *       :created_at: 2025-03-04 09:30:00.000000000 -08:00 */
#include "batch/discover/gradescope_metadata.h"

#include "base/text/text.h"
#include "batch/discover/lms_time.h"

#include <string.h>
#include <yaml.h>

/* How many maps and lists enclose each kind of value. */
enum { DEPTH_SUBMISSIONS = 1, DEPTH_FIELDS = 2, DEPTH_PERSON = 4, MAX_DEPTH = 200 };

struct metadata_reader {
    struct gradescope_metadata *metadata;
    struct arena *arena;
    int depth;
    struct {
        bool is_map;
        const char *key; /* whose value is being read; NULL while a key is awaited */
    } levels[DEPTH_PERSON + 1];
};

static bool key_is(const struct metadata_reader *reader, int depth, const char *name)
{
    const char *key = reader->levels[depth].key;
    return key && strcmp(key + (*key == ':'), name) == 0;
}

/* That of the submission being read, or NULL. */
static struct lms_record *current_record(const struct metadata_reader *reader)
{
    const struct gradescope_metadata *metadata = reader->metadata;
    if (metadata->count == 0 || !reader->levels[DEPTH_SUBMISSIONS].key)
        return NULL;
    return &metadata->entries[metadata->count - 1].record;
}

static void read_value(struct metadata_reader *reader, const char *value)
{
    struct lms_record *record = current_record(reader);
    if (!record || !*value)
        return;
    if (reader->depth == DEPTH_FIELDS && key_is(reader, DEPTH_FIELDS, "created_at"))
        record->submitted_at = lms_time_yaml(value);
    if (reader->depth != DEPTH_PERSON || !key_is(reader, DEPTH_FIELDS, "submitters"))
        return;
    struct person *person = &record->people[record->count - 1];
    AUTO_FREE char *normal = text_name(value);
    if (key_is(reader, DEPTH_PERSON, "name"))
        person->name = arena_strdup(reader->arena, normal);
    else if (key_is(reader, DEPTH_PERSON, "sid"))
        person->login = arena_strdup(reader->arena, normal);
    else if (key_is(reader, DEPTH_PERSON, "email"))
        person->email = arena_strdup(reader->arena, normal);
}

static void end_value(struct metadata_reader *reader)
{
    if (reader->depth <= DEPTH_PERSON)
        reader->levels[reader->depth].key = NULL;
}

static void read_scalar(struct metadata_reader *reader, const char *text)
{
    if (reader->depth > DEPTH_PERSON || !reader->levels[reader->depth].is_map)
        return;
    if (reader->levels[reader->depth].key) {
        read_value(reader, text);
        end_value(reader);
        return;
    }
    const char *key = arena_strdup(reader->arena, text);
    reader->levels[reader->depth].key = key;
    if (reader->depth == DEPTH_SUBMISSIONS)
        *ARENA_PUSH(reader->arena, reader->metadata->entries, reader->metadata->count) =
            (struct gradescope_entry){key, {.of_gradescope = true}};
}

static void enter(struct metadata_reader *reader, bool is_map)
{
    if (++reader->depth > DEPTH_PERSON)
        return;
    reader->levels[reader->depth].is_map = is_map;
    reader->levels[reader->depth].key = NULL;
    struct lms_record *record = current_record(reader);
    if (record && reader->depth == DEPTH_PERSON && key_is(reader, DEPTH_FIELDS, "submitters"))
        *ARENA_PUSH(reader->arena, record->people, record->count) = (struct person){0};
}

static void read_event(struct metadata_reader *reader, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        read_scalar(reader, (const char *)event->data.scalar.value);
        break;
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        enter(reader, event->type == YAML_MAPPING_START_EVENT);
        break;
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        reader->depth--;
        end_value(reader);
        break;
    case YAML_ALIAS_EVENT:
        end_value(reader);
        break;
    default:
        break;
    }
}

bool gradescope_metadata_parse(const struct buffer *text, struct gradescope_metadata *metadata,
                               struct arena *arena, struct error *err)
{
    SCOPED(yaml_parser_delete) yaml_parser_t parser = {0};
    if (!yaml_parser_initialize(&parser))
        return error_set(err, FAULT_JUDGE, "no memory to parse it");
    yaml_parser_set_input_string(&parser, (const unsigned char *)buffer_text(text), text->size);
    struct metadata_reader reader = {metadata, arena};
    while (reader.depth <= MAX_DEPTH) {
        SCOPED(yaml_event_delete) yaml_event_t event = {0};
        if (!yaml_parser_parse(&parser, &event))
            return error_set(err, FAULT_REQUEST, "line %zu: %s", parser.mark.line + 1,
                             parser.problem ? parser.problem : "not YAML");
        if (event.type == YAML_STREAM_END_EVENT)
            return true;
        read_event(&reader, &event);
    }
    return error_set(err, FAULT_REQUEST, "it nests more than %d levels deep", MAX_DEPTH);
}
