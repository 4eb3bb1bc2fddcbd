/* The one place where a run may write. In namespaces it is a size-capped tmpfs, replaced whenever a
 * run has touched it. Otherwise it is a private folder on the host, emptied between runs. */
#pragma once

#include "sandbox/cell/cell.h"
#include "sandbox/cell/order.h"

struct scratch_use {
    int64_t bytes; /* beyond the files that the run was given */
    bool too_many_files;
};

void scratch_open(const struct cell *cell);
void scratch_add_file(const struct cell *cell, const struct order *order);
/* Readies the scratch space for a run that may write so much. */
void scratch_begin(const struct cell *cell, int64_t file_bytes);
struct scratch_use scratch_measure(const struct cell *cell);
/* Once the run's processes are gone. What it left stays until the next file or run. */
struct scratch_use scratch_end(const struct cell *cell);
/* After scratch_end: whether the run was given files, or changed anything. */
bool scratch_was_used(void);
/* Frees what the last run left, if anything. */
void scratch_renew(const struct cell *cell);
int scratch_work_fd(void);      /* borrowed */
int scratch_open_tmpfile(void); /* a new file with no name; -1 with errno */
