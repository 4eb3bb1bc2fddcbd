#include "store/queue/overview.h"

#include "base/strlist.h"
#include "store/queue/job_rows.h"
#include "store/queue/waiting_rows.h"

enum store_status store_counts(struct store *store, struct arena *arena,
                               struct store_counts *counts, struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, arena, err);
    *counts = (struct store_counts){0};
    const struct sql_value *row =
        tx_row(&tx,
               "SELECT * FROM"
               " (SELECT count(*) AS queued, {now} - min(queued_at) AS waited FROM queue"
               " WHERE worker IS NULL) waiting,"
               " (SELECT count(*) AS running FROM queue WHERE worker IS NOT NULL) busy,"
               " (SELECT count(*) AS workers, CAST(sum(w.slots) AS BIGINT) AS slots FROM workers w"
               " WHERE {connected}) present",
               NO_VALUES);
    if (row)
        *counts = (struct store_counts){.queued = row[0].integer,
                                        .oldest_queued_ms = row[1].integer,
                                        .running = row[2].integer,
                                        .workers = row[3].integer,
                                        .slots = row[4].integer};

    struct rows tallies = tx_rows(&tx,
                                  "SELECT verdict, CAST(sum(total) AS BIGINT) FROM tallies"
                                  " GROUP BY verdict ORDER BY verdict",
                                  NO_VALUES);
    for (size_t i = 0; i < tallies.count; i++)
        *ARENA_PUSH(arena, counts->verdicts, counts->verdict_count) =
            (struct verdict_count){tallies.items[i][0].text, tallies.items[i][1].integer};
    return tx_end(&tx);
}

enum store_status store_workers(struct store *store, struct arena *arena,
                                struct worker_info **workers, size_t *count, struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, arena, err);
    struct rows rows =
        tx_rows(&tx,
                "SELECT w.id, w.name, w.version, w.languages, w.slots, busy.jobs, w.started_at,"
                " {connected} FROM workers w LEFT JOIN (SELECT worker, count(*) AS jobs FROM queue"
                " WHERE worker IS NOT NULL GROUP BY worker) busy ON busy.worker = w.id"
                " WHERE busy.jobs > 0 OR {connected} ORDER BY w.id",
                NO_VALUES);
    *count = rows.count;
    *workers = arena_calloc(arena, rows.count, sizeof **workers);
    for (size_t i = 0; i < rows.count; i++) {
        const struct sql_value *row = rows.items[i];
        AUTO_STRLIST struct strlist languages = {0};
        strlist_split(&languages, row[3].text, " ");
        (*workers)[i] = (struct worker_info){.id = row[0].integer,
                                             .name = row[1].text,
                                             .version = row[2].text,
                                             .languages = strlist_to_arena(&languages, arena),
                                             .slots = row[4].integer,
                                             .running = row[5].integer,
                                             .started_at = row[6].integer,
                                             .connected = row[7].integer};
    }
    return tx_end(&tx);
}

enum store_status store_worker_languages(struct store *store, struct strlist *ids,
                                         struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, NULL, err);
    struct rows rows =
        tx_rows(&tx, "SELECT DISTINCT w.languages FROM workers w WHERE {connected}", NO_VALUES);
    for (size_t i = 0; i < rows.count; i++)
        strlist_split(ids, rows.items[i][0].text, " ");
    return tx_end(&tx);
}

enum store_status store_queue(struct store *store, int64_t limit, struct arena *arena,
                              struct queue_entry **entries, size_t *count, struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, arena, err);
    struct rows rows = tx_rows(&tx,
                               "SELECT " JOB_COLUMNS ", w.name, q.lease_until, q.attempt"
                               " FROM queue q CROSS JOIN jobs j"
                               " LEFT JOIN workers w ON w.id = q.worker WHERE j.id = q.job"
                               " ORDER BY q.worker IS NULL, q.turn, q.job LIMIT $1",
                               WITH(sql_integer(limit)));
    *count = rows.count;
    *entries = arena_calloc(arena, rows.count, sizeof **entries);
    struct rows workers = read_connected_workers(&tx);
    for (size_t i = 0; i < rows.count; i++) {
        const struct sql_value *more = rows.items[i] + JOB_COLUMN_COUNT;
        struct queue_entry *entry = &(*entries)[i];
        *entry = (struct queue_entry){.job = job_from_row(rows.items[i]),
                                      .worker = more[0].text,
                                      .lease_until = more[1].integer,
                                      .attempt = more[2].integer};
        if (entry->job.status == JOB_QUEUED)
            entry->waiting_reason = read_waiting_reason(&tx, &workers, &entry->job);
    }
    return tx_end(&tx);
}
