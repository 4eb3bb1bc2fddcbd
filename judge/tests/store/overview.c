#include "store/queue/overview.h"

#include "base/buffer.h"
#include "server/grades.h"
#include "store/accounts/users.h"
#include "tests/store/fixture.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct error err;

static struct request request_for(const char *user, const char *problem)
{
    struct request request = request_from(user);
    request.problem = problem;
    return request;
}

/* Every page, as "3 2|1". */
static const char *pages(struct fixture *f, struct history_query query)
{
    AUTO_BUFFER struct buffer text = {0};
    struct history_page page;
    do {
        ASSERT_STORED(store_history(f->store, &query, &f->arena, &page, &err));
        for (size_t i = 0; i < page.count; i++)
            buffer_printf(&text, "%s%" PRId64, i ? " " : text.size ? "|" : "", page.jobs[i].id);
    } while ((query.before = page.next));
    return arena_strdup(&f->arena, buffer_text(&text));
}

STORE_TEST(history_is_paged_and_filtered)
{
    for (int i = 0; i < 6; i++)
        submit(f, request_for(i % 2 ? "lee" : "kim", i < 4 ? "sum" : "max"));
    struct request run = request_from("kim");
    run.kind = REQUEST_RUN;
    submit(f, run);

    ck_assert_str_eq(pages(f, (struct history_query){.limit = 3}), "6 5 4|3 2 1");
    ck_assert_str_eq(pages(f, (struct history_query){.user = "kim", .limit = 2}), "5 3|1");
    ck_assert_str_eq(pages(f, (struct history_query){.problem = "max", .limit = 9}), "6 5");
    ck_assert_str_eq(pages(f, (struct history_query){"lee", "sum", .limit = 1}), "4|2");
    ck_assert_str_eq(pages(f, (struct history_query){.user = "", .limit = 1}), "");
}

/* As "1 kim 150: max=#ID/ATTEMPTS sum=#ID/ATTEMPTS; ...", with the id 0 where none has a result. */
static const char *table_from(struct fixture *f, struct grades *grades, const char *problem)
{
    SCOPED(gradebook_release) struct gradebook *book = NULL;
    ASSERT_STORED(grades_read(grades, problem, &book, &err));
    AUTO_BUFFER struct buffer text = {0};
    for (size_t i = 0; i < book->row_count; i++) {
        const struct gradebook_row *row = book->ranking[i];
        buffer_printf(&text, "%zu %s %g:", row->rank, row->submitter, row->total);
        for (size_t k = 0; k < book->column_count; k++) {
            const struct gradebook_cell *cell = row->cells[k];
            if (!cell)
                continue;
            bool pending = cell->counted.result.state == ATTEMPT_PENDING;
            buffer_printf(&text, " %s=#%" PRId64 "/%zu", book->columns[k].problem,
                          pending ? 0 : cell->counted.id, cell->attempt_count);
            if (cell->judge_error_count > 0)
                buffer_printf(&text, "(%zu JE)", cell->judge_error_count);
        }
        buffer_puts(&text, "; ");
    }
    return arena_strdup(&f->arena, buffer_text(&text));
}

static const char *table(struct fixture *f, const char *problem)
{
    SCOPED(grades_release) struct grades *fresh = grades_new(f->store);
    return table_from(f, fresh, problem);
}

