#include "language/driver/template.h"

#include <string.h>

enum { MAX_NESTING = 32 };

struct tag {
    const char *start, *end;
    char kind; /* one of #^/! or 0 for a value */
    const char *name;
    size_t name_length;
};

struct template_scope {
    const json_t *value;
    const struct template_scope *outer;
};

/* False if no whole tag is left. */
static bool next_tag(const char *text, struct tag *tag)
{
    tag->start = strstr(text, "{{");
    while (tag->start && tag->start[2] == '{')
        tag->start++;
    const char *close = tag->start ? strstr(tag->start, "}}") : NULL;
    if (!close)
        return false;
    tag->name = tag->start + 2;
    tag->kind = '\0';
    if (strchr("#^/!", *tag->name))
        tag->kind = *tag->name++;
    tag->name_length = close - tag->name;
    tag->end = close + 2;
    return true;
}

static bool fail_at(const char *text, const struct tag *tag, const char *cause, struct error *err)
{
    int line = 1;
    for (const char *at = text; at < tag->start; at++)
        line += *at == '\n';
    return error_set(err, FAULT_REQUEST, "line %d: %s", line, cause);
}

bool template_check(const char *text, struct error *err)
{
    struct tag open[MAX_NESTING], tag;
    size_t depth = 0;
    for (const char *at = text; next_tag(at, &tag); at = tag.end) {
        if (tag.kind == '#' || tag.kind == '^') {
            if (depth == MAX_NESTING)
                return fail_at(text, &tag, "sections nest too deeply", err);
            open[depth++] = tag;
        } else if (tag.kind == '/') {
            if (depth == 0 || open[--depth].name_length != tag.name_length ||
                memcmp(open[depth].name, tag.name, tag.name_length) != 0)
                return fail_at(text, &tag, "this does not close the section that is open", err);
        }
    }
    if (tag.start)
        return fail_at(text, &tag, "this tag is not closed", err);
    if (depth != 0)
        return fail_at(text, &open[depth - 1], "this section is not closed", err);
    return true;
}

static const json_t *look_up(const struct template_scope *scope, const struct tag *tag)
{
    AUTO_FREE char *name = xmemdup(tag->name, tag->name_length);
    for (; scope; scope = scope->outer) {
        const json_t *value = json_object_get(scope->value, name);
        if (value)
            return value;
    }
    return NULL;
}

static size_t repetitions(const json_t *value)
{
    if (json_is_array(value))
        return json_array_size(value);
    return json_is_true(value) || json_is_object(value) || json_string_length(value) > 0;
}

static const char *render(const char *text, const struct template_scope *scope, struct buffer *out);

static const char *render_section(const struct tag *tag, const struct template_scope *scope,
                                  struct buffer *out)
{
    const json_t *value = look_up(scope, tag);
    size_t count = tag->kind == '#' ? repetitions(value) : repetitions(value) == 0;
    if (!out || count == 0)
        return render(tag->end, scope, NULL);
    const char *end = NULL;
    for (size_t i = 0; i < count; i++) {
        struct template_scope inner = {json_is_array(value) ? json_array_get(value, i) : value,
                                       scope};
        end = render(tag->end, &inner, out);
    }
    return end;
}

/* Renders to the end of the current section, or only skips there if out is NULL. */
static const char *render(const char *text, const struct template_scope *scope, struct buffer *out)
{
    for (struct tag tag; next_tag(text, &tag);) {
        if (out)
            buffer_append(out, text, tag.start - text);
        if (tag.kind == '/')
            return tag.end;
        const char *value = tag.kind ? NULL : json_string_value(look_up(scope, &tag));
        if (out && value)
            buffer_puts(out, value);
        if (tag.kind == '#' || tag.kind == '^')
            text = render_section(&tag, scope, out);
        else
            text = tag.end;
    }
    if (out)
        buffer_puts(out, text);
    return text + strlen(text);
}

void template_render(const char *text, const json_t *data, struct buffer *out)
{
    render(text, &(struct template_scope){data}, out);
}
