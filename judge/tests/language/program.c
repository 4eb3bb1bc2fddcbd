#include "language/program.h"

#include "base/files/file.h"
#include "base/system/host.h"
#include "tests/suite.h"

#include <stdlib.h>

#define PRINT_SEVEN "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n"

static struct error err;
static struct source source;
static struct buffer output;
static struct program *program;

static void add(const char *name, const char *text)
{
    source_add(&source, name, text, strlen(text));
}

static enum build_outcome build(struct build_request request)
{
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    request.source = &source;
    program_free(program);
    buffer_truncate(&output, 0);
    return program_build(&request, &program, &output, &err);
}

static size_t cached_programs(void)
{
    AUTO_FREE char *area = path_join(host_cache_dir(), "programs");
    AUTO_STRLIST struct strlist names = {0};
    dir_list(area, &names, &err);
    return names.count;
}

static void assert_prints(const char *expected, const char *argument)
{
    struct sandbox_request request = {
        .argv = (const char *const[]){argument, NULL},
        .limits = {5000, 20000, 256 * MIB, MIB, MIB, .tasks = 1},
        .stdin_fd = -1,
        .stdout_fd = -1,
    };
    struct sandbox *cell = program_open_cell(program, &err);
    SCOPED(sandbox_result_free) struct sandbox_result result = {.stdout_fd = -1};
    ASSERT_OK(cell && program_start(program, cell, &request, &err) &&
              sandbox_wait(cell, &result, &err));
    sandbox_close(cell);
    AUTO_BUFFER struct buffer printed = {0};
    ck_assert(fd_read_at(result.stdout_fd, 0, KIB, &printed));
    ck_assert_str_eq(buffer_text(&printed), expected);
}

TEST(shares_a_build_between_equal_sources)
{
    add("a.c", PRINT_SEVEN);
    ASSERT_OK(build((struct build_request){0}) == BUILD_OK);
    struct digest first = *program_digest(program);
    source_free(&source);
    add("b.c", PRINT_SEVEN);
    ASSERT_OK(build((struct build_request){0}) == BUILD_OK);
    ck_assert_str_eq(program_digest(program)->hex, first.hex);
    ck_assert_uint_eq(cached_programs(), 1);
    assert_prints("7\n", NULL);
}

TEST(rebuilds_when_a_header_changes)
{
    add("check.cpp", "#include <stdio.h>\n#include \"lib.h\"\nint main(void) { puts(WORD); }\n");
    const char *const words[] = {"one", "two"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        SCOPED(source_free) struct source headers = {0};
        AUTO_FREE char *header = xasprintf("#define WORD \"%s\"\n", words[i]);
        AUTO_FREE char *line = xasprintf("%s\n", words[i]);
        source_add(&headers, "lib.h", header, strlen(header));
        ASSERT_OK(build((struct build_request){.headers = &headers}) == BUILD_OK);
        assert_prints(line, NULL);
    }
}

TEST(runs_a_folders_own_scripts_only_where_allowed)
{
    add("build", "#!/bin/sh\r\ngcc -DBUILT seven.c -o seven\r\n");
    add("run", "echo \"$1\"; \"$(dirname \"$0\")/seven\"");
    add("seven.c", "#ifdef BUILT\n" PRINT_SEVEN "#endif\n");
    ASSERT_OK(build((struct build_request){.allow_scripts = true}) == BUILD_OK);
    assert_prints("{main}\n7\n", "{main}");
    ck_assert_int_eq(build((struct build_request){0}), BUILD_REJECTED);
}

TEST(misses_the_run_script_that_a_build_should_leave)
{
    add("build", "true");
    ck_assert_int_eq(build((struct build_request){.allow_scripts = true}), BUILD_REJECTED);
    ASSERT_CONTAINS(buffer_text(&output), "no file named run");
}

#define DOUBLE(name, inner) "#define " name " " inner " " inner " " inner " " inner "\n"
/* Expands to four million empty macros. */
#define SLOW_SOURCE                                                                                \
    "#define A\n" DOUBLE("B", "A") DOUBLE("C", "B") DOUBLE("D", "C") DOUBLE("E", "D")              \
        DOUBLE("F", "E") DOUBLE("G", "F") DOUBLE("H", "G") DOUBLE("I", "H") DOUBLE("J", "I")       \
            DOUBLE("K", "J") DOUBLE("L", "K") "L\n" PRINT_SEVEN

static const struct {
    const char *text, *message;
    struct build_request request;
    size_t cached;
} rejections[] = {
    {"int main(void) { return x; }", "undeclared", {0}, 1},
    {"#include <not/installed.h>", "not/installed.h", {0}, 0},
    {"#error No space left on device", "No space left", {0}, 0},
    {SLOW_SOURCE, "the compiler took more than 20 ms", {.time_ms = 20}, 0},
    {PRINT_SEVEN, "the compiler used more than 4", {.memory_bytes = 4 * MIB}, 0},
};

TEST_EACH(caches_only_rejections_that_are_certain, rejections)
{
    add("a.c", rejections[_i].text);
    ASSERT_OK(build(rejections[_i].request) == BUILD_REJECTED);
    ASSERT_CONTAINS(buffer_text(&output), rejections[_i].message);
    ck_assert_uint_eq(cached_programs(), rejections[_i].cached);
}

TEST(says_when_other_flags_were_needed)
{
    add("a.c", PRINT_SEVEN "int getline(char *line) { return 0; }\n");
    ASSERT_OK(build((struct build_request){0}) == BUILD_OK);
    ASSERT_CONTAINS(buffer_text(&output), "was built as strict C11");
}

TEST(refuses_names_that_leave_the_folder)
{
    add("main.py", "");
    add("../other.py", "");
    ck_assert_int_eq(build((struct build_request){0}), BUILD_FAILED);
    ck_assert_int_eq(err.fault, FAULT_REQUEST);
}
