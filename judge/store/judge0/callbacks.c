#include "store/judge0/callbacks.h"

#include "store/sql/tx.h"

#define OWED                                                                                       \
    " FROM judge0_submissions s WHERE callback_due IS NOT NULL"                                    \
    " AND NOT EXISTS (SELECT 1 FROM queue q WHERE q.job = s.job)"

/* Most calls find nothing, so this looks before any lock for writing is taken. */
static enum store_status find_due(struct store *store, int64_t *wait_ms, struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, NULL, err);
    const struct sql_value *row = tx_row(&tx, "SELECT min(callback_due) - {now}" OWED, NO_VALUES);
    *wait_ms = row ? row[0].integer : 0;
    if (row && (row[0].null || *wait_ms > 0))
        tx_fail(&tx, STORE_NOT_FOUND, "no callback is due");
    return tx_end(&tx);
}

enum store_status store_claim_callback(struct store *store, int64_t lease_ms, struct arena *arena,
                                       struct callback_try *claimed, int64_t *wait_ms,
                                       struct error *err)
{
    enum store_status status = find_due(store, wait_ms, err);
    if (status != STORE_OK)
        return status;
    struct tx tx;
    tx_begin(&tx, store, TX_CASUAL, arena, err);
    const struct sql_value *row =
        tx_row(&tx,
               "UPDATE judge0_submissions SET callback_due = {now} + $1,"
               " callback_tries = callback_tries + 1 WHERE job = (SELECT s.job" OWED
               " AND callback_due <= {now} ORDER BY callback_due, s.job LIMIT 1 {skip_locked})"
               " RETURNING token, callback_tries",
               WITH(sql_integer(lease_ms)));
    if (row)
        *claimed = (struct callback_try){row[0].text, row[1].integer};
    else
        tx_fail(&tx, STORE_NOT_FOUND, "another has taken the callback");
    *wait_ms = lease_ms;
    return tx_end(&tx);
}

enum store_status store_end_callback(struct store *store, const char *token, int64_t retry_ms,
                                     struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_CASUAL, NULL, err);
    tx_run(&tx, "UPDATE judge0_submissions SET callback_due = {now} + $2 WHERE token = $1",
           WITH(sql_text(token),
                retry_ms == NO_MORE_TRIES ? sql_null(SQL_INTEGER) : sql_integer(retry_ms)));
    return tx_end(&tx);
}
