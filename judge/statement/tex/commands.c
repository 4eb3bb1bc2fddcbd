/* The commands of LaTeX, of ICPC packages and of Polygon that statements use outside formulas. */
#include "statement/tex/writer.h"

#include "base/text/html.h"
#include "base/text/url.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LABELS = 200, MAX_LINK_BYTES = 2000 };

struct tex_command {
    const char *names;   /* each followed by a space */
    const char *dropped; /* see tex_drop_arguments */
    void (*write)(struct tex_writer *writer, const struct tex_command *row, struct tex_span *rest);
    unsigned font;
    const char *tag;
};

/* No font stands for the normal one. */
static void set_font(struct tex_writer *writer, const struct tex_command *row,
                     struct tex_span *rest)
{
    (void)rest;
    writer->style.fonts = row->font ? writer->style.fonts | row->font : 0;
}

static void write_argument(struct tex_writer *writer, const struct tex_command *row,
                           struct tex_span *rest)
{
    const struct tex_style outer = writer->style;
    writer->style.fonts |= row->font;
    tex_write_span(writer, tex_take_argument(rest));
    writer->style = outer;
}

static void write_block(struct tex_writer *writer, const struct tex_command *row,
                        struct tex_span *rest)
{
    tex_write_block(writer, row->tag, true, tex_take_argument(rest));
}

/* The tag is the heading's text. */
static void write_heading(struct tex_writer *writer, const struct tex_command *row,
                          struct tex_span *rest)
{
    (void)rest;
    AUTO_FREE char *heading = xasprintf("<h2>%s</h2>\n", row->tag);
    tex_write_tag(writer, heading);
}

static void write_break(struct tex_writer *writer, const struct tex_command *row,
                        struct tex_span *rest)
{
    (void)row, (void)rest;
    if (writer->in_text)
        tex_write_inline(writer, "<br>");
}

static void end_paragraph(struct tex_writer *writer, const struct tex_command *row,
                          struct tex_span *rest)
{
    if (writer->bare)
        write_break(writer, row, rest);
    else
        tex_write_tag(writer, "");
}

static void write_footnote(struct tex_writer *writer, const struct tex_command *row,
                           struct tex_span *rest)
{
    const struct tex_style outer = writer->style;
    writer->style.fonts = row->font;
    writer->space_due = true;
    tex_write_inline(writer, "(");
    tex_write_span(writer, tex_take_argument(rest));
    writer->space_due = false;
    tex_write_inline(writer, ")");
    writer->style = outer;
}

static void write_formula(struct tex_writer *writer, const struct tex_command *row,
                          struct tex_span *rest)
{
    (void)row;
    AUTO_BUFFER struct buffer tex = {0};
    tex_write(tex_take_argument(rest), &tex);
    tex_write_formula(writer, buffer_text(&tex), false);
}

static const char *take_address(struct tex_writer *writer, struct tex_span *rest)
{
    const char *address = tex_plain(writer, tex_take_argument(rest));
    return strlen(address) <= MAX_LINK_BYTES ? address : "";
}

static void write_link(struct tex_writer *writer, const struct tex_command *row,
                       struct tex_span *rest)
{
    const struct tex_style outer = writer->style;
    writer->style.link = take_address(writer, rest);
    write_argument(writer, row, rest);
    writer->style = outer;
}

static void write_url(struct tex_writer *writer, const struct tex_command *row,
                      struct tex_span *rest)
{
    (void)row;
    const struct tex_style outer = writer->style;
    writer->style.link = take_address(writer, rest);
    tex_write_text(writer, writer->style.link, strlen(writer->style.link));
    writer->style = outer;
}

/* The percentage in width=0.6\textwidth, or 0. */
static int width_in(const char *options)
{
    const char *key = strstr(options, "width");
    if (!key)
        return 0;
    key += strlen("width");
    char *unit = NULL;
    double share = strtod(key + strspn(key, " ="), &unit);
    bool of_page = unit[strspn(unit, " ")] == '\\';
    return of_page && share > 0 && share <= 1 ? (int)(share * 100) : 0;
}

static void write_image(struct tex_writer *writer, struct tex_span name, int width)
{
    AUTO_BUFFER struct buffer tag = {0};
    buffer_puts(&tag, "<img src=\"");
    url_encode(tex_plain(writer, name), &tag);
    buffer_puts(&tag, "\" alt=\"\"");
    if (width > 0)
        buffer_printf(&tag, " width=\"%d%%\"", width);
    buffer_putc(&tag, '>');
    tex_write_inline(writer, tag.data);
}

static void write_graphics(struct tex_writer *writer, const struct tex_command *row,
                           struct tex_span *rest)
{
    (void)row;
    int width = width_in(tex_plain(writer, tex_take_option(rest)));
    write_image(writer, tex_take_argument(rest), writer->in_column ? 0 : width);
}

static void write_illustration(struct tex_writer *writer, const struct tex_command *row,
                               struct tex_span *rest)
{
    tex_write_tag(writer, "<figure class=\"illustration\">");
    write_image(writer, tex_take_argument(rest), 0);
    write_block(writer, row, rest);
    tex_write_tag(writer, "</figure>\n");
}

