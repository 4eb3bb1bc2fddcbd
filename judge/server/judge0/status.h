/* Judge0's statuses, and which of them each of our outcomes is. */
#pragma once

#include "model/run_result.h"
#include "store/queue/jobs.h"

enum judge0_status {
    JUDGE0_IN_QUEUE = 1,
    JUDGE0_PROCESSING,
    JUDGE0_ACCEPTED,
    JUDGE0_WRONG_ANSWER,
    JUDGE0_TIME_LIMIT,
    JUDGE0_COMPILATION_ERROR,
    JUDGE0_SIGSEGV,
    JUDGE0_SIGXFSZ,
    JUDGE0_SIGFPE,
    JUDGE0_SIGABRT,
    JUDGE0_NONZERO_EXIT,
    JUDGE0_OTHER_ERROR,
    JUDGE0_INTERNAL_ERROR,
    JUDGE0_EXEC_FORMAT_ERROR,
    JUDGE0_STATUS_END
};

/* The result is read only for JOB_DONE. */
enum judge0_status judge0_status_of(enum job_status status, const struct run_result *result);
const char *judge0_status_name(enum judge0_status status);
json_t *judge0_status_to_json(enum judge0_status status); /* {"id", "description"} */
