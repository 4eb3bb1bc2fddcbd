/* Loads each input as the problem.yaml of a folder that holds a few programs and tests, and reads
 * its first line as the name of a test file. */
#include "problem/problem.h"
#include "base/files/file.h"
#include "problem/cases/test_name.h"
#include "report/problem_json.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char root[] = "/tmp/judge-fuzz-XXXXXX";

static void put(const char *name, const void *data, size_t size)
{
    AUTO_FREE char *path = path_join(root, name);
    AUTO_FREE char *dir = path_dirname(path);
    struct error err;
    if (!dir_create(dir, 0700, &err) || !file_write(path, data, size, 0600, &err))
        abort();
}

static void remove_folder(void)
{
    tree_remove(root);
}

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
    if (!mkdtemp(root) || atexit(remove_folder) != 0)
        abort();
    for (size_t i = 0; i < COUNT_OF(names); i++)
        put(names[i], "1\n", 2);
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

    put("p/problem.yaml", data, size);
    AUTO_FREE char *dir = path_join(root, "p");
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
