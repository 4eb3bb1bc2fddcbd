/* Deleting runs and searches. Each new one clears away others, so no timer is needed. */
#pragma once

#include "model/request.h"
#include "store/sql/tx.h"

#define LARGE_RUNS_KEPT_BYTES (256 * MIB)

/* Deletes a finished run or search, with all that refers to it. */
void delete_job(struct tx *tx, int64_t id);
/* Deletes a few of that kind that are over a day old. */
void prune_old_jobs(struct tx *tx, enum request_kind kind);
/* A few bytes of source can print megabytes. So of a user's large runs without a problem, only the
 * newest are kept, up to LARGE_RUNS_KEPT_BYTES in all. Those that have not finished stay, and do
 * not count, or a long queue would push out each result before it could be read. */
void prune_large_runs(struct tx *tx, const char *user);
