#include "grade/run/duplicates.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct keyed_test {
    struct digest key;
    size_t index;
};

static bool hash_identity(struct hash *hash, const char *path)
{
    struct stat info;
    if (!path || stat(path, &info) != 0)
        return false;
    hash_number(hash, (int64_t)info.st_dev);
    hash_number(hash, (int64_t)info.st_ino);
    return true;
}

static struct digest key_of(const struct test_case *test)
{
    struct hash hash;
    hash_init(&hash);
    if (!hash_identity(&hash, test->input_path) || !hash_identity(&hash, test->answer_path))
        hash_text(&hash, test->name); /* unique */
    hash_text(&hash, test->files_dir);
    hash_vector(&hash, test->args);
    hash_vector(&hash, test->checker_args);
    test_hash_extras(test, &hash);
    return hash_finish(&hash);
}

static int by_key_then_index(const void *a, const void *b)
{
    const struct keyed_test *x = a, *y = b;
    int order = strcmp(x->key.hex, y->key.hex);
    return order ? order : (x->index > y->index) - (x->index < y->index);
}

size_t *duplicates_find(const struct problem *problem)
{
    size_t count = problem->test_count, *same_as = xcalloc(count, sizeof *same_as);
    for (size_t i = 0; i < count; i++)
        same_as[i] = i;
    if (!problem->root)
        return same_as;
    AUTO_FREE struct keyed_test *tests = xcalloc(count, sizeof *tests);
    for (size_t i = 0; i < count; i++)
        tests[i] = (struct keyed_test){key_of(&problem->tests[i]), i};
    qsort(tests, count, sizeof *tests, by_key_then_index);
    for (size_t i = 1; i < count; i++)
        if (strcmp(tests[i].key.hex, tests[i - 1].key.hex) == 0)
            same_as[tests[i].index] = same_as[tests[i - 1].index];
    return same_as;
}
