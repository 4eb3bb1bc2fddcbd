/* The limits and arguments of each kind of request, tried on real programs. */
#include "tests/suite.h"

#include "grade/single_run.h"
#include "stress/stress.h"

#include <signal.h>
#include <string.h>

#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Doubles a number, after doing what its arguments say. All of that is within the default limits.
 */
static char program[] =
    "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "#include <time.h>\n#include <unistd.h>\n"
    "static void *rest(void *none) { pause(); return none; }\n"
    "char *volatile block;\n"
    "int main(int argc, char **argv) {\n"
    "    int n = 0;\n"
    "    if (scanf(\"%d\", &n) < 0) n = 0;\n"
    "    for (char **arg = argv + 1; *arg; arg++) {\n"
    "        if (!strcmp(*arg, \"spin\")) while (clock() < CLOCKS_PER_SEC) {}\n"
    "        else if (!strcmp(*arg, \"sleep\")) sleep(2);\n"
    "        else if (!strcmp(*arg, \"fill\")) memset(block = malloc(64 << 20), 1, 64 << 20);\n"
    "        else if (!strcmp(*arg, \"print\")) printf(\"%100000s\", \"\");\n"
    "        else if (!strcmp(*arg, \"log\")) fprintf(stderr, \"%5000s\\r\", \"\");\n"
    "        else if (!strcmp(*arg, \"write\")) fprintf(fopen(\"f\", \"w\"), \"%4000000s\", "
    "\"\");\n"
    "        else if (!strcmp(*arg, \"threads\")) for (int i = 0; i < 8; i++) {\n"
    "            if (pthread_create(&(pthread_t){0}, 0, rest, 0)) return 1; }\n"
    "        else if (!strcmp(*arg, \"deep\")) memset(block = __builtin_alloca(4 << 20), 1, 4 << "
    "20);\n"
    "        else if (!strcmp(*arg, \"fork\")) { int p = fork(); if (p <= 0) _exit(p ? 3 : 0); }\n"
    "        else if (!strcmp(*arg, \"abort\")) abort();\n"
    "        else if (!strcmp(*arg, \"exit\")) return n;\n"
    "        else printf(\"[%s]\", *arg);\n"
    "    }\n"
    "    printf(\"%d\\n\", 2 * n);\n"
    "}\n";
static struct source_file file = {"a.c", program, sizeof program - 1};
static const struct source source = {&file, 1};
static struct error err;

static struct problem *load_problem(void)
{
    scratch_file("double/reference.c", program);
    const char *path =
        scratch_file("double/problem.yaml", "title: Double\nreference: reference.c\n"
                                            "tests: [{input: '21', answer: '42'}]\n");
    struct problem *problem = problem_load(path, &err);
    ASSERT_OK(problem);
    return problem;
}

static struct run_result run(struct grader *grader, struct request request)
{
    struct run_result result;
    request.kind = REQUEST_RUN;
    request.submission.source = &source;
    request.run.input = (struct bytes){"21", 2};
    ASSERT_OK(run_submission(grader, &request, &result, &err));
    return result;
}

static const struct request_case {
    const char *arg;
    struct request_limits limits;
    enum verdict verdict;
    struct program_end end;
    enum run_limit exceeded;
} cases[] = {
    {"print", {0}, VERDICT_AC, {.exited = true}},
    {"exit", {0}, VERDICT_RE, {.exited = true, .exit_code = 21}},
    {"abort", {0}, VERDICT_RE, {.signal = SIGABRT}},
    {"spin", {.time_ms = 30}, VERDICT_TLE, .exceeded = LIMIT_TIME},
    {"sleep", {.wall_ms = 200}, VERDICT_TLE, .exceeded = LIMIT_WALL},
    {"fill", {.memory_bytes = 16 * MIB}, VERDICT_MLE, .exceeded = LIMIT_MEMORY},
    {"print", {.output_bytes = KIB}, VERDICT_OLE, .exceeded = LIMIT_OUTPUT},
    {"write", {.file_bytes = MIB}, VERDICT_OLE, .exceeded = LIMIT_FILES},
    {"deep", {0}, VERDICT_AC, {.exited = true}},
    {"deep", {.stack_bytes = MIB}, VERDICT_RE, {.signal = SIGSEGV}},
    {"fork", {0}, VERDICT_RE, {.exited = true, .exit_code = 3}},
    {"fork", {.processes = true}, VERDICT_AC, {.exited = true}},
    {"threads", {.threads = 2}, VERDICT_RE, .exceeded = LIMIT_THREADS},
};

