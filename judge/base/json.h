/* Jansson, for text that may not be valid UTF-8. */
#pragma once

#include "base/memory.h"

#include <jansson.h>

#define AUTO_JSON SCOPED(json_decrefp)

/* A JSON string in which each NUL or ill-formed byte is U+FFFD. NULL gives JSON null. */
json_t *json_text(const char *text);
json_t *json_bytes(const char *data, size_t size);
/* The string at a key, or `fallback`. */
const char *json_get_text(const json_t *object, const char *key, const char *fallback);
/* Writes the document and a line feed to stdout, and releases it. */
void json_print(json_t *document);
