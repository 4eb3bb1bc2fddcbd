/* What every Check suite uses. Suites register themselves, so a new one is only a new file:
 *
 *     TEST(reads_a_number) { ck_assert_int_eq(...); }
 *     TEST_EACH(refuses, bad_cases) { const struct bad_case *c = &bad_cases[_i]; ... }
 *
 * A file's suite is named after its path: CK_RUN_SUITE=base/text build/unit-tests runs one. Its
 * tags, for CK_INCLUDE_TAGS and CK_EXCLUDE_TAGS, are that name and its folder. Each test has a
 * process of its own, started in the checkout, with a private cache and settings. */
#pragma once

#include "base/memory.h"

/* Check has an enum of the same name as our struct. */
#define test_result check_test_result
#include <check.h>
#undef test_result

void suite_register(const char *file, const TTest *test, int rows);

#define TEST_ROWS(name, rows)                                                                      \
    static void name##_body(int _i);                                                               \
    START_TEST(name)                                                                               \
    {                                                                                              \
        name##_body(_i);                                                                           \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        suite_register(__FILE__, name, rows);                                                      \
    }                                                                                              \
    static void name##_body(int _i __attribute__((unused)))
#define TEST(name) TEST_ROWS(name, 1)
#define TEST_EACH(name, table) TEST_ROWS(name, (int)COUNT_OF(table))

#define ASSERT_CONTAINS(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "\"%.1500s\" lacks \"%s\"", text, part)
/* For a call that fills a `struct error err` when it fails. */
#define ASSERT_OK(call) ck_assert_msg(call, "%s: %s", #call, err.message)

/* A path in this test's own empty folder, removed after the run. "" gives the folder. */
const char *scratch_path(const char *name);
/* Writes a file there, making folders as needed, and returns its path. */
const char *scratch_file(const char *name, const char *content);