static void expect(const struct request_case *c, enum verdict verdict, struct program_end end)
{
    ck_assert_str_eq(verdict_code(verdict), verdict_code(c->verdict));
    ck_assert_int_eq(end.exited, c->end.exited);
    ck_assert_int_eq(end.exit_code, c->end.exit_code);
    ck_assert_int_eq(end.signal, c->end.signal);
}

TEST_EACH(limits_and_arguments_hold_for_each_kind_of_request, cases)
{
    const struct request_case *c = &cases[_i];
    SCOPED(problem_release) struct problem *problem = load_problem();
    SCOPED(grader_release) struct grader *grader = grader_new(problem);
    struct request request = {.submission = {&source}, .limits = c->limits, .args = ARGS(c->arg)};

    SCOPED(result_free) struct result graded = {0};
    ASSERT_OK(grade_submission(grader, &request, &(struct grade_options){0}, &graded, &err));
    expect(c, graded.verdict, graded.tests[0].end);

    SCOPED(run_result_free) struct run_result ran = run(NULL, request);
    expect(c, ran.verdict, ran.end);
    ck_assert_int_eq(ran.exceeded, c->exceeded);

    request.kind = REQUEST_SEARCH;
    SCOPED(search_result_free) struct search_result found = {0};
    ASSERT_OK(stress_submission(grader, &request, &(struct stress_options){0}, &found, &err));
    ck_assert_int_eq(found.found, c->verdict != VERDICT_AC);
    if (found.found)
        expect(c, found.verdict, found.test.end);
}

TEST(a_run_without_a_problem_has_the_default_limits)
{
    SCOPED(run_result_free)
    struct run_result result =
        run(NULL, (struct request){.args = ARGS("fill", "write", "threads", "a b", ""),
                                   .run.with_reference = true});
    ck_assert_int_eq(result.verdict, VERDICT_AC);
    ck_assert_str_eq(result.output.data, "[a b][]42\n");
    ck_assert_str_eq(result.language, "c");
    ck_assert_ptr_null(result.problem);
    ck_assert(!result.checked && !result.expected.data);
}

TEST(the_reference_gets_neither_the_limits_nor_the_arguments)
{
    SCOPED(problem_release) struct problem *problem = load_problem();
    SCOPED(grader_release) struct grader *grader = grader_new(problem);
    SCOPED(run_result_free)
    struct run_result result = run(grader, (struct request){.problem = "twice",
                                                            .limits.output_bytes = 1,
                                                            .args = ARGS("x"),
                                                            .run.with_reference = true});
    ck_assert_int_eq(result.verdict, VERDICT_OLE);
    ck_assert(result.checked);
    ck_assert_str_eq(result.expected.data, "42\n");
    ck_assert_str_eq(result.problem, "twice");
}

TEST(a_run_keeps_the_whole_output_only_if_asked)
{
    struct request request = {.args = ARGS("print", "log")};
    SCOPED(run_result_free) struct run_result cut = run(NULL, request);
    ck_assert(cut.truncated);
    ck_assert_uint_eq(cut.output.size, RUN_EXCERPT_BYTES);
    ck_assert_uint_lt(cut.stderr_text.size, 5000);

    request.run.whole_output = true;
    SCOPED(run_result_free) struct run_result whole = run(NULL, request);
    ck_assert(!whole.truncated);
    ck_assert_uint_eq(whole.output.size, 100003);
    ck_assert_uint_eq(whole.stderr_text.size, 5001);
}

