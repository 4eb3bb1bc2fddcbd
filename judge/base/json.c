#include "base/json.h"

#include "base/text.h"

#include <string.h>

json_t *json_bytes(const char *data, size_t size)
{
    AUTO_BUFFER struct buffer clean = {0};
    for (size_t at = 0; at < size;) {
        size_t length = utf8_next(data + at, size - at, NULL);
        /* A NUL is replaced too: many readers, PostgreSQL among them, refuse \u0000. */
        if (length && data[at])
            buffer_append(&clean, data + at, length);
        else
            buffer_puts(&clean, "\xef\xbf\xbd");
        at += length ? length : 1;
    }
    return json_stringn_nocheck(buffer_text(&clean), clean.size);
}

json_t *json_text(const char *text)
{
    return text ? json_bytes(text, strlen(text)) : json_null();
}

const char *json_get_text(const json_t *object, const char *key, const char *fallback)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : fallback;
}

void json_print(json_t *document)
{
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15) | JSON_ENCODE_ANY);
    putchar('\n');
    json_decref(document);
}
