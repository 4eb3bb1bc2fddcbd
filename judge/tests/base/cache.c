#include "tests/suite.h"

#include "base/files/cache.h"
#include "base/files/file.h"
#include "base/system/host.h"
#include "base/system/parallel.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void use_empty_cache(void)
{
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
}

/* Opens entry `number`, building it if need be, and says which it was. */
static enum cache_state fetch(int number, size_t size, struct cache_entry *entry)
{
    struct error err;
    struct digest key = digest_of(&number, sizeof number);
    enum cache_state state = cache_open("things", &key, entry, &err);
    if (state == CACHE_MISS) {
        AUTO_FREE char *path = path_join(entry->path, "file");
        AUTO_FREE char *data = xcalloc(size, 1);
        if (!file_write(path, data, size, 0644, &err) || !cache_commit(entry, &err))
            return CACHE_FAILED;
    }
    return state;
}

static enum cache_state touch(int number, size_t size)
{
    SCOPED(cache_close) struct cache_entry entry = {0};
    return fetch(number, size, &entry);
}

static bool has(int number)
{
    SCOPED(cache_close) struct cache_entry entry = {0};
    struct digest key = digest_of(&number, sizeof number);
    return cache_find("things", &key, &entry);
}

static void fetch_fifty(void *counts)
{
    for (int number = 0; number < 50; number++)
        ((atomic_int *)counts)[touch(number, 100)]++;
}

TEST(each_entry_is_built_once_by_racing_threads)
{
    use_empty_cache();
    atomic_int counts[3] = {0};
    parallel_run(6, fetch_fifty, counts);
    ck_assert_int_eq(counts[CACHE_FAILED], 0);
    ck_assert_int_eq(counts[CACHE_MISS], 50);
}

TEST(stays_within_its_bound_but_keeps_what_is_open)
{
    use_empty_cache();
    setenv("JUDGE_CACHE_SIZE", "1MiB", 1);
    SCOPED(cache_close) struct cache_entry held = {0};
    ck_assert_int_eq(fetch(0, 100 * KIB, &held), CACHE_MISS);
    for (int number = 1; number <= 40; number++)
        ck_assert_int_eq(touch(number, 100 * KIB), CACHE_MISS);
    int kept = 0;
    for (int number = 0; number <= 40; number++)
        kept += has(number);
    ck_assert_int_le(kept, 10);
    ck_assert(has(0) && has(40));
}

TEST(a_truncated_entry_is_built_again)
{
    use_empty_cache();
    struct cache_entry entry;
    ck_assert_int_eq(fetch(1, 100, &entry), CACHE_MISS);
    AUTO_FREE char *path = path_join(entry.path, "file");
    cache_close(&entry);
    ck_assert_int_eq(truncate(path, 0), 0);
    ck_assert_int_eq(touch(1, 100), CACHE_MISS);
    ck_assert_int_eq(touch(1, 100), CACHE_HIT);
}

TEST(what_a_killed_builder_left_is_swept)
{
    use_empty_cache();
    struct error err;
    pid_t builder = fork();
    if (builder == 0) {
        struct cache_entry entry;
        cache_scratch(&entry, &err);
        raise(SIGKILL);
    }
    ck_assert_int_eq(waitpid(builder, NULL, 0), builder);
    AUTO_FREE char *staging = path_join(host_cache_dir(), "staging");
    AUTO_STRLIST struct strlist before = {0}, after = {0};
    ASSERT_OK(dir_list(staging, &before, &err));
    ck_assert_int_eq(touch(1, 1), CACHE_MISS);
    ASSERT_OK(dir_list(staging, &after, &err));
    ck_assert_uint_eq(before.count, 1);
    ck_assert_uint_eq(after.count, 0);
}
