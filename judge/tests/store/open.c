#include "tests/store/fixture.h"

#include "base/files/file.h"
#include "base/system/parallel.h"
#include "store/sql/schema.h"

#include <sqlite3.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct error err;

/* Migrates the store as a later release would. */
static enum store_status upgrade(struct fixture *f, const char *migration)
{
    AUTO_STRLIST struct strlist migrations = {0};
    strlist_extend(&migrations, schema_migrations(&f->arena));
    strlist_add(&migrations, migration);
    return schema_upgrade(f->store, strlist_vector(&migrations), &err);
}

STORE_TEST(a_migration_runs_once_and_keeps_the_data)
{
    int64_t id = submit(f, request_from("kim"));
    for (int i = 0; i < 2; i++)
        ASSERT_STORED(upgrade(f, "ALTER TABLE jobs ADD COLUMN stars BIGINT DEFAULT 0;\n"
                                 "UPDATE jobs SET stars = stars + 1;\n"));
    ck_assert_int_eq(run_sql(f->store, "SELECT stars FROM jobs"), 1);
    ck_assert_str_eq(job_of(f, id).job.user, "kim");
}

STORE_TEST(a_migration_that_fails_changes_nothing)
{
    submit(f, request_from("kim"));
    ASSERT_STATUS(upgrade(f, "DELETE FROM jobs;\nSELECT nonsense;\n"), STORE_FAILED);
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM jobs"), 1);
    SCOPED(store_release) struct store *again = store_open(f->location, &err);
    ASSERT_OK(again);
}

STORE_TEST(a_newer_schema_is_refused)
{
    ASSERT_STORED(upgrade(f, "DROP TABLE tallies;\n"));
    ck_assert_ptr_null(store_open(f->location, &err));
    ASSERT_CONTAINS(err.message, "from a newer release");
    ASSERT_CONTAINS(err.message, store_name(f->store));
}

static const struct {
    const char *sql, *complaint;
} strangers[] = {
    {"CREATE TABLE t (a); PRAGMA user_version = 999", "version 999"},
    {"PRAGMA journal_mode = WAL; CREATE TABLE t (a); PRAGMA user_version = 999", "version 999"},
    {"CREATE TABLE recipes (a)", "another program"},
    {NULL, "not a database"},
};

TEST_EACH(a_refused_file_is_untouched, strangers)
{
    const char *path = scratch_file("data/judge.db", strangers[_i].sql ? "" : "this is some text");
    if (strangers[_i].sql) {
        sqlite3 *db;
        sqlite3_open(path, &db);
        ck_assert_int_eq(sqlite3_exec(db, strangers[_i].sql, NULL, NULL, NULL), SQLITE_OK);
        sqlite3_close(db);
    }
    struct hash before, after;
    hash_init(&before);
    hash_init(&after);
    ASSERT_OK(hash_path(&before, scratch_path("data"), &err));
    ck_assert_ptr_null(store_open(path, &err));
    ASSERT_CONTAINS(err.message, strangers[_i].complaint);
    ASSERT_OK(hash_path(&after, scratch_path("data"), &err));
    struct digest was = hash_finish(&before), is = hash_finish(&after);
    ck_assert_str_eq(was.hex, is.hex);
}

static void open_and_close(void *location)
{
    struct error error;
    SCOPED(store_release) struct store *store = store_open(location, &error);
    ck_assert_msg(store, "%s", error.message);
}

STORE_TEST(many_may_start_on_an_empty_store_at_once)
{
    parallel_run(6, open_and_close, (char *)new_location(f->backend, &f->arena));
}

TEST(only_its_owner_can_read_a_sqlite_store)
{
    /* Root opens a service's store; anyone else, their own. */
    uid_t owner = geteuid() == 0 ? 65534 : geteuid();
    store_close(store_open(scratch_path("judge.db"), &err));
    ck_assert_int_eq(chown(scratch_path("judge.db"), owner, (gid_t)-1), 0);
    AUTO_FREE char *location = xasprintf("sqlite://%s", scratch_path("judge.db"));
    SCOPED(store_release) struct store *store = store_open(location, &err);
    ASSERT_OK(store);
    static const char *const names[] = {"judge.db", "judge.db-wal", "judge.db-bell"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct stat info;
        ck_assert_int_eq(stat(scratch_path(names[i]), &info), 0);
        ck_assert_int_eq(info.st_mode & 077, 0);
        ck_assert_int_eq(info.st_uid, owner);
    }
}

/* Each names the test's own empty folder as its socket's. */
static const char *const leaky_locations[] = {
    "postgresql://kim:hunter2@/db?host=",      "POSTGRES://kim:hunter2@/db?host=",
    "postgresql:///db?password=hunter2&host=", "postgresql://kim:x@hunter2@/db?port=x&host=",
    "postgresql://kim:x/hunter2@/db?host=",    "postgresql://kim:hunter2%zz@/db?host=",
    "postgresql://kim:hunter2@[/db?host=",     "postgresql:/kim:hunter2@/db?host=",
    "mysql://kim:hunter2@/db?host=",           "user=kim password=hunter2 host=",
};

TEST_EACH(no_error_shows_a_password, leaky_locations)
{
    AUTO_FREE char *location = xasprintf("%s%s", leaky_locations[_i], scratch_path(""));
    ck_assert_ptr_null(store_open(location, &err));
    ck_assert_msg(!strstr(err.message, "hunter2"), "%s", err.message);
}

TEST(a_wrong_password_is_not_waited_out)
{
    AUTO_ARENA struct arena arena = {0};
    const char *url =
        arena_printf(&arena, "%s&password=hunter2", new_location(ON_POSTGRES, &arena));
    ck_assert_ptr_null(store_open_retrying(url, LONG_LEASE_MS, &err));
    ASSERT_CONTAINS(err.message, "authentication failed");
    ck_assert_msg(!strstr(err.message, "hunter2"), "%s", err.message);
}
