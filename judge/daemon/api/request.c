#include "daemon/api/request.h"

#include "base/terminal.h"
#include "base/text.h"

#include <bsd/stdlib.h>
#include <inttypes.h>
#include <string.h>

#define MAX_BODY_VALUES 64

static const struct store_reply {
    unsigned status;
    int retry_after_s;
    const char *message; /* in place of the store's, which is for the log */
} store_replies[] = {
    [STORE_NOT_FOUND] = {MHD_HTTP_NOT_FOUND},
    [STORE_INVALID] = {MHD_HTTP_BAD_REQUEST},
    [STORE_CONFLICT] = {MHD_HTTP_CONFLICT},
    [STORE_USER_LIMIT] = {MHD_HTTP_TOO_MANY_REQUESTS, 5},
    [STORE_QUEUE_FULL] = {MHD_HTTP_SERVICE_UNAVAILABLE, 5},
    [STORE_DISK_FULL] = {MHD_HTTP_INSUFFICIENT_STORAGE, 30,
                         "the server's disk is full, so nothing was stored"},
    [STORE_UNAVAILABLE] = {MHD_HTTP_SERVICE_UNAVAILABLE, 2, "the database cannot be reached now"},
    [STORE_FENCED] = {MHD_HTTP_CONFLICT},
    [STORE_FAILED] = {MHD_HTTP_INTERNAL_SERVER_ERROR, 0, "the store failed; see the server's log"},
};

bool request_stored(struct request *request, enum store_status status, const struct error *err)
{
    if (status == STORE_OK)
        return true;
    const struct store_reply *reply = &store_replies[status];
    if (reply->message)
        terminal_note("%s %s: %s", request->route->method, request->route->pattern, err->message);
    if (reply->retry_after_s)
        exchange_set(request->exchange, "Retry-After", "%d", reply->retry_after_s);
    return exchange_fail(request->exchange, reply->status, "%s",
                         reply->message ? reply->message : err->message);
}

static bool fail_range(struct request *request, const char *name, int64_t min, int64_t max)
{
    return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                         "\"%s\" must be a whole number from %" PRId64 " to %" PRId64, name, min,
                         max);
}

bool request_query_integer(struct request *request, const char *name, int64_t min, int64_t max,
                           int64_t *out)
{
    const char *text = exchange_query(request->exchange, name), *wrong = NULL;
    if (text)
        *out = strtonum(text, min, max, &wrong);
    return !wrong || fail_range(request, name, min, max);
}

struct served *request_problem(struct request *request, const char *name)
{
    struct error err;
    struct served *served = registry_find(request->api->registry, name, &err);
    if (!served)
        exchange_error(request->exchange, MHD_HTTP_NOT_FOUND, "%s", err.message);
    return served;
}

const char *request_problem_filter(struct request *request)
{
    const char *name = exchange_query(request->exchange, "problem");
    if (!name || !*name)
        return NULL;
    struct error err;
    AUTO_SERVED struct served *served = registry_find(request->api->registry, name, &err);
    return served ? arena_strdup(&request->arena, served->problem->id) : name;
}

/* Parsed, a body of millions of empty lists would take forty times its size. */
static bool has_few_values(const struct buffer *body)
{
    size_t values = 0;
    bool in_string = false;
    for (size_t i = 0; i < body->size && values <= MAX_BODY_VALUES; i++) {
        char byte = body->data[i];
        if (byte == '"')
            in_string = !in_string;
        else if (in_string)
            i += byte == '\\';
        else
            values += byte == ',' || byte == '[' || byte == '{';
    }
    return values <= MAX_BODY_VALUES;
}

static bool check_key(struct request *request, const char *key, const char *const *known)
{
    for (const char *const *each = known; *each; each++)
        if (strcmp(*each, key) == 0)
            return true;
    const char *nearest = strlen(key) < 64 ? text_nearest(key, known) : NULL;
    if (!nearest)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "unknown field \"%.64s\"",
                             key);
    return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                         "unknown field \"%s\"; did you mean \"%s\"?", key, nearest);
}

static bool parse_body(struct request *request, json_t **body)
{
    struct exchange *exchange = request->exchange;
    if (!has_few_values(&exchange->body))
        return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST,
                             "the body must be a JSON object of a few fields");
    const char *text = buffer_text(&exchange->body);
    size_t mark = text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    json_error_t error;
    *body = json_loadb(text + mark, exchange->body.size - mark,
                       JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
    buffer_free(&exchange->body);
    if (!*body)
        return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST,
                             "the body is not JSON: line %d, column %d: %s", error.line,
                             error.column, error.text);
    return json_is_object(*body) ||
           exchange_fail(exchange, MHD_HTTP_BAD_REQUEST, "the body must be a JSON object");
}

json_t *request_body(struct request *request, const char *const *known)
{
    AUTO_JSON json_t *body = NULL;
    if (!parse_body(request, &body))
        return NULL;
    for (void *at = json_object_iter(body); at; at = json_object_iter_next(body, at))
        if (!check_key(request, json_object_iter_key(at), known))
            return NULL;
    return TAKE(body);
}

static const json_t *given(const json_t *body, const char *key)
{
    const json_t *value = json_object_get(body, key);
    return json_is_null(value) ? NULL : value;
}

bool body_bytes(struct request *request, const json_t *body, const char *key, struct bytes *out)
{
    const json_t *value = given(body, key);
    if (!value)
        return true;
    if (!json_is_string(value))
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "\"%s\" must be a string",
                             key);
    *out = (struct bytes){json_string_value(value), json_string_length(value)};
    return true;
}

bool body_text(struct request *request, const json_t *body, const char *key, const char **out)
{
    struct bytes text = {0};
    if (!body_bytes(request, body, key, &text))
        return false;
    if (!text.data)
        return true;
    bool plain = text.size > 0 && text.size <= 255;
    for (size_t i = 0; plain && i < text.size; i++)
        plain = (unsigned char)text.data[i] >= ' ' && text.data[i] != 0x7f;
    if (!plain)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                             "\"%s\" must be 1 to 255 bytes, without control characters", key);
    *out = text.data;
    return true;
}

bool body_required_text(struct request *request, const json_t *body, const char *key,
                        const char **out)
{
    *out = NULL;
    return body_text(request, body, key, out) &&
           (*out ||
            exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "\"%s\" is missing", key));
}

bool body_integer(struct request *request, const json_t *body, const char *key, int64_t min,
                  int64_t max, int64_t *out)
{
    const json_t *value = given(body, key);
    if (!value)
        return true;
    *out = json_integer_value(value);
    return (json_is_integer(value) && *out >= min && *out <= max) ||
           fail_range(request, key, min, max);
}

bool body_flag(struct request *request, const json_t *body, const char *key, bool *out)
{
    const json_t *value = given(body, key);
    if (!value)
        return true;
    *out = json_is_true(value);
    return json_is_boolean(value) || exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                                                   "\"%s\" must be true or false", key);
}
