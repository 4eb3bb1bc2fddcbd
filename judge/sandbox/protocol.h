/* What the judge and a cell's helper say to each other, over one SOCK_SEQPACKET socket.
 *
 * The judge sends orders: SETUP once, FILTER once, then for each run any number of FILEs and one
 * RUN. A LAUNCH, with FILEs of its own, may come between two runs. SETUP, LAUNCH and RUN are
 * answered by one report each. A helper that fails reports why and exits.
 * End of file tells the helper to end its run, clean up and exit. */
#pragma once

#include <stdint.h>

#define PROTOCOL_VERSION 2
#define HELPER_SOCKET 3 /* the helper's descriptor for the socket */
#define ORDER_MAX_PAYLOAD (128 * 1024)
#define ORDER_MAX_STRINGS 4096
#define ORDER_MAX_FDS 3
#define ORDER_MAX_LIMIT (INT64_C(1) << 44) /* so that sums and changes of unit cannot overflow */

#define CELL_PROGRAM_DIR "/program"
#define CELL_WORK_NAME "judge-work" /* the working folder, inside the scratch folder */
/* Starts the names of the folders and cgroups that cells make on the host. */
#define CELL_NAME_PREFIX "judge-cell-"
/* A prctl option that Linux does not have, by which a launcher calls the helper. It also marks a
 * launcher's clone3, as its unused third argument. */
#define LAUNCHER_PRCTL 0x4a554447

enum confinement { CONFINE_NAMESPACES, CONFINE_LANDLOCK, CONFINE_NOTHING };

enum order_kind {
    ORDER_SETUP,  /* strings: those of enum setup_string, then the view's entries */
    ORDER_FILTER, /* payload: a seccomp program */
    ORDER_FILE,   /* string: its name; descriptor: its content, unless the name ends in a slash */
    ORDER_RUN,    /* strings: arguments, then environment; descriptors: stdin, stdout, stderr */
    /* These two concern the current run, and are ignored between runs. */
    ORDER_CANCEL,
    ORDER_ASK_ASLEEP, /* descriptor: a socket for the answer: one byte for yes, none for no */
    ORDER_LAUNCH,     /* as RUN, but starts a launcher (cell/launcher.h) */
};

enum setup_string { SETUP_SCRATCH, SETUP_CGROUP, SETUP_PROGRAM_DIR, SETUP_ENTRIES };

/* An entry of a view is one of these characters and then a path that passes through no symbolic
 * link. A folder comes before what lies in it. */
enum view_action { VIEW_SHOW = '+', VIEW_HIDE = '-', VIEW_LINK = '@' };

enum order_flag {
    ORDER_EXECUTABLE = 1 << 0,
    ORDER_PROCESSES = 1 << 1,
    ORDER_IGNORE_SIGPIPE = 1 << 2,
    ORDER_KEEP_FILES = 1 << 3, /* the report carries a descriptor for the working folder */
    ORDER_CAPTURES_STDOUT = 1 << 4,
    ORDER_CAPTURES_STDERR = 1 << 5, /* separately from stdout */
    ORDER_NO_NOTIFY = 1 << 6,       /* FILTER: it sends the helper no notifications */
    ORDER_KEEP_IF_USED = 1 << 7,    /* as ORDER_KEEP_FILES, unless nothing was put in the folder */
    ORDER_WARM = 1 << 8,            /* RUN: fork the launcher, if there still is one */
};

struct order_limits {
    int64_t cpu_ms, wall_ms, memory_bytes, output_bytes, file_bytes, tasks, stack_bytes;
};

struct order_header {
    uint32_t version, kind, flags;
    uint32_t confinement;    /* SETUP */
    uint32_t argument_count; /* RUN */
    uint32_t command_count;  /* RUN: how many of those the launcher was started with */
    struct order_limits limits;
};

enum report_kind { REPORT_READY, REPORT_RAN, REPORT_FAILED };

enum report_flag {
    RAN_OVER_CPU = 1 << 0,
    RAN_OVER_WALL = 1 << 1,
    RAN_OVER_MEMORY = 1 << 2,
    RAN_OVER_OUTPUT = 1 << 3,
    RAN_OVER_FILES = 1 << 4,
    RAN_OVER_TASKS = 1 << 5,
    RAN_OVER_ANY = (1 << 6) - 1,
    RAN_STOPPED = 1 << 6, /* the helper's kill ended it */
    RAN_CANCELLED = 1 << 7,
    RAN_FORBIDDEN = 1 << 8,
    RAN_REFUSED_PROCESS = 1 << 9,
    RAN_KILLED_FROM_OUTSIDE = 1 << 10,
    RAN_AWAITING_INPUT = 1 << 11,
    RAN_LAUNCHER_GONE = 1 << 12, /* the cell has no launcher now */
};

struct report {
    uint32_t kind, flags;
    int32_t wait_status;
    int32_t error; /* FAILED: an errno or 0. RAN: the errno of a failed exec, or 0 */
    uint32_t forbidden_arch;
    int32_t forbidden_call;
    int64_t cpu_us, wall_us, starved_us, asleep_us, memory_bytes;
    int64_t refused_bytes; /* a request for memory that the kernel would not grant, or 0 */
    char step[256]; /* FAILED: what could not be done. READY: why a LAUNCH failed, or empty */
};
