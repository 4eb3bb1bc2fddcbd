#include "server/judge0/parameters.h"

#include "base/text/text.h"

#include <string.h>
#include <strings.h>

/* A full batch that sets every field has some 450. */
enum { MAX_VALUES = 4096, FORM_BUFFER_BYTES = 4096 };

static void set_text(json_t *parameters, const char *name, const char *data, size_t size)
{
    json_object_set_new(parameters, name, json_stringn_nocheck(data ? data : "", size));
}

static bool read_json(struct exchange *exchange, json_t *parameters)
{
    static const char bom[] = "\xef\xbb\xbf";
    const struct buffer *body = &exchange->body;
    if (!json_has_few_values(body, MAX_VALUES))
        return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST, "the body has too many values");
    size_t skipped = text_starts_with(body->data, bom) ? strlen(bom) : 0;
    json_error_t why;
    AUTO_JSON json_t *document =
        json_loadb(body->data + skipped, body->size - skipped, JSON_ALLOW_NUL, &why);
    if (!document)
        return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST,
                             "the body is not JSON: line %d, column %d: %s", why.line, why.column,
                             why.text);
    if (json_object_update(parameters, document) != 0)
        return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST, "the body must be a JSON object");
    return true;
}

/* Decodes in place, and gives the new size. */
static size_t unescape(char *text)
{
    for (char *plus = text; (plus = strchr(plus, '+'));)
        *plus = ' ';
    return MHD_http_unescape(text);
}

/* Not by libmicrohttpd, which refuses the bare "=" that `curl -d` leaves in a value. */
static bool read_url_encoded(struct exchange *exchange, json_t *parameters)
{
    char *rest = exchange->body.data;
    if (strlen(rest) < exchange->body.size)
        return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST, "the form has a bare NUL");
    for (int count = 0; rest; count++) {
        if (count == MAX_VALUES)
            return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST, "the form has too many values");
        char *value = strsep(&rest, "&");
        char *name = strsep(&value, "=");
        unescape(name);
        if (value)
            set_text(parameters, name, value, unescape(value));
    }
    return true;
}

struct multipart_form {
    json_t *parameters;
    struct buffer name, value; /* of the part that is being read */
    int count;
};

static void end_part(struct multipart_form *form)
{
    if (form->name.size)
        set_text(form->parameters, form->name.data, form->value.data, form->value.size);
    buffer_free(&form->name);
    buffer_free(&form->value);
}

static enum MHD_Result on_part(void *context, enum MHD_ValueKind kind, const char *name,
                               const char *filename, const char *type, const char *encoding,
                               const char *data, uint64_t offset, size_t size)
{
    (void)kind, (void)filename, (void)type, (void)encoding;
    struct multipart_form *form = context;
    if (offset == 0) {
        end_part(form);
        buffer_puts(&form->name, name ? name : "");
        form->count++;
    }
    buffer_append(&form->value, data, size);
    return form->count <= MAX_VALUES ? MHD_YES : MHD_NO;
}

static bool read_multipart(struct exchange *exchange, json_t *parameters)
{
    struct multipart_form form = {parameters};
    struct MHD_PostProcessor *parser =
        MHD_create_post_processor(exchange->connection, FORM_BUFFER_BYTES, on_part, &form);
    bool sound =
        parser && MHD_post_process(parser, exchange->body.data, exchange->body.size) == MHD_YES;
    if (parser && MHD_destroy_post_processor(parser) != MHD_YES)
        sound = false;
    end_part(&form);
    if (!sound)
        return exchange_fail(exchange, MHD_HTTP_BAD_REQUEST, "the multipart form is damaged");
    return true;
}

static bool read_body(struct exchange *exchange, json_t *parameters)
{
    const char *type = exchange_header(exchange, "Content-Type"), *text = exchange->body.data;
    if (exchange->body.size == 0)
        return true;
    if (type && strcasestr(type, "multipart/form-data") == type)
        return read_multipart(exchange, parameters);
    /* curl calls every body a form, and fetch() calls it text, unless they are told otherwise. */
    if ((type && strcasestr(type, "json")) || text[strspn(text, " \t\r\n")] == '{')
        return read_json(exchange, parameters);
    return read_url_encoded(exchange, parameters);
}

static enum MHD_Result on_query(void *parameters, enum MHD_ValueKind kind, const char *name,
                                size_t name_size, const char *value, size_t size)
{
    (void)kind, (void)name_size;
    set_text(parameters, name, value, size);
    return MHD_YES;
}

bool parameters_read(struct api_request *request)
{
    struct exchange *exchange = request->exchange;
    if (request->body)
        return true;
    request->body = json_object();
    if (!read_body(exchange, request->body))
        return false;
    buffer_free(&exchange->body);
    MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, on_query,
                                request->body);
    return true;
}

const char *parameter_text(const struct api_request *request, const char *name)
{
    return json_get_text(request->body, name, NULL);
}

/* JSON's true does not count, as it does not in Judge0: clients that send it get plain text. */
bool parameter_is_true(const struct api_request *request, const char *name)
{
    const char *text = parameter_text(request, name);
    return text && strcmp(text, "true") == 0;
}
