#include "report/feedback/page.h"

#include "base/files/file.h"
#include "model/result_json.h"
#include "report/web/page.h"

#include <stdlib.h>

struct feedback_page {
    FILE *out;
    const struct feedback_pages *pages;
    size_t row;
};

/* Files go by their own names alone, since the folders above them are the teacher's business. */
struct feedback_pages feedback_pages_of(const struct grade_report *report)
{
    json_t *by_submitter = json_object();
    for (size_t i = 0; i < report->skipped_count; i++) {
        const struct report_skipped *skipped = &report->skipped[i];
        if (!skipped->submitter)
            continue;
        if (!json_object_get(by_submitter, skipped->submitter))
            json_object_set_new_nocheck(by_submitter, skipped->submitter, json_array());
        json_array_append_new(json_object_get(by_submitter, skipped->submitter),
                              json_pack("{s:o, s:o}", "name",
                                        json_text(path_basename(skipped->path)), "reason",
                                        json_text(skipped->reason)));
    }
    return (struct feedback_pages){report, by_submitter};
}

void feedback_pages_free(struct feedback_pages *pages)
{
    json_decref(TAKE(pages->skipped));
}

static json_t *submission_json(const struct grade_report *report,
                               const struct report_submission *submission, struct error *err)
{
    SCOPED(result_free) struct result result = {0};
    if (!grade_report_result(report, submission, &result, err))
        return NULL;
    if (!report->problems[submission->column]->full_feedback)
        result_redact(&result);
    json_t *item = result_to_json(&result), *files = json_array();
    for (const char *const *path = submission->paths; *path; path++)
        json_array_append_new(files, json_text(path_basename(*path)));
    const struct attempt *attempt = &submission->cell->counted;
    // clang-format off
    json_object_update_new(item, json_pack("{s:o, s:o, s:s, s:b}",
        "score", json_score(submission->cell->score),
        "files", files,
        "submitted_at", grade_report_time(attempt->submitted_at).text,
        "late", attempt->late));
    // clang-format on
    return item;
}

/* Where a lower score is better, points are measured by the best score in the class. A total that
 * held them would give that score away. */
static json_t *total_json(const struct gradebook *book, const struct gradebook_row *row)
{
    for (size_t k = 0; k < book->column_count; k++)
        if (book->columns[k].objective == OBJECTIVE_MIN)
            return json_null();
    return json_score(row->total);
}

static bool write_data(void *context, struct error *err)
{
    const struct feedback_page *page = context;
    const struct grade_report *report = page->pages->report;
    const struct gradebook_row *row = &report->book->rows[page->row];
    AUTO_JSON json_t *problems = json_array();
    for (size_t k = 0; k < report->book->column_count; k++) {
        const struct problem *problem = report->problems[k];
        const struct report_submission *submission = grade_report_submission(report, page->row, k);
        json_t *item = submission ? submission_json(report, submission, err) : json_null();
        if (!item)
            return false;
        json_array_append_new(problems,
                              json_pack("{s:o, s:b, s:o}", "title",
                                        json_text(problem->title ? problem->title : problem->id),
                                        "minimize", problem->minimize, "submission", item));
    }
    // clang-format off
    AUTO_JSON json_t *data = json_pack("{s:o, s:o, s:o, s:o, s:O, s:O?}",
        "submitter", json_text(row->submitter),
        "display_name", json_text(row->display_name),
        "note", json_text(row->note),
        "total", total_json(report->book, row),
        "problems", problems,
        "skipped", json_object_get(page->pages->skipped, row->submitter));
    // clang-format on
    page_write_json(page->out, data);
    return true;
}

bool feedback_page_write(const struct feedback_pages *pages, size_t row, struct buffer *page,
                         struct error *err)
{
    AUTO_FREE char *text = NULL;
    size_t size = 0;
    struct feedback_page context = {memory_check(open_memstream(&text, &size)), pages, row};
    bool written = page_write(context.out, "feedback", write_data, &context, err);
    fclose(context.out);
    buffer_append(page, memory_check(text), size);
    return written;
}
