/* Runs one program under limits and reports what happened. It names no verdict.
 *
 * A cell is one sandbox, which a helper process sets up once and reuses for many runs. It runs one
 * program at a time, each in a fresh, empty working folder. Only one thread may use a cell at a
 * time, and the cell outlives the thread that opened it. When the judge dies, every cell ends and
 * cleans up after itself. */
#pragma once

#include "base/buffer.h"
#include "base/strlist.h"

#include <stdint.h>

/* What a cell's programs may read, besides the system's /usr, /lib and the like. */
struct sandbox_view {
    const char *program_dir;   /* host folder, seen read-only at sandbox_program_dir(); or NULL */
    const char *const *expose; /* host paths, seen read-only under the same names; NULL-ended */
};

struct sandbox_limits {
    int64_t cpu_ms;       /* over all threads and children */
    int64_t wall_ms;      /* not counting waits for a core; with them, four times as long */
    int64_t memory_bytes; /* resident, with written files and the stack counted */
    int64_t output_bytes; /* captured stdout and stderr may each be this long */
    int64_t file_bytes;   /* written to the working folder and /tmp */
    int tasks;            /* threads and processes alive at once */
    bool processes;       /* may start processes */
    int64_t stack_bytes;  /* past it a program gets SIGSEGV; 0 for no limit but that on memory */
};

/* A file copied into the working folder before the program starts, at no cost to its limits. */
struct sandbox_file {
    const char *name; /* relative; folders are made as needed; "NAME/" makes only a folder */
    int fd;           /* a regular file, read from its start */
    bool executable;
};

/* A script that turns an interpreter, once it has started up, into a launcher: a process that forks
 * for each run, which saves that run the start-up. cell/launcher.h says what the script must do. */
struct sandbox_launcher {
    const char *text;
    const char *file;     /* the name under which the interpreter looks for it, */
    const char *variable; /* in the folder that this environment variable names */
};

struct sandbox_request {
    const char *const *argv; /* argv[0] is a path inside the cell */
    const char *const *env;  /* NAME=VALUE, overriding the clean environment; or NULL */
    /* NULL for a cold start. An interpreter that passed over the script would run the program with
     * a launcher's rights, so sandbox_launch must first have succeeded for the same command and
     * environment in a cell with no program. */
    const struct sandbox_launcher *launcher;
    size_t command_count; /* with a launcher: the words of argv before the program's arguments */
    bool cold;            /* starts with an exec, even if there is a launcher */
    struct sandbox_limits limits;
    /* A regular file is read from its start and cannot be changed; its own offset is not moved, so
     * threads may share it. A pipe is passed on as it is. -1 gives an empty input. */
    int stdin_fd;
    int stdout_fd;        /* a pipe, or -1 to capture */
    bool merge_stderr;    /* stderr goes where stdout goes */
    int64_t stderr_bytes; /* how much of stderr the result keeps; 0 for 16 KiB */
    bool ignore_sigpipe;  /* writing to a closed pipe fails and does not kill */
    const struct sandbox_file *files;
    size_t file_count;
    bool keep_files; /* the working folder stays readable until the cell's next run */
    /* As keep_files, but only if there is anything in it. That costs other runs nothing. */
    bool keep_if_used;
};

enum sandbox_end {
    SANDBOX_EXITED,    /* by itself; see exit_code */
    SANDBOX_SIGNALED,  /* by a signal that it caused; see signal */
    SANDBOX_STOPPED,   /* by the cell, for one of the limits below */
    SANDBOX_FORBIDDEN, /* by the cell, for a forbidden system call; see detail */
    SANDBOX_NOT_RUN,   /* the kernel would not execute the file; see exec_errno */
    SANDBOX_CANCELLED, /* by sandbox_cancel */
};

