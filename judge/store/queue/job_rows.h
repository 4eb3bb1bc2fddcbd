/* SQL and row readers that several files here share. */
#pragma once

#include "store/queue/jobs.h"
#include "store/sql/tx.h"

/* Of `jobs j` joined with `queue q`. */
#define JOB_COLUMNS                                                                                \
    "j.id, j.kind, j.owner, j.problem, j.language, j.filename, j.submitted_at, j.rounds,"          \
    " j.finished_at, j.problem_version, j.verdict, j.score, j.max_score, j.time_ms, j.memory_kib," \
    " q.job, q.worker"
enum { JOB_COLUMN_COUNT = 17 };

struct job job_from_row(const struct sql_value *row);
void read_job_request(struct tx *tx, int64_t id, struct request *request);
/* Why no connected worker can take a job, or NULL if one can. */
const char *read_waiting_reason(struct tx *tx, const char *problem, const char *language);
