/* JUnit XML: a suite per problem and a case per submission. A rejection is a failure, and a JE is
 * an error. Files that were not graded are skipped cases in a suite of their own. */
#include "report/gradebook/formats.h"

#include "base/text/text.h"
#include "report/result_text.h"

#include <stdlib.h>
#include <string.h>

/* XML cannot hold control characters even as references, so those are spelled out first. */
static void write_escaped(FILE *out, const char *text, bool keep_layout)
{
    AUTO_BUFFER struct buffer safe = {0};
    text_escape(text, strlen(text), keep_layout, &safe);
    for (const char *at = buffer_text(&safe); *at; at++) {
        if (strchr("<>&\"", *at)) {
            fputs(*at == '<' ? "&lt;" : *at == '>' ? "&gt;" : *at == '&' ? "&amp;" : "&quot;", out);
        } else if (text_starts_with(at, "\xEF\xBF\xBE") || text_starts_with(at, "\xEF\xBF\xBF")) {
            fputs("\xEF\xBF\xBD", out); /* nor can it hold U+FFFE and U+FFFF */
            at += 2;
        } else {
            fputc(*at, out);
        }
    }
}

static void write_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    write_escaped(out, value, false);
    fputc('"', out);
}

static void write_counts(FILE *out, size_t tests, size_t failures, size_t errors, size_t skipped)
{
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n", tests,
            failures, errors, skipped);
}

static void write_rejection(FILE *out, const struct result *result)
{
    const char *element = result->verdict == VERDICT_JE ? "error" : "failure";
    AUTO_FREE char *cause = sheet_cause(result);
    AUTO_FREE char *summary = NULL;
    size_t size;
    FILE *text = open_memstream(&summary, &size);
    if (text) {
        report_summary(text, result);
        fclose(text);
    }
    fprintf(out, "      <%s", element);
    write_attribute(out, "type", verdict_code(result->verdict));
    write_attribute(out, "message", cause);
    fputc('>', out);
    write_escaped(out, summary ? summary : "", true);
    fprintf(out, "</%s>\n", element);
}

static bool write_case(FILE *out, const struct sheet *sheet, const struct sheet_entry *entry,
                       struct error *err)
{
    SCOPED(result_free) struct result result = {0};
    if (!sheet_result(sheet, entry, &result, err))
        return false;
    int64_t wall_ms = 0;
    for (size_t i = 0; i < result.test_count; i++)
        wall_ms += result.tests[i].wall_ms;
    fputs("    <testcase", out);
    write_attribute(out, "classname", sheet->columns[entry->problem].problem->id);
    write_attribute(out, "name", sheet->rows[entry->row].submitter);
    write_attribute(out, "file", entry->paths[0]);
    fprintf(out, " time=\"%.3f\">\n", (double)wall_ms / 1000);
    if (result.verdict != VERDICT_AC)
        write_rejection(out, &result);
    fputs("    </testcase>\n", out);
    return true;
}

static size_t failures_in(const struct sheet_column *column)
{
    return column->graded - column->accepted - column->judge_errors;
}

static bool write_suite(FILE *out, const struct sheet *sheet, size_t problem, struct error *err)
{
    const struct sheet_column *column = &sheet->columns[problem];
    fputs("  <testsuite", out);
    write_attribute(out, "name", column->problem->id);
    write_counts(out, column->graded, failures_in(column), column->judge_errors, 0);
    for (size_t i = 0; i < sheet->row_count; i++)
        if (sheet->rows[i].cells[problem] &&
            !write_case(out, sheet, sheet->rows[i].cells[problem], err))
            return false;
    fputs("  </testsuite>\n", out);
    return true;
}

static void write_skipped(FILE *out, const struct sheet *sheet)
{
    fputs("  <testsuite name=\"not graded\"", out);
    write_counts(out, sheet->skipped_count, 0, 0, sheet->skipped_count);
    for (size_t i = 0; i < sheet->skipped_count; i++) {
        fputs("    <testcase classname=\"not graded\"", out);
        write_attribute(out, "name", sheet->skipped[i].path);
        fputs("><skipped", out);
        write_attribute(out, "message", sheet->skipped[i].reason);
        fputs("/></testcase>\n", out);
    }
    fputs("  </testsuite>\n", out);
}

bool sheet_write_junit(FILE *out, const struct sheet *sheet, struct error *err)
{
    size_t failures = 0, errors = 0;
    for (size_t k = 0; k < sheet->column_count; k++) {
        failures += failures_in(&sheet->columns[k]);
        errors += sheet->columns[k].judge_errors;
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", out);
    write_attribute(out, "name", sheet->title);
    write_counts(out, sheet->entry_count + sheet->skipped_count, failures, errors,
                 sheet->skipped_count);
    for (size_t k = 0; k < sheet->column_count; k++)
        if (!write_suite(out, sheet, k, err))
            return false;
    if (sheet->skipped_count > 0)
        write_skipped(out, sheet);
    fputs("</testsuites>\n", out);
    return true;
}
