#include "tests/store/fixture.h"

#include "store/sql/wakeup.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

static struct error err;

static struct {
    sem_t counts[CHANGE_ANYTHING + 1];
    _Atomic int64_t job;
} next;

static void hear(enum store_change change, int64_t job, void *context)
{
    (void)context;
    if (change == CHANGE_JOB)
        next.job = job;
    sem_post(&next.counts[change]);
}

static struct store_listener *start_hearing(struct store *store, bool queue_only)
{
    for (size_t i = 0; i < COUNT_OF(next.counts); i++)
        sem_init(&next.counts[i], 0, 0);
    struct store_listener *listener = store_listen(store, queue_only, hear, NULL, &err);
    ASSERT_OK(listener);
    return listener;
}

/* A change that never comes fails the test by its timeout. */
static void await(enum store_change change)
{
    sem_wait(&next.counts[change]);
}

STORE_TEST(changes_reach_another_handle)
{
    SCOPED(store_release) struct store *other = store_open(f->location, &err);
    struct store_worker *worker = join(f, NAMES("c"), LONG_LEASE_MS);
    struct store_listener *listener = start_hearing(other, false);

    int64_t id = submit(f, request_from("kim"));
    await(CHANGE_QUEUE);
    struct lease lease = claim_next(f, worker).lease;
    await(CHANGE_JOB);
    ck_assert_int_eq(next.job, id);
    ASSERT_STORED(store_report(worker, lease, 0, NAMES("0"), &err));
    await(CHANGE_JOB);
    struct job_outcome outcome = outcome_with(f, "AC", 100);
    ASSERT_STORED(store_finish(worker, lease, &outcome, &err));
    await(CHANGE_JOB);
    ASSERT_STORED(store_rejudge_job(f->store, id, &err));
    await(CHANGE_ANYTHING);
    store_unlisten(listener);
}

STORE_TEST(a_worker_hears_only_of_the_queue)
{
    struct store_worker *worker = join(f, NAMES("c"), LONG_LEASE_MS);
    submit(f, request_from("kim"));
    struct store_listener *listener = start_hearing(f->store, true);
    ASSERT_STORED(store_give_back(worker, claim_next(f, worker).lease, SETBACK_NONE, &err));
    await(CHANGE_QUEUE);
    store_unlisten(listener);
    ck_assert_int_eq(next.job, 0);
}

TEST(everything_reconnects_to_postgres)
{
    SCOPED(fixture_close) struct fixture f = fixture_open(ON_POSTGRES);
    struct store_worker *worker = join(&f, NAMES("c"), LONG_LEASE_MS);
    struct store_listener *listener = start_hearing(f.store, false);
    SCOPED(store_release) struct store *admin = store_open(f.location, &err);
    run_sql(admin, "DELETE FROM workers");
    run_sql(admin, "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
                   " WHERE datname = current_database() AND pid <> pg_backend_pid()");
    await(CHANGE_ANYTHING);

    int64_t id = submit(&f, request_from("kim"));
    await(CHANGE_QUEUE);
    while (job_of(&f, id).waiting_reason)
        usleep(1000);
    ck_assert_int_eq(judge_next(&f, worker, "AC", 100), id);
    store_unlisten(listener);
}

static void stop_at_first(enum store_change change, int64_t job, void *wakeup)
{
    ck_assert_int_eq(change, CHANGE_ANYTHING);
    ck_assert_int_eq(job, 0);
    wakeup_interrupt(wakeup);
}

TEST(a_listener_that_falls_behind_is_told_that_anything_changed)
{
    enum store_status status;
    struct wakeup *wakeup = wakeup_open(scratch_path("wakeup"), &status, &err);
    ASSERT_OK(wakeup);
    for (int64_t job = 1; job <= 1000; job++)
        wakeup_post(wakeup, CHANGE_JOB, job);
    wakeup_follow(wakeup, stop_at_first, wakeup);
    wakeup_close(wakeup);
}
