/* LISTEN, on a connection of its own that is made again whenever it is lost. A worker's listener
 * also holds the advisory lock that shows it to be connected. */
#pragma once

#include "store/sql/backend.h"

#define QUEUE_CHANNEL "judge_queue" /* the payload is "" or, for CHANGE_ANYTHING, "*" */
#define JOB_CHANNEL "judge_job"     /* the payload is a job's id */
/* The first key of a worker's lock; the second is its id. */
#define WORKER_LOCK_CLASS "'workers'::regclass::oid"

bool postgres_listen(struct store_listener *listener, struct error *err);
void postgres_follow(struct store_listener *listener);
void postgres_interrupt(struct store_listener *listener);
void postgres_unlisten(struct store_listener *listener);
