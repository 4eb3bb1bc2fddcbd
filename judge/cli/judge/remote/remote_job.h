/* A submission on a server, shown as `judge run` shows its own. */
#pragma once

#include "cli/judge/remote/remote.h"

/* Prints its state or result, and gives the exit status. With `wait` it follows the grading to its
 * end; without, one that is not done yet is STATUS_OK. */
enum status remote_job_show(struct remote *remote, int64_t id, bool wait, bool as_json);
