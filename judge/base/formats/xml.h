/* An XML file as a tree of elements that remembers places, read within bounds: 4 MiB of text, 32
 * levels and 100,000 elements. A DOCTYPE is refused, so no entity is ever defined, expanded or
 * fetched. Every error is FAULT_PROBLEM and begins with the file's name. */
#pragma once

#include "base/memory.h"
#include "base/text/encoding.h"

struct xml_node {
    const char *file;
    unsigned line, column; /* from 1 */
    const char *name;
    const char *text;              /* of an element with no children, trimmed; otherwise "" */
    const char *const *attributes; /* names and values in turn, NULL-ended */
    const struct xml_node *first_child, *next;
};

/* Gives the root, which lives in the arena, or NULL. The decoder is for a file that is not UTF-8
 * and neither marks nor declares its encoding. */
const struct xml_node *xml_load_file(struct arena *arena, const char *path, struct decoder *decoder,
                                     struct error *err);

/* Names match in any letter case. Each of these takes a NULL node, and gives NULL for what is
 * absent. */
const struct xml_node *xml_child(const struct xml_node *node, const char *name);
const struct xml_node *xml_next(const struct xml_node *node); /* its next sibling of that name */
const char *xml_attribute(const struct xml_node *node, const char *name); /* NULL if empty too */
bool xml_attribute_is(const struct xml_node *node, const char *name, const char *value);

#define XML_EACH(child, node, name)                                                                \
    for (const struct xml_node *(child) = xml_child(node, name); child; (child) = xml_next(child))

void xml_format_error(const struct xml_node *node, struct error *err, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define xml_fail(node, err, ...) (xml_format_error(node, err, __VA_ARGS__), error_false())
