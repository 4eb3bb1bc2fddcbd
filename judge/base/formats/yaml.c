/* Builds the tree from libyaml's events, which lets the bounds stop a bad file early. */
#include "base/formats/yaml.h"

#include "base/files/file.h"
#include "base/text/encoding.h"
#include "base/text/text.h"

#include <search.h>
#include <string.h>
#include <yaml.h>

#define MAX_TEXT_BYTES MIB
#define MAX_SCALAR_BYTES (16 * MIB)
enum { MAX_DEPTH = 32, MAX_NODES = 100000, MAX_ANCHORS = 1000 };

/* What a node costs each time an alias repeats it. */
struct weight {
    int64_t nodes, bytes;
    int height;
};

struct anchor {
    const char *name;
    const struct yaml_node *node;
    struct weight weight;
};

struct yaml_reader {
    yaml_parser_t parser;
    yaml_event_t event;
    struct arena *arena;
    const char *file, *text;
    struct anchor *anchors;
    size_t anchor_count;
    struct weight total; /* its height is the deepest level reached within the current node */
    struct error *err;
};

static void reader_free(struct yaml_reader *reader)
{
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
}

static struct yaml_node place_of(const struct yaml_reader *reader, yaml_mark_t mark)
{
    return (struct yaml_node){.file = reader->file,
                              .text = "",
                              .line = (unsigned)mark.line + 1,
                              .column = (unsigned)mark.column + 1};
}

/* For a bad character libyaml gives only a byte offset. */
static yaml_mark_t mark_at(const char *text, size_t offset)
{
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') {
            mark.line++;
            mark.column = 0;
        } else if (!utf8_is_continuation(text[i])) {
            mark.column++;
        }
    }
    return mark;
}

static const char *advice(const struct yaml_reader *reader, const struct yaml_node *place)
{
    const char *line = reader->text;
    for (unsigned n = 1; n < place->line && strchr(line, '\n'); n++)
        line = strchr(line, '\n') + 1;
    if (line[strspn(line, " ")] == '\t')
        return "; indent with spaces, not tabs";
    if (text_starts_with(line, "```"))
        return "; remove this Markdown fence";
    if (strstr(reader->text, ":\u00a0"))
        return "; a colon in this file is followed by a no-break space, not an ordinary one";
    if (reader->parser.problem && strstr(reader->parser.problem, "mapping values"))
        return "; check the indentation, and quote a value that holds \": \"";
    return "";
}

static bool next_event(struct yaml_reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    yaml_mark_t mark = parser->problem_mark;
    if (parser->error == YAML_READER_ERROR)
        mark = mark_at(reader->text, parser->problem_offset);
    struct yaml_node place = place_of(reader, mark);
    AUTO_BUFFER struct buffer context = {0};
    if (parser->context)
        buffer_printf(&context, " %s that starts on line %zu", parser->context,
                      parser->context_mark.line + 1);
    return yaml_fail(&place, reader->err, "%s%s%s", parser->problem ? parser->problem : "not YAML",
                     buffer_text(&context), advice(reader, &place));
}

static bool add_weight(struct yaml_reader *reader, const struct yaml_node *place,
                       struct weight weight, int depth)
{
    reader->total.nodes += weight.nodes;
    reader->total.bytes += weight.bytes;
    if (depth + weight.height > reader->total.height)
        reader->total.height = depth + weight.height;
    if (reader->total.height > MAX_DEPTH)
        return yaml_fail(place, reader->err, "nests more than %d levels deep", MAX_DEPTH);
    if (reader->total.nodes > MAX_NODES || reader->total.bytes > MAX_SCALAR_BYTES)
        return yaml_fail(place, reader->err,
                         "has more than %d values or 16 MiB of text, with aliases expanded",
                         MAX_NODES);
    return true;
}

static const struct yaml_node *follow_alias(struct yaml_reader *reader, int depth)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    struct yaml_node place = place_of(reader, reader->event.start_mark);
    for (size_t i = reader->anchor_count; i-- > 0;) {
        const struct anchor *anchor = &reader->anchors[i];
        if (strcmp(anchor->name, name) == 0)
            return add_weight(reader, &place, anchor->weight, depth) ? anchor->node : NULL;
    }
    yaml_fail(&place, reader->err, "the alias *%s has no anchor that ends before it", name);
    return NULL;
}

static bool read_scalar(struct yaml_reader *reader, struct yaml_node *node)
{
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    const char *value = (const char *)reader->event.data.scalar.value;
    size_t length = reader->event.data.scalar.length;
    if (strlen(value) != length)
        return yaml_fail(node, reader->err, "a value may not hold a NUL character");
    node->quoted = reader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (node->quoted || !vector_contains(nulls, value)) {
        node->kind = YAML_SCALAR;
        node->text = arena_memdup(reader->arena, value, length);
    }
    return true;
}

static const struct yaml_node *read_node(struct yaml_reader *reader, int depth);

