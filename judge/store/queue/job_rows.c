#include "store/queue/job_rows.h"

#include "store/queue/request_options.h"

#include <inttypes.h>
#include <string.h>

enum { TALLY_SHARDS = 64 };

const char *const job_kind_names[] = {
    [REQUEST_GRADE] = "grade", [REQUEST_RUN] = "run", [REQUEST_SEARCH] = "stress", NULL};
const char *const job_status_names[] = {
    [JOB_QUEUED] = "queued", [JOB_RUNNING] = "running", [JOB_DONE] = "done", NULL};
const char *const job_cancellation_names[] = {
    [JOB_WITHDRAWN] = "withdrawn", [JOB_STOPPED] = "stopped"};

static enum request_kind kind_named(const char *name)
{
    for (enum request_kind kind = 0; job_kind_names[kind]; kind++)
        if (strcmp(name, job_kind_names[kind]) == 0)
            return kind;
    return REQUEST_GRADE;
}

static enum job_cancellation cancellation_named(const char *name)
{
    if (!name)
        return JOB_NOT_CANCELLED;
    return strcmp(name, job_cancellation_names[JOB_WITHDRAWN]) == 0 ? JOB_WITHDRAWN : JOB_STOPPED;
}

static enum job_status status_from_row(const struct sql_value *row)
{
    bool in_queue = !row[15].null, claimed = !row[16].null;
    if (!in_queue)
        return JOB_DONE;
    return claimed ? JOB_RUNNING : JOB_QUEUED;
}

struct job job_from_row(const struct sql_value *row)
{
    struct job job = {
        .id = row[0].integer,
        .kind = kind_named(row[1].text),
        .status = status_from_row(row),
        .user = row[2].text,
        .problem = row[3].text,
        .language = row[4].text,
        .filename = row[5].text,
        .submitted_at = row[6].integer,
        .rejudged = row[7].integer,
        .settled_verdict = row[17].text,
        .assignment = row[19].text,
    };
    if (job.status == JOB_DONE) {
        job.rejudged--;
        job.finished_at = row[8].integer;
        job.problem_version = row[9].text;
        job.verdict = row[10].text;
        job.score = row[11].real;
        job.max_score = row[12].real;
        job.time_ms = row[13].integer;
        job.memory_kib = row[14].integer;
        job.cancellation = cancellation_named(row[18].text);
        job.diagnosing = row[20].integer;
    }
    return job;
}

static void read_files(struct tx *tx, int64_t id, struct run_parameters *run)
{
    struct rows rows = tx_rows(tx,
                               "SELECT name, data, executable FROM request_files WHERE job = $1"
                               " ORDER BY name {bytewise}",
                               WITH(sql_integer(id)));
    struct source_file *files = arena_calloc(tx->arena, rows.count, sizeof *files);
    for (size_t i = 0; i < rows.count; i++) {
        const struct sql_value *row = rows.items[i];
        files[i] = (struct source_file){.name = (char *)row[0].text,
                                        .data = (char *)row[1].text,
                                        .size = row[1].size,
                                        .executable = row[2].integer};
    }
    run->files = files;
    run->file_count = rows.count;
}

void read_job_request(struct tx *tx, int64_t id, struct request *request)
{
    const struct sql_value *row =
        tx_row(tx,
               "SELECT j.kind, j.owner, j.problem, j.language, j.filename, r.source, r.style,"
               " r.input, r.with_reference, r.seed, r.budget_ms, r.test, r.diagnose, r.options,"
               " r.expected FROM jobs j JOIN requests r ON r.job = j.id WHERE j.id = $1",
               WITH(sql_integer(id)));
    if (!row) {
        tx_fail(tx, STORE_NOT_FOUND, "there is no submission %" PRId64, id);
        return;
    }
    struct source_file *file = arena_calloc(tx->arena, 1, sizeof *file);
    *file = (struct source_file){
        .name = (char *)row[4].text, .data = (char *)row[5].text, .size = row[5].size};
    struct source *source = arena_calloc(tx->arena, 1, sizeof *source);
    *source = (struct source){.files = file, .count = 1};
    *request = (struct request){
        .kind = kind_named(row[0].text),
        .user = row[1].text,
        .problem = *row[2].text ? row[2].text : NULL,
        .submission = {.source = source, .language = row[3].text},
        .diagnose = (enum diagnose_scope)row[12].integer,
        .run = {.input = {row[7].text, row[7].size},
                .expected = {row[14].text, row[14].size},
                .test = row[11].text,
                .with_reference = row[8].integer},
        .search = {.has_seed = !row[9].null,
                   .seed = (uint64_t)row[9].integer,
                   .budget_ms = row[10].integer},
    };
    program_style_parse(row[6].text, &request->submission.style);
    if (row[13].null)
        return;
    if (!request_options_decode(row[13].text, tx->arena, request))
        tx_fail(tx, STORE_FAILED, "the options of job %" PRId64 " are damaged", id);
    read_files(tx, id, &request->run);
}

void write_job_outcome(struct tx *tx, int64_t id, const char *worker,
                       const struct job_outcome *outcome)
{
    struct sql_value job = sql_integer(id);
    const char *tally =
        outcome->cancellation == JOB_NOT_CANCELLED ? outcome->verdict : TALLY_CANCELLED;
    tx_run(tx, "DELETE FROM progress WHERE job = $1", WITH(job));
    tx_run(tx,
           "UPDATE jobs SET rounds = rounds + 1, finished_at = {now}, problem_version = $2,"
           " verdict = $3, judge_failed = $4, score = $5, max_score = $6, time_ms = $7,"
           " memory_kib = $8, cancellation = $9, diagnosing_until = {now} + $10,"
           " stored_bytes = stored_bytes + $11 WHERE id = $1",
           WITH(job, sql_text(outcome->problem_version), sql_text(outcome->verdict),
                sql_integer(outcome->judge_failed), sql_real(outcome->score),
                sql_real(outcome->max_score), sql_integer(outcome->time_ms),
                sql_integer(outcome->memory_kib),
                sql_text(job_cancellation_names[outcome->cancellation]),
                outcome->diagnosis_wait_ms ? sql_integer(outcome->diagnosis_wait_ms)
                                           : sql_null(SQL_INTEGER),
                sql_integer((int64_t)strlen(outcome->document))));
    tx_run(tx,
           "INSERT INTO results (job, round, worker, problem_version, finished_at, document)"
           " SELECT id, rounds, $2, problem_version, finished_at, $3 FROM jobs WHERE id = $1",
           WITH(job, sql_text(worker), sql_text(outcome->document)));
    tx_run(tx,
           "INSERT INTO tallies (verdict, shard, total) SELECT $3, id % $2, 1 FROM jobs"
           " WHERE id = $1 AND kind = 'grade'"
           " ON CONFLICT (verdict, shard) DO UPDATE SET total = tallies.total + 1",
           WITH(job, sql_integer(TALLY_SHARDS), sql_text(tally)));
    tx->changed_job = id;
}
