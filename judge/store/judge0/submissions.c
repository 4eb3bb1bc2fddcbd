#include "store/judge0/submissions.h"

#include "store/queue/job_rows.h"
#include "store/queue/prune.h"

#define WITH_JOBS                                                                                  \
    " FROM judge0_submissions s JOIN jobs j ON j.id = s.job LEFT JOIN queue q ON q.job = s.job"

enum store_status store_judge0_submit(struct store *store, struct judge0_submission *submissions,
                                      size_t count, const struct queue_limits *limits,
                                      struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_DURABLE, NULL, err);
    for (struct judge0_submission *each = submissions; each < submissions + count; each++) {
        each->job.id = submit_job(&tx, &each->request, limits);
        if (each->archive.size > 0) {
            tx_need_room(&tx, (int64_t)each->archive.size);
            tx_run(&tx, "UPDATE jobs SET stored_bytes = stored_bytes + $2 WHERE id = $1",
                   WITH(sql_integer(each->job.id), sql_integer((int64_t)each->archive.size)));
        }
        tx_run(&tx,
               "INSERT INTO judge0_submissions (job, token, owner, language_id, settings, archive,"
               " callback_url, callback_due) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
               WITH(sql_integer(each->job.id), sql_text(each->token), sql_text(each->request.user),
                    sql_integer(each->language_id), sql_text(each->settings),
                    sql_blob(each->archive.data, each->archive.size), sql_text(each->callback_url),
                    each->callback_url ? sql_integer(0) : sql_null(SQL_INTEGER)));
    }
    return tx_end(&tx);
}

static void read_request(struct tx *tx, struct judge0_submission *submission)
{
    read_job_request(tx, submission->job.id, &submission->request);
    const struct sql_value *row =
        tx_row(tx, "SELECT archive FROM judge0_submissions WHERE job = $1",
               WITH(sql_integer(submission->job.id)));
    if (row)
        submission->archive = (struct bytes){row[0].text, row[0].size};
}

enum store_status store_judge0_find(struct store *store, const struct judge0_query *query,
                                    struct arena *arena, struct judge0_submission *submission,
                                    struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, arena, err);
    const struct sql_value *row =
        tx_row(&tx,
               "SELECT " JOB_COLUMNS ", s.token, s.language_id, s.settings, s.callback_url,"
               " (SELECT document FROM results WHERE job = j.id AND round = j.rounds)" WITH_JOBS
               " WHERE s.token = $1 AND s.owner = coalesce($2, s.owner)",
               WITH(sql_text(query->token), sql_text(query->owner)));
    if (!row) {
        tx_fail(&tx, STORE_NOT_FOUND, "there is no such submission");
        return tx_end(&tx);
    }
    const struct sql_value *more = row + JOB_COLUMN_COUNT;
    *submission = (struct judge0_submission){
        .job = job_from_row(row),
        .token = more[0].text,
        .language_id = more[1].integer,
        .settings = more[2].text,
        .callback_url = more[3].text,
        .result = more[4].text,
    };
    if (query->with_request)
        read_request(&tx, submission);
    return tx_end(&tx);
}

enum store_status store_judge0_delete(struct store *store, int64_t job, struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_DURABLE, NULL, err);
    tx_lock(&tx, "prune", "");
    delete_job(&tx, job);
    return tx_end(&tx);
}

enum store_status store_judge0_page(struct store *store, const char *owner, struct arena *arena,
                                    struct judge0_page *page, struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, arena, err);
    page->total = tx_integer(&tx, "SELECT count(*) FROM judge0_submissions WHERE owner = $1",
                             WITH(sql_text(owner)));
    struct rows rows =
        tx_rows(&tx,
                "SELECT token FROM judge0_submissions WHERE owner = $1 ORDER BY job DESC LIMIT $2"
                " OFFSET $3",
                WITH(sql_text(owner), sql_integer(page->limit), sql_integer(page->offset)));
    for (size_t i = 0; i < rows.count; i++)
        *ARENA_PUSH(arena, page->tokens, page->count) = rows.items[i][0].text;
    return tx_end(&tx);
}

enum store_status store_judge0_counts(struct store *store, const char *owner, struct arena *arena,
                                      struct judge0_count **counts, size_t *count,
                                      struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, arena, err);
    struct rows rows = tx_rows(
        &tx,
        "SELECT s.language_id, j.submitted_at / 86400000, j.verdict, count(*), count(q.job),"
        " count(q.worker)" WITH_JOBS " WHERE s.owner = $1 GROUP BY 1, 2, 3, q.worker IS NULL",
        WITH(sql_text(owner)));
    *count = rows.count;
    *counts = arena_calloc(arena, rows.count, sizeof **counts);
    for (size_t i = 0; i < rows.count; i++) {
        const struct sql_value *row = rows.items[i];
        enum job_status unfinished = row[5].integer ? JOB_RUNNING : JOB_QUEUED;
        (*counts)[i] = (struct judge0_count){
            .language_id = row[0].integer,
            .day = row[1].integer,
            .status = row[4].integer ? unfinished : JOB_DONE,
            .verdict = row[2].text,
            .count = row[3].integer,
        };
    }
    return tx_end(&tx);
}
