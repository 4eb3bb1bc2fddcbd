#include "store/queue/attempts.h"

#include "store/sql/tx.h"

#include <inttypes.h>

enum { IDS_AT_ONCE = 2048 };

#define ATTEMPTS_IN_RANGE                                                                          \
    "SELECT id, owner, problem, submitted_at, verdict, score, max_score, judge_failed FROM jobs"   \
    " WHERE kind = 'grade' AND id > $1 AND id <= $2"

static struct attempt attempt_from_row(const struct sql_value *row)
{
    struct attempt attempt = {.id = row[0].integer,
                              .submitter = row[1].text,
                              .problem = row[2].text,
                              .submitted_at = row[3].integer};
    if (row[4].null)
        return attempt;
    enum verdict verdict;
    if (!verdict_parse(row[4].text, &verdict))
        verdict = VERDICT_JE;
    attempt.result = attempt_summary(verdict, row[5].real, row[6].real, row[7].integer);
    return attempt;
}

static struct rows read_range(struct tx *tx, const char *problem, int64_t after)
{
    struct sql_value low = sql_integer(after), high = sql_integer(after + IDS_AT_ONCE);
    if (problem)
        return tx_rows(tx, ATTEMPTS_IN_RANGE " AND problem = $3",
                       WITH(low, high, sql_text(problem)));
    return tx_rows(tx, ATTEMPTS_IN_RANGE, WITH(low, high));
}

enum store_status store_each_attempt(struct store *store, const char *problem,
                                     attempt_callback *callback, void *context, struct error *err)
{
    AUTO_ARENA struct arena range = {0};
    struct tx tx;
    tx_begin(&tx, store, TX_READ, &range, err);
    int64_t last = tx_integer(&tx, "SELECT max(id) FROM jobs", NO_VALUES);
    for (int64_t after = 0; after < last && tx_ok(&tx); after += IDS_AT_ONCE) {
        struct rows rows = read_range(&tx, problem, after);
        for (size_t i = 0; i < rows.count; i++) {
            struct attempt attempt = attempt_from_row(rows.items[i]);
            callback(&attempt, context);
        }
        arena_free(&range);
    }
    return tx_end(&tx);
}

enum store_status store_attempt_result(struct store *store, int64_t id, struct arena *arena,
                                       const char **document, struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, arena, err);
    const struct sql_value *row =
        tx_row(&tx, "SELECT document FROM results WHERE job = $1 ORDER BY round DESC LIMIT 1",
               WITH(sql_integer(id)));
    if (row)
        *document = row[0].text;
    else
        tx_fail(&tx, STORE_NOT_FOUND, "submission %" PRId64 " has no result", id);
    return tx_end(&tx);
}
