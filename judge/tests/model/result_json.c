#include "tests/suite.h"

#include "model/result_json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static struct test_result tests[] = {
    {"sample/1", true, VERDICT_WA, 1, 2, 3, "public",
     .evidence = {"in", "a", "b", NULL, 1, 2, "a", "b"}},
    {"secret/1", false, VERDICT_RE, 4, 5, 6, "SECRET",
     .evidence = {"SECRET", "SECRET", "SECRET", "SECRET", 1, 1, "SECRET", "SECRET"}},
    {"secret/2", false, VERDICT_AC, 4, 5, 6, "SECRET", true, true, 0.25},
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
}

TEST(another_document_is_refused)
{
    AUTO_JSON json_t *document =
        json_pack("{s:s, s:[{s:s}]}", "verdict", "AC", "tests", "verdict", "??");
    struct result result;
    ck_assert(!result_from_json(document, &result));
}
