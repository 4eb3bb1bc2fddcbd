#include "base/formats/csv.h"

#include "base/text/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

struct csv csv_begin(void)
{
    struct csv csv = {0};
    buffer_puts(&csv.text, "\xEF\xBB\xBF");
    return csv;
}

static void begin_cell(struct csv *csv)
{
    if (csv->in_row)
        buffer_putc(&csv->text, ',');
    csv->in_row = true;
}

static bool starts_formula(const char *text)
{
    /* East Asian editions of Excel accept the full-width signs too. */
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \"");
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_starts_with(text, signs[i]))
            return true;
    return false;
}

void csv_text(struct csv *csv, const char *text)
{
    begin_cell(csv);
    if (!text || !*text)
        return;
    bool quoted = strpbrk(text, ",;\"\t\r\n") != NULL;
    if (quoted)
        buffer_putc(&csv->text, '"');
    if (strchr("\t\r\n", *text) || starts_formula(text))
        buffer_putc(&csv->text, '\'');
    for (const char *end = text + strlen(text); text < end;) {
        size_t length = utf8_next(text, (size_t)(end - text), NULL);
        if (length == 0)
            buffer_puts(&csv->text, "\xEF\xBF\xBD");
        buffer_append(&csv->text, text, length);
        if (*text == '"')
            buffer_putc(&csv->text, '"');
        /* Where the list separator is not a comma, the quotes are missed and a cell starts here. */
        if (strchr(";\t\r\n", *text) && starts_formula(text + 1))
            buffer_putc(&csv->text, '\'');
        text += length ? length : 1;
    }
    if (quoted)
        buffer_putc(&csv->text, '"');
}

void csv_integer(struct csv *csv, int64_t number)
{
    begin_cell(csv);
    buffer_printf(&csv->text, "%" PRId64, number);
}

void csv_number(struct csv *csv, double number)
{
    begin_cell(csv);
    if (isfinite(number))
        buffer_printf(&csv->text, "%.15g", round(number * 1e4) / 1e4 + 0.0); /* + 0.0: never -0 */
}

void csv_end_row(struct csv *csv)
{
    buffer_puts(&csv->text, "\r\n");
    csv->in_row = false;
}

void csv_release(struct csv *csv)
{
    buffer_free(&csv->text);
}
