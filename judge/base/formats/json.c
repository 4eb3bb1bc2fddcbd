#include "base/formats/json.h"

#include "base/text/text.h"

#include <math.h>
#include <sodium.h>
#include <string.h>

json_t *json_bytes(const char *data, size_t size)
{
    AUTO_BUFFER struct buffer clean = {0};
    text_repair(data, size, &clean); /* many readers, PostgreSQL among them, refuse \u0000 */
    return json_stringn_nocheck(buffer_text(&clean), clean.size);
}

json_t *json_text(const char *text)
{
    return text ? json_bytes(text, strlen(text)) : json_null();
}

json_t *json_score(double score)
{
    if (!isfinite(score))
        return json_null();
    if (score == floor(score) && fabs(score) < 1e15)
        return json_integer((json_int_t)score);
    return json_real(score);
}

json_t *json_strings(const char *const *items)
{
    json_t *list = json_array();
    for (; items && *items; items++)
        json_array_append_new(list, json_text(*items));
    return list;
}

json_t *json_base64(const void *data, size_t size)
{
    size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    AUTO_FREE char *text = xcalloc(room, 1);
    return json_string_nocheck(
        sodium_bin2base64(text, room, data, size, sodium_base64_VARIANT_ORIGINAL));
}

bool json_has_few_values(const struct buffer *text, size_t max)
{
    size_t values = 0;
    bool in_string = false;
    for (size_t i = 0; i < text->size && values <= max; i++) {
        char byte = text->data[i];
        if (byte == '"')
            in_string = !in_string;
        else if (in_string)
            i += byte == '\\';
        else
            values += byte == ',' || byte == '[' || byte == '{';
    }
    return values <= max;
}

static int append_piece(const char *piece, size_t size, void *out)
{
    buffer_append(out, piece, size);
    return 0;
}

void json_append(struct buffer *out, const json_t *document)
{
    json_dump_callback(document, append_piece, out,
                       JSON_COMPACT | JSON_REAL_PRECISION(15) | JSON_ENCODE_ANY);
}

const char *json_get_text(const json_t *object, const char *key, const char *fallback)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : fallback;
}

int64_t json_get_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

void json_print(json_t *document)
{
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15) | JSON_ENCODE_ANY);
    putchar('\n');
    json_decref(document);
}