static bool read_list(struct yaml_reader *reader, struct yaml_node *list, int depth)
{
    list->kind = YAML_LIST;
    while (next_event(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        const struct yaml_node *item = read_node(reader, depth + 1);
        if (!item)
            return false;
        *ARENA_PUSH(reader->arena, list->items, list->count) = item;
    }
    return false;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(((const struct yaml_node *)a)->text, ((const struct yaml_node *)b)->text);
}

static void free_nothing(void *node __attribute__((unused)))
{
}

static void free_key_tree(void **keys)
{
    tdestroy(*keys, free_nothing);
}

/* Adds the pair and returns NULL, or returns the equal key that the map already has. */
static const struct yaml_node *add_pair(struct yaml_reader *reader, struct yaml_node *map,
                                        void **keys, const struct yaml_node *key,
                                        const struct yaml_node *value)
{
    size_t count = map->count;
    const struct yaml_node **earlier = tfind(key, keys, by_text);
    if (earlier)
        return *earlier;
    memory_check(tsearch(key, keys, by_text));
    *ARENA_PUSH(reader->arena, map->keys, count) = key;
    *ARENA_PUSH(reader->arena, map->items, map->count) = value;
    return NULL;
}

/* `<<: *base` gives the map those pairs of the base that it lacks. */
static bool merge(struct yaml_reader *reader, struct yaml_node *map, void **keys,
                  const struct yaml_node *base)
{
    if (base->kind != YAML_MAP && base->kind != YAML_LIST)
        return yaml_fail(base, reader->err, "<< takes a map or a list of maps");
    for (size_t i = 0; i < base->count; i++) {
        if (base->kind == YAML_MAP)
            add_pair(reader, map, keys, base->keys[i], base->items[i]);
        else if (!merge(reader, map, keys, base->items[i]))
            return false;
    }
    return true;
}

static const struct yaml_node *read_next_node(struct yaml_reader *reader, int depth)
{
    if (!next_event(reader))
        return NULL;
    return read_node(reader, depth);
}

static bool read_map(struct yaml_reader *reader, struct yaml_node *map, int depth)
{
    SCOPED(free_key_tree) void *keys = NULL;
    const struct yaml_node *base = NULL;
    map->kind = YAML_MAP;
    while (next_event(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT) {
            if (base)
                return merge(reader, map, &keys, base);
            return true;
        }
        const struct yaml_node *key = read_node(reader, depth + 1);
        if (!key)
            return false;
        if (key->kind != YAML_SCALAR)
            return yaml_fail(key, reader->err, "a key must be a word");
        const struct yaml_node *value = read_next_node(reader, depth + 1);
        if (!value)
            return false;
        if (!base && !key->quoted && strcmp(key->text, "<<") == 0) {
            base = value;
            continue;
        }
        const struct yaml_node *earlier = add_pair(reader, map, &keys, key, value);
        if (earlier)
            return yaml_fail(key, reader->err, "the key \"%s\" is already given on line %u",
                             key->text, earlier->line);
    }
    return false;
}

static const char *anchor_name(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return (const char *)event->data.sequence_start.anchor;
    return (const char *)event->data.mapping_start.anchor;
}

static bool read_content(struct yaml_reader *reader, struct yaml_node *node, int depth)
{
    if (reader->event.type == YAML_SCALAR_EVENT)
        return read_scalar(reader, node);
    if (reader->event.type == YAML_SEQUENCE_START_EVENT)
        return read_list(reader, node, depth);
    return read_map(reader, node, depth);
}

/* Reads the node that the current event starts. */
static const struct yaml_node *read_node(struct yaml_reader *reader, int depth)
{
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT)
        return follow_alias(reader, depth);

    bool scalar = event->type == YAML_SCALAR_EVENT;
    const char *anchor = arena_strdup(reader->arena, anchor_name(event));
    struct yaml_node *node = arena_calloc(reader->arena, 1, sizeof *node);
    *node = place_of(reader, event->start_mark);
    struct weight before = reader->total;
    struct weight own = {1, scalar ? (int64_t)event->data.scalar.length : 0, 1};
    reader->total.height = 0;
    if (!add_weight(reader, node, own, depth))
        return NULL;
    if (!read_content(reader, node, depth))
        return NULL;
    if (anchor && reader->anchor_count == MAX_ANCHORS) {
        yaml_fail(node, reader->err, "has more than %d anchors", MAX_ANCHORS);
        return NULL;
    }
    if (anchor)
        *ARENA_PUSH(reader->arena, reader->anchors, reader->anchor_count) =
            (struct anchor){anchor,
                            node,
                            {reader->total.nodes - before.nodes, reader->total.bytes - before.bytes,
                             reader->total.height - depth}};
    if (before.height > reader->total.height)
        reader->total.height = before.height;
    return node;
}

static const struct yaml_node *read_stream(struct yaml_reader *reader)
{
    struct yaml_node *empty = arena_calloc(reader->arena, 1, sizeof *empty);
    *empty = place_of(reader, (yaml_mark_t){0});
    const struct yaml_node *root = empty;
    while (next_event(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return root;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const struct yaml_node *document = read_next_node(reader, 0);
        if (!document)
            return NULL;
        if (document->kind == YAML_NULL) /* a stray --- */
            continue;
        if (root != empty) {
            yaml_fail(document, reader->err, "a second document starts here; only one is read");
            return NULL;
        }
        root = document;
    }
    return NULL;
}

const struct yaml_node *yaml_load_text(struct arena *arena, const char *name, const char *text,
                                       size_t size, struct error *err)
{
    if (size > MAX_TEXT_BYTES) {
        error_set(err, FAULT_PROBLEM, "%s:1:1: is larger than the limit of 1 MiB", name);
        return NULL;
    }
    AUTO_BUFFER struct buffer utf8 = {0};
    decoder_text(&(struct decoder){0}, name, text, size, &utf8);
    SCOPED(reader_free)
    struct yaml_reader reader = {
        .arena = arena, .file = arena_strdup(arena, name), .text = buffer_text(&utf8), .err = err};
    if (!yaml_parser_initialize(&reader.parser)) {
        error_set(err, FAULT_JUDGE, "no memory to parse %s", name);
        return NULL;
    }
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)reader.text, utf8.size);
    return read_stream(&reader);
}

const struct yaml_node *yaml_load_file(struct arena *arena, const char *path, struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    if (!file_read(path, MAX_TEXT_BYTES, &text, err)) {
        err->fault = FAULT_PROBLEM;
        return NULL;
    }
    return yaml_load_text(arena, path, text.data, text.size, err);
}
