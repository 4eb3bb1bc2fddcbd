/* A readers-writer lock on the processor, shared by every judge process of one user.
 *
 * Each compile and test run holds it shared. A run that must be timed on a quiet machine holds it
 * exclusively, which waits for the others to end and keeps new ones from starting. Waits are
 * bounded, so a stopped process delays the rest but never blocks them for good. A thread may
 * acquire the lock while it holds it; only the outermost acquisition counts. */
#pragma once

#include <stdbool.h>

/* False if this thread holds the lock already, or could not get it. Either way the caller goes on,
 * and calls timing_lock_release afterwards. */
bool timing_lock_acquire(bool exclusive);
void timing_lock_release(void);
/* Whether another thread or judge holds the lock. Call it without holding the lock. */
bool timing_lock_in_use(void);
