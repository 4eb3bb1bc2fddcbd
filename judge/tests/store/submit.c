#include "tests/store/fixture.h"

#include "base/strlist.h"
#include "base/system/parallel.h"
#include "store/judge0/submissions.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

static struct error err;
static struct job_receipt receipt;

static enum store_status offer(struct fixture *f, const char *user, const char *key,
                               struct queue_limits limits)
{
    struct request request = request_from(user);
    return store_submit(f->store, &request, key, &limits, &receipt, &err);
}

/* It borrows the name and the data. */
static const struct source *one_file(struct fixture *f, const char *name, const char *data,
                                     size_t size)
{
    struct source *source = arena_calloc(&f->arena, 1, sizeof *source);
    *ARENA_PUSH(&f->arena, source->files, source->count) =
        (struct source_file){(char *)name, (char *)data, size};
    return source;
}

STORE_TEST(a_request_comes_back_byte_for_byte_after_reopening)
{
    static const char source[] = "\177ELF\0\xff\r\n'); DROP TABLE jobs; --";
    struct request request = {
        .kind = REQUEST_SEARCH,
        .user = "김철수",
        .problem = "sum",
        .submission = {.source = one_file(f, "풀이 $1 {now}'.out", source, sizeof source),
                       .language = "binary",
                       .style = PROGRAM_STYLE_FUNCTION},
        .run = {.input = {"1\0002", 3}, .with_reference = true},
        .search = {.has_seed = true, .seed = UINT64_MAX - 1, .budget_ms = 1500},
    };
    int64_t id = submit(f, request);
    store_close(f->store);
    ASSERT_OK(f->store = store_open(f->location, &err));

    struct request got;
    ASSERT_STORED(store_job_request(f->store, id, &f->arena, &got, &err));
    const struct source_file *file = &got.submission.source->files[0];
    ck_assert_int_eq(got.kind, REQUEST_SEARCH);
    ck_assert_str_eq(got.user, "김철수");
    ck_assert_str_eq(file->name, "풀이 $1 {now}'.out");
    ck_assert_int_eq(got.submission.style, PROGRAM_STYLE_FUNCTION);
    ck_assert_uint_eq(file->size, sizeof source);
    ck_assert_mem_eq(file->data, source, sizeof source);
    ck_assert_mem_eq(got.run.input.data, "1\0002", 4);
    ck_assert(got.run.with_reference && got.search.has_seed && got.search.seed == UINT64_MAX - 1);
    ck_assert_int_eq(got.search.budget_ms, 1500);
}

STORE_TEST(a_run_needs_no_problem)
{
    struct request run = request_from("kim");
    run.kind = REQUEST_RUN;
    run.problem = NULL;
    int64_t id = submit(f, run);
    struct claim claim = claim_next(f, join(f, NAMES("c"), LONG_LEASE_MS));
    ck_assert_int_eq(claim.lease.job, id);
    ck_assert_ptr_null(claim.request.problem);
}

static const struct source_file given_files[] = {{"data/a.bin", "\0\xff", 2},
                                                 {"make", "", 0, true}};

static struct request run_with_everything(void)
{
    static const char *const args[] = {"a b", "", "한", NULL}, *const flags[] = {"-O0", NULL};
    struct request run = request_from("kim");
    run.kind = REQUEST_RUN;
    run.problem = NULL;
    run.submission.as_is = run.submission.keeps_name = true;
    run.limits = (struct request_limits){1, 2, 3 * GIB, 4, 5, 6, 7, true};
    run.args = args;
    run.compile_args = flags;
    run.run = (struct run_parameters){.whole_output = true,
                                      .stderr_to_stdout = true,
                                      .files = given_files,
                                      .file_count = COUNT_OF(given_files),
                                      .build_script = "make"};
    return run;
}

STORE_TEST(a_worker_gets_all_that_a_run_brings)
{
    submit(f, run_with_everything());
    const struct request got = claim_next(f, join(f, NAMES("c"), LONG_LEASE_MS)).request;
    const struct request_limits *limits = &got.limits;
    ck_assert(limits->time_ms == 1 && limits->wall_ms == 2 && limits->memory_bytes == 3 * GIB);
    ck_assert(limits->output_bytes == 4 && limits->file_bytes == 5 && limits->threads == 6);
    ck_assert(limits->stack_bytes == 7 && limits->processes);
    AUTO_FREE char *args = vector_join(got.args, "|");
    ck_assert_str_eq(args, "a b||한");
    ck_assert_str_eq(got.compile_args[0], "-O0");
    ck_assert(got.submission.as_is && got.submission.keeps_name);
    ck_assert(got.run.whole_output && got.run.stderr_to_stdout);
    ck_assert_str_eq(got.run.build_script, "make");
    ck_assert_uint_eq(got.run.file_count, 2);
    ck_assert_str_eq(got.run.files[0].name, "data/a.bin");
    ck_assert_mem_eq(got.run.files[0].data, "\0\xff", 3);
    ck_assert(!got.run.files[0].executable && got.run.files[1].executable);
}

