/* Reads each input as the body of a request. The daemon takes short cuts through a body, so it is
 * held to what Jansson alone makes of the same bytes, and its base64 to a decoder of single bits.
 */
#include "server/api/body.h"
#include "server/api/base64.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const fields[] = {"problem", "source", BODY_BASE64_KEY, "seed", "admin", NULL};

static json_t *parse_plainly(const char *text, size_t size)
{
    size_t bom = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return json_loadb(text + bom, size - bom, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, NULL);
}

static bool has_only_known_fields(const json_t *body)
{
    size_t known = 0;
    for (const char *const *field = fields; *field; field++)
        known += json_object_get(body, *field) != NULL;
    return json_is_object(body) && known == json_object_size(body);
}

static bool is_flat(const json_t *body)
{
    for (const char *const *field = fields; *field; field++) {
        const json_t *value = json_object_get(body, *field);
        if (json_is_array(value) || json_is_object(value))
            return false;
    }
    return true;
}

/* A call has replied if and only if it failed, and then with an error that a client can parse.
 * Clears the reply for the next call. */
static void check_reply(struct exchange *exchange, bool succeeded)
{
    assert(exchange->status == (succeeded ? 0 : MHD_HTTP_BAD_REQUEST));
    if (!succeeded) {
        AUTO_JSON json_t *reply = json_loadb(exchange->reply.data, exchange->reply.size, 0, NULL);
        assert(json_string_length(json_object_get(reply, "error")) > 0);
    }
    exchange->status = 0;
    buffer_free(&exchange->reply);
    strlist_free(&exchange->headers);
}

static bool decode_by_bits(struct bytes text, struct buffer *out)
{
    static const char alphabet[] = BASE64_ALPHABET;
    unsigned byte = 0, bits = 0;
    bool padded = false;
    for (const char *at = text.data, *end = at + text.size; at < end; at++) {
        padded |= *at == '=';
        if (*at == '=' || *at == ' ' || *at == '\r' || *at == '\n')
            continue;
        const char *digit = strchr(alphabet, *at);
        if (!digit || !*digit || padded)
            return false;
        for (int shift = 5; shift >= 0; shift--) {
            byte = (byte << 1 | ((digit - alphabet) >> shift & 1)) & 0xff;
            if (++bits % 8 == 0)
                buffer_putc(out, (char)byte);
        }
    }
    return bits % 8 < 6;
}

static void check_base64(struct bytes text)
{
    AUTO_BUFFER struct buffer decoded = {0};
    AUTO_BUFFER struct buffer expected = {0};
    bool valid = base64_decode(text.data, text.size, &decoded);
    assert(valid == decode_by_bits(text, &expected));
    if (!valid)
        return;
    assert(decoded.size == expected.size);
    assert(memcmp(buffer_text(&decoded), buffer_text(&expected), expected.size) == 0);
}

static void check_fields(struct api_request *request, const json_t *body)
{
    const char *problem = NULL;
    bool read = body_required_text(request, body, "problem", &problem);
    check_reply(request->exchange, read);
    if (read) {
        size_t length = json_string_length(json_object_get(body, "problem"));
        assert(strlen(problem) == length && length > 0 && length <= 255);
        assert(!strpbrk(problem, "\t\n\r\033\177"));
    }

    int64_t seed = 1;
    read = body_integer(request, body, "seed", 1, 1000, &seed);
    check_reply(request->exchange, read);
    assert(!read || (seed >= 1 && seed <= 1000));

    bool admin = false;
    check_reply(request->exchange, body_flag(request, body, "admin", &admin));
    assert(admin == json_is_true(json_object_get(body, "admin")));

    struct bytes encoded = {0};
    check_reply(request->exchange, body_bytes(request, body, BODY_BASE64_KEY, &encoded));
    if (encoded.data)
        check_base64(encoded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_object_seed(1); /* or each run would hash keys differently */
    struct exchange exchange = {0};
    struct api_request request = {.exchange = &exchange};
    buffer_append(&exchange.body, data, size);
    AUTO_JSON json_t *expected = parse_plainly((const char *)data, size);
    AUTO_JSON json_t *body = request_body(&request, fields);
    buffer_free(&exchange.body);
    check_reply(&exchange, body != NULL);
    if (!body) {
        assert(!has_only_known_fields(expected) || !is_flat(expected));
        return 0;
    }
    assert(has_only_known_fields(expected) && json_equal(body, expected));
    check_fields(&request, body);
    return 0;
}
