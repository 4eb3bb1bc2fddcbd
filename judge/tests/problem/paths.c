#include "tests/suite.h"

#include "problem/problem.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void assert_paths(const char *name, const char *wanted)
{
    struct error err;
    SCOPED(problem_release) struct problem *problem = problem_load(scratch_path(name), &err);
    ASSERT_OK(problem);
    AUTO_STRLIST struct strlist paths = {0};
    AUTO_BUFFER struct buffer found = {0};
    problem_paths(problem, &paths);
    for (size_t i = 0; i < paths.count; i++)
        buffer_puts(&found, paths.items[i] + strlen(scratch_path("")));
    ck_assert_str_eq(buffer_text(&found), wanted);
}

TEST(gives_the_outermost_paths_and_where_links_lead)
{
    scratch_file("p/problem.yaml", "reference: ref.py\ntests: ../p-data\n");
    scratch_file("p/ref.py", "");
    scratch_file("p-data/1.in", "");
    scratch_file("p-data/2.in", "");
    scratch_file("vault/answer", "");
    ck_assert_int_eq(symlink("../vault/answer", scratch_path("p-data/2.ans")), 0);
    assert_paths("p", "/p/p-data/vault/answer");
    assert_paths("p/problem.yaml", "/p/p-data/vault/answer");
}

TEST(leaves_out_the_folder_around_a_lone_file)
{
    scratch_file("home/sum.yaml", "reference: ref.py\n");
    scratch_file("home/ref.py", "");
    assert_paths("home/sum.yaml", "/home/ref.py/home/sum.yaml");
}

TEST(gives_a_path_through_a_link_both_ways)
{
    scratch_file("p/problem.yaml", "reference: ./../shared/ref.py\n");
    scratch_file("mounted/ref.py", "");
    ck_assert_int_eq(symlink("mounted", scratch_path("shared")), 0);
    assert_paths("p", "/mounted/ref.py/p/shared/ref.py");
}

TEST(a_copy_draws_on_nothing_outside_itself)
{
    struct error err;
    scratch_file("copy/srv/p/problem.yaml", "reference: /opt/ref.py\n");
    const char *reference = scratch_file("copy/opt/ref.py", "");
    const char *testlib = scratch_file("copy/opt/include/testlib.h", "");
    setenv("JUDGE_TESTLIB", scratch_file("local/testlib.h", ""), 1);
    SCOPED(problem_release)
    struct problem *problem = problem_load_copy(scratch_path("copy"), "/srv/p", &err);
    ASSERT_OK(problem);
    ck_assert_str_eq(problem->id, "p");
    ck_assert_str_eq(problem->reference.path, reference);
    ck_assert_str_eq(problem->testlib_path, testlib);
}
