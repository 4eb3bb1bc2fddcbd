/* Answers the system calls that the filter refers to the helper (see filter.c). Some are only
 * noted, as evidence of why a run ended; some are checked first; the rest end the run.
 *
 * A call is let through on the strength of its registers alone. Memory can change after it has
 * been read, so what depends on memory the helper does itself, on the program's behalf. */
#pragma once

#include "sandbox/cell/run.h"

/* Answers one call. One that ends the run is left waiting, with a flag set in the report. */
void referral_answer(struct run *run);
