/* Putting jobs on the queue: submitting and rejudging.
 *
 * Each queued job has a number, its turn, and workers take the lowest first. A new job's turn comes
 * after that of its user's last job, and no earlier than the turn being served. So the many jobs of
 * one user are spread over many turns, while the first job of another is served next. A "lane" is
 * the user whose share of the queue a job uses; it is NULL for a rejudge.
 */
#include "store/queue/jobs.h"

#include "base/hash.h"
#include "base/text/text.h"
#include "store/queue/job_rows.h"
#include "store/queue/prune.h"
#include "store/queue/request_options.h"
#include "store/sql/tx.h"

#include <inttypes.h>
#include <string.h>

enum { MINUTE_MS = 60 * 1000 };

#define NEXT_TURN(in_lane)                                                                         \
    "{greatest}(coalesce((SELECT max(turn) + 1 FROM queue WHERE " in_lane "), 0),"                 \
    " coalesce((SELECT max(turn) + 1 FROM queue WHERE worker IS NOT NULL),"                        \
    " (SELECT min(turn) FROM queue WHERE worker IS NULL), 0))"

static bool are_utf8(const char *const *words)
{
    for (; words && *words; words++)
        if (!text_is_utf8(*words, strlen(*words)))
            return false;
    return true;
}

/* What of the request the store has no column for, or NULL. Dropping it would change the result. */
static const char *unstorable_part(const struct request *request)
{
    const struct search_parameters *search = &request->search;
    if (request->submission.source->count != 1 || request->submission.entry)
        return "a program that is not a single file";
    if (!request->problem && request->kind != REQUEST_RUN)
        return "no problem, unless it is a run";
    if (!are_utf8(request->args) || !are_utf8(request->compile_args))
        return "an argument that is not UTF-8";
    if (request->grade.fail_fast)
        return "an early stop";
    if (search->max_runs || search->skip_stored || search->skip_described || search->small_only)
        return "a choice of inputs to search";
    return NULL;
}

/* Stores keep this hash, so it must stay the same from release to release. It leaves out
 * with_reference and diagnose, which are the server's choice and may differ on a retry. */
static struct digest request_hash(const struct request *request,
                                  const struct job_assignment *assignment)
{
    const struct source_file *file = &request->submission.source->files[0];
    const struct bytes *input = &request->run.input;
    const struct search_parameters *search = &request->search;
    struct hash hash;
    hash_init(&hash);
    hash_text(&hash, job_kind_names[request->kind]);
    hash_text(&hash, request->problem);
    hash_text(&hash, request->submission.language);
    hash_text(&hash, file->name);
    hash_text(&hash, program_style_name(request->submission.style));
    hash_bytes(&hash, file->size ? file->data : "", file->size);
    hash_bytes(&hash, input->size ? input->data : "", input->size);
    hash_number(&hash, search->has_seed);
    hash_number(&hash, search->has_seed ? (int64_t)search->seed : 0);
    hash_number(&hash, search->budget_ms);
    if (request->run.test)
        hash_text(&hash, request->run.test);
    if (assignment && assignment->named)
        hash_text(&hash, assignment->id);
    AUTO_FREE char *options = request_options_encode(request);
    if (options)
        hash_text(&hash, options);
    if (request->run.expected.data)
        hash_bytes(&hash, request->run.expected.data, request->run.expected.size);
    const struct source files = request_files(request);
    if (files.count > 0)
        source_hash(&files, &hash);
    return hash_finish(&hash);
}

static int64_t find_repeat(struct tx *tx, const char *user, const char *key,
                           const struct digest *hash)
{
    const struct sql_value *row =
        tx_row(tx, "SELECT job, request_hash FROM idempotency_keys WHERE owner = $1 AND name = $2",
               WITH(sql_text(user), sql_text(key)));
    if (row && strcmp(row[1].text, hash->hex) != 0)
        tx_fail(tx, STORE_CONFLICT, "this idempotency key was used for another request");
    return row ? row[0].integer : 0;
}