STORE_TEST(a_key_covers_all_that_a_run_brings)
{
    const struct queue_limits none = {0};
    struct request runs[] = {run_with_everything(), run_with_everything(), run_with_everything()};
    ASSERT_STORED(store_submit(f->store, runs, "key", &none, &receipt, &err));
    ASSERT_STORED(store_submit(f->store, runs, "key", &none, &receipt, &err));
    runs[0].limits.stack_bytes++;
    runs[1].args++;
    runs[2].run.file_count--;
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        ASSERT_STATUS(store_submit(f->store, &runs[i], "key", &none, &receipt, &err),
                      STORE_CONFLICT);
}

STORE_TEST(an_old_run_takes_its_files_with_it)
{
    submit(f, run_with_everything());
    judge_next(f, join(f, NAMES("c"), LONG_LEASE_MS), "AC", 0);
    run_sql(f->store, "UPDATE jobs SET finished_at = 1");
    int64_t id = submit(f, run_with_everything());
    ck_assert_int_eq(run_sql(f->store, "SELECT min(job) FROM request_files"), id);
}

STORE_TEST(what_the_store_cannot_hold_is_refused_and_not_dropped)
{
    struct request requests[] = {
        {.args = NAMES("caf\xe9")},
        {.grade.fail_fast = true},
        {.search.max_runs = 5},
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        requests[i].problem = "sum";
        requests[i].submission = request_from(NULL).submission;
        ASSERT_STATUS(
            store_submit(f->store, &requests[i], NULL, &(struct queue_limits){0}, &receipt, &err),
            STORE_INVALID);
        ASSERT_CONTAINS(err.message, "cannot hold");
    }
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM jobs"), 0);
}

STORE_TEST(what_was_left_out_stays_empty)
{
    struct request request = request_from(NULL), got;
    request.submission.source = one_file(f, "a.c", NULL, 0);
    int64_t id = submit(f, request);
    ASSERT_STORED(store_job_request(f->store, id, &f->arena, &got, &err));
    ck_assert_str_eq(got.user, "");
    ck_assert_str_eq(got.submission.source->files[0].data, "");
    ck_assert_int_eq(got.submission.style, PROGRAM_STYLE_AUTO);
    ck_assert(!got.search.has_seed && got.run.input.size == 0);

    struct job job = job_of(f, id).job;
    ck_assert_int_eq(job.status, JOB_QUEUED);
    ck_assert_double_eq_tol(job.submitted_at / 1000.0, (double)time(NULL), 300);
}

STORE_TEST(bad_requests_add_nothing)
{
    struct request request = request_from("kim");
    request.problem = "absent";
    ASSERT_STATUS(store_submit(f->store, &request, NULL, &(struct queue_limits){0}, &receipt, &err),
                  STORE_NOT_FOUND);
    ASSERT_STATUS(offer(f, "k\xffm", NULL, (struct queue_limits){0}), STORE_INVALID);
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM jobs"), 0);

    struct job_detail detail;
    ASSERT_STATUS(store_job(f->store, 1, NO_PROGRESS, &f->arena, &detail, &err), STORE_NOT_FOUND);
    ASSERT_STATUS(store_job_request(f->store, 1, &f->arena, &request, &err), STORE_NOT_FOUND);
}

STORE_TEST(a_key_makes_a_retry_safe)
{
    struct queue_limits one = {.unfinished = 1};
    ASSERT_STORED(offer(f, "kim", "key", one));
    struct job_receipt first = receipt;
    ASSERT_STORED(offer(f, "kim", "key", one));
    ck_assert(!first.repeated && receipt.repeated && receipt.id == first.id);

    struct request other = request_from("kim");
    other.submission.source = one_file(f, "a.c", "int main(void) {", 16);
    ASSERT_STATUS(store_submit(f->store, &other, "key", &one, &receipt, &err), STORE_CONFLICT);

    ASSERT_STORED(offer(f, "lee", "key", (struct queue_limits){0}));
    ck_assert(!receipt.repeated && receipt.id != first.id);
}

STORE_TEST(each_limit_has_its_own_refusal)
{
    struct queue_limits limits = {.unfinished = 3, .user_unfinished = 2};
    ASSERT_STORED(offer(f, "kim", NULL, limits));
    ASSERT_STORED(offer(f, "kim", NULL, limits));
    ASSERT_STATUS(offer(f, "kim", NULL, limits), STORE_USER_LIMIT);
    ASSERT_STORED(offer(f, "lee", NULL, limits));
    ASSERT_STATUS(offer(f, "lee", NULL, limits), STORE_QUEUE_FULL);
    ASSERT_CONTAINS(err.message, "queue is full");

    int64_t done = judge_next(f, join(f, NAMES("c"), LONG_LEASE_MS), "AC", 100);
    ASSERT_STORED(store_rejudge_job(f->store, done, &err));
    ASSERT_STORED(offer(f, "kim", NULL, limits));
}

