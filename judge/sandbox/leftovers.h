/* Reads what a run left in its working folder. No process of the run is alive by then, but names,
 * links, modes and sizes are all of its choosing. */
#pragma once

#include "base/strlist.h"

#include <stdint.h>

/* Opens a regular file (S_IFREG) or a folder (S_IFDIR), following no link. Anything else, and
 * anything that the run made unreadable, is -1 with errno ENOENT. */
int leftovers_open(int work_fd, const char *name, unsigned type);
/* Adds the names in the folder, sorted; none if it cannot be read. */
void leftovers_list(int work_fd, struct strlist *names);
/* Copies a folder's files and folders, refusing more than max_bytes. */
bool leftovers_copy(int work_fd, const char *name, const char *host_dir, int64_t max_bytes,
                    struct error *err);
