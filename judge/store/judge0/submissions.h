/* Runs that came through Judge0's API. Each is a job with a token, and is kept as long as that job.
 * No call here reaches any other job. */
#pragma once

#include "store/queue/jobs.h"

struct judge0_submission {
    const char *token;
    int64_t language_id;
    const char *settings;     /* a JSON object */
    const char *callback_url; /* or NULL */
    struct bytes archive;     /* additional_files */
    struct request request;
    struct job job;
    const char *result; /* JOB_DONE: a JSON document */
};

/* Queues all or none, and fills in each job's id. */
enum store_status store_judge0_submit(struct store *store, struct judge0_submission *submissions,
                                      size_t count, const struct queue_limits *limits,
                                      struct error *err);

struct judge0_query {
    const char *token;
    const char *owner; /* NULL for anyone */
    bool with_request; /* also read the request and the archive, which may be large */
};

enum store_status store_judge0_find(struct store *store, const struct judge0_query *query,
                                    struct arena *arena, struct judge0_submission *submission,
                                    struct error *err);
/* Of a submission that has finished. */
enum store_status store_judge0_delete(struct store *store, int64_t job, struct error *err);

struct judge0_page {
    int64_t offset, limit;
    const char **tokens; /* filled in, like the rest; newest first */
    size_t count;
    int64_t total; /* on all pages */
};

enum store_status store_judge0_page(struct store *store, const char *owner, struct arena *arena,
                                    struct judge0_page *page, struct error *err);

/* How many of a user's submissions are alike in these. */
struct judge0_count {
    int64_t language_id;
    int64_t day; /* since 1970, in UTC */
    enum job_status status;
    const char *verdict; /* or NULL */
    int64_t count;
};

enum store_status store_judge0_counts(struct store *store, const char *owner, struct arena *arena,
                                      struct judge0_count **counts, size_t *count,
                                      struct error *err);
