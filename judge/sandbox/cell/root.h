/* The file system of a cell in namespaces: a read-only root that holds only its view. */
#pragma once

#include "sandbox/cell/cell.h"

/* Builds the root, moves into it and lets go of the host's. Sets cell->last_pid_fd. */
void root_build(struct cell *cell);
