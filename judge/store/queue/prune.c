#include "store/queue/prune.h"

#include "store/queue/jobs.h"

enum { RUN_AND_SEARCH_KEEP_MS = 24 * 60 * 60 * 1000, PRUNED_AT_ONCE = 8 };

void delete_job(struct tx *tx, int64_t id)
{
    static const char *const deletions[] = {
        "DELETE FROM requests WHERE job = $1",
        "DELETE FROM request_files WHERE job = $1",
        "DELETE FROM results WHERE job = $1",
        "DELETE FROM idempotency_keys WHERE job = $1",
        "DELETE FROM judge0_submissions WHERE job = $1",
        "DELETE FROM jobs WHERE id = $1",
    };
    for (size_t i = 0; i < COUNT_OF(deletions); i++)
        tx_run(tx, deletions[i], WITH(sql_integer(id)));
}

void prune_old_jobs(struct tx *tx, enum request_kind kind)
{
    tx_lock(tx, "prune", "");
    struct rows old = tx_rows(tx,
                              "SELECT id FROM (SELECT id, finished_at FROM jobs WHERE kind = $1"
                              " AND rounds > 0 ORDER BY id LIMIT $2) oldest"
                              " WHERE finished_at < {now} - $3",
                              WITH(sql_text(job_kind_names[kind]), sql_integer(PRUNED_AT_ONCE),
                                   sql_integer(RUN_AND_SEARCH_KEEP_MS)));
    for (size_t i = 0; i < old.count; i++)
        delete_job(tx, old.items[i][0].integer);
}

void prune_large_runs(struct tx *tx, const char *user)
{
    tx_lock(tx, "prune", "");
    struct rows excess =
        tx_rows(tx,
                "SELECT id FROM (SELECT id, sum(stored_bytes) OVER (ORDER BY id DESC) total"
                " FROM jobs WHERE owner = $1 AND stored_bytes > 65536 AND rounds > 0) large_runs"
                " WHERE total > $2",
                WITH(sql_text(user), sql_integer(LARGE_RUNS_KEPT_BYTES)));
    for (size_t i = 0; i < excess.count; i++)
        delete_job(tx, excess.items[i][0].integer);
}
