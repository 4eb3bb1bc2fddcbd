/* A row per submitter: the name, each problem's score, the total, then each problem's details. */
#include "report/gradebook/formats.h"

#include "base/formats/csv.h"

static const char *const details[] = {"verdict", "tests passed", "identical set", "file"};

static void end_row(FILE *out, struct csv *csv)
{
    csv_end_row(csv);
    fwrite(csv->text.data, 1, csv->text.size, out);
    buffer_truncate(&csv->text, 0);
}

static void add_header(struct csv *csv, const struct sheet *sheet)
{
    csv_text(csv, "submitter");
    for (size_t k = 0; k < sheet->column_count; k++)
        csv_text(csv, sheet->columns[k].problem->id);
    csv_text(csv, "total");
    for (size_t k = 0; k < sheet->column_count; k++) {
        for (size_t i = 0; i < COUNT_OF(details); i++) {
            AUTO_FREE char *name = xasprintf("%s %s", sheet->columns[k].problem->id, details[i]);
            csv_text(csv, name);
        }
    }
}

/* Tests passed is a bare number: a spreadsheet would read "3/12" as a date. */
static void add_details(struct csv *csv, const struct sheet_entry *entry)
{
    if (!entry) {
        for (size_t i = 0; i < COUNT_OF(details); i++)
            csv_text(csv, NULL);
        return;
    }
    csv_text(csv, verdict_code(entry->mark.verdict));
    csv_integer(csv, (int64_t)entry->mark.passed);
    if (entry->twins)
        csv_integer(csv, (int64_t)entry->twins);
    else
        csv_text(csv, NULL);
    csv_text(csv, entry->paths[0]);
}

static void add_row(struct csv *csv, const struct sheet *sheet, const struct sheet_row *row)
{
    csv_text(csv, row->submitter);
    for (size_t k = 0; k < sheet->column_count; k++) {
        /* A judge's error earns no score, not a score of nought. */
        if (row->cells[k] && row->cells[k]->mark.verdict != VERDICT_JE)
            csv_number(csv, row->cells[k]->mark.score);
        else
            csv_text(csv, NULL);
    }
    csv_number(csv, row->total);
    for (size_t k = 0; k < sheet->column_count; k++)
        add_details(csv, row->cells[k]);
}

bool sheet_write_csv(FILE *out, const struct sheet *sheet, struct error *err)
{
    (void)err;
    SCOPED(csv_free) struct csv csv = csv_begin();
    add_header(&csv, sheet);
    end_row(out, &csv);
    for (size_t i = 0; i < sheet->row_count; i++) {
        add_row(&csv, sheet, &sheet->rows[i]);
        end_row(out, &csv);
    }
    return true;
}
