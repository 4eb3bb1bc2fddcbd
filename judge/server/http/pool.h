/* A fixed set of threads that run tasks in the order given. */
#pragma once

#include "base/error.h"

#include <sys/queue.h>

struct pool_task {
    void (*run)(void *argument);
    void *argument;
    STAILQ_ENTRY(pool_task) link;
};

struct pool;

struct pool *pool_start(int threads, struct error *err);
/* Borrows the task until it starts. */
void pool_add(struct pool *pool, struct pool_task *task);
/* Runs what is left first. Takes NULL. */
void pool_stop(struct pool *pool);
