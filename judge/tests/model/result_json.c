#include "tests/suite.h"

#include "model/result_json.h"
#include "model/run_result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static struct test_result tests[] = {
    {"sample/1", true, VERDICT_WA, 1, 2, 3, "public",
     .evidence = {"in", "a", "b", NULL, 1, 2, "a", "b"}, .end = {.exited = true}},
    {"secret/1", false, VERDICT_RE, 4, 5, 6, "SECRET",
     .evidence = {"SECRET", "SECRET", "SECRET", "SECRET", 1, 1, "SECRET", "SECRET", "SECRET",
                  "SECRET", &(struct file_excerpt){"SECRET", "SECRET"}, 1, "SECRET", "SECRET",
                  "SECRET"},
     .end = {.signal = 11}},
    {"secret/2", false, VERDICT_AC, 4, 5, 6, "SECRET", .has_score = true, true, 0.25,
     .end = {true, 42}},
    {"sample/2", true, VERDICT_JE, 0, 0, 0, "the checker failed\nSECRET"},
};

static const struct result example = {
    "p",
    "c",
    "namespaces",
    VERDICT_WA,
    12.5,
    INFINITY,
    4,
    6,
    2000,
    1024,
    "bad \xff byte",
    "the reference failed\nSECRET",
    "it wrote \"public.txt\"",
    tests,
    COUNT_OF(tests),
    9,
    &(struct group_result){"g", VERDICT_WA, 12.5, 50},
    1,
};

TEST(a_result_survives_json)
{
    AUTO_JSON json_t *first = result_to_json(&example);
    SCOPED(result_free) struct result copy = {0};
    ck_assert(result_from_json(first, &copy));
    AUTO_JSON json_t *second = result_to_json(&copy);
    ck_assert(json_equal(first, second));
    ck_assert_str_eq(copy.compile_output, "bad \ufffd byte");
    ck_assert_int_eq(copy.tests[0].evidence.column, 2);
    ck_assert_str_eq(copy.tests[1].evidence.files[0].text, "SECRET");
    ck_assert(isinf(copy.max_score));
}

TEST(redaction_leaves_nothing_of_a_secret_test)
{
    AUTO_JSON json_t *whole = result_to_json(&example);
    SCOPED(result_free) struct result copy = {0};
    ck_assert(result_from_json(whole, &copy));
    result_redact(&copy);
    AUTO_JSON json_t *redacted = result_to_json(&copy);
    AUTO_FREE char *text = json_dumps(redacted, 0);
    ck_assert_ptr_null(strstr(text, "SECRET"));
    ASSERT_CONTAINS(text, "public");
    ck_assert(copy.tests[0].end.exited);
    ck_assert_int_eq(copy.tests[1].end.signal, 0);
    ck_assert(!copy.tests[2].end.exited);
}

TEST(a_hint_keeps_its_name_only_if_the_failed_test_is_a_sample)
{
    AUTO_JSON json_t *whole = result_to_json(&example);
    SCOPED(result_free) struct result copy = {0};
    ck_assert(result_from_json(whole, &copy));
    result_redact(&copy);
    ck_assert_str_eq(copy.hint, "it wrote \"public.txt\"");
    copy.tests[0].sample = false;
    result_redact(&copy);
    ck_assert_str_eq(copy.hint, "it wrote \"...\"");
}

TEST(an_exit_code_or_signal_that_does_not_apply_is_null)
{
    AUTO_JSON json_t *exited = test_result_to_json(&tests[0]);
    ck_assert(json_is_integer(json_object_get(exited, "exit_code")));
    ck_assert(json_is_null(json_object_get(exited, "signal")));
    AUTO_JSON json_t *killed = test_result_to_json(&tests[1]);
    ck_assert(json_is_null(json_object_get(killed, "exit_code")));
    ck_assert_int_eq(json_get_integer(killed, "signal"), 11);
}

TEST(a_test_without_an_exit_code_does_not_read_as_exit_0)
{
    AUTO_JSON json_t *document = json_pack("{s:s, s:s}", "name", "1", "verdict", "RE");
    SCOPED(test_result_free) struct test_result test = {0};
    ck_assert(test_result_from_json(document, &test));
    ck_assert(!test.end.exited);
    ck_assert_int_eq(test.end.signal, 0);
}

TEST(a_run_survives_json)
{
    struct run_result run = {.language = "c",
                             .verdict = VERDICT_RE,
                             .message = "exited with code 3",
                             .wall_ms = 7,
                             .end = {true, 3},
                             .output = {"out", 3},
                             .expected = {"", 0},
                             .checked = true};
    AUTO_JSON json_t *first = run_result_to_json(&run);
    SCOPED(run_result_free) struct run_result copy = {0};
    ck_assert(run_result_from_json(first, &copy));
    AUTO_JSON json_t *second = run_result_to_json(&copy);
    ck_assert(json_equal(first, second));
    ck_assert_ptr_null(copy.problem);
    ck_assert_str_eq(copy.expected.data, "");
    ck_assert_int_eq(copy.end.exit_code, 3);
}

TEST(another_document_is_refused)
{
    AUTO_JSON json_t *document =
        json_pack("{s:s, s:[{s:s}]}", "verdict", "AC", "tests", "verdict", "??");
    struct result result;
    ck_assert(!result_from_json(document, &result));
}
