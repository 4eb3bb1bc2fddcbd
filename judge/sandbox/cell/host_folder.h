/* The private folder on the host that holds the scratch space of a cell without namespaces. The
 * keeper makes it, keeps it locked and removes it. */
#pragma once

#include "sandbox/cell/cell.h"

/* Also removes the folders of keepers that were killed. */
void host_folder_create(const struct cell *cell);
void host_folder_remove(const struct cell *cell);
