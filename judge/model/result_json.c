#include "model/result_json.h"

#include <math.h>
#include <string.h>

static json_t *text_or_empty(const char *text)
{
    return json_text(text ? text : "");
}

static void add_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_text(text));
}

json_t *test_result_to_json(const struct test_result *test)
{
    json_t *object =
        json_pack("{s:o, s:s, s:I, s:I, s:I, s:o, s:b}", "name", text_or_empty(test->name),
                  "verdict", verdict_code(test->verdict), "time_ms", (json_int_t)test->time_ms,
                  "wall_ms", (json_int_t)test->wall_ms, "memory_kib", (json_int_t)test->memory_kib,
                  "message", text_or_empty(test->message), "sample", test->sample);
    if (test->has_score)
        json_object_set_new(object, test->score_is_share ? "score_share" : "score",
                            json_score(test->score));
    const struct evidence *evidence = &test->evidence;
    add_text(object, "input", evidence->input);
    add_text(object, "expected", evidence->expected);
    add_text(object, "actual", evidence->actual);
    add_text(object, "stderr", evidence->stderr_text);
    if (evidence->line > 0)
        json_object_set_new(object, "difference",
                            json_pack("{s:I, s:I, s:o, s:o}", "line", (json_int_t)evidence->line,
                                      "column", (json_int_t)evidence->column, "expected",
                                      text_or_empty(evidence->expected_line), "actual",
                                      text_or_empty(evidence->actual_line)));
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
            groups, json_pack("{s:o, s:s, s:o, s:o}", "name", text_or_empty(group->name), "verdict",
                              verdict_code(group->verdict), "score", json_score(group->score),
                              "max_score", json_score(group->max_score)));
    }
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"problem", text_or_empty(result->problem)},
        {"language", text_or_empty(result->language)},
        {"verdict", json_string(verdict_code(result->verdict))},
        {"score", json_score(result->score)},
        {"max_score", json_score(result->max_score)},
        {"time_ms", json_integer(result->time_ms)},
        {"memory_kib", json_integer(result->memory_kib)},
        {"time_limit_ms", json_integer(result->time_limit_ms)},
        {"memory_limit_kib", json_integer(result->memory_limit_kib)},
        {"compile_output", text_or_empty(result->compile_output)},
        {"isolation", text_or_empty(result->isolation)},
        {"message", text_or_empty(result->message)},
        {"test_total", json_integer((json_int_t)result->test_total)},
        {"tests", tests},
        {"groups", groups},
    };
    json_t *document = json_object();
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        json_object_set_new(document, fields[i].key, fields[i].value);
    return document;
}

static char *copy_text(const json_t *object, const char *key)
{
    const char *text = json_get_text(object, key, NULL);
    return text ? xstrdup(text) : NULL;
}

static char *copy_text_or_empty(const json_t *object, const char *key)
{
    return xstrdup(json_get_text(object, key, ""));
}

static char *copy_message(const json_t *object)
{
    return *json_get_text(object, "message", "") ? copy_text(object, "message") : NULL;
}

static double score_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? INFINITY : json_number_value(value);
}

static bool verdict_at(const json_t *object, enum verdict *verdict)
{
    return verdict_parse(json_get_text(object, "verdict", ""), verdict);
}

bool test_result_from_json(const json_t *document, struct test_result *test)
{
    enum verdict verdict;
    *test = (struct test_result){0};
    if (!verdict_at(document, &verdict))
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
        .message = copy_message(document),
        .has_score = is_share || json_object_get(document, "score"),
        .score_is_share = is_share,
        .score = score_at(document, is_share ? "score_share" : "score"),
        .evidence =
            {
                .input = copy_text(document, "input"),
                .expected = copy_text(document, "expected"),
                .actual = copy_text(document, "actual"),
                .stderr_text = copy_text(document, "stderr"),
                .line = json_get_integer(difference, "line"),
                .column = json_get_integer(difference, "column"),
                .expected_line = copy_text(difference, "expected"),
                .actual_line = copy_text(difference, "actual"),
            },
    };
    return true;
}

bool result_from_json(const json_t *document, struct result *result)
{
    const json_t *tests = json_object_get(document, "tests"), *item;
    const json_t *groups = json_object_get(document, "groups");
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
        .message = copy_message(document),
        .test_total = (size_t)json_get_integer(document, "test_total"),
    };
    bool valid = verdict_at(document, &result->verdict) && json_is_array(tests);
    size_t i;
    json_array_foreach (tests, i, item)
        valid = valid && test_result_from_json(item, ARRAY_PUSH(result->tests, result->test_count));
    json_array_foreach (groups, i, item) {
        struct group_result *group = ARRAY_PUSH(result->groups, result->group_count);
        *group = (struct group_result){.name = copy_text_or_empty(item, "name"),
                                       .score = score_at(item, "score"),
                                       .max_score = score_at(item, "max_score")};
        valid = valid && verdict_at(item, &group->verdict);
    }
    if (!valid)
        result_free(result);
    return valid;
}
