/* Lists, tables, figures, displayed formulas and the like. */
#include "statement/tex/writer.h"

#include <stdlib.h>
#include <string.h>

struct tex_environment {
    const char *names;   /* each followed by a space; a star at the end of a name is ignored */
    const char *dropped; /* see tex_drop_arguments */
    void (*write)(struct tex_writer *writer, const struct tex_environment *row,
                  struct tex_span body);
    const char *before, *after;
};

static void write_inside(struct tex_writer *writer, const struct tex_environment *row,
                         struct tex_span body)
{
    tex_write_tag(writer, row->before);
    tex_write_span(writer, body);
    tex_write_tag(writer, row->after);
}

static void write_table_float(struct tex_writer *writer, const struct tex_environment *row,
                              struct tex_span body)
{
    writer->in_table = true;
    write_inside(writer, row, body);
    writer->in_table = false;
}

static void write_column(struct tex_writer *writer, const struct tex_environment *row,
                         struct tex_span body)
{
    const bool was_in_column = writer->in_column;
    writer->in_column = true;
    write_inside(writer, row, body);
    writer->in_column = was_in_column;
}

static void write_list(struct tex_writer *writer, const struct tex_environment *row,
                       struct tex_span body)
{
    bool has_item = false;
    tex_write_span(writer, tex_take_until(&body, "\\item", &has_item));
    tex_write_tag(writer, row->before);
    while (has_item) {
        const struct tex_span label = tex_take_option(&body);
        const struct tex_style outer = writer->style;
        tex_write_tag(writer, tex_is_empty(label) ? "<li>" : "<li class=\"labelled\">");
        writer->style.fonts |= FONT_BOLD;
        tex_write_span(writer, label);
        writer->style = outer;
        writer->space_due = true;
        tex_write_span(writer, tex_take_until(&body, "\\item", &has_item));
        tex_write_tag(writer, "</li>\n");
    }
    tex_write_tag(writer, row->after);
}

static void skip_rules(struct tex_span *span)
{
    for (;;) {
        tex_skip_spaces(span);
        if (tex_take(span, "\\cline"))
            tex_take_argument(span);
        else if (!tex_take(span, "\\hline") && !tex_take(span, "\\toprule") &&
                 !tex_take(span, "\\midrule") && !tex_take(span, "\\bottomrule"))
            return;
    }
}

static void write_cell(struct tex_writer *writer, struct tex_span cell)
{
    tex_skip_spaces(&cell);
    if (!tex_take(&cell, "\\multicolumn")) {
        tex_write_block(writer, "td", true, cell);
        return;
    }
    long columns = strtol(tex_plain(writer, tex_take_argument(&cell)), NULL, 10);
    AUTO_FREE char *tag = xasprintf("td colspan=\"%ld\"", columns);
    tex_take_argument(&cell);
    tex_write_block(writer, tag, true, cell);
}

static void write_tabular(struct tex_writer *writer, const struct tex_environment *row,
                          struct tex_span body)
{
    const bool was_in_column = writer->in_column;
    writer->in_column = true;
    tex_write_tag(writer, row->before);
    for (skip_rules(&body); !tex_is_empty(body); skip_rules(&body)) {
        struct tex_span cells = tex_take_until(&body, "\\\\", NULL);
        tex_take_option(&body);
        tex_write_tag(writer, "<tr>");
        for (bool more = true; more;)
            write_cell(writer, tex_take_until(&cells, "&", &more));
        tex_write_tag(writer, "</tr>\n");
    }
    tex_write_tag(writer, row->after);
    writer->in_column = was_in_column;
}

/* Formulas are not numbered, so their labels are left out. */
static void write_display(struct tex_writer *writer, const struct tex_environment *row,
                          struct tex_span body)
{
    AUTO_BUFFER struct buffer tex = {0};
    buffer_puts(&tex, row->before);
    for (bool labelled = true; labelled;) {
        tex_write(tex_take_until(&body, "\\label", &labelled), &tex);
        tex_take_argument(&body);
    }
    buffer_puts(&tex, row->after);
    tex_write_formula(writer, buffer_text(&tex), true);
}

static const struct tex_environment environments[] = {
    {"itemize description compactitem ", "[", write_list, "<ul>", "</ul>\n"},
    {"enumerate compactenum ", "[", write_list, "<ol>", "</ol>\n"},
    {"tabular longtable ", "[{", write_tabular, "<table>", "</table>\n"},
    {"tabularx ", "{[{", write_tabular, "<table>", "</table>\n"},
    {"figure ", "[", write_inside, "<figure>", "</figure>\n"},
    {"wrapfigure ", "[{[{", write_column, "<figure class=\"illustration\">", "</figure>\n"},
    {"table ", "[", write_table_float, "<figure>", "</figure>\n"},
    {"minipage subfigure ", "[{", write_column, "<div class=\"column\">", "</div>\n"},
    {"center ", "", write_inside, "<div class=\"center\">", "</div>\n"},
    {"quote quotation verse ", "", write_inside, "<blockquote>", "</blockquote>\n"},
    {"document flushleft flushright small footnotesize samepage ", "", write_inside, "", ""},
    {"problem ", "{{{{{", write_inside, "", ""}, /* Polygon's: the title, files and limits */
    {"example ", "", write_inside, "", ""},
    {"Input ", "", write_inside, "<h2>Input</h2>\n", ""},
    {"Output ", "", write_inside, "<h2>Output</h2>\n", ""},
    {"Interaction ", "", write_inside, "<h2>Interaction</h2>\n", ""},
    {"equation displaymath math ", "", write_display, "", ""},
    {"align flalign ", "", write_display, "\\begin{aligned}", "\\end{aligned}"},
    {"gather multline ", "", write_display, "\\begin{gathered}", "\\end{gathered}"},
    {"eqnarray ", "", write_display, "\\begin{array}{rcl}", "\\end{array}"},
};

static const struct tex_environment *find_environment(const struct tex_token *begin)
{
    size_t length = strcspn(begin->text, "*}");
    for (size_t i = 0; i < COUNT_OF(environments); i++)
        if (tex_is_among(begin->text, length, environments[i].names))
            return &environments[i];
    return NULL;
}

void tex_write_environment(struct tex_writer *writer, const struct tex_token *begin,
                           struct tex_span *rest)
{
    struct tex_span body = tex_take_rest(rest);
    if (body.end == rest->end || body.end->length != begin->length ||
        memcmp(body.end->text, begin->text, begin->length) != 0)
        render_warn(writer->rendering, begin->line, "\\end{%.*s} is missing, or a brace is",
                    TEX_TEXT(begin));
    const struct tex_environment *row = find_environment(begin);
    if (row) {
        tex_drop_arguments(row->dropped, &body);
        row->write(writer, row, body);
    } else if (tex_is_among(begin->text, begin->length, "tikzpicture picture asy pspicture ")) {
        render_warn(writer->rendering, begin->line,
                    "a drawing in %.*s is not shown; save it as SVG or PNG", TEX_TEXT(begin));
        tex_write_inline(writer, "<img alt=\"\">");
    } else {
        render_warn(writer->rendering, begin->line,
                    "the environment %.*s is not known, and is shown as plain text",
                    TEX_TEXT(begin));
        write_inside(writer, &(struct tex_environment){.before = "", .after = ""}, body);
    }
}
