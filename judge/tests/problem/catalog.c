#include "tests/suite.h"

#include "base/files/file.h"
#include "problem/catalog.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ONE_TEST "tests: {input: 1, answer: 1}\n"

static void make_course(void)
{
    scratch_file("course/week10/problem.yaml", ONE_TEST "aliases: [Week2, last]\n");
    scratch_file("course/week2/Problem.YML", ONE_TEST "title: Second\n");
    scratch_file("course/broken/problem.yaml", "titel: x\n");
    scratch_file("course/echo.yaml", ONE_TEST);
    scratch_file("course/notes/todo.txt", "");
    scratch_file("course/.hidden/problem.yaml", ONE_TEST);
    setenv("JUDGE_PROBLEMS", scratch_path("course"), 1);
}

TEST(one_broken_problem_hides_no_other)
{
    SCOPED(catalog_free) struct catalog catalog = {0};
    struct error err;
    make_course();
    scratch_file("more/ECHO.yaml", "titel: passed over\n");
    ASSERT_OK(catalog_add_dir(&catalog, scratch_path("course"), &err));
    ASSERT_OK(catalog_add_dir(&catalog, scratch_path("more"), &err));
    const char *ids[] = {"broken", "echo", "week2", "week10"};
    ck_assert_uint_eq(catalog.count, COUNT_OF(ids));
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        ck_assert_str_eq(catalog.entries[i].id, ids[i]);
        ck_assert_int_eq(catalog.entries[i].problem != NULL, i > 0);
    }
    ASSERT_CONTAINS(catalog.entries[0].error, "did you mean \"title\"?");
    ck_assert_str_eq(catalog_find(&catalog, "WEEK2", &err)->id, "week2"); /* an id beats an alias */
    ck_assert_str_eq(catalog_find(&catalog, "Last", &err)->id, "week10");
    ck_assert(!catalog_add_dir(&catalog, scratch_path("absent"), &err));
}

TEST(a_name_matches_however_its_accents_are_saved)
{
    SCOPED(catalog_free) struct catalog catalog = {0};
    struct error err;
    scratch_file("café.yaml", ONE_TEST "aliases: [thé]\n");
    ASSERT_OK(catalog_add_dir(&catalog, scratch_path(""), &err));
    ck_assert_ptr_eq(catalog_find(&catalog, "cafe\u0301", &err), catalog.entries);
    ck_assert_ptr_eq(catalog_find(&catalog, "CAFÉ", &err), catalog.entries);
    ck_assert_ptr_eq(catalog_find(&catalog, "THE\u0301", &err), catalog.entries);
    ck_assert_ptr_null(catalog_find(&catalog, "cafe", &err));
}

TEST(a_dead_link_is_a_broken_problem)
{
    SCOPED(catalog_free) struct catalog catalog = {0};
    struct error err;
    ck_assert_int_eq(symlink("unmounted", scratch_path("week3")), 0);
    ASSERT_OK(catalog_add_dir(&catalog, scratch_path(""), &err));
    ck_assert_uint_eq(catalog.count, 1);
    ASSERT_CONTAINS(catalog.entries[0].error, "week3: No such file");
}

TEST(a_folder_that_is_a_problem_gives_itself)
{
    SCOPED(catalog_free) struct catalog catalog = {0};
    struct error err;
    make_course();
    ASSERT_OK(catalog_add_dir(&catalog, scratch_path("course/week2/"), &err));
    ck_assert_uint_eq(catalog.count, 1);
    ck_assert_str_eq(catalog.entries[0].id, "week2");
}

static const struct {
    const char *cwd, *name, *id;
} names[] = {
    {"", "WEEK2", "week2"},
    {"", "last", "week10"},
    {"", "16236", "shark"},
    {"", "shark", "shark"}, /* though a folder here has that name */
    {"", "course/week2/", "week2"},
    {"", "course/week2/Problem.YML", "week2"},
    {"", "./link", "link"},
    {"course", "echo.yaml", "echo"},
    {"course/week10", ".", "week10"},
    {"course/week10", "problem.yaml", "week10"},
};

TEST_EACH(opens_by_id_alias_or_path, names)
{
    struct error err;
    make_course();
    scratch_file("shark/mine.c", "");
    ck_assert_int_eq(symlink("course/week2", scratch_path("link")), 0);
    ck_assert_int_eq(chdir(scratch_path(names[_i].cwd)), 0);
    SCOPED(problem_release) struct problem *problem = problem_open(names[_i].name, NULL, &err);
    ASSERT_OK(problem);
    ck_assert_str_eq(problem->id, names[_i].id);
    ck_assert(problem->dir[0] == '/' && problem->test_count > 0);
}

static const struct {
    const char *name, *message;
    enum fault fault;
} failures[] = {
    {"shrak", "unknown problem \"shrak\"; did you mean \"shark\"?", FAULT_REQUEST},
    {"16263", "did you mean \"16236\"?", FAULT_REQUEST},
    {"zzzzzz", "`judge list` shows them all", FAULT_REQUEST},
    {"", "unknown problem", FAULT_REQUEST},
    {"broken", "problem.yaml:1:1: unknown key", FAULT_PROBLEM},
    {"course/nothing", "course/nothing: No such file", FAULT_REQUEST},
    {"gone.yaml", "gone.yaml: No such file", FAULT_REQUEST},
    {"course/week2/problem.yaml", "No such file", FAULT_REQUEST},
    {"course/notes", "has no problem.yaml", FAULT_REQUEST},
    {"course/notes/todo.txt", "is not a problem file", FAULT_REQUEST},
};

TEST_EACH(says_why_a_name_does_not_open, failures)
{
    struct error err;
    make_course();
    ck_assert_int_eq(chdir(scratch_path("")), 0);
    ck_assert_ptr_null(problem_open(failures[_i].name, NULL, &err));
    ASSERT_CONTAINS(err.message, failures[_i].message);
    ck_assert_int_eq(err.fault, failures[_i].fault);
}
