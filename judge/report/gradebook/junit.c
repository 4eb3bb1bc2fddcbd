/* JUnit XML: a suite per problem and a case per submission. A rejection is a failure, and a JE is
 * an error. Notes on submitters, and files that were not graded, are skipped cases in a suite
 * each. */
#include "report/gradebook/formats.h"

#include "base/text/text.h"
#include "report/markup.h"
#include "report/result_text.h"

#include <stdlib.h>
#include <string.h>

static void write_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    markup_write_text(out, value, false);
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
    AUTO_FREE char *cause = grade_report_cause(result);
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
    markup_write_text(out, summary ? summary : "", true);
    fprintf(out, "</%s>\n", element);
}

static bool write_case(FILE *out, const struct grade_report *report,
                       const struct report_submission *submission, struct error *err)
{
    SCOPED(result_free) struct result result = {0};
    if (!grade_report_result(report, submission, &result, err))
        return false;
    int64_t wall_ms = 0;
    for (size_t i = 0; i < result.test_count; i++)
        wall_ms += result.tests[i].wall_ms;
    fputs("    <testcase", out);
    write_attribute(out, "classname", report->book->columns[submission->column].problem);
    write_attribute(out, "name", report->book->rows[submission->row].submitter);
    write_attribute(out, "file", submission->paths[0]);
    fprintf(out, " time=\"%.3f\">\n", (double)wall_ms / 1000);
    if (result.verdict != VERDICT_AC)
        write_rejection(out, &result);
    fputs("    </testcase>\n", out);
    return true;
}

static size_t failures_in(const struct gradebook_column *column)
{
    return column->judged - column->accepted - column->judge_errors;
}

static bool write_suite(FILE *out, const struct grade_report *report, size_t k, struct error *err)
{
    const struct gradebook_column *column = &report->book->columns[k];
    fputs("  <testsuite", out);
    write_attribute(out, "name", column->problem);
    write_counts(out, column->judged, failures_in(column), column->judge_errors, 0);
    for (size_t i = 0; i < report->book->row_count; i++) {
        const struct report_submission *submission = grade_report_submission(report, i, k);
        if (submission && !write_case(out, report, submission, err))
            return false;
    }
    fputs("  </testsuite>\n", out);
    return true;
}

static void write_skipped_case(FILE *out, const char *suite, const char *name, const char *message)
{
    fputs("    <testcase", out);
    write_attribute(out, "classname", suite);
    write_attribute(out, "name", name);
    fputs("><skipped", out);
    write_attribute(out, "message", message);
    fputs("/></testcase>\n", out);
}

static size_t count_notes(const struct gradebook *book)
{
    size_t count = 0;
    for (size_t i = 0; i < book->row_count; i++)
        count += book->rows[i].note != NULL;
    return count;
}

static void write_notes(FILE *out, const struct gradebook *book, size_t count)
{
    fputs("  <testsuite name=\"notes\"", out);
    write_counts(out, count, 0, 0, count);
    for (size_t i = 0; i < book->row_count; i++)
        if (book->rows[i].note)
            write_skipped_case(out, "notes", book->rows[i].submitter, book->rows[i].note);
    fputs("  </testsuite>\n", out);
}

static void write_skipped(FILE *out, const struct grade_report *report)
{
    fputs("  <testsuite name=\"not graded\"", out);
    write_counts(out, report->skipped_count, 0, 0, report->skipped_count);
    for (size_t i = 0; i < report->skipped_count; i++)
        write_skipped_case(out, "not graded", report->skipped[i].path, report->skipped[i].reason);
    fputs("  </testsuite>\n", out);
}

bool grades_write_junit(FILE *out, const struct grade_report *report, struct error *err)
{
    size_t failures = 0, errors = 0;
    for (size_t k = 0; k < report->book->column_count; k++) {
        failures += failures_in(&report->book->columns[k]);
        errors += report->book->columns[k].judge_errors;
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", out);
    write_attribute(out, "name", report->title);
    size_t notes = count_notes(report->book), skipped = report->skipped_count + notes;
    write_counts(out, report->submission_count + skipped, failures, errors, skipped);
    for (size_t k = 0; k < report->book->column_count; k++)
        if (!write_suite(out, report, k, err))
            return false;
    if (notes > 0)
        write_notes(out, report->book, notes);
    if (report->skipped_count > 0)
        write_skipped(out, report);
    fputs("</testsuites>\n", out);
    return true;
}
