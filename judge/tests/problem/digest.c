#include "tests/suite.h"

#include "base/files/file.h"
#include "problem/problem.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define BASE "reference: ref.py\n"

static struct digest digest_at(const char *name)
{
    struct error err;
    struct digest digest;
    SCOPED(problem_release) struct problem *problem = problem_load(scratch_path(name), &err);
    ASSERT_OK(problem && problem_digest(problem, &digest, &err));
    return digest;
}

static void make_problem(void)
{
    scratch_file("p/problem.yaml", BASE);
    scratch_file("p/ref.py", "a");
    scratch_file("p/other.py", "b");
    scratch_file("p/tests/1.in", "1");
    scratch_file("p/tests/1.ans", "1");
}

static const struct {
    const char *file, *content;
    bool matters;
} edits[] = {
    {"p/tests/1.in", "2", true},
    {"p/tests/1.ans", "2", true},
    {"p/tests/2.in", "1", true},
    {"p/ref.py", "c", true},
    {"p/testlib.h", "", true},
    {"p/problem.yaml", "reference: {path: ref.py, language: pypy}\n", true},
    {"p/problem.yaml", "reference: {path: ref.py, args: [x]}\n", true},
    {"p/problem.yaml", BASE "limits: {time: 1s}\n", true},
    {"p/problem.yaml", BASE "limits: {processes: true}\n", true},
    {"p/problem.yaml", BASE "comparison: {ignore_case: true}\n", true},
    {"p/problem.yaml", BASE "languages: c\n", true},
    {"p/problem.yaml", BASE "checker: other.py\n", true},
    {"p/problem.yaml", BASE "interactor: other.py\n", true},
    {"p/problem.yaml", BASE "validator: other.py\n", true},
    {"p/problem.yaml", BASE "groups: [{name: 1, points: 5}]\n", true},
    {"p/problem.yaml", BASE "signature: {function: int f(int a)}\n", true},
    {"p/problem.yaml", BASE "# a comment\ntitle: New\nlimits: {time: 2000ms}\n", false},
    {"p/statement.md", "Words.", false},
    {"p/other.py", "c", false},
    {"p/submissions/accepted/a.py", "", false},
};

TEST_EACH(changes_with_what_can_change_a_result, edits)
{
    make_problem();
    struct digest before = digest_at("p");
    scratch_file(edits[_i].file, edits[_i].content);
    ck_assert_int_eq(strcmp(before.hex, digest_at("p").hex) != 0, edits[_i].matters);
}

TEST(is_the_same_wherever_the_problem_lies)
{
    make_problem();
    struct digest before = digest_at("p");
    ck_assert_int_eq(rename(scratch_path("p"), scratch_path("moved")), 0);
    struct digest after = digest_at("moved");
    ck_assert_str_eq(before.hex, after.hex);
}

#define RELEASED "testdata/fixtures/releases/0.1.0/problems/"

/* The digests that 0.1.0 gives these problems. */
static const struct {
    const char *path, *version;
} released[] = {
    {RELEASED "divisor", "624338c6b3ca003ad4862dba25631ba053663aa2ec156273a727276b50b591c6"},
    {RELEASED "echo.yaml", "eaac6cc5ba6bedb2a45a079c1bcb2c6a546fcde02194c4c9cb2d224dc70c75f0"},
    {RELEASED "half", "d1cc02605ff245e471352d19390132ed0beb0791f844bc5c574dfc1363579b84"},
    {RELEASED "relay", "a8b2406059863cb4d1b41dedf4237dc15f915901ba6cf01e81ab02c30e9c522b"},
    {RELEASED "sum", "54c97b23ccfb6dc37b5a507fc2273f9f9c15b8364f9d316a60b6e8d3cb445e5b"},
};

TEST_EACH(is_the_version_that_stores_already_hold, released)
{
    struct error err;
    struct digest digest;
    SCOPED(problem_release) struct problem *problem = problem_load(released[_i].path, &err);
    ASSERT_OK(problem);
    problem->testlib_path = NULL; /* one may lie above the checkout */
    ASSERT_OK(problem_digest(problem, &digest, &err));
    ck_assert_str_eq(digest.hex, released[_i].version);
}

TEST(tells_whether_replaced_tests_were_scored)
{
    struct error err;
    struct digest digests[2];
    make_problem();
    for (int scored = 0; scored < 2; scored++) {
        scratch_file("p/problem.yaml", scored ? BASE "groups: [{name: 1, points: 5}]\n" : BASE);
        SCOPED(problem_release) struct problem *problem = problem_load(scratch_path("p"), &err);
        ASSERT_OK(problem && problem_use_tests(problem, scratch_path("p/tests"), &err));
        ASSERT_OK(problem_digest(problem, &digests[scored], &err));
    }
    ck_assert_str_ne(digests[0].hex, digests[1].hex);
}

TEST(fails_if_a_file_has_gone)
{
    struct error err;
    struct digest digest;
    make_problem();
    SCOPED(problem_release) struct problem *problem = problem_load(scratch_path("p"), &err);
    ck_assert_int_eq(unlink(scratch_path("p/tests/1.ans")), 0);
    ck_assert(!problem_digest(problem, &digest, &err));
    ASSERT_CONTAINS(err.message, "1.ans");
}
