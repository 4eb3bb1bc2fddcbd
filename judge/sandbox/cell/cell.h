/* What the parts of the helper know about their cell. */
#pragma once

#include "sandbox/protocol.h"

#include <stdbool.h>
#include <sys/types.h>

// clang-format off
#define CELL_DEVICES {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}
// clang-format on
/* The helper enforces the task limit by counting. The kernel's own limit is this much higher, so
 * that the helper can see a run go over, and so that a thread which is still exiting does not keep
 * a new one from starting. */
#define CELL_SPARE_TASKS 16

struct cell {
    enum confinement confinement;
    const char *scratch;     /* the one writable folder, as programs name it */
    const char *work;        /* the working folder inside it */
    const char *program_dir; /* on the host; or "" */
    char *const *view;       /* NULL-ended entries */
    uid_t own_id;            /* a host id for this cell alone; 0 if it keeps the judge's */
    int cgroup_fd;           /* the cell's cgroup, or -1 */
    int notify_fd;           /* where seccomp notifications arrive; or -1 */
    int last_pid_fd;         /* ns_last_pid of the cell's PID namespace, or -1 */
    volatile pid_t *group;   /* the running program's process group, shared with the keeper */
};