STORE_TEST(standings_take_each_users_best)
{
    struct token_grant roster[] = {{"absent"}, {"kim"}, {"teacher", .admin = true}};
    ASSERT_STORED(store_issue_tokens(f->store, roster, COUNT_OF(roster), &f->arena, &err));
    static const struct {
        const char *user, *problem, *verdict;
        double score;
    } results[] = {{"lee", "sum", "WA", 50},  {"lee", "sum", "AC", 100}, {"kim", "sum", "AC", 100},
                   {"lee", "sum", "AC", 100}, {"park", "max", "WA", 60}, {"park", "sum", "WA", 60}};
    struct store_worker *worker = join(f, NAMES("c"), LONG_LEASE_MS);
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        submit(f, request_for(results[i].user, results[i].problem));
        judge_next(f, worker, results[i].verdict, results[i].score);
    }
    run_sql(f->store, "UPDATE jobs SET submitted_at = id");
    ck_assert_str_eq(table(f, NULL), "1 park 120: max=#5/1 sum=#6/1; 2 lee 100: sum=#2/3; "
                                     "3 kim 100: sum=#3/1; 4 absent 0:; ");
    ck_assert_str_eq(table(f, "max"), "1 park 60: max=#5/1; 2 absent 0:; 2 kim 0:; ");

    ASSERT_STORED(store_rejudge_job(f->store, 2, &err));
    ASSERT_CONTAINS(table(f, "sum"), "1 lee 100: sum=#2/3");
    judge_next(f, worker, "WA", 10);
    submit(f, request_for("new", "sum"));
    ck_assert_str_eq(table(f, "sum"), "1 kim 100: sum=#3/1; 2 lee 100: sum=#4/3; "
                                      "3 park 60: sum=#6/1; 4 absent 0:; 4 new 0: sum=#0/1; ");
}

STORE_TEST(attempts_are_read_across_gaps_in_their_ids)
{
    run_sql(
        f->store,
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 9000)"
        " INSERT INTO jobs (id, kind, owner, problem, language, filename, submitted_at, rounds,"
        " verdict, score, max_score) SELECT i, 'grade', 'kim', 'sum', 'c', 'a.c', i, 1, 'WA', i,"
        " 9000 FROM n WHERE i <= 2100 OR i > 8000");
    run_sql(f->store, "UPDATE jobs SET kind = 'run' WHERE id = 9000");
    ck_assert_str_eq(table(f, NULL), "1 kim 8999: sum=#8999/3099; ");
    ck_assert_str_eq(table(f, "sum"), "1 kim 8999: sum=#8999/3099; ");
}

static void change_something(struct fixture *f, struct store_worker *worker, unsigned *seed)
{
    static const char *const users[] = {"kim", "lee", "park"}, *const verdicts[] = {"AC", "WA",
                                                                                    "JE"};
    const char *user = users[rand_r(seed) % 3];
    struct request request = request_for(user, rand_r(seed) % 2 ? "sum" : "max");
    int choice = rand_r(seed) % 20;
    if (choice == 0) {
        run_sql(f->store, "UPDATE problems SET minimize = 1 - minimize WHERE id = 'sum'");
    } else if (choice == 1) {
        ASSERT_STORED(
            store_issue_tokens(f->store, &(struct token_grant){user}, 1, &f->arena, &err));
    } else if (choice == 2) {
        store_rejudge_job(f->store, 1 + rand_r(seed) % 20, &err); /* which may not exist */
    } else if (choice < 11) {
        if (choice == 3)
            request.kind = REQUEST_RUN;
        if (choice == 4)
            request.submission.language = "rust"; /* so that it waits for ever */
        submit(f, request);
    } else if (run_sql(f->store, "SELECT count(*) FROM queue WHERE language = 'c'") > 0) {
        const char *verdict = verdicts[rand_r(seed) % 3];
        judge_next(f, worker, verdict, rand_r(seed) % 100);
    }
}

STORE_TEST(kept_grades_always_equal_a_fresh_read)
{
    SCOPED(store_release) struct store *other_daemon = store_open(f->location, &err);
    ASSERT_OK(other_daemon);
    SCOPED(grades_release) struct grades *kept = grades_new(other_daemon);
    struct store_worker *worker = join(f, NAMES("c"), LONG_LEASE_MS);
    unsigned seed = 11;
    for (int i = 0; i < 150; i++) {
        for (int changes = rand_r(&seed) % 4; changes > 0; changes--)
            change_something(f, worker, &seed);
        const char *problem = i % 3 ? NULL : "max";
        ck_assert_str_eq(table_from(f, kept, problem), table(f, problem));
    }
}

