/* Who programs run as. The process limit does not bind root, and root owns the system's files, so a
 * cell that root started takes a host id that nothing else uses. */
#pragma once

#include "sandbox/cell/cell.h"

/* In the keeper: an id for the cell, or 0 if this process cannot take another. */
uid_t identity_choose(enum confinement confinement);
/* In the keeper: writes the id maps of the helper's user namespace. */
void identity_map(const struct cell *cell, pid_t helper);
/* In the helper: takes the cell's id and gives up every privilege that it no longer needs. */
void identity_assume(const struct cell *cell);
