/* The callbacks that finished submissions are owed. A try is a lease, so one that a daemon did not
 * see through is made again, by any daemon that shares the store. */
#pragma once

#include "store/store.h"

#define NO_MORE_TRIES (-1)

struct callback_try {
    const char *token;
    int64_t number; /* from 1 */
};

/* Takes one that is due. Otherwise gives STORE_NOT_FOUND, and in *wait_ms how long it is until one
 * is, or 0 if none is owed. */
enum store_status store_claim_callback(struct store *store, int64_t lease_ms, struct arena *arena,
                                       struct callback_try *claimed, int64_t *wait_ms,
                                       struct error *err);
/* Ends a try. The next is due after so long, or never for NO_MORE_TRIES. */
enum store_status store_end_callback(struct store *store, const char *token, int64_t retry_ms,
                                     struct error *err);
