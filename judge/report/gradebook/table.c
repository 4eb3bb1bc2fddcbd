#include "report/gradebook/formats.h"

#include "base/text/text.h"
#include "report/result_text.h"

#include <math.h>
#include <string.h>

enum { MAX_NAME_WIDTH = 40, CELL_WIDTH = 11, MAX_TWIN_NAMES = 12 };

struct figure {
    char text[32];
};

static struct figure figure(double score)
{
    struct figure shown;
    snprintf(shown.text, sizeof shown.text, "%.12g", round(score * 100) / 100 + 0.0);
    return shown;
}

static size_t printed_width(const char *text)
{
    AUTO_FREE char *printed = text_printable(text);
    return text_width(printed);
}

static size_t name_width(const struct sheet *sheet)
{
    size_t widest = strlen("Submitter");
    for (size_t i = 0; i < sheet->row_count; i++) {
        size_t width = printed_width(sheet->rows[i].submitter);
        widest = width > widest ? width : widest;
    }
    return widest < MAX_NAME_WIDTH ? widest : MAX_NAME_WIDTH;
}

static size_t column_width(const struct sheet_column *column)
{
    size_t width = printed_width(column->problem->id);
    return width > CELL_WIDTH ? width : CELL_WIDTH;
}

static void print_cell(FILE *out, const struct sheet_entry *entry, size_t width)
{
    fputs("  ", out);
    if (!entry) {
        report_padded(out, "-", width);
        return;
    }
    struct figure score = figure(entry->mark.score);
    report_verdict(out, entry->mark.verdict);
    fprintf(out, " %5s%-*s", entry->mark.verdict == VERDICT_JE ? "" : score.text, (int)width - 9,
            entry->twins ? " =" : "");
}

static void print_matrix(FILE *out, const struct sheet *sheet, size_t names)
{
    fputs(terminal_style(out, STYLE_BOLD), out);
    report_padded(out, "Submitter", names);
    for (size_t k = 0; k < sheet->column_count; k++) {
        fputs("  ", out);
        report_padded(out, sheet->columns[k].problem->id, column_width(&sheet->columns[k]));
    }
    fprintf(out, "  %6s%s\n", "Total", terminal_style(out, STYLE_PLAIN));
    for (size_t i = 0; i < sheet->row_count; i++) {
        const struct sheet_row *row = &sheet->rows[i];
        report_padded(out, row->submitter, names);
        for (size_t k = 0; k < sheet->column_count; k++)
            print_cell(out, row->cells[k], column_width(&sheet->columns[k]));
        fprintf(out, "  %6s\n", figure(row->total).text);
    }
}

static void print_totals(FILE *out, const struct sheet *sheet, size_t names)
{
    fputs(terminal_style(out, STYLE_DIM), out);
    report_padded(out, "Accepted", names);
    for (size_t k = 0; k < sheet->column_count; k++) {
        const struct sheet_column *column = &sheet->columns[k];
        AUTO_FREE char *share = xasprintf("%zu/%zu", column->accepted, column->graded);
        bool last = k + 1 == sheet->column_count;
        fprintf(out, "  %9s%*s", share, last ? 0 : (int)column_width(column) - 9, "");
    }
    fputc('\n', out);
    double sum = 0, rows = (double)sheet->row_count;
    report_padded(out, "Mean", names);
    for (size_t k = 0; k < sheet->column_count; k++) {
        const struct sheet_column *column = &sheet->columns[k];
        fprintf(out, "  %9s%*s", figure(column->score_sum / rows).text,
                (int)column_width(column) - 9, "");
        sum += column->score_sum;
    }
    fprintf(out, "  %6s%s\n", figure(sum / rows).text, terminal_style(out, STYLE_PLAIN));
}

static void print_heading(FILE *out, const char *text)
{
    fprintf(out, "\n%s%s%s\n", terminal_style(out, STYLE_BOLD), text,
            terminal_style(out, STYLE_PLAIN));
}

static void print_item(FILE *out, const char *subject, const char *text)
{
    fputs("  ", out);
    report_padded(out, subject, 0);
    fputs(": ", out);
    report_padded(out, text, 0);
    fputc('\n', out);
}

static void print_twins(FILE *out, const struct sheet *sheet, const struct sheet_twins *twins)
{
    AUTO_BUFFER struct buffer names = {0};
    for (size_t i = 0; i < twins->count && i < MAX_TWIN_NAMES; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", sheet->rows[twins->entries[i]->row].submitter);
    if (twins->count > MAX_TWIN_NAMES)
        buffer_printf(&names, " and %zu more", twins->count - MAX_TWIN_NAMES);
    print_item(out, sheet->columns[twins->entries[0]->problem].problem->id, buffer_text(&names));
}

static bool print_judge_error(FILE *out, const struct sheet *sheet, const struct sheet_entry *entry,
                              struct error *err)
{
    SCOPED(result_free) struct result result = {0};
    if (!sheet_result(sheet, entry, &result, err))
        return false;
    result.verdict = VERDICT_JE; /* to find that test, where an earlier one failed otherwise */
    AUTO_FREE char *cause = sheet_cause(&result);
    print_item(out, entry->paths[0], cause);
    return true;
}

static void print_counts(FILE *out, const struct sheet *sheet)
{
    fprintf(out, "\n%zu submission%s from %zu submitter%s", sheet->entry_count,
            PLURAL(sheet->entry_count), sheet->row_count, PLURAL(sheet->row_count));
    if (sheet->cached_count > 0)
        fprintf(out, ": %zu graded now, %zu unchanged since an earlier run",
                sheet->entry_count - sheet->cached_count, sheet->cached_count);
    fputc('\n', out);
}

bool sheet_write_table(FILE *out, const struct sheet *sheet, struct error *err)
{
    if (sheet->row_count > 0) {
        size_t names = name_width(sheet);
        print_matrix(out, sheet, names);
        print_totals(out, sheet, names);
    }
    if (sheet->twins_count > 0)
        print_heading(out, "Identical sources (=)");
    for (size_t i = 0; i < sheet->twins_count; i++)
        print_twins(out, sheet, &sheet->twins[i]);
    if (sheet->skipped_count > 0)
        print_heading(out, "Not graded");
    for (size_t i = 0; i < sheet->skipped_count; i++)
        print_item(out, sheet->skipped[i].path, sheet->skipped[i].reason);
    if (sheet->judge_failures > 0)
        print_heading(out, "Judge errors (not the submitter's fault; the next run tries again)");
    for (size_t i = 0; i < sheet->entry_count; i++)
        if (sheet->entries[i].mark.judge_failed &&
            !print_judge_error(out, sheet, &sheet->entries[i], err))
            return false;
    print_counts(out, sheet);
    return true;
}
