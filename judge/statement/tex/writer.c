#include "statement/tex/writer.h"

#include "base/text/html.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 40 };

/* In the order of enum tex_font. */
static const char *const font_tags[] = {"strong", "em", "u", "del", "sup", "sub", "small", "code"};

static const struct {
    const char *characters[4], *text;
    bool in_code;
} ligatures[] = {
    {{"-", "-", "-"}, "—"},  {{"-", "-"}, "–"}, {{"`", "`"}, "“"},
    {{"'", "'"}, "”"},       {{"`"}, "‘"},      {{"'"}, "’"},
    {{"~"}, "\u00a0", true}, {{"<", "<"}, "«"}, {{">", ">"}, "»"},
};

static void close_style(struct tex_writer *writer)
{
    for (size_t i = COUNT_OF(font_tags); i-- > 0;)
        if (writer->written_style.fonts & 1U << i)
            buffer_printf(writer->html, "</%s>", font_tags[i]);
    if (writer->written_style.link)
        buffer_puts(writer->html, "</a>");
    writer->written_style = (struct tex_style){0};
}

static void open_style(struct tex_writer *writer)
{
    const struct tex_style *style = &writer->style;
    if (style->link) {
        buffer_puts(writer->html, "<a href=\"");
        html_escape(style->link, strlen(style->link), writer->html);
        buffer_puts(writer->html, "\">");
    }
    for (size_t i = 0; i < COUNT_OF(font_tags); i++)
        if (style->fonts & 1U << i)
            buffer_printf(writer->html, "<%s>", font_tags[i]);
    writer->written_style = *style;
}

static void start_text(struct tex_writer *writer)
{
    bool restyled = writer->style.fonts != writer->written_style.fonts ||
                    writer->style.link != writer->written_style.link;
    if (restyled)
        close_style(writer);
    if (!writer->in_text && !writer->bare)
        buffer_puts(writer->html, "<p>");
    if (writer->in_text && writer->space_due)
        buffer_putc(writer->html, ' ');
    if (restyled)
        open_style(writer);
    writer->in_text = true;
    writer->space_due = false;
}

void tex_write_text(struct tex_writer *writer, const char *text, size_t size)
{
    start_text(writer);
    html_escape(text, size, writer->html);
}

void tex_write_inline(struct tex_writer *writer, const char *html)
{
    start_text(writer);
    buffer_puts(writer->html, html);
}

void tex_write_formula(struct tex_writer *writer, const char *tex, bool display)
{
    tex_write_inline(writer, display ? "<x-equation type=\"display\">" : "<x-equation>");
    html_escape(tex, strlen(tex), writer->html);
    buffer_puts(writer->html, "</x-equation>");
}

void tex_write_tag(struct tex_writer *writer, const char *html)
{
    close_style(writer);
    if (writer->in_text && !writer->bare)
        buffer_puts(writer->html, "</p>\n");
    writer->in_text = false;
    buffer_puts(writer->html, html);
}

void tex_write_block(struct tex_writer *writer, const char *tag, bool bare, struct tex_span span)
{
    const bool was_bare = writer->bare;
    tex_write_tag(writer, "");
    buffer_printf(writer->html, "<%s>", tag);
    writer->bare = bare;
    tex_write_span(writer, span);
    tex_write_tag(writer, "");
    buffer_printf(writer->html, "</%.*s>\n", (int)strcspn(tag, " "), tag);
    writer->bare = was_bare;
}

const char *tex_plain(struct tex_writer *writer, struct tex_span span)
{
    AUTO_BUFFER struct buffer tex = {0}, plain = {0};
    tex_skip_spaces(&span);
    tex_write(span, &tex);
    for (const char *at = buffer_text(&tex); *at; at++)
        if (!strchr("{}", *at) && !(*at == '\\' && ispunct((unsigned char)at[1])))
            buffer_putc(&plain, *at);
    while (plain.size > 0 && plain.data[plain.size - 1] == ' ')
        buffer_truncate(&plain, plain.size - 1);
    return arena_strdup(&writer->arena, buffer_text(&plain));
}

/* What starts with $, $$, \( or \[. */
static void write_maths(struct tex_writer *writer, const struct tex_token *opening,
                        struct tex_span *rest)
{
    const bool dollar = tex_is(opening, "$");
    const bool display = dollar ? tex_take(rest, "$") : tex_is(opening, "\\[");
    const char *closing = display ? "\\]" : "\\)";
    bool found = false;
    struct tex_span formula = tex_take_until(rest, dollar ? "$" : closing, &found);
    if (dollar && display)
        tex_take(rest, "$");
    if (!found)
        render_warn(writer->rendering, opening->line, "this formula has no end");
    for (const struct tex_token *token = formula.at; found && token < formula.end; token++)
        if (token->kind == TEX_PARAGRAPH && !display)
            render_warn(writer->rendering, opening->line,
                        "this formula runs past its paragraph; a dollar sign is written \\$");
    AUTO_BUFFER struct buffer tex = {0};
    tex_write(formula, &tex);
    tex_write_formula(writer, buffer_text(&tex), display);
}

