/* The gradebook as a page. report/assets/report.js describes the data. */
#include "report/gradebook/formats.h"

#include "base/system/host.h"
#include "base/text/text.h"
#include "model/result_json.h"
#include "report/web/page.h"

#include <string.h>

enum { MAX_COMPILER_BYTES = 8192 };

struct page {
    FILE *out;
    const struct sheet *sheet;
    json_t **test_places; /* by problem: an object that gives each test's place by its name */
};

static void write_item(FILE *out, size_t index, json_t *item)
{
    fputs(index ? ",\n" : "", out);
    page_write_json(out, item);
    json_decref(item);
}

static json_t *problem_json(const struct problem *problem, json_t *places)
{
    json_t *names = json_array();
    for (size_t i = 0; i < problem->test_count; i++) {
        json_t *name = json_text(problem->tests[i].name);
        json_object_set_new(places, json_string_value(name), json_integer((json_int_t)i));
        json_array_append_new(names, name);
    }
    return json_pack("{s:o, s:o, s:o}", "id", json_text(problem->id), "title",
                     json_text(problem->title ? problem->title : problem->id), "tests", names);
}

/* A letter for each of the problem's tests: the first of its verdict, or "-" if it did not run. */
static json_t *marks_json(const struct result *result, const json_t *places, size_t count)
{
    AUTO_FREE char *marks = memset(xcalloc(count + 1, 1), '-', count);
    for (size_t i = 0; i < result->test_count; i++) {
        const json_t *place = json_object_get(places, result->tests[i].name);
        if (place)
            marks[json_integer_value(place)] = *verdict_code(result->tests[i].verdict);
    }
    return json_string(marks);
}

static json_t *compiler_json(const struct result *result)
{
    const char *text = result->verdict == VERDICT_AC ? "" : result->compile_output;
    size_t length = strnlen(text, MAX_COMPILER_BYTES);
    AUTO_BUFFER struct buffer safe = {0};
    text_escape(text, length, true, &safe);
    buffer_puts(&safe, text[length] ? "\n..." : "");
    return json_text(buffer_text(&safe));
}

/* The document of `judge run`, with its tests cut down to their marks and the first failure. */
static json_t *entry_json(const struct page *page, const struct sheet_entry *entry,
                          struct error *err)
{
    SCOPED(result_free) struct result result = {0};
    if (!sheet_result(page->sheet, entry, &result, err))
        return NULL;
    const struct test_result *failure = result_first_failure(&result);
    struct result without_tests = result;
    without_tests.test_count = 0;
    json_t *item = result_to_json(&without_tests);
    size_t tests = page->sheet->columns[entry->problem].problem->test_count;
    json_object_update_new(
        item, json_pack("{s:I, s:I, s:I, s:o, s:o, s:o, s:o}", "row", (json_int_t)entry->row,
                        "problem", (json_int_t)entry->problem, "twins", (json_int_t)entry->twins,
                        "paths", json_strings(entry->paths), "tests",
                        marks_json(&result, page->test_places[entry->problem], tests), "failure",
                        failure ? test_result_to_json(failure) : json_null(), "compile_output",
                        compiler_json(&result)));
    return item;
}

static bool write_data(void *context, struct error *err)
{
    const struct page *page = context;
    const struct sheet *sheet = page->sheet;
    FILE *out = page->out;
    fputs("{\"version\":\"" JUDGE_VERSION "\",\"title\":", out);
    write_item(out, 0, json_text(sheet->title));
    fputs(",\n\"problems\":[", out);
    for (size_t k = 0; k < sheet->column_count; k++)
        write_item(out, k, problem_json(sheet->columns[k].problem, page->test_places[k]));
    fputs("],\n\"submitters\":[", out);
    for (size_t i = 0; i < sheet->row_count; i++)
        write_item(out, i, json_text(sheet->rows[i].submitter));
    fputs("],\n\"identical\":[", out);
    for (size_t i = 0; i < sheet->twins_count; i++)
        write_item(out, i, sheet_twins_json(sheet, &sheet->twins[i]));
    fputs("],\n\"skipped\":[", out);
    for (size_t i = 0; i < sheet->skipped_count; i++)
        write_item(out, i, sheet_skipped_json(&sheet->skipped[i]));
    fputs("],\n\"entries\":[", out);
    for (size_t i = 0; i < sheet->entry_count; i++) {
        json_t *item = entry_json(page, &sheet->entries[i], err);
        if (!item)
            return false;
        write_item(out, i, item);
    }
    fputs("]}", out);
    return true;
}

bool sheet_write_html(FILE *out, const struct sheet *sheet, struct error *err)
{
    AUTO_FREE json_t **places = xcalloc(sheet->column_count, sizeof(json_t *));
    for (size_t k = 0; k < sheet->column_count; k++)
        places[k] = json_object();
    bool ok = page_write(out, write_data, &(struct page){out, sheet, places}, err);
    for (size_t k = 0; k < sheet->column_count; k++)
        json_decref(places[k]);
    return ok;
}
