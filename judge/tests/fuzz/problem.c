/* Loads each input as the problem.yaml of a folder that holds a few programs and tests, and reads
 * its first line as the name of a test file. */
#include "problem/problem.h"
#include "problem/cases/test_name.h"
#include "report/problem_json.h"
#include "tests/fuzz/scratch.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void make_folder(void)
{
    static const char *const names[] = {
        "p/a.py",
        "p/a.md",
        "p/t/sample/1.in",
        "p/t/sample/1.ans",
        "p/t/small/1.in",
        "p/t/small/1.ans",
        "p/submissions/accepted/a.py",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        scratch_write(names[i], "1\n", 2);
}

/* A problem file may name any path, and the fuzzer is to read none but its own. Escapes and UTF-16
 * could spell one unseen. */
static bool may_leave_folder(const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        uint8_t before = i > 0 ? data[i - 1] : 0;
        if (data[i] == '\\' || data[i] == '\0' || (data[i] == '/' && before != 't'))
            return true;
    }
    return false;
}

static void check_name(const uint8_t *data, size_t size)
{
    AUTO_ARENA struct arena arena = {0};
    char *path = arena_memdup(&arena, data, size < 256 ? size : 256);
    path[strcspn(path, "\n")] = '\0';
    struct test_name name = test_name_parse(path, &arena);
    if (name.role != TEST_ROLE_OTHER && strlen(name.name) > strlen(path))
        abort();
    test_name_is_sample(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool ready;
    if (!ready)
        make_folder();
    ready = true;
    check_name(data, size);
    if (may_leave_folder(data, size))
        return 0;

    scratch_write("p/problem.yaml", data, size);
    AUTO_FREE char *dir = scratch_join("p");
    struct error err;
    SCOPED(problem_release) struct problem *problem = problem_load(dir, &err);
    if (!problem) {
        if (err.fault != FAULT_PROBLEM || !strstr(err.message, "problem.yaml:"))
            abort();
        return 0;
    }
    struct digest digest;
    AUTO_STRLIST struct strlist paths = {0};
    problem_paths(problem, &paths);
    AUTO_JSON json_t *document = problem_to_json(problem);
    if (!problem_digest(problem, &digest, &err) || paths.count == 0 || !document)
        abort();
    return 0;
}