STORE_TEST(the_rate_limit_passes_with_the_minute)
{
    struct queue_limits limits = {.user_per_minute = 2};
    struct request run = request_from("kim");
    run.kind = REQUEST_RUN;
    submit(f, run);
    ASSERT_STORED(offer(f, "kim", NULL, limits));
    ASSERT_STATUS(offer(f, "kim", NULL, limits), STORE_USER_LIMIT);
    ASSERT_STORED(offer(f, "lee", NULL, limits));
    run_sql(f->store, "UPDATE jobs SET submitted_at = submitted_at - 60001");
    ASSERT_STORED(offer(f, "kim", NULL, limits));
}

struct submit_race {
    struct fixture *f;
    atomic_int failures;
};

static void submit_many(void *context)
{
    struct submit_race *race = context;
    struct error error;
    struct job_receipt got;
    struct request kim = request_from("kim"), lee = request_from("lee");
    struct queue_limits limits = {.user_unfinished = 5};
    for (int i = 0; i < 4; i++) {
        race->failures += store_submit(race->f->store, &kim, "key", &limits, &got, &error) != 0;
        enum store_status status = store_submit(race->f->store, &lee, NULL, &limits, &got, &error);
        race->failures += status != STORE_OK && status != STORE_USER_LIMIT;
    }
}

STORE_TEST(keys_and_limits_hold_in_a_race)
{
    struct submit_race race = {.f = f};
    parallel_run(12, submit_many, &race);
    ck_assert_int_eq(race.failures, 0);
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM jobs WHERE owner = 'kim'"), 1);
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM jobs WHERE owner = 'lee'"), 5);
}

STORE_TEST(old_runs_are_dropped_and_submissions_never)
{
    struct store_worker *worker = join(f, NAMES("c"), LONG_LEASE_MS);
    struct request run = request_from("kim");
    run.kind = REQUEST_RUN;
    int64_t graded = submit(f, request_from("kim")), old = submit(f, run), waiting = submit(f, run);
    judge_next(f, worker, "AC", 100);
    judge_next(f, worker, "AC", 0);
    run_sql(f->store, "UPDATE jobs SET finished_at = finished_at - 90000000, submitted_at = 1");

    submit(f, run);
    struct job_detail detail;
    ASSERT_STATUS(store_job(f->store, old, NO_PROGRESS, &f->arena, &detail, &err), STORE_NOT_FOUND);
    ck_assert_int_eq(job_of(f, graded).job.status, JOB_DONE);
    ck_assert_int_eq(job_of(f, waiting).job.status, JOB_QUEUED);
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM requests"), 3);
}

STORE_TEST(only_the_newest_of_a_users_large_runs_are_kept)
{
    struct store_worker *worker = join(f, NAMES("c"), LONG_LEASE_MS);
    struct request run = request_from("kim"), other = request_from("lee");
    run.kind = other.kind = REQUEST_RUN;
    run.problem = other.problem = NULL;
    const struct request *requests[] = {&other, &run, &run, &run, &run};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        submit(f, *requests[i]);
        judge_next(f, worker, "AC", 0);
    }
    ck_assert_int_eq(run_sql(f->store, "SELECT stored_bytes FROM jobs WHERE id = 2"),
                     request_bytes(&run) + (int64_t)strlen("{\"verdict\":\"AC\"}"));

    /* Two of these fit, and a third does not. */
    run_sql(f->store, "UPDATE jobs SET stored_bytes = 100000000 WHERE id <> 2");
    submit(f, run);
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM jobs WHERE id = 3"), 0);
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM jobs"), 5);

    /* One that waits takes no room from those that have finished. */
    run_sql(f->store, "UPDATE jobs SET stored_bytes = 300000000 WHERE id = 6");
    submit(f, run);
    ck_assert_int_eq(job_of(f, 6).job.status, JOB_QUEUED);
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM results"), 4);
}

STORE_TEST(the_archive_of_a_judge0_submission_counts_towards_its_size)
{
    struct judge0_submission submission = {
        .token = "token", .settings = "{}", .archive = {"PK", 2}, .request = request_from("kim")};
    submission.request.kind = REQUEST_RUN;
    submission.request.problem = NULL;
    ASSERT_STORED(store_judge0_submit(f->store, &submission, 1, &(struct queue_limits){0}, &err));
    ck_assert_int_eq(run_sql(f->store, "SELECT stored_bytes FROM jobs"),
                     request_bytes(&submission.request) + 2);
}

TEST(a_write_that_does_not_fit_is_refused_and_the_store_goes_on)
{
    SCOPED(fixture_close) struct fixture f = fixture_open(ON_SQLITE);
    struct request large = request_from("kim");
    large.submission.source = one_file(&f, "a.c", arena_calloc(&f.arena, 4, MIB), 4 * MIB);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);

    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2 * MIB, before.rlim_max});
    enum store_status status =
        store_submit(f.store, &large, "key", &(struct queue_limits){0}, &receipt, &err);
    setrlimit(RLIMIT_FSIZE, &before);
    ASSERT_STATUS(status, STORE_DISK_FULL);
    ck_assert_int_eq(run_sql(f.store, "SELECT count(*) FROM jobs"), 0);

    ASSERT_STORED(store_submit(f.store, &large, "key", &(struct queue_limits){0}, &receipt, &err));
    ck_assert(!receipt.repeated);
}
