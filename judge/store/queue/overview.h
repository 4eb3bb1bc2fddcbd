/* The store as a whole: counts, workers and the queue. Nothing here grows slower with the number of
 * finished submissions. */
#pragma once

#include "base/strlist.h"
#include "store/queue/jobs.h"

struct verdict_count {
    const char *verdict;
    int64_t count;
};

struct store_counts {
    int64_t queued, running;
    int64_t oldest_queued_ms;       /* how long it has waited */
    int64_t workers, slots;         /* connected now */
    struct verdict_count *verdicts; /* results ever given to submissions, rejudges included */
    size_t verdict_count;
};

enum store_status store_counts(struct store *store, struct arena *arena,
                               struct store_counts *counts, struct error *err);

/* One daemon's workers. */
struct worker_info {
    int64_t id;
    const char *name;             /* "HOST:PID" */
    const char *version;          /* of the judge */
    const char *const *languages; /* NULL-ended */
    int64_t slots, running;       /* jobs that it can run at once, and runs now */
    int64_t started_at;
    bool connected; /* false for one that is gone but still holds a lease */
};

enum store_status store_workers(struct store *store, struct arena *arena,
                                struct worker_info **workers, size_t *count, struct error *err);

/* Adds the ids of the languages that connected workers have. */
enum store_status store_worker_languages(struct store *store, struct strlist *ids,
                                         struct error *err);

struct queue_entry {
    struct job job;
    const char *worker;         /* JOB_RUNNING: its name */
    int64_t lease_until;        /* JOB_RUNNING */
    int64_t attempt;            /* times that it was claimed */
    const char *waiting_reason; /* as in struct job_detail */
};

/* The running jobs, then the waiting in their order; at most `limit` in all. */
enum store_status store_queue(struct store *store, int64_t limit, struct arena *arena,
                              struct queue_entry **entries, size_t *count, struct error *err);
