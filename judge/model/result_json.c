#include "model/result_json.h"

#include "model/json_fields.h"

#include <math.h>
#include <string.h>

static void add_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_text(text));
}

json_t *test_result_to_json(const struct test_result *test)
{
    json_t *object =
        json_pack("{s:o, s:s, s:I, s:I, s:I, s:o, s:b}", "name", field_text_or_empty(test->name),
                  "verdict", verdict_code(test->verdict), "time_ms", (json_int_t)test->time_ms,
                  "wall_ms", (json_int_t)test->wall_ms, "memory_kib", (json_int_t)test->memory_kib,
                  "message", field_text_or_empty(test->message), "sample", test->sample);
    json_object_set_new(object, "judge_message", field_text_or_empty(test->judge_message));
    fields_add_end(object, test->end);
    json_object_set_new(object, "diagnosis", field_diagnosis(&test->diagnosis));
    if (test->has_score)
        json_object_set_new(object, test->score_is_share ? "score_share" : "score",
                            json_score(test->score));
    const struct evidence *evidence = &test->evidence;
    add_text(object, "input", evidence->input);
    add_text(object, "expected", evidence->expected);
    add_text(object, "actual", evidence->actual);
    add_text(object, "stderr", evidence->stderr_text);
    fields_add_setup(object, evidence);
    add_text(object, "input_file", evidence->input_file);
    add_text(object, "output_file", evidence->output_file);
    add_text(object, "stdout", evidence->stdout_text);
    if (evidence->line > 0)
        json_object_set_new(object, "difference",
                            json_pack("{s:I, s:I, s:o, s:o}", "line", (json_int_t)evidence->line,
                                      "column", (json_int_t)evidence->column, "expected",
                                      field_text_or_empty(evidence->expected_line), "actual",
                                      field_text_or_empty(evidence->actual_line)));
    return object;
}

json_t *result_to_json(const struct result *result)
{
    json_t *tests = json_array(), *groups = json_array();
    for (size_t i = 0; i < result->test_count; i++)
        json_array_append_new(tests, test_result_to_json(&result->tests[i]));
    for (size_t i = 0; i < result->group_count; i++) {
        const struct group_result *group = &result->groups[i];
        json_array_append_new(
            groups, json_pack("{s:o, s:s, s:o, s:o}", "name", field_text_or_empty(group->name),
                              "verdict", verdict_code(group->verdict), "score",
                              json_score(group->score), "max_score", json_score(group->max_score)));
    }
    const struct json_field fields[] = {
        {"problem", field_text_or_empty(result->problem)},
        {"language", field_text_or_empty(result->language)},
        {"verdict", json_string(verdict_code(result->verdict))},
        {"score", json_score(result->score)},
        {"max_score", json_score(result->max_score)},
        {"time_ms", json_integer(result->time_ms)},
        {"memory_kib", json_integer(result->memory_kib)},
        {"time_limit_ms", json_integer(result->time_limit_ms)},
        {"memory_limit_kib", json_integer(result->memory_limit_kib)},
        {"compile_output", field_text_or_empty(result->compile_output)},
        {"isolation", field_text_or_empty(result->isolation)},
        {"message", field_text_or_empty(result->message)},
        {"hint", field_text_or_empty(result->hint)},
        {"test_total", json_integer((json_int_t)result->test_total)},
        {"tests", tests},
        {"groups", groups},
    };
    return fields_to_object(fields, COUNT_OF(fields));
}

static char *copy_text_or_empty(const json_t *object, const char *key)
{
    return xstrdup(json_get_text(object, key, ""));
}

static double score_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? INFINITY : json_number_value(value);
}

static void read_files(const json_t *files, struct evidence *evidence)
{
    size_t i;
    const json_t *file;
    json_array_foreach (files, i, file)
        *ARRAY_PUSH(evidence->files, evidence->file_count) = (struct file_excerpt){
            copy_text_or_empty(file, "name"), copy_text_or_empty(file, "text")};
}

