/* Jansson, for text that may not be valid UTF-8. */
#pragma once

#include "base/buffer.h"

#include <jansson.h>
#include <stdint.h>

#define AUTO_JSON SCOPED(json_decrefp)

/* A JSON string in which each NUL or ill-formed byte is U+FFFD. NULL gives JSON null. */
json_t *json_text(const char *text);
json_t *json_bytes(const char *data, size_t size);
json_t *json_strings(const char *const *items); /* NULL-ended, or NULL */
json_t *json_base64(const void *data, size_t size);
/* A whole score is an integer; one with no bound is null. */
json_t *json_score(double score);
/* For a stranger's text, before Jansson sees it: once parsed, millions of empty lists would take
 * forty times the memory of their text. */
bool json_has_few_values(const struct buffer *text, size_t max);
/* Appends the document in compact form. */
void json_append(struct buffer *out, const json_t *document);
/* The string at a key, or `fallback`. */
const char *json_get_text(const json_t *object, const char *key, const char *fallback);
int64_t json_get_integer(const json_t *object, const char *key); /* 0 if there is none */
/* Writes the document and a line feed to stdout, and releases it. */
void json_print(json_t *document);
