/* A cell's place in a delegated cgroup v2:
 *
 *     DELEGATED/judge-cell-RANDOM/helper    the helper
 *     DELEGATED/judge-cell-RANDOM/run       the program; made anew for each run, so counters are 0
 */
#pragma once

#include "sandbox/cell/cell.h"

struct cgroup_use {
    int64_t cpu_us;
    int64_t memory_bytes; /* held now, counting kernel memory but not the file cache */
    int64_t peak_bytes;   /* the same at its highest, or 0 where that cannot be told */
    bool out_of_memory, out_of_tasks;
};

/* Called in the keeper. Sets cell->cgroup_fd, and returns a descriptor of the helper's cgroup. */
int cgroup_create(struct cell *cell, const char *path);
void cgroup_remove(const char *path);

/* Makes the cgroup for one run, and returns its descriptor. */
int cgroup_begin(const struct cell *cell, const struct order_limits *limits);
struct cgroup_use cgroup_measure(int run_fd);
void cgroup_end(const struct cell *cell, int run_fd);
