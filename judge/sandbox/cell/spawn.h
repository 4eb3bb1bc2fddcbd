/* Starts a run's first process. */
#pragma once

#include "sandbox/cell/run.h"

/* Sets the limits that are the same for every run on the helper itself, to be inherited. */
void spawn_prepare(void);
/* Returns once the exec is over, with run->leader and run->pidfd set. An exec that failed leaves
 * its errno in run->report.error. */
void spawn(struct run *run, const struct order *order);
