/* Jobs as their submitters see them. Results and progress are stored whole: whoever shows them
 * hides what is secret. Runs and searches are kept for a day. */
#pragma once

#include "model/request.h"
#include "store/store.h"

enum job_status { JOB_QUEUED, JOB_RUNNING, JOB_DONE };

enum job_cancellation {
    JOB_NOT_CANCELLED,
    JOB_WITHDRAWN, /* before any worker had started it, so it counts for nothing */
    JOB_STOPPED,   /* later, so it counts as a rejected attempt */
};

#define TALLY_CANCELLED "cancelled" /* stands for the verdict where results are counted */

extern const char *const job_kind_names[];         /* "grade", "run", "stress"; NULL-ended */
extern const char *const job_status_names[];       /* "queued", "running", "done"; NULL-ended */
extern const char *const job_cancellation_names[]; /* NULL, "withdrawn", "stopped" */

/* 0 means no limit. Jobs queued by a rejudge count against none. */
struct queue_limits {
    int64_t unfinished;      /* in all: STORE_QUEUE_FULL */
    int64_t user_unfinished; /* STORE_USER_LIMIT */
    int64_t user_per_minute; /* STORE_USER_LIMIT */
};

struct job_receipt {
    int64_t id;          /* from 1, rising */
    bool repeated;       /* the key was known: this is the earlier job, and nothing was added */
    int64_t assigned_at; /* its time, if it was added to an assignment just now; otherwise 0 */
};

/* After STORE_OK the job is on disk. `key` is the user's idempotency key, or NULL; a repeat is
 * answered even when the queue is full. STORE_NOT_FOUND if the problem was never published.
 *
 * The submission's language must be an id, since only workers that have it take the job. A request
 * is STORE_INVALID if it has more than one source file, an entry, `fail_fast`, a choice of inputs
 * to search, or an argument that is not UTF-8. */
enum store_status store_submit(struct store *store, const struct request *request, const char *key,
                               const struct queue_limits *limits, struct job_receipt *receipt,
                               struct error *err);

struct job_assignment {
    const char *id;
    bool named;          /* by the submitter, so a repeat of the key must name it too */
    int64_t closed_from; /* by the clock that stamps the job */
    const char *refusal; /* the message of STORE_CLOSED */
};

/* store_submit to an assignment, or to none if that is NULL. A job that would be stamped too late
 * is STORE_CLOSED, so one that is acknowledged is in time. A repeat is answered at any time. */
enum store_status store_submit_to(struct store *store, const struct request *request,
                                  const struct job_assignment *assignment, const char *key,
                                  const struct queue_limits *limits, struct job_receipt *receipt,
                                  struct error *err);

struct job {
    int64_t id;
    enum request_kind kind;
    enum job_status status;
    const char *user, *problem, *language, *filename; /* "" for no user, or no problem */
    const char *assignment;                           /* or NULL */
    int64_t submitted_at;
    int64_t rejudged;            /* how many times it was queued again by an admin */
    const char *settled_verdict; /* while JOB_RUNNING: the verdict, if it is known; or NULL */
    /* The rest is NULL or 0 unless the status is JOB_DONE. */
    int64_t finished_at;
    const char *verdict, *problem_version;
    double score, max_score;
    int64_t time_ms, memory_kib;
    enum job_cancellation cancellation;
    bool diagnosing; /* its result may yet gain a diagnosis */
};

struct job_outcome {
    const char *document;
    const char *problem_version;
    const char *verdict; /* or NULL, for a search that found nothing */
    double score, max_score;
    int64_t time_ms, memory_kib;
    bool judge_failed; /* see result_judge_failed */
    enum job_cancellation cancellation;
    int64_t diagnosis_wait_ms; /* how long store_end_diagnosis may take to follow; or 0 */
};

struct job_detail {
    struct job job;
    const char *result; /* JOB_DONE: a JSON document */
    /* JOB_QUEUED: a sentence, unless a worker is free to take it; otherwise NULL. */
    const char *waiting_reason;
    int64_t ahead; /* JOB_QUEUED: jobs before it in the queue, counted up to 1,000 */
    /* JOB_RUNNING: changes whenever the job starts over, which voids the earlier progress. */
    int64_t attempt;
    /* JOB_RUNNING: JSON documents, from the one asked for. For REQUEST_GRADE, number N is test N as
     * test_result_to_json gives it, plus "index" (N) and "total". For REQUEST_SEARCH each is
     * search_progress_to_json's. They are written in batches and dropped at the end, so a quick job
     * has none: take the tests that you have not seen from the result. */
    const char **progress;
    size_t progress_count;
};

#define NO_PROGRESS (-1)

/* `progress_from` is the number of the first progress document wanted, from 0, or NO_PROGRESS. */
enum store_status store_job(struct store *store, int64_t id, int64_t progress_from,
                            struct arena *arena, struct job_detail *detail, struct error *err);
/* What was submitted, source included. */
enum store_status store_job_request(struct store *store, int64_t id, struct arena *arena,
                                    struct request *request, struct error *err);

struct history_query {
    const char *user, *problem; /* NULL for any */
    int64_t before;             /* only ids below this; 0 to start at the newest */
    int64_t limit;              /* at least 1 */
};

struct history_page {
    struct job *jobs;
    size_t count;
    int64_t next; /* `before` for the next page; 0 if this is the last */
};

/* Submissions (REQUEST_GRADE), newest first. A page costs the same wherever it lies. */
enum store_status store_history(struct store *store, const struct history_query *query,
                                struct arena *arena, struct history_page *page, struct error *err);