static void check_rate(struct tx *tx, const char *user, int64_t per_minute)
{
    int64_t recent = 0;
    for (size_t kind = 0; job_kind_names[kind]; kind++)
        recent += tx_integer(tx,
                             "SELECT count(*) FROM (SELECT submitted_at FROM jobs"
                             " WHERE owner = $1 AND kind = $2 ORDER BY id DESC LIMIT $3) latest"
                             " WHERE submitted_at > {now} - $4",
                             WITH(sql_text(user), sql_text(job_kind_names[kind]),
                                  sql_integer(per_minute), sql_integer(MINUTE_MS)));
    if (recent >= per_minute)
        tx_fail(tx, STORE_USER_LIMIT, "you may submit %" PRId64 " times a minute", per_minute);
}

static void check_admission(struct tx *tx, const char *user, const char *problem,
                            const struct queue_limits *limits)
{
    /* The queue is no longer than the range of its ids, so it is counted only if that range reaches
     * the limit. */
    const struct sql_value *row =
        tx_row(tx,
               "SELECT (SELECT count(*) FROM problems WHERE id = $1),"
               " (SELECT count(*) FROM (SELECT 1 FROM queue WHERE lane = $2 LIMIT $3) own),"
               " (SELECT max(job) FROM queue) - (SELECT min(job) FROM queue) + 1",
               WITH(sql_text(problem), sql_text(user), sql_integer(limits->user_unfinished)));
    if (!row)
        return;
    if (problem && row[0].integer == 0)
        tx_fail(tx, STORE_NOT_FOUND, "the store has no problem %s", problem);
    if (limits->user_unfinished && row[1].integer >= limits->user_unfinished)
        tx_fail(tx, STORE_USER_LIMIT,
                "you have %" PRId64 " submissions waiting, which is the limit: wait for a result",
                limits->user_unfinished);
    if (limits->user_per_minute)
        check_rate(tx, user, limits->user_per_minute);
    if (limits->unfinished && row[2].integer >= limits->unfinished &&
        tx_integer(tx, "SELECT count(*) FROM queue WHERE lane IS NOT NULL", NO_VALUES) >=
            limits->unfinished)
        tx_fail(tx, STORE_QUEUE_FULL, "the queue is full, with %" PRId64 " submissions",
                limits->unfinished);
}

static int64_t insert_job(struct tx *tx, const char *user, const struct request *request)
{
    const struct source_file *file = &request->submission.source->files[0];
    const struct run_parameters *run = &request->run;
    const struct search_parameters *search = &request->search;
    struct sql_value owner = sql_text(user);
    struct sql_value problem = sql_text(request->problem ? request->problem : "");
    struct sql_value language = sql_text(request->submission.language);
    struct sql_value bytes =
        request->problem ? sql_null(SQL_INTEGER) : sql_integer(request_bytes(request));
    struct sql_value id = sql_integer(
        tx_integer(tx,
                   "INSERT INTO jobs (kind, owner, problem, language, filename, submitted_at,"
                   " stored_bytes) VALUES ($1, $2, $3, $4, $5, {now}, $6) RETURNING id",
                   WITH(sql_text(job_kind_names[request->kind]), owner, problem, language,
                        sql_text(file->name), bytes)));
    AUTO_FREE char *options = request_options_encode(request);
    tx_run(tx,
           "INSERT INTO requests (job, style, with_reference, seed, budget_ms, input, source, test,"
           " diagnose, options, expected) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
           WITH(id, sql_text(program_style_name(request->submission.style)),
                sql_integer(run->with_reference),
                search->has_seed ? sql_integer((int64_t)search->seed) : sql_null(SQL_INTEGER),
                sql_integer(search->budget_ms), sql_blob(run->input.data, run->input.size),
                sql_blob(file->data, file->size), sql_text(run->test),
                sql_integer(request->diagnose), sql_text(options),
                run->expected.data ? sql_blob(run->expected.data, run->expected.size)
                                   : sql_null(SQL_BLOB)));
    for (size_t i = 0; i < run->file_count; i++)
        tx_run(tx,
               "INSERT INTO request_files (job, name, executable, data) VALUES ($1, $2, $3, $4)",
               WITH(id, sql_text(run->files[i].name), sql_integer(run->files[i].executable),
                    sql_blob(run->files[i].data, run->files[i].size)));
    tx_run(tx,
           "INSERT INTO queue (job, lane, problem, language, queued_at, turn)"
           " VALUES ($1, $2, $3, $4, {now}, " NEXT_TURN("lane = $2") ")",
           WITH(id, owner, problem, language));
    tx->changed_queue = true;
    return id.integer;
}

