#include "base/formats/csv.h"

#include "base/text/text.h"

#include <csv.h>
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

/* Puts an apostrophe wherever a spreadsheet could see a formula begin. */
static void defuse_formulas(const char *text, struct buffer *out)
{
    if (strchr("\t\r\n", *text) || starts_formula(text))
        buffer_putc(out, '\'');
    for (; *text; text++) {
        buffer_putc(out, *text);
        /* A spreadsheet that expects another delimiter overlooks the quotes and ends a cell here.
         */
        if (strchr(";\t\r\n", *text) && starts_formula(text + 1))
            buffer_putc(out, '\'');
    }
}

void csv_text(struct csv *csv, const char *text)
{
    begin_cell(csv);
    if (!text || !*text)
        return;
    AUTO_BUFFER struct buffer valid = {0};
    AUTO_BUFFER struct buffer cell = {0};
    text_repair(text, strlen(text), &valid);
    defuse_formulas(buffer_text(&valid), &cell);
    if (!strpbrk(buffer_text(&cell), ",;\"\t\r\n")) {
        buffer_append(&csv->text, cell.data, cell.size);
        return;
    }
    size_t size = csv_write(NULL, 0, cell.data, cell.size);
    AUTO_FREE char *quoted = xcalloc(size, 1);
    csv_write(quoted, size, cell.data, cell.size);
    buffer_append(&csv->text, quoted, size);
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
