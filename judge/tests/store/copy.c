#include "tests/store/fixture.h"

#include "base/files/file.h"
#include "store/accounts/drafts.h"
#include "store/accounts/passwords.h"
#include "store/accounts/sessions.h"
#include "store/accounts/users.h"
#include "store/course/clarifications.h"
#include "store/course/comments.h"
#include "store/course/records.h"
#include "store/course/saved_course.h"
#include "store/course/students.h"
#include "store/sql/tx.h"

#include <string.h>

static struct error err;

static void fill_account(struct fixture *f, const char *name, const char *token)
{
    struct arena *arena = &f->arena;
    struct token_grant link = {name};
    ASSERT_STORED(
        store_issue_links(f->store, &link, 1, &(struct link_options){.days = 1}, arena, &err));
    struct sign_in sign_in = {.token = token, .valid_ms = LONG_LEASE_MS};
    struct user_session session;
    ASSERT_STORED(store_open_session(f->store, &sign_in, arena, &session, &err));
    struct password_change change = {.name = name, .hash = "hash", .session = session.secret};
    ASSERT_STORED(store_set_password(f->store, &change, &err));
    struct password_guess guess = {.name = name, .address = "192.0.2.1"};
    ASSERT_STORED(store_count_guess(f->store, &guess, arena, &err));
    struct draft draft = {name, "checked", "a.c", "", {"a\0b", 3}, {"{}", 2}};
    ASSERT_STORED(store_save_draft(f->store, &draft, &err));
}

static void fill_course(struct fixture *f)
{
    const struct saved_course course = {"/course.yaml", {"title: A", strlen("title: A")}, "{}"};
    struct roster_entry entry = {.name = "kim", .columns = "{\"Section\":\"A\"}"};
    const struct score_override override = {"week1", "kim", NULL, 12.5, "why"};
    const struct extension extension = {"week1", "kim", DAY_MS};
    const struct comment comment = {.job = 1, .author = "park", .text = "Good"};
    ASSERT_STORED(store_save_course(f->store, &course, &err));
    ASSERT_STORED(store_add_to_roster(f->store, "park", &(struct roster){&entry, 1}, NULL, &err));
    ASSERT_STORED(store_set_override(f->store, "park", &override, &err));
    ASSERT_STORED(store_set_extension(f->store, "park", &extension, NULL, &err));
    ASSERT_STORED(store_set_revealed(f->store, "park", "cup", &(struct reveal){.all = true}, &err));
    ASSERT_STORED(store_add_comment(f->store, &comment, &err));
    ASSERT_STORED(store_rejudge_job(f->store, 2, &err));
    struct clarification announcement = {.assignment = "cup", .text = "Welcome"};
    ASSERT_STORED(store_announce(f->store, "park", &announcement, &err));
    run_sql(f->store, "UPDATE jobs SET assignment = 'week1' WHERE id = 1");
}

/* Puts something in every table, and more than a batch in some. Gives a token. */
static const char *fill(struct fixture *f)
{
    struct token_grant grant = {"kim", "김"};
    ASSERT_STORED(store_issue_tokens(f->store, &grant, 1, &f->arena, &err));
    fill_account(f, grant.name, grant.token);
    publish(f, "checked", "has a checker", NAMES("cpp"));
    struct request request = request_from("kim");
    request.run.files = &(struct source_file){"data.bin", "a\0b", 3};
    request.run.file_count = 1;
    struct job_receipt receipt;
    ASSERT_STORED(
        store_submit(f->store, &request, "key", &(struct queue_limits){0}, &receipt, &err));

    run_sql(f->store, "INSERT INTO judge0_submissions (job, token, owner, language_id, settings,"
                      " archive) VALUES (1, 'token', 'kim', 50, '{}', x'504b00')");

    struct store_worker *worker = join(f, NAMES("c"), LONG_LEASE_MS);
    for (int i = 0; i < 70; i++) {
        request.search.has_seed = i % 2;
        submit(f, request);
        judge_next(f, worker, "WA", i / 3.0);
    }
    ASSERT_STORED(store_report(worker, claim_next(f, worker).lease, 0, NAMES("0"), &err));
    leave(f, worker);
    fill_course(f);
    return grant.token;
}

static struct rows query(struct store *store, struct arena *arena, const char *sql)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, arena, &err);
    struct rows rows = tx_rows(&tx, sql, NO_VALUES);
    ASSERT_STORED(tx_end(&tx));
    return rows;
}