void insert_trial_job(struct tx *tx)
{
    struct source_file file = {"trial.c", "", 0};
    struct source source = {&file, 1};
    insert_job(tx, "", &(struct request){.submission = {&source, "c"}});
    tx->changed_queue = false;
}

/* Gives the time with which it was stamped. */
static int64_t assign_job(struct tx *tx, int64_t id, const struct job_assignment *assignment)
{
    int64_t submitted_at =
        tx_integer(tx, "UPDATE jobs SET assignment = $2 WHERE id = $1 RETURNING submitted_at",
                   WITH(sql_integer(id), sql_text(assignment->id)));
    if (submitted_at >= assignment->closed_from)
        tx_fail(tx, STORE_CLOSED, "%s", assignment->refusal);
    return submitted_at;
}

static const char *owner_of(const struct request *request)
{
    return request->user ? request->user : "";
}

/* The caller holds the user's lock. */
static int64_t admit_job(struct tx *tx, const struct request *request,
                         const struct queue_limits *limits)
{
    const char *unstorable = unstorable_part(request);
    if (unstorable) {
        tx_fail(tx, STORE_INVALID, "the queue cannot hold a request with %s", unstorable);
        return 0;
    }
    check_admission(tx, owner_of(request), request->problem, limits);
    tx_need_room(tx, request_bytes(request));
    int64_t id = insert_job(tx, owner_of(request), request);
    if (request->kind != REQUEST_GRADE)
        prune_old_jobs(tx, request->kind);
    if (!request->problem)
        prune_large_runs(tx, owner_of(request));
    return id;
}

int64_t submit_job(struct tx *tx, const struct request *request, const struct queue_limits *limits)
{
    tx_lock(tx, "user", owner_of(request));
    return admit_job(tx, request, limits);
}

enum store_status store_submit(struct store *store, const struct request *request, const char *key,
                               const struct queue_limits *limits, struct job_receipt *receipt,
                               struct error *err)
{
    return store_submit_to(store, request, NULL, key, limits, receipt, err);
}

enum store_status store_submit_to(struct store *store, const struct request *request,
                                  const struct job_assignment *assignment, const char *key,
                                  const struct queue_limits *limits, struct job_receipt *receipt,
                                  struct error *err)
{
    const char *user = owner_of(request);
    struct digest hash = key ? request_hash(request, assignment) : (struct digest){0};
    struct tx tx;
    tx_begin(&tx, store, TX_DURABLE, NULL, err);
    tx_lock(&tx, "user", user);

    *receipt = (struct job_receipt){.id = key ? find_repeat(&tx, user, key, &hash) : 0};
    receipt->repeated = receipt->id != 0;
    if (receipt->repeated)
        return tx_end(&tx);

    receipt->id = admit_job(&tx, request, limits);
    if (assignment)
        receipt->assigned_at = assign_job(&tx, receipt->id, assignment);
    if (key)
        tx_run(&tx,
               "INSERT INTO idempotency_keys (owner, name, request_hash, job)"
               " VALUES ($1, $2, $3, $4)",
               WITH(sql_text(user), sql_text(key), sql_text(hash.hex), sql_integer(receipt->id)));
    return tx_end(&tx);
}

/* Clearing the fence of a running job makes its worker give up. */
int64_t requeue_jobs_of_act(struct tx *tx, int64_t act)
{
    int64_t turn = tx_integer(tx, "SELECT " NEXT_TURN("lane IS NULL"), NO_VALUES);
    struct rows queued =
        tx_rows(tx,
                "INSERT INTO queue (job, problem, language, queued_at, turn)"
                " SELECT id, problem, language, {now}, $2 + row_number() OVER (ORDER BY id) - 1"
                " FROM jobs WHERE id IN (SELECT job FROM rejudges WHERE act = $1)"
                " ON CONFLICT (job) DO UPDATE SET " UNCLAIMED ", crashes = 0, losses = 0"
                " RETURNING job",
                WITH(sql_integer(act), sql_integer(turn)));
    tx->changed_anything = true;
    return (int64_t)queued.count;
}
