/* Runs every registered Check suite. */
#include "tests/suite.h"

#include "base/files/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TEST_TIMEOUT_S = 300 };

static struct file_suite {
    const char *file;
    Suite *suite;
    TCase *tests;
} * suites;
static size_t suite_count;
static struct arena names;
static char scratch_root[] = "/tmp/judge-unit-XXXXXX";

/* "judge/tests/base/text.c" gives "base/text". */
static const char *suite_name(const char *file)
{
    const char *name = strstr(file, "tests/") + strlen("tests/");
    return arena_memdup(&names, name, strlen(name) - strlen(".c"));
}

void suite_register(const char *file, const TTest *test, int rows)
{
    if (suite_count == 0 || strcmp(suites[suite_count - 1].file, file) != 0) {
        struct file_suite *added = ARRAY_PUSH(suites, suite_count);
        const char *name = suite_name(file);
        *added = (struct file_suite){file, suite_create(name), tcase_create("all")};
        tcase_set_tags(added->tests,
                       arena_printf(&names, "%s %.*s", name, (int)strcspn(name, "/"), name));
        tcase_set_timeout(added->tests, TEST_TIMEOUT_S);
        suite_add_tcase(added->suite, added->tests);
    }
    tcase_add_loop_test(suites[suite_count - 1].tests, test, 0, rows);
}

const char *scratch_path(const char *name)
{
    static char *dir;
    if (!dir) {
        dir = arena_printf(&names, "%s/test-XXXXXX", scratch_root);
        ck_assert_ptr_nonnull(mkdtemp(dir));
    }
    return *name ? arena_printf(&names, "%s/%s", dir, name) : dir;
}

const char *scratch_file(const char *name, const char *content)
{
    struct error err;
    const char *path = scratch_path(name);
    AUTO_FREE char *dir = path_dirname(path);
    ASSERT_OK(dir_create(dir, 0755, &err));
    ASSERT_OK(file_write(path, content, strlen(content), 0644, &err));
    return path;
}

int main(void)
{
    if (!mkdtemp(scratch_root)) {
        perror(scratch_root);
        return 1;
    }
    setenv("XDG_CACHE_HOME", arena_printf(&names, "%s/cache", scratch_root), 1);
    setenv("XDG_CONFIG_HOME", arena_printf(&names, "%s/config", scratch_root), 1);
    setenv("XDG_DATA_HOME", arena_printf(&names, "%s/data", scratch_root), 1);

    SRunner *runner = srunner_create(NULL);
    for (size_t i = 0; i < suite_count; i++)
        srunner_add_suite(runner, suites[i].suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    int run = srunner_ntests_run(runner);
    srunner_free(runner);
    tree_remove(scratch_root);
    return failed > 0 || run == 0;
}