static void write_character(struct tex_writer *writer, const struct tex_token *token,
                            struct tex_span *rest)
{
    for (size_t i = 0; i < COUNT_OF(ligatures); i++) {
        struct tex_span ahead = {token, rest->end};
        const char *const *character = ligatures[i].characters;
        while (*character && tex_take(&ahead, *character))
            character++;
        if (*character || (writer->style.fonts & FONT_CODE && !ligatures[i].in_code))
            continue;
        *rest = ahead;
        tex_write_inline(writer, ligatures[i].text);
        return;
    }
    tex_write_text(writer, token->text, token->length);
}

static void write_verbatim(struct tex_writer *writer, const struct tex_token *token)
{
    if (token->kind == TEX_VERBATIM) {
        tex_write_tag(writer, "<pre><code>");
        html_escape(token->text, token->length, writer->html);
        buffer_puts(writer->html, "</code></pre>\n");
        return;
    }
    const struct tex_style outer = writer->style;
    writer->style.fonts |= FONT_CODE;
    tex_write_text(writer, token->text, token->length);
    writer->style = outer;
}

static void write_group(struct tex_writer *writer, const struct tex_token *opening,
                        struct tex_span *rest)
{
    const struct tex_span inside = tex_take_rest(rest);
    if (inside.end == rest->end)
        render_warn(writer->rendering, opening->line, "this { is never closed");
    tex_write_span(writer, inside);
}

static void write_next(struct tex_writer *writer, struct tex_span *rest)
{
    const struct tex_token *token = rest->at++;
    if (tex_is(token, "$") || tex_is(token, "\\(") || tex_is(token, "\\[")) {
        write_maths(writer, token, rest);
        return;
    }
    switch (token->kind) {
    case TEX_CHARACTER:
        write_character(writer, token, rest);
        break;
    case TEX_COMMAND:
        tex_write_command(writer, token, rest);
        break;
    case TEX_SPACE:
    case TEX_PARAGRAPH:
        writer->space_due = true;
        if (token->kind == TEX_PARAGRAPH && !writer->bare)
            tex_write_tag(writer, "");
        break;
    case TEX_OPEN:
        write_group(writer, token, rest);
        break;
    case TEX_BEGIN:
        tex_write_environment(writer, token, rest);
        break;
    case TEX_CLOSE:
        render_warn(writer->rendering, token->line, "this } closes nothing");
        break;
    case TEX_END:
        render_warn(writer->rendering, token->line, "\\end{%.*s} ends nothing", TEX_TEXT(token));
        break;
    case TEX_VERB:
    case TEX_VERBATIM:
    case TEX_ADDRESS:
        write_verbatim(writer, token);
        break;
    }
}

void tex_write_span(struct tex_writer *writer, struct tex_span span)
{
    const struct tex_style outer = writer->style;
    writer->depth++;
    while (!tex_is_empty(span) && writer->depth <= MAX_DEPTH &&
           writer->html->size < RENDER_MAX_HTML_BYTES)
        write_next(writer, &span);
    if (!tex_is_empty(span))
        render_warn(writer->rendering, span.at->line,
                    "the text is too long or nested too deeply, so some is left out");
    writer->depth--;
    writer->style = outer;
}

void tex_draft(struct rendering *rendering, struct buffer *draft)
{
    AUTO_TEX_TOKENS struct tex_tokens tokens = {0}, expanded = {0};
    tex_tokenize(rendering, &tokens);
    tex_expand(rendering, &tokens, &expanded);
    if (expanded.count == 0)
        return;
    const struct tex_span all = {expanded.items, expanded.items + expanded.count};
    struct tex_writer writer = {rendering, .html = draft};
    tex_write_span(&writer, all);
    tex_write_tag(&writer, "");
    /* A \ref may come before its \label. */
    if (writer.awaits_label) {
        writer.has_all_labels = true;
        buffer_truncate(draft, 0);
        writer.figures = writer.tables = writer.last_number = 0;
        tex_write_span(&writer, all);
        tex_write_tag(&writer, "");
    }
    arena_free(&writer.arena);
}