/* Compares every column that the schema has, but for what belongs to running workers. */
static void assert_same_contents(struct fixture *sqlite, struct store *copy)
{
    struct arena *arena = &sqlite->arena;
    struct rows columns =
        query(sqlite->store, arena,
              "SELECT t.name, c.name, (SELECT group_concat(name) FROM pragma_table_info(t.name)"
              " WHERE pk) FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
              " AND t.name NOT IN ('workers', 'progress', 'sqlite_sequence')"
              " AND NOT (t.name = 'queue' AND c.name IN ('worker', 'fence', 'lease_until'))");
    ck_assert_uint_gt(columns.count, 50);
    for (size_t i = 0; i < columns.count; i++) {
        const struct sql_value *column = columns.items[i];
        const char *sql = arena_printf(arena, "SELECT %s FROM %s ORDER BY %s", column[1].text,
                                       column[0].text, column[2].text);
        struct rows ours = query(sqlite->store, arena, sql), theirs = query(copy, arena, sql);
        ck_assert_msg(ours.count > 0 && ours.count == theirs.count, "%s", sql);
        for (size_t row = 0; row < ours.count; row++) {
            const struct sql_value *a = ours.items[row], *b = theirs.items[row];
            ck_assert_msg(a->null == b->null && a->integer == b->integer && a->real == b->real &&
                              a->size == b->size &&
                              (!a->size || !memcmp(a->text, b->text, a->size)),
                          "%s: row %zu", sql, row);
        }
    }
}

STORE_TEST(a_sqlite_store_moves_whole)
{
    SCOPED(fixture_close) struct fixture from = fixture_open(ON_SQLITE);
    const char *token = fill(&from);
    struct store_copied copied;
    ASSERT_OK(store_copy(from.store, f->store, &copied, &err));
    ck_assert(copied.jobs == 71 && copied.users == 1 && copied.problems == 3);
    assert_same_contents(&from, f->store);

    struct user user;
    ASSERT_STORED(store_authenticate(f->store, token, &f->arena, &user, &err));
    ck_assert_int_eq(judge_next(f, join(f, NAMES("c"), LONG_LEASE_MS), "AC", 100), 71);
    ck_assert_int_eq(submit(f, request_from("kim")), 72);
}

STORE_TEST(what_a_later_migration_adds_moves_too)
{
    SCOPED(fixture_close) struct fixture from = fixture_open(ON_SQLITE);
    fill(&from);
    struct store *const stores[] = {from.store, f->store};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        run_sql(stores[i], "ALTER TABLE jobs ADD COLUMN stars DOUBLE PRECISION");
        run_sql(stores[i], "CREATE TABLE notes (note TEXT, number BIGINT, job BIGINT,"
                           " PRIMARY KEY (job, number))");
    }
    run_sql(from.store, "UPDATE jobs SET stars = 1.5 WHERE id > 1");
    run_sql(from.store, "INSERT INTO notes SELECT filename, id, id % 2 FROM jobs");
    struct store_copied copied;
    ASSERT_OK(store_copy(from.store, f->store, &copied, &err));
    assert_same_contents(&from, f->store);
}

STORE_TEST(a_move_that_would_lose_something_is_refused)
{
    SCOPED(fixture_close) struct fixture from = fixture_open(ON_SQLITE);
    struct store_copied copied;
    struct store_worker *worker = join(&from, NAMES("c"), LONG_LEASE_MS);
    ck_assert(!store_copy(from.store, f->store, &copied, &err));
    ASSERT_CONTAINS(err.message, "stop it first");
    leave(&from, worker);

    int64_t id = submit(f, request_from("lee"));
    ck_assert(!store_copy(from.store, f->store, &copied, &err));
    ASSERT_CONTAINS(err.message, "already has submissions");
    ck_assert_str_eq(job_of(f, id).job.user, "lee");
}

TEST(a_backup_of_a_store_in_use_is_a_store)
{
    SCOPED(fixture_close) struct fixture f = fixture_open(ON_SQLITE);
    fill(&f);
    join(&f, NAMES("c"), LONG_LEASE_MS);
    const char *path = scratch_file("backup.db", "the backup before");
    ASSERT_OK(store_backup(f.store, path, &err));
    SCOPED(store_release) struct store *restored = store_open(path, &err);
    ASSERT_OK(restored);
    assert_same_contents(&f, restored);

    ck_assert(!store_backup(f.store, f.location, &err));
    ASSERT_CONTAINS(err.message, "in use");
    ck_assert(!store_backup(f.store, scratch_path("absent/backup.db"), &err));
    ASSERT_CONTAINS(err.message, "absent/backup.db");
}

TEST(postgres_is_backed_up_by_its_own_tool)
{
    SCOPED(fixture_close) struct fixture f = fixture_open(ON_POSTGRES);
    ck_assert(!store_backup(f.store, scratch_path("backup.db"), &err));
    ASSERT_CONTAINS(err.message, "pg_dump");
    ck_assert(!file_is_regular(scratch_path("backup.db")));
}