/* PostgreSQL hands out ids before their transactions commit, so a lower id may appear later. */
STORE_TEST(kept_grades_take_in_a_job_that_appears_late)
{
    SCOPED(grades_release) struct grades *kept = grades_new(f->store);
    struct store_worker *worker = join(f, NAMES("c"), LONG_LEASE_MS);
    for (int i = 0; i < 3; i++)
        submit(f, request_from("kim"));
    run_sql(f->store, "UPDATE jobs SET kind = 'run' WHERE id < 3"); /* hides them */
    ck_assert_str_eq(table_from(f, kept, NULL), "1 kim 0: sum=#0/1; ");
    run_sql(f->store, "UPDATE jobs SET kind = 'grade'");
    judge_next(f, worker, "WA", 10);
    ck_assert_str_eq(table_from(f, kept, NULL), "1 kim 10: sum=#1/3; ");
}

STORE_TEST(kept_grades_read_a_finished_submission_only_once)
{
    SCOPED(grades_release) struct grades *kept = grades_new(f->store);
    struct store_worker *worker = join(f, NAMES("c"), LONG_LEASE_MS);
    submit(f, request_from("kim"));
    submit(f, request_from("lee"));
    judge_next(f, worker, "WA", 10);
    table_from(f, kept, NULL);
    run_sql(f->store, "UPDATE jobs SET score = 99 WHERE id = 1"); /* shows if it is read again */
    judge_next(f, worker, "WA", 20);
    submit(f, request_from("park"));
    judge_next(f, worker, "WA", 30);
    ck_assert_str_eq(table_from(f, kept, NULL),
                     "1 park 30: sum=#3/1; 2 lee 20: sum=#2/1; 3 kim 10: sum=#1/1; ");
}

static struct store_counts counts_of(struct fixture *f)
{
    struct store_counts counts;
    ASSERT_STORED(store_counts(f->store, &f->arena, &counts, &err));
    return counts;
}

STORE_TEST(admins_see_counts_workers_and_the_queue)
{
    ck_assert_int_eq(counts_of(f).slots, 0);
    struct store_worker *busy = join(f, NAMES("c", "go"), LONG_LEASE_MS);
    struct store_worker *idle = join(f, NAMES("c"), LONG_LEASE_MS);
    struct request rust = request_from("lee");
    rust.submission.language = "rust";
    int64_t stuck = submit(f, rust);
    for (int i = 0; i < 5; i++)
        submit(f, request_from("kim"));
    judge_next(f, idle, "WA", 0);
    judge_next(f, idle, "AC", 100);
    judge_next(f, idle, "AC", 100);
    int64_t running = claim_next(f, busy).lease.job;
    run_sql(f->store, "UPDATE queue SET queued_at = queued_at - 5000");

    struct store_counts counts = counts_of(f);
    ck_assert(counts.queued == 2 && counts.running == 1 && counts.workers == 2 &&
              counts.slots == 4);
    ck_assert_int_ge(counts.oldest_queued_ms, 5000);
    ck_assert_uint_eq(counts.verdict_count, 2);
    ck_assert_str_eq(counts.verdicts[0].verdict, "AC");
    ck_assert_int_eq(counts.verdicts[0].count, 2);

    struct queue_entry *entries;
    size_t count;
    ASSERT_STORED(store_queue(f->store, 10, &f->arena, &entries, &count, &err));
    ck_assert(count == 3 && entries[0].job.id == running && entries[1].job.id == stuck);
    ck_assert_str_eq(entries[0].worker, "host:0");
    ASSERT_CONTAINS(entries[1].waiting_reason, "rust");
    ck_assert_ptr_null(entries[2].waiting_reason);

    leave(f, busy);
    leave(f, idle);
    while (counts_of(f).workers > 0) /* the server sees a connection end a moment later */
        usleep(1000);
    struct worker_info *workers;
    ASSERT_STORED(store_workers(f->store, &f->arena, &workers, &count, &err));
    ck_assert(count == 1 && !workers[0].connected && workers[0].running == 1);
    ck_assert_str_eq(workers[0].languages[1], "go");
}
