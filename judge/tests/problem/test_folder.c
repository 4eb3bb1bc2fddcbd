#include "tests/suite.h"

#include "base/files/file.h"
#include "problem/problem.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Makes the files, whose names are parted by |, in the folder "t". */
static void make_files(const char *names)
{
    AUTO_STRLIST struct strlist list = {0};
    struct error err;
    ASSERT_OK(dir_create(scratch_path("t"), 0755, &err));
    strlist_split(&list, names, "|");
    for (size_t i = 0; i < list.count; i++) {
        AUTO_FREE char *name = path_join("t", list.items[i]);
        scratch_file(name, "");
    }
}

static const char *below_folder(const char *path)
{
    return path ? strstr(path, "/t/") + strlen("/t/") : "-";
}

/* "NAME=INPUT>ANSWER" for each test, with a star before a sample. */
static char *summarize(const struct problem *problem)
{
    AUTO_STRLIST struct strlist tests = {0};
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test_case *test = &problem->tests[i];
        strlist_addf(&tests, "%s%s=%s>%s", test->sample ? "*" : "", test->name,
                     below_folder(test->input_path), below_folder(test->answer_path));
    }
    return strlist_join(&tests, " ");
}

static const struct folder_case {
    const char *files, *tests;
    const char *warning; /* the only one, or NULL */
} layouts[] = {
    {"10.in|10.out|2.in|2.ans|1.in|1.out", "1=1.in>1.out 2=2.in>2.ans 10=10.in>10.out"},
    {"input1.txt|output1.txt|input10.txt|output10.txt|input2.txt|output2.txt",
     "1=input1.txt>output1.txt 2=input2.txt>output2.txt 10=input10.txt>output10.txt"},
    {"input/a.txt|output/a.txt", "a=input/a.txt>output/a.txt"},
    {"in/1|out/1", "1=in/1>out/1"},
    {"inputs/1.in|outputs/1.out", "1=inputs/1.in>outputs/1.out"},
    {"input/input00.txt|output/output00.txt", "00=input/input00.txt>output/output00.txt"},
    {"A.IN|a.Out|Input2.TXT|OUTPUT2.txt", "2=Input2.TXT>OUTPUT2.txt A=A.IN>a.Out"},
    {"A.in|A.out|a.in|a.out", "A=A.in>A.out a=a.in>a.out"},
    {"1.in.txt|1.out.txt", "1=1.in.txt>1.out.txt"},
    {"in1.txt|ans1.txt|2_in.txt|2_out.txt", "1=in1.txt>ans1.txt 2=2_in.txt>2_out.txt"},
    {"task.in.1a|task.out.1a", "task.1a=task.in.1a>task.out.1a"},
    {"01|01.a|02|02.a", "01=01>01.a 02=02>02.a"},
    {"input.txt|output.txt", "1=input.txt>output.txt"},
    {"big/input|big/expected_output", "big=big/input>big/expected_output"},
    {"input_1.txt|expected_output_01.txt", "1=input_1.txt>expected_output_01.txt"},
    {"testInput3.txt|testoutput3.txt", "test3=testInput3.txt>testoutput3.txt"},
    {"big_input/1.txt|big_output/1.txt", "big/1=big_input/1.txt>big_output/1.txt"},
    {"예제 입력 1.txt|예제 출력 1.txt", "*예제 1=예제 입력 1.txt>예제 출력 1.txt"},
    /* The same Hangul, composed and as macOS saves it. */
    {"\xea\xb0\x80.in|\xe1\x84\x80\xe1\x85\xa1.out",
     "\xea\xb0\x80=\xea\xb0\x80.in>\xe1\x84\x80\xe1\x85\xa1.out"},
    {"in-order.in|in-order.out|no-output.in|no-output.out",
     "in-order=in-order.in>in-order.out no-output=no-output.in>no-output.out"},
    {"input/time-out.txt|output/time-out.txt", "time-out=input/time-out.txt>output/time-out.txt"},
    {"a/1.in|a/1.ans|Sample/1.in|Sample/1.ans|secret/sample2.in|secret/sample2.ans",
     "*Sample/1=Sample/1.in>Sample/1.ans a/1=a/1.in>a/1.ans "
     "secret/sample2=secret/sample2.in>secret/sample2.ans"},
    {"1.in|1.out|input1.txt|output1.txt", "1.in=1.in>1.out input1.txt=input1.txt>output1.txt"},
    {"1.in|1.out|README.md|input/readme.txt|sol.cpp|input.py|._1.in|1.in~|__MACOSX/2.in|1.png",
     "1=1.in>1.out"},
    {"1.in|1.out|2.in", "1=1.in>1.out", "t/2.in has no answer file"},
    {"1.in|1.out|2.out", "1=1.in>1.out", "t/2.out has no input file"},
    {"1.in|1.out|1.ans", "1=1.in>1.ans", "t/1.out is a second answer"},
    {"1.in|1.out|case2.txt", "1=1.in>1.out", "t/case2.txt is not named as an input"},
};

