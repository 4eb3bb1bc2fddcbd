/* Measures what a run's live processes use, from /proc. */
#pragma once

#include "sandbox/cell/run.h"

struct usage_sample {
    int64_t cpu_us;         /* so far, including processes that have ended */
    int64_t private_bytes;  /* resident or swapped, with page tables */
    int64_t shared_bytes;   /* in shared mappings, and in mapped files of a tmpfs */
    int64_t unlinked_bytes; /* in deleted files of a host scratch folder that are still open */
    int64_t stack_bytes;    /* the extent of the largest main stack */
    int64_t absent_bytes;   /* of files that a cold start would have mapped, and a fork has not */
    int64_t tasks;          /* with processes that have ended and are yet to be collected */
    int64_t live_tasks;     /* without them */
    bool may_miss_cpu;      /* processes may end without their CPU time being collected */
};

void usage_begin(const struct run *run);
struct usage_sample usage_measure(const struct run *run);
bool usage_asleep(const struct run *run);
bool usage_awaits_input(void); /* among the processes that usage_measure last found */
/* Takes what the run is doing now for what it has done since the last call, and updates the times
 * that its report gives as asleep and as starved. It looks at the processes that usage_measure last
 * found. */
void usage_note_activity(struct run *run);
