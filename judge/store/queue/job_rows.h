/* SQL and row readers that several files here share. */
#pragma once

#include "store/queue/jobs.h"
#include "store/sql/tx.h"

/* Takes a row of `queue` from its worker. The next try may find another verdict than this one. */
#define UNCLAIMED "worker = NULL, fence = NULL, lease_until = NULL, settled_verdict = NULL"

/* Of `jobs j` joined with `queue q`. */
#define JOB_COLUMNS                                                                                \
    "j.id, j.kind, j.owner, j.problem, j.language, j.filename, j.submitted_at, j.rounds,"          \
    " j.finished_at, j.problem_version, j.verdict, j.score, j.max_score, j.time_ms, j.memory_kib," \
    " q.job, q.worker, q.settled_verdict, j.cancellation, j.assignment,"                           \
    " CASE WHEN j.diagnosing_until > {now} THEN 1 ELSE 0 END"
enum { JOB_COLUMN_COUNT = 21 };

struct job job_from_row(const struct sql_value *row);
void read_job_request(struct tx *tx, int64_t id, struct request *request);
/* store_submit within the caller's TX_DURABLE transaction, with no key. Gives the job's id. */
int64_t submit_job(struct tx *tx, const struct request *request, const struct queue_limits *limits);
/* Writes the rows of a submission, to see whether that works. The caller must roll them back. */
void insert_trial_job(struct tx *tx);
/* Stores the result of a job that this transaction has taken off the queue. */
void write_job_outcome(struct tx *tx, int64_t id, const char *worker,
                       const struct job_outcome *outcome);
/* Queues again the jobs that the table `rejudges` lists for this act, and gives their number. */
int64_t requeue_jobs_of_act(struct tx *tx, int64_t act);
