/* Sees one claimed job through: to a stored result, or back to the queue. */
#pragma once

#include "store/queue/queue.h"
#include "worker/process.h"

#include <stdatomic.h>

/* What a slot lends to each of its jobs. */
struct job_site {
    struct store *store;
    struct store_worker *worker;
    int64_t lease_ms;
    struct worker_process process;
    /* To end the job early, set `abandon` and then write to the eventfd. */
    atomic_bool abandon;
    int wake_fd;
};

/* `cores` is how many tests may run at once; `hidden` is as in struct worker_order. */
void worker_job_run(struct job_site *site, const struct claim *claim, int cores,
                    const char *const *hidden);
