#include "report/feedback/page.h"

#include "base/files/file.h"
#include "model/result_json.h"
#include "report/feedback/text.h"
#include "report/web/page.h"

#include <stdlib.h>

struct feedback_page {
    FILE *out;
    const json_t *data;
};

/* The length of the folders with which both paths start. */
static size_t common_folders_length(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/')
            length = i + 1;
    return length;
}

/* A file goes by its own name alone, since the folders above it may be the teacher's. A reason may
 * start with the path of the file that was taken instead. Both files then keep the folders that
 * tell them apart. */
static json_t *skipped_json(const struct report_skipped *skipped)
{
    size_t common = common_folders_length(skipped->path, skipped->reason);
    const char *name = common > 0 ? skipped->path + common : path_basename(skipped->path);
    return json_pack("{s:o, s:o}", "name", json_text(name), "reason",
                     json_text(skipped->reason + common));
}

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
                              skipped_json(skipped));
    }
    return (struct feedback_pages){report, by_submitter};
}

void feedback_pages_free(struct feedback_pages *pages)
{
    json_decref(TAKE(pages->skipped));
}

static enum feedback_level level_of(const struct assignment *assignment,
                                    const struct problem *problem)
{
    if (assignment)
        return assignment->feedback;
    return problem->full_feedback ? FEEDBACK_FULL : FEEDBACK_SAMPLES;
}

static void remove_tests(json_t *result)
{
    json_object_update_new(result, json_pack("{s:[], s:[], s:i, s:i}", "tests", "groups", "time_ms",
                                             0, "memory_kib", 0));
    json_object_del(result, "hint");
}

static json_t *submission_json(const struct grade_report *report,
                               const struct report_submission *submission, struct error *err)
{
    SCOPED(result_free) struct result result = {0};
    if (!grade_report_result(report, submission, &result, err))
        return NULL;
    const struct problem *problem = report->problems[submission->column];
    enum feedback_level level = level_of(report->book->assignment, problem);
    if (level != FEEDBACK_FULL)
        result_redact(&result);
    json_t *item = result_to_json(&result), *files = json_array();
    result_json_remove_staff_text(item, problem_has_private_log(problem));
    if (level == FEEDBACK_VERDICT && result.test_count > 0)
        remove_tests(item);
    for (const char *const *path = submission->paths; *path; path++)
        json_array_append_new(files, json_text(path_basename(*path)));
    const struct attempt *attempt = &submission->cell->counted;
    // clang-format off
    json_object_update_new(item, json_pack("{s:o, s:o, s:s, s:b}",
        "score", json_score(submission->cell->score),
        "files", files,
        "submitted_at", grade_report_time(attempt->submitted_at).text,
        "late", submission->cell->late));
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

static json_t *page_json(const struct feedback_pages *pages, size_t place, struct error *err)
{
    const struct grade_report *report = pages->report;
    const struct gradebook_row *row = &report->book->rows[place];
    AUTO_JSON json_t *problems = json_array();
    for (size_t k = 0; k < report->book->column_count; k++) {
        const struct problem *problem = report->problems[k];
        const struct report_submission *submission = grade_report_submission(report, place, k);
        json_t *item = submission ? submission_json(report, submission, err) : json_null();
        if (!item)
            return NULL;
        json_array_append_new(problems,
                              json_pack("{s:o, s:b, s:o}", "title",
                                        json_text(problem->title ? problem->title : problem->id),
                                        "minimize", problem->minimize, "submission", item));
    }
    // clang-format off
    return json_pack("{s:o, s:o, s:o, s:o, s:o?, s:O, s:O?}",
        "submitter", json_text(row->submitter),
        "display_name", json_text(row->display_name),
        "note", json_text(row->note),
        "total", total_json(report->book, row),
        "out_of", report->book->assignment ? json_score(report->book->assignment->points) : NULL,
        "problems", problems,
        "skipped", json_object_get(pages->skipped, row->submitter));
    // clang-format on
}

static bool write_data(void *context, struct error *err)
{
    (void)err;
    const struct feedback_page *page = context;
    page_write_json(page->out, page->data);
    return true;
}

bool feedback_page_write(const struct feedback_pages *pages, size_t row, struct buffer *page,
                         struct error *err)
{
    AUTO_JSON json_t *data = page_json(pages, row, err);
    if (!data)
        return false;
    AUTO_FREE char *text = feedback_text(data);
    AUTO_FREE char *html = NULL;
    size_t size = 0;
    struct feedback_page context = {memory_check(open_memstream(&html, &size)), data};
    const struct page_content content = {"feedback", write_data, &context, text};
    bool written = page_write(context.out, &content, err);
    fclose(context.out);
    buffer_append(page, memory_check(html), size);
    return written;
}
