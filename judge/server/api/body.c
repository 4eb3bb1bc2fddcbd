#include "server/api/body.h"

#include "base/strlist.h"
#include "base/text/text.h"
#include "server/api/base64.h"

#include <string.h>

#define MAX_BODY_VALUES (64 + 2 * REQUEST_MAX_ARGS + RUN_MAX_FILES)

/* Jansson reads a string a byte at a time, which for an executable takes longer than grading it. So
 * the value of the base64 field, if it has no escapes, is cut out of the body first, leaving "".
 * Gives that value, or NULL.
 *
 * A plain search for the quoted key is safe. It cannot match inside a string, where the closing
 * quote would be escaped. It may match the end of a longer key, but that is refused later as
 * unknown. */
static json_t *cut_out_base64(struct buffer *body)
{
    static const char key[] = "\"" BODY_BASE64_KEY "\"";
    char *at = body->size ? strstr(body->data, key) : NULL;
    if (!at)
        return NULL;
    /* After a second brace the key may be that of a nested object. */
    if (memrchr(body->data, '{', (size_t)(at - body->data)) != strchr(body->data, '{'))
        return NULL;
    at += strlen(key);
    at += strspn(at, " ");
    if (*at++ != ':')
        return NULL;
    at += strspn(at, " ");
    if (*at++ != '"')
        return NULL;
    size_t size = strspn(at, BASE64_ALPHABET "=");
    if (at[size] != '"')
        return NULL;
    json_t *value = json_stringn_nocheck(at, size);
    memmove(at, at + size, body->size - (size_t)(at - body->data) - size);
    buffer_truncate(body, body->size - size);
    return value;
}

static bool check_key(struct api_request *request, const char *key, const char *const *known)
{
    if (vector_contains(known, key))
        return true;
    const char *nearest = strlen(key) < 64 ? text_nearest(key, known) : NULL;
    if (!nearest)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "unknown field \"%.64s\"",
                             key);
    return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                         "unknown field \"%s\"; did you mean \"%s\"?", key, nearest);
}

static bool parse_body(struct api_request *request, json_t **body)
{
    struct exchange *exchange = request->exchange;
    AUTO_JSON json_t *base64 = cut_out_base64(&exchange->body);
    if (!json_has_few_values(&exchange->body, MAX_BODY_VALUES))
        return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST,
                             "the body must be a JSON object of a few fields");
    const char *text = buffer_text(&exchange->body);
    size_t bom_size = text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    json_error_t error;
    *body = json_loadb(text + bom_size, exchange->body.size - bom_size,
                       JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
    buffer_free(&exchange->body);
    if (!*body)
        return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST,
                             "the body is not JSON: line %d, column %d: %s", error.line,
                             error.column, error.text);
    if (base64 && strcmp(json_get_text(*body, BODY_BASE64_KEY, "absent"), "") == 0)
        json_object_set(*body, BODY_BASE64_KEY, base64);
    if (!json_is_object(*body))
        return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST, "the body must be a JSON object");
    return true;
}

bool body_check_keys(struct api_request *request, json_t *object, const char *const *known)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!check_key(request, json_object_iter_key(at), known))
            return false;
    return true;
}

json_t *request_body(struct api_request *request, const char *const *known)
{
    AUTO_JSON json_t *body = NULL;
    if (!parse_body(request, &body) || !body_check_keys(request, body, known))
        return NULL;
    return TAKE(body);
}

json_t *body_given(const json_t *body, const char *key)
{
    json_t *value = json_object_get(body, key);
    return json_is_null(value) ? NULL : value;
}

bool body_bytes(struct api_request *request, const json_t *body, const char *key, struct bytes *out)
{
    const json_t *value = body_given(body, key);
    if (!value)
        return true;
    if (!json_is_string(value))
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "\"%s\" must be a string",
                             key);
    *out = (struct bytes){json_string_value(value), json_string_length(value)};
    return true;
}

bool body_text(struct api_request *request, const json_t *body, const char *key, const char **out)
{
    struct bytes text = {0};
    if (!body_bytes(request, body, key, &text))
        return false;
    if (!text.data)
        return true;
    if (text.size == 0 || text.size > 255 || text_has_control(text.data, text.size))
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                             "\"%s\" must be 1 to 255 bytes, without control characters", key);
    *out = text.data;
    return true;
}

bool body_required_text(struct api_request *request, const json_t *body, const char *key,
                        const char **out)
{
    *out = NULL;
    if (!body_text(request, body, key, out))
        return false;
    if (!*out)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "\"%s\" is missing", key);
    return true;
}

bool body_integer(struct api_request *request, const json_t *body, const char *key, int64_t min,
                  int64_t max, int64_t *out)
{
    const json_t *value = body_given(body, key);
    if (!value)
        return true;
    *out = json_integer_value(value);
    if (!json_is_integer(value) || *out < min || *out > max)
        return request_fail_range(request, key, min, max);
    return true;
}

bool body_flag(struct api_request *request, const json_t *body, const char *key, bool *out)
{
    const json_t *value = body_given(body, key);
    if (!value)
        return true;
    *out = json_is_true(value);
    if (!json_is_boolean(value))
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                             "\"%s\" must be true or false", key);
    return true;
}

bool body_object(struct api_request *request, const json_t *body, const char *key, json_t **out)
{
    json_t *value = body_given(body, key);
    if (!value)
        return true;
    if (!json_is_object(value))
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "\"%s\" must be an object",
                             key);
    *out = value;
    return true;
}

bool body_words(struct api_request *request, const json_t *body, const char *key,
                struct strlist *out)
{
    const json_t *list = body_given(body, key);
    bool valid = !list || json_is_array(list);
    for (size_t i = 0; valid && i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        valid = json_is_string(item) && strlen(json_string_value(item)) == json_string_length(item);
        if (valid)
            strlist_add(out, json_string_value(item));
    }
    return valid || exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                                  "\"%s\" must be a list of strings, without NULs", key);
}

bool body_content(struct api_request *request, const json_t *body, const char *key,
                  struct buffer *decoded, struct bytes *value)
{
    const char *base64_key = arena_printf(&request->arena, "%s_base64", key);
    struct bytes encoded = {0};
    if (!body_bytes(request, body, key, value) || !body_bytes(request, body, base64_key, &encoded))
        return false;
    if (!encoded.data)
        return true;
    if (value->data)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                             "give one of \"%s\" and \"%s\"", key, base64_key);
    if (!base64_decode(encoded.data, encoded.size, decoded))
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "\"%s\" is not base64",
                             base64_key);
    *value = (struct bytes){buffer_text(decoded), decoded->size};
    return true;
}