TEST_EACH(reads_a_layout, layouts)
{
    const struct folder_case *layout = &layouts[_i];
    SCOPED(problem_release) struct problem *problem = problem_new("p");
    struct error err;
    make_files(layout->files);
    ASSERT_OK(problem_use_tests(problem, scratch_path("t"), &err));
    AUTO_FREE char *tests = summarize(problem);
    ck_assert_str_eq(tests, layout->tests);
    ck_assert_uint_eq(problem->warning_count, layout->warning != NULL);
    if (layout->warning)
        ASSERT_CONTAINS(problem->warnings[0], layout->warning);
}

static const struct {
    const char *files, *message;
} useless[] = {
    {"", "holds no tests"},
    {"sol.cpp|notes.md", "holds no tests"},
    {"1.in|2.out", "1.in has no answer file, and there is no reference to make one; 2.out has no"},
    {"a/1.in|b/1.out", "holds no tests"},
    {"a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/1.in", "nest at most 16 deep"},
};

TEST_EACH(refuses_a_folder_with_no_test, useless)
{
    SCOPED(problem_release) struct problem *problem = problem_new("p");
    struct error err;
    make_files(useless[_i].files);
    ck_assert(!problem_use_tests(problem, scratch_path("t"), &err));
    ASSERT_CONTAINS(err.message, useless[_i].message);
    ck_assert_int_eq(err.fault, FAULT_REQUEST);
}

TEST(a_reference_answers_a_lone_input)
{
    SCOPED(problem_release) struct problem *problem = problem_new("p");
    struct error err;
    problem->reference.path = "/reference";
    make_files("1.in|1.out|2.in");
    ASSERT_OK(problem_use_tests(problem, scratch_path("t"), &err));
    AUTO_FREE char *tests = summarize(problem);
    ck_assert_str_eq(tests, "1=1.in>1.out 2=2.in>-");
    ck_assert_ptr_null(problem->tests[1].answer_text);
    ck_assert_uint_eq(problem->warning_count, 0);
}

TEST(follows_links_but_not_in_circles)
{
    SCOPED(problem_release) struct problem *problem = problem_new("p");
    struct error err;
    make_files("a/1.in|a/1.out");
    scratch_file("9.in", "");
    ck_assert_int_eq(symlink("a", scratch_path("t/b")), 0);
    ck_assert_int_eq(symlink("..", scratch_path("t/a/up")), 0);
    ck_assert_int_eq(symlink("../..", scratch_path("t/a/out")), 0);
    ASSERT_OK(problem_use_tests(problem, scratch_path("t"), &err));
    AUTO_FREE char *tests = summarize(problem);
    ck_assert_str_eq(tests, "a/1=a/1.in>a/1.out b/1=a/1.in>a/1.out");
    ck_assert_uint_eq(problem->warning_count, 0);
}

TEST(refuses_a_test_that_is_no_file)
{
    SCOPED(problem_release) struct problem *problem = problem_new("p");
    struct error err;
    make_files("1.in|1.out|2.in");
    ck_assert_int_eq(symlink("gone", scratch_path("t/2.out")), 0);
    ck_assert(!problem_use_tests(problem, scratch_path("t"), &err));
    ASSERT_CONTAINS(err.message, "2.out: is a link to a file that does not exist");

    ck_assert_int_eq(unlink(scratch_path("t/2.out")), 0);
    ck_assert_int_eq(mkfifo(scratch_path("t/2.out"), 0600), 0);
    ck_assert(!problem_use_tests(problem, scratch_path("t"), &err));
    ASSERT_CONTAINS(err.message, "2.out: is not a regular file");
}