bool test_result_from_json(const json_t *document, struct test_result *test)
{
    enum verdict verdict;
    *test = (struct test_result){0};
    if (!field_read_verdict(document, &verdict))
        return false;
    const json_t *difference = json_object_get(document, "difference");
    bool is_share = json_object_get(document, "score_share");
    *test = (struct test_result){
        .name = copy_text_or_empty(document, "name"),
        .sample = json_is_true(json_object_get(document, "sample")),
        .verdict = verdict,
        .time_ms = json_get_integer(document, "time_ms"),
        .wall_ms = json_get_integer(document, "wall_ms"),
        .memory_kib = json_get_integer(document, "memory_kib"),
        .message = field_copy_unless_empty(document, "message"),
        .judge_message = field_copy_unless_empty(document, "judge_message"),
        .has_score = is_share || json_object_get(document, "score"),
        .score_is_share = is_share,
        .score = score_at(document, is_share ? "score_share" : "score"),
        .end = fields_read_end(document),
        .diagnosis = fields_read_diagnosis(document),
        .evidence =
            {
                .input = field_copy_text(document, "input"),
                .expected = field_copy_text(document, "expected"),
                .actual = field_copy_text(document, "actual"),
                .stderr_text = field_copy_text(document, "stderr"),
                .line = json_get_integer(difference, "line"),
                .column = json_get_integer(difference, "column"),
                .expected_line = field_copy_text(difference, "expected"),
                .actual_line = field_copy_text(difference, "actual"),
                .call = field_copy_text(document, "call"),
                .command = field_copy_text(document, "command"),
                .input_file = field_copy_text(document, "input_file"),
                .output_file = field_copy_text(document, "output_file"),
                .stdout_text = field_copy_text(document, "stdout"),
            },
    };
    read_files(json_object_get(document, "files"), &test->evidence);
    return true;
}

static bool read_tests(const json_t *tests, struct result *result)
{
    if (!json_is_array(tests))
        return false;
    size_t i;
    const json_t *item;
    json_array_foreach (tests, i, item)
        if (!test_result_from_json(item, ARRAY_PUSH(result->tests, result->test_count)))
            return false;
    return true;
}

static bool read_groups(const json_t *groups, struct result *result)
{
    size_t i;
    const json_t *item;
    json_array_foreach (groups, i, item) {
        struct group_result *group = ARRAY_PUSH(result->groups, result->group_count);
        *group = (struct group_result){.name = copy_text_or_empty(item, "name"),
                                       .score = score_at(item, "score"),
                                       .max_score = score_at(item, "max_score")};
        if (!field_read_verdict(item, &group->verdict))
            return false;
    }
    return true;
}

bool result_from_json(const json_t *document, struct result *result)
{
    *result = (struct result){
        .problem = copy_text_or_empty(document, "problem"),
        .language = copy_text_or_empty(document, "language"),
        .isolation = copy_text_or_empty(document, "isolation"),
        .score = score_at(document, "score"),
        .max_score = score_at(document, "max_score"),
        .time_ms = json_get_integer(document, "time_ms"),
        .memory_kib = json_get_integer(document, "memory_kib"),
        .time_limit_ms = json_get_integer(document, "time_limit_ms"),
        .memory_limit_kib = json_get_integer(document, "memory_limit_kib"),
        .compile_output = copy_text_or_empty(document, "compile_output"),
        .message = field_copy_unless_empty(document, "message"),
        .hint = field_copy_unless_empty(document, "hint"),
        .test_total = (size_t)json_get_integer(document, "test_total"),
    };
    if (field_read_verdict(document, &result->verdict) &&
        read_tests(json_object_get(document, "tests"), result) &&
        read_groups(json_object_get(document, "groups"), result))
        return true;
    result_free(result);
    return false;
}

static bool has_verdict(const json_t *document, enum verdict verdict)
{
    return strcmp(json_get_text(document, "verdict", ""), verdict_code(verdict)) == 0;
}

/* Only a checker or an interactor decides between AC and WA without naming a difference. */
static bool may_come_from_checker(const json_t *document)
{
    if (json_object_get(document, "difference"))
        return false;
    return has_verdict(document, VERDICT_AC) || has_verdict(document, VERDICT_WA);
}

static void remove_staff_text(json_t *object, bool has_private_log)
{
    const char *message = json_get_text(object, "message", "");
    if (json_object_get(object, "judge_message"))
        json_object_set_new(object, "judge_message", json_string(""));
    else if (has_private_log && *message && may_come_from_checker(object))
        json_object_set_new(object, "message", json_string(""));
    /* What a failing checker printed follows the first line. */
    message = json_get_text(object, "message", "");
    if (has_private_log && *message && has_verdict(object, VERDICT_JE))
        json_object_set_new(object, "message", json_stringn(message, strcspn(message, "\n")));
}

void result_json_remove_staff_text(json_t *document, bool has_private_log)
{
    size_t i;
    json_t *test;
    remove_staff_text(document, has_private_log);
    json_array_foreach (json_object_get(document, "tests"), i, test)
        remove_staff_text(test, has_private_log);
}