struct sandbox_result {
    enum sandbox_end end;
    int exit_code, signal, exec_errno;
    /* Each is set if there is evidence that the limit was exceeded, however the program ended. */
    bool cpu_exceeded, wall_exceeded, memory_exceeded, output_exceeded, files_exceeded;
    bool tasks_exceeded;
    bool awaited_input; /* when its wall time ran out, a thread was in a read or a poll */
    int64_t cpu_us, wall_us;
    /* These two come from a look at the run's threads every 10 ms, so are 0 for a shorter run. */
    int64_t starved_us; /* some thread was ready to run, less the CPU time */
    int64_t asleep_us;  /* every thread was asleep or stopped */
    int64_t memory_kib; /* peak */
    char detail[128];   /* more about the end, for a person; may be empty */
    int stdout_fd; /* captured output: a regular file at offset 0 that nothing else writes; or -1 */
    struct buffer stderr_text; /* if it is long, its start and its end */
};

/* Lets programs run unconfined on a host that cannot confine them. Call it before opening the first
 * cell. */
void sandbox_allow_unconfined(void);
/* No cell opened from now on can read this file or folder, even where it lies under /usr or an
 * exposed path. A view may still expose a path inside it, by naming that path. The judge's own
 * files, cache, settings and the home directory are always hidden. Thread-safe; repeats are cheap.
 */
void sandbox_hide(const char *path);
/* How this host confines programs: "namespaces" or "landlock", either with "+cgroup", or "none".
 * NULL, with advice in err, if it cannot and sandbox_allow_unconfined was not called. Probes once.
 */
const char *sandbox_isolation(struct error *err);
/* False if the user has asked that every run start cold, with JUDGE_LAUNCHERS=off. */
bool sandbox_launchers_wanted(void);

struct sandbox;

struct sandbox *sandbox_open(const struct sandbox_view *view, struct error *err);
void sandbox_close(struct sandbox *cell); /* ends any run; takes NULL */
const char *sandbox_program_dir(const struct sandbox *cell);
/* Absolute paths as programs see them, the same for every run. Without namespaces /tmp is closed to
 * programs, so use these. The temporary folder is also $TMPDIR and $HOME. */
const char *sandbox_work_dir(const struct sandbox *cell);
const char *sandbox_temp_dir(const struct sandbox *cell);

/* False means that the judge failed, or that the program was killed from outside: never the
 * program's fault. Close the cell then. After true, release the result. */
bool sandbox_run(struct sandbox *cell, const struct sandbox_request *request,
                 struct sandbox_result *result, struct error *err);
void sandbox_result_free(struct sandbox_result *result);

/* Starts the request's launcher, as its first run otherwise would. False, with the reason, if such
 * runs start cold. */
bool sandbox_launch(struct sandbox *cell, const struct sandbox_request *request, struct error *why);

/* sandbox_run in two halves. The cell keeps no pipe open past the end of the run. */
bool sandbox_start(struct sandbox *cell, const struct sandbox_request *request, struct error *err);
bool sandbox_wait(struct sandbox *cell, struct sandbox_result *result, struct error *err);
int sandbox_poll_fd(const struct sandbox *cell); /* readable once the run has ended */
/* During a run: true if every thread of it is blocked now (none runnable or in disk wait). False if
 * the run has ended or that cannot be told. */
bool sandbox_asleep(struct sandbox *cell);
/* Ends the current run early; harmless if it has ended. sandbox_wait must still follow. */
void sandbox_cancel(struct sandbox *cell);

/* After a run with keep_files or keep_if_used. What a run leaves is hostile: these follow no link
 * and take only regular files and folders. */
/* Adds the names in the working folder itself, sorted. They may be of any kind of file. */
void sandbox_list_files(struct sandbox *cell, struct strlist *names);
/* Opens one file to read. -1 with errno ENOENT if the run left none of that name. */
int sandbox_open_file(struct sandbox *cell, const char *name);
/* Copies a folder ("." for all) into an existing host folder, readable by all, keeping x bits. */
bool sandbox_copy_out(struct sandbox *cell, const char *name, const char *host_dir,
                      struct error *err);