TEST(a_copy_of_a_launcher_has_the_stack_limit_and_the_arguments)
{
    SCOPED(problem_release) struct problem *problem = load_problem();
    SCOPED(grader_release) struct grader *grader = grader_new(problem);
    static const char text[] =
        "import resource, sys\n"
        "print(resource.getrlimit(resource.RLIMIT_STACK)[1] // int(sys.argv[1]))";
    SCOPED(source_free) struct source python = {0};
    source_add(&python, "a.py", text, strlen(text));
    const struct request request = {
        .submission = {&python}, .limits.stack_bytes = 42 * MIB, .args = ARGS("1048576")};
    SCOPED(result_free) struct result result = {0};
    ASSERT_OK(grade_submission(grader, &request, &(struct grade_options){0}, &result, &err));
    ck_assert_str_eq(verdict_code(result.verdict), "AC");
}

static struct run_result run_files(const char *name, const char *text, struct request request)
{
    struct run_result result;
    request.kind = REQUEST_RUN;
    request.submission.source =
        &(struct source){&(struct source_file){(char *)name, (char *)text, strlen(text)}, 1};
    ASSERT_OK(run_submission(NULL, &request, &result, &err));
    return result;
}

TEST(a_lone_file_keeps_its_name_only_if_asked)
{
    for (int keeps = 0; keeps <= 1; keeps++) {
        SCOPED(run_result_free)
        struct run_result result = run_files("script.py", "print(__file__.split('/')[-1])",
                                             (struct request){.submission.keeps_name = keeps});
        ck_assert_str_eq(result.output.data, keeps ? "script.py\n" : "submission.py\n");
    }
}

static const struct {
    char *script;
    enum verdict verdict;
    const char *output, *log;
} build_scripts[] = {
    {"cc -o double a.c\r\necho built\r\n", VERDICT_AC, "hidden0\n", "built\n"},
    {"echo broken; exit 1", VERDICT_CE, "", "broken\n"},
    {"chmod -x submission.script", VERDICT_CE, "", "the build left no program to run\n"},
    {"touch {1..1001}", VERDICT_CE, "",
     "what the build left: a program may have at most 1000 files\n"},
};

TEST_EACH(what_a_build_script_leaves_is_the_working_folder, build_scripts)
{
    char *script = build_scripts[_i].script;
    const struct source_file files[] = {
        {"compile", script, strlen(script)}, file, {".env", "hidden", 6}};
    const struct request request = {
        .submission.language = "script",
        .run = {.files = files, .file_count = COUNT_OF(files), .build_script = "compile"}};
    SCOPED(run_result_free)
    struct run_result result = run_files("run", "#!/bin/bash\ncat .env; ./double", request);
    ck_assert_str_eq(result.compile_output, build_scripts[_i].log);
    ck_assert_str_eq(verdict_code(result.verdict), verdict_code(build_scripts[_i].verdict));
    ck_assert_str_eq(buffer_text(&result.output), build_scripts[_i].output);
}

TEST(a_requested_limit_gets_no_allowance_and_the_problems_does)
{
    SCOPED(problem_release) struct problem *problem = load_problem();
    SCOPED(grader_release) struct grader *grader = grader_new(problem);
    SCOPED(source_free) struct source python = {0};
    source_add(&python, "a.py", "print(42)", 9);
    struct request request = {.submission = {&python}};
    SCOPED(result_free) struct result usual = {0};
    ASSERT_OK(grade_submission(grader, &request, &(struct grade_options){0}, &usual, &err));
    ck_assert_int_gt(usual.time_limit_ms, problem->limits.time_ms);

    request.limits.time_ms = 1500;
    SCOPED(result_free) struct result limited = {0};
    ASSERT_OK(grade_submission(grader, &request, &(struct grade_options){0}, &limited, &err));
    ck_assert_int_eq(limited.time_limit_ms, 1500);
    ck_assert_int_eq(limited.memory_limit_kib, usual.memory_limit_kib);
}

TEST(grading_and_searching_without_a_problem_are_refused)
{
    struct request request = {.submission = {&source}};
    struct result graded;
    ck_assert(!grade_submission(NULL, &request, &(struct grade_options){0}, &graded, &err));
    ASSERT_CONTAINS(err.message, "needs a problem");
    struct search_result found;
    ck_assert(!stress_submission(NULL, &request, &(struct stress_options){0}, &found, &err));
    ck_assert_int_eq(err.fault, FAULT_REQUEST);
}
