/* Counts what a run's live processes use, from /proc. */
#pragma once

#include "sandbox/cell/run.h"

struct census {
    int64_t cpu_us;         /* so far, with the processes that have ended */
    int64_t private_bytes;  /* resident or swapped, with page tables */
    int64_t shared_bytes;   /* in shared mappings, and in mapped files of a tmpfs */
    int64_t unlinked_bytes; /* in open files of a scratch folder on the host that have no name */
    int64_t stack_bytes;    /* the extent of the largest main stack */
    int64_t tasks;
    bool churning; /* processes end with no one to collect their times: look again soon */
};

void census_begin(void);
struct census census_take(const struct run *run);
bool census_asleep(const struct run *run);
/* How long the run has waited for a core. It is seen only while its threads live, so ask often. */
int64_t census_starved_us(const struct run *run);
