#include "base/formats/xml.h"

#include "base/files/file.h"
#include "base/text/text.h"

#include <expat.h>
#include <string.h>

#define BLANKS " \t\r\n"

enum { XML_MAX_BYTES = 4 * MIB, XML_MAX_DEPTH = 32, XML_MAX_ELEMENTS = 100000 };

struct xml_reader {
    XML_Parser parser;
    struct arena *arena;
    const char *file;
    struct xml_node *open[XML_MAX_DEPTH], *last_closed;
    size_t depth, element_count;
    struct buffer text;  /* since the last tag */
    const char *refusal; /* why the parser was stopped */
};

static void reader_free(struct xml_reader *reader)
{
    XML_ParserFree(reader->parser);
    buffer_free(&reader->text);
}

static void refuse(struct xml_reader *reader, const char *why)
{
    reader->refusal = why;
    XML_StopParser(reader->parser, XML_FALSE);
}

static const char *const *copy_attributes(struct arena *arena, const char **attributes)
{
    size_t count = 0;
    while (attributes[count])
        count++;
    const char **copy = arena_calloc(arena, count + 1, sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = arena_strdup(arena, attributes[i]);
    return copy;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    struct xml_reader *reader = context;
    if (reader->depth == XML_MAX_DEPTH || ++reader->element_count > XML_MAX_ELEMENTS) {
        refuse(reader, "has more than 32 levels or 100,000 elements");
        return;
    }
    struct xml_node *node = arena_calloc(reader->arena, 1, sizeof *node);
    *node = (struct xml_node){
        .file = reader->file,
        .line = (unsigned)XML_GetCurrentLineNumber(reader->parser),
        .column = (unsigned)XML_GetCurrentColumnNumber(reader->parser) + 1,
        .name = arena_strdup(reader->arena, name),
        .text = "",
        .attributes = copy_attributes(reader->arena, attributes),
    };
    if (reader->last_closed)
        reader->last_closed->next = node;
    else if (reader->depth > 0)
        reader->open[reader->depth - 1]->first_child = node;
    reader->open[reader->depth++] = node;
    reader->last_closed = NULL;
    buffer_truncate(&reader->text, 0);
}

static void on_end(void *context, const char *name)
{
    (void)name;
    struct xml_reader *reader = context;
    if (reader->refusal) /* an empty element still ends after the parser is stopped */
        return;
    struct xml_node *node = reader->last_closed = reader->open[--reader->depth];
    if (node->first_child)
        return;
    const char *text = buffer_text(&reader->text);
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length > 0 && strchr(BLANKS, text[length - 1]))
        length--;
    node->text = arena_memdup(reader->arena, text, length);
}

static void on_text(void *context, const char *text, int length)
{
    struct xml_reader *reader = context;
    buffer_append(&reader->text, text, (size_t)length);
}

static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_subset)
{
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    refuse(context, "a DOCTYPE is not allowed; remove it");
}

/* The encoding that the first line declares, unless that is UTF-8 or unknown; or NULL. */
static char *declared_encoding(const char *raw)
{
    AUTO_FREE char *declaration = xmemdup(raw, strcspn(raw, ">"));
    const char *key = text_starts_with(raw, "<?xml") ? strstr(declaration, "encoding") : NULL;
    if (!key)
        return NULL;
    key += strlen("encoding");
    key += strspn(key, " =\"'");
    AUTO_FREE char *name = xmemdup(key, strcspn(key, "\"'"));
    struct error ignored;
    return strcasecmp(name, "utf-8") != 0 && encoding_check(name, &ignored) ? TAKE(name) : NULL;
}

const struct xml_node *xml_load_file(struct arena *arena, const char *path, struct decoder *decoder,
                                     struct error *err)
{
    AUTO_BUFFER struct buffer raw = {0}, text = {0};
    if (!file_read(path, XML_MAX_BYTES, &raw, err)) {
        err->fault = FAULT_PROBLEM;
        return NULL;
    }
    AUTO_FREE char *declared = declared_encoding(buffer_text(&raw));
    struct decoder own = {.encoding = declared};
    decoder_text(declared ? &own : decoder, path, buffer_text(&raw), raw.size, &text);

    SCOPED(reader_free)
    struct xml_reader reader = {memory_check(XML_ParserCreate("UTF-8")), arena,
                                arena_strdup(arena, path)};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    if (XML_Parse(reader.parser, buffer_text(&text), (int)text.size, XML_TRUE) == XML_STATUS_OK)
        return reader.open[0];
    error_format(err, FAULT_PROBLEM, 0, "%s:%lu:%lu: %s", path,
                 (unsigned long)XML_GetCurrentLineNumber(reader.parser),
                 (unsigned long)XML_GetCurrentColumnNumber(reader.parser) + 1,
                 reader.refusal ? reader.refusal
                                : XML_ErrorString(XML_GetErrorCode(reader.parser)));
    return NULL;
}

static const struct xml_node *first_named(const struct xml_node *node, const char *name)
{
    while (node && strcasecmp(node->name, name) != 0)
        node = node->next;
    return node;
}

const struct xml_node *xml_child(const struct xml_node *node, const char *name)
{
    return node ? first_named(node->first_child, name) : NULL;
}

const struct xml_node *xml_next(const struct xml_node *node)
{
    return node ? first_named(node->next, node->name) : NULL;
}

const char *xml_attribute(const struct xml_node *node, const char *name)
{
    for (const char *const *pair = node ? node->attributes : NULL; pair && *pair; pair += 2)
        if (strcasecmp(pair[0], name) == 0)
            return *pair[1] ? pair[1] : NULL;
    return NULL;
}

bool xml_attribute_is(const struct xml_node *node, const char *name, const char *value)
{
    const char *given = xml_attribute(node, name);
    return given && strcasecmp(given, value) == 0;
}

void xml_format_error(const struct xml_node *node, struct error *err, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    AUTO_FREE char *message = xvasprintf(format, values);
    va_end(values);
    error_format(err, FAULT_PROBLEM, 0, "%s:%u:%u: %s", node->file, node->line, node->column,
                 message);
}
