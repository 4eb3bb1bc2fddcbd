#include "report/gradebook/sheet.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "model/result_json.h"

#include <stdlib.h>
#include <string.h>

struct sheet *sheet_new(const char *input, struct problem *const *problems, size_t count,
                        struct error *err)
{
    SCOPED(sheet_release) struct sheet *sheet = xcalloc(1, sizeof *sheet);
    if (!spool_open(&sheet->spool, err))
        return NULL;
    AUTO_FREE char *resolved = realpath(input, NULL); /* so that "." has a name */
    AUTO_FREE char *title = text_name(path_basename(resolved ? resolved : input));
    sheet->title = arena_strdup(&sheet->arena, title);
    sheet->columns = arena_calloc(&sheet->arena, count, sizeof *sheet->columns);
    sheet->column_count = count;
    for (size_t i = 0; i < count; i++)
        sheet->columns[i].problem = problems[i];
    return TAKE(sheet);
}

void sheet_release(struct sheet **sheet)
{
    if (!*sheet)
        return;
    spool_close(&(*sheet)->spool);
    arena_free(&(*sheet)->arena);
    free((*sheet)->entries);
    free(TAKE(*sheet));
}

bool sheet_keep(struct sheet *sheet, const struct result *result, const struct buffer *text,
                struct sheet_mark *mark, struct error *err)
{
    *mark = (struct sheet_mark){result->verdict, result->score};
    mark->judge_failed = result->verdict == VERDICT_JE;
    for (size_t i = 0; i < result->test_count; i++) {
        mark->passed += result->tests[i].verdict == VERDICT_AC;
        mark->judge_failed |= result->tests[i].verdict == VERDICT_JE;
    }
    return spool_add(&sheet->spool, text->data, text->size, &mark->stored, err);
}

void sheet_add_row(struct sheet *sheet, const char *submitter)
{
    *ARENA_PUSH(&sheet->arena, sheet->rows, sheet->row_count) = (struct sheet_row){
        arena_strdup(&sheet->arena, submitter),
        arena_calloc(&sheet->arena, sheet->column_count, sizeof(struct sheet_entry *)),
    };
}

void sheet_add_entry(struct sheet *sheet, const struct sheet_entry *entry)
{
    AUTO_STRLIST struct strlist paths = {0};
    strlist_extend(&paths, entry->paths);
    struct sheet_entry *added = ARRAY_PUSH(sheet->entries, sheet->entry_count);
    *added = *entry;
    added->paths = strlist_to_arena(&paths, &sheet->arena);
}

void sheet_add_skipped(struct sheet *sheet, const char *path, const char *reason)
{
    *ARENA_PUSH(&sheet->arena, sheet->skipped, sheet->skipped_count) = (struct sheet_skipped){
        arena_strdup(&sheet->arena, path), arena_strdup(&sheet->arena, reason)};
}

static void count_entry(struct sheet *sheet, const struct sheet_entry *entry)
{
    const struct sheet_mark *mark = &entry->mark;
    struct sheet_column *column = &sheet->columns[entry->problem];
    double score = mark->verdict == VERDICT_JE ? 0 : mark->score;
    sheet->rows[entry->row].cells[entry->problem] = entry;
    sheet->rows[entry->row].total += score;
    sheet->cached_count += entry->cached;
    sheet->judge_failures += mark->judge_failed;
    column->graded++;
    column->accepted += mark->verdict == VERDICT_AC;
    column->judge_errors += mark->verdict == VERDICT_JE;
    column->score_sum += score;
}

static int compare_sources(const struct sheet_entry *a, const struct sheet_entry *b)
{
    if (a->problem != b->problem)
        return a->problem < b->problem ? -1 : 1;
    return strcmp(a->likeness.hex, b->likeness.hex);
}

static int compare_entries(const void *a, const void *b)
{
    const struct sheet_entry *first = *(struct sheet_entry *const *)a;
    const struct sheet_entry *second = *(struct sheet_entry *const *)b;
    int order = compare_sources(first, second);
    return order ? order : (first > second) - (first < second);
}

static int compare_twins(const void *a, const void *b)
{
    const struct sheet_entry *first = ((const struct sheet_twins *)a)->entries[0];
    const struct sheet_entry *second = ((const struct sheet_twins *)b)->entries[0];
    if (first->problem != second->problem)
        return first->problem < second->problem ? -1 : 1;
    return (first > second) - (first < second);
}

static void find_twins(struct sheet *sheet)
{
    size_t count = sheet->entry_count;
    const struct sheet_entry **sorted =
        arena_calloc(&sheet->arena, count, sizeof(struct sheet_entry *));
    for (size_t i = 0; i < count; i++)
        sorted[i] = &sheet->entries[i];
    qsort(sorted, count, sizeof(struct sheet_entry *), compare_entries);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && compare_sources(sorted[start], sorted[end]) == 0)
            end++;
        if (end - start > 1)
            *ARENA_PUSH(&sheet->arena, sheet->twins, sheet->twins_count) =
                (struct sheet_twins){sorted + start, end - start};
    }
    if (sheet->twins_count > 0)
        qsort(sheet->twins, sheet->twins_count, sizeof *sheet->twins, compare_twins);
    for (size_t set = 0; set < sheet->twins_count; set++)
        for (size_t i = 0; i < sheet->twins[set].count; i++)
            sheet->entries[sheet->twins[set].entries[i] - sheet->entries].twins = set + 1;
}

void sheet_finish(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->entry_count; i++)
        count_entry(sheet, &sheet->entries[i]);
    find_twins(sheet);
}

json_t *sheet_document(const struct sheet *sheet, const struct sheet_entry *entry,
                       struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    if (!spool_read(&sheet->spool, entry->mark.stored, &text, err))
        return NULL;
    json_t *document = json_loadb(buffer_text(&text), text.size, 0, NULL);
    if (!document)
        error_format(err, FAULT_JUDGE, 0, "the result for %s was lost", entry->paths[0]);
    return document;
}

bool sheet_result(const struct sheet *sheet, const struct sheet_entry *entry, struct result *result,
                  struct error *err)
{
    AUTO_JSON json_t *document = sheet_document(sheet, entry, err);
    if (!document)
        return false;
    return result_from_json(document, result) ||
           error_set(err, FAULT_JUDGE, "the result for %s is damaged", entry->paths[0]);
}

char *sheet_cause(const struct result *result)
{
    const struct test_result *test = result_first_failure(result);
    const char *message = test ? test->message : result->message;
    if (result->verdict == VERDICT_AC)
        return xstrdup("");
    AUTO_BUFFER struct buffer line = {0};
    buffer_puts(&line, verdict_name(result->verdict));
    if (test)
        buffer_printf(&line, " on %s", test->name);
    if (message && *message)
        buffer_printf(&line, ": %.*s", (int)strcspn(message, "\n"), message);
    return buffer_take(&line);
}