/* A number needs no word before it, which would have to be in the statement's language. */
static void write_caption(struct tex_writer *writer, const struct tex_command *row,
                          struct tex_span *rest)
{
    writer->last_number = writer->in_table ? ++writer->tables : ++writer->figures;
    AUTO_FREE char *tag = xasprintf("%s data-number=\"%d\"", row->tag, writer->last_number);
    tex_write_block(writer, tag, true, tex_take_argument(rest));
}

static const struct tex_label *find_label(const struct tex_writer *writer, const char *name)
{
    for (size_t i = 0; i < writer->label_count; i++)
        if (strcmp(writer->labels[i].name, name) == 0)
            return &writer->labels[i];
    return NULL;
}

static void add_label(struct tex_writer *writer, const struct tex_command *row,
                      struct tex_span *rest)
{
    (void)row;
    const char *name = tex_plain(writer, tex_take_argument(rest));
    if (writer->last_number > 0 && !find_label(writer, name) && writer->label_count < MAX_LABELS)
        *ARENA_PUSH(&writer->arena, writer->labels, writer->label_count) =
            (struct tex_label){name, writer->last_number};
}

static void write_reference(struct tex_writer *writer, const struct tex_command *row,
                            struct tex_span *rest)
{
    (void)row;
    unsigned line = rest->at[-1].line;
    const char *name = tex_plain(writer, tex_take_argument(rest));
    const struct tex_label *label = find_label(writer, name);
    AUTO_FREE char *number = label ? xasprintf("%d", label->number) : xstrdup("??");
    tex_write_inline(writer, number);
    writer->awaits_label |= !label;
    if (!label && writer->has_all_labels)
        render_warn(writer->rendering, line, "no caption is followed by \\label{%.60s}", name);
}

static const struct tex_command commands[] = {
    {"textbf ", "", write_argument, FONT_BOLD},
    {"emph textit textsl ", "", write_argument, FONT_ITALIC},
    {"texttt t ", "", write_argument, FONT_CODE},
    {"underline uline ", "", write_argument, FONT_UNDERLINED},
    {"sout ", "", write_argument, FONT_STRUCK},
    {"textsuperscript ", "", write_argument, FONT_RAISED},
    {"textsubscript ", "", write_argument, FONT_LOWERED},
    {"text textrm textsf textsc textup textnormal mbox hbox fbox ", "", write_argument},
    {"textcolor colorbox parbox scalebox raisebox ", "[{", write_argument},
    {"resizebox multirow ", "*[{{", write_argument},
    {"subfigure subfloat makebox ", "[[", write_argument},
    {"bf bfseries ", "", set_font, FONT_BOLD},
    {"it em sl itshape slshape ", "", set_font, FONT_ITALIC},
    {"tt ttfamily ", "", set_font, FONT_CODE},
    {"rm normalfont ", "", set_font},

    {"section ", "*[", write_block, .tag = "h2"},
    {"subsection ", "*[", write_block, .tag = "h3"},
    {"subsubsection paragraph ", "*[", write_block, .tag = "h4"},
    {"InputFile ", "", write_heading, .tag = "Input"},
    {"OutputFile ", "", write_heading, .tag = "Output"},
    {"Interaction ", "", write_heading, .tag = "Interaction"},
    {"Scoring ", "", write_heading, .tag = "Scoring"},
    {"Note Notes ", "", write_heading, .tag = "Notes"},
    {"Explanation Explanations ", "", write_heading, .tag = "Explanation"},
    {"centerline ", "", write_block, .tag = "div class=\"center\""},
    {"\\ newline linebreak ", "*[", write_break},
    {"par smallskip medskip bigskip ", "", end_paragraph},
    {"footnote ", "[", write_footnote, FONT_SMALL},
    {"ensuremath ", "", write_formula},
    {"href ", "", write_link},
    {"url ", "", write_url},
    {"includegraphics ", "*", write_graphics},
    {"illustration ", "{", write_illustration, .tag = "figcaption"},
    {"caption ", "*[", write_caption, .tag = "figcaption"},
    {"label ", "", add_label},
    {"ref ", "", write_reference},

    /* The page has the title and the samples already, and its own layout. */
    {"problemname vspace hspace color cline cmidrule usepackage documentclass pagestyle "
     "thispagestyle phantom rowcolor cellcolor ",
     "*[{"},
    {"setlength addtolength setcounter exmpfile ", "{{"},
    {"Example Examples ", ""},
    {"nextsample remainingsamples noindent indent centering raggedright raggedleft newpage "
     "clearpage pagebreak nopagebreak vfill hline toprule midrule bottomrule tiny scriptsize "
     "footnotesize small normalsize large Large LARGE huge Huge sc sf scshape sffamily rmfamily "
     "relax protect xspace leavevmode sloppy / - ! @ ",
     ""},
};

void tex_write_command(struct tex_writer *writer, const struct tex_token *command,
                       struct tex_span *rest)
{
    if (tex_write_symbol(writer, command, rest))
        return;
    for (const struct tex_command *row = commands; row < commands + COUNT_OF(commands); row++) {
        if (!tex_is_among(command->text + 1, command->length - 1, row->names))
            continue;
        tex_drop_arguments(row->dropped, rest);
        if (row->write)
            row->write(writer, row, rest);
        return;
    }
    render_warn(writer->rendering, command->line,
                "%.*s is not known, and is shown as it is written", TEX_TEXT(command));
    tex_write_inline(writer, "<code class=\"unknown\">");
    html_escape(command->text, command->length, writer->html);
    buffer_puts(writer->html, "</code>");
    writer->space_due = true;
}
