/* Turns at the processor, shared by every judge process of one user.
 *
 * Each compile and test run takes a shared turn. A run that must be timed on a quiet machine takes
 * a turn alone, which waits for the others to end and holds new ones back. Waits are bounded, so a
 * stopped process delays the rest and never blocks them. A thread's turns nest; only the outermost
 * counts. */
#pragma once

#include <stdbool.h>

/* False if the turn is nested or was not granted. The caller goes on, and ends it, all the same. */
bool timing_lock_acquire(bool alone);
void timing_lock_release(void);
/* Whether another thread or judge has a turn now. Call it outside a turn. */
bool timing_lock_in_use(void);
