#include "sandbox/cell/run.h"

#include "sandbox/cell/bypass.h"
#include "sandbox/cell/cgroup.h"
#include "sandbox/cell/channel.h"
#include "sandbox/cell/launcher.h"
#include "sandbox/cell/notify.h"
#include "sandbox/cell/overcommit.h"
#include "sandbox/cell/scratch.h"
#include "sandbox/cell/spawn.h"
#include "sandbox/cell/usage.h"
#include "sandbox/cell/util.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define SAMPLE_EVERY_US 10000
#define SAMPLE_SOON_US 1000
#define UNDER_WAY_US 5000 /* of CPU time, by which a copy has touched most of what it will */
#define WALL_CAP_FACTOR 4 /* no run outlasts its wall limit times this, even if starved */
#define MUST_STOP (RAN_OVER_ANY | RAN_CANCELLED | RAN_FORBIDDEN)

/* State that is needed only while the run is watched. */
struct watch {
    bool leader_reaped, judge_gone;
    int64_t stack_bytes;
    int64_t absent_bytes; /* of the last sample that found the first process under way */
};

static void flag_if(struct run *run, bool condition, enum report_flag flag)
{
    if (condition)
        run->report.flags |= flag;
}

static void note_cpu(struct run *run, int64_t cpu_us)
{
    run->report.cpu_us = MAX(run->report.cpu_us, cpu_us);
    flag_if(run, cpu_us > run->limits.cpu_ms * 1000, RAN_OVER_CPU);
}

static void note_memory(struct run *run, int64_t bytes)
{
    run->report.memory_bytes = MAX(run->report.memory_bytes, bytes);
    flag_if(run, bytes > run->limits.memory_bytes, RAN_OVER_MEMORY);
}

static void note_files(struct run *run, struct scratch_use files)
{
    flag_if(run, files.bytes > run->limits.file_bytes || files.too_many_files, RAN_OVER_FILES);
    note_memory(run, files.bytes);
}

static void note_wall(struct run *run)
{
    int64_t limit_us = run->limits.wall_ms * 1000;
    int64_t wall_us = run->report.wall_us = now_us() - run->started_us;
    flag_if(run,
            wall_us - run->report.starved_us > limit_us || wall_us > WALL_CAP_FACTOR * limit_us,
            RAN_OVER_WALL);
}

/* Returns the memory that captured output takes. */
static int64_t note_output(struct run *run)
{
    int64_t held_bytes = 0;
    for (int i = STDOUT_FILENO; i <= STDERR_FILENO; i++) {
        struct stat status;
        if (run->streams[i] < 0)
            continue;
        MUST(fstat(run->streams[i], &status), "measure the output");
        flag_if(run, status.st_size > run->limits.output_bytes, RAN_OVER_OUTPUT);
        held_bytes += status.st_blocks * 512;
    }
    return held_bytes;
}

/* The cgroup's memory includes captured output, which is subtracted. Output is measured second, so
 * that what is written between the two readings can only lower the result. */
static void note_output_and_cgroup(struct run *run)
{
    struct cgroup_use use = {0};
    if (run->cgroup_fd >= 0)
        use = cgroup_measure(run->cgroup_fd);
    int64_t output_bytes = note_output(run);
    note_cpu(run, run->start_up.cpu_us + use.cpu_us);
    note_memory(run, MAX(use.memory_bytes, use.peak_bytes) - output_bytes);
    flag_if(run, use.out_of_memory && !(run->report.flags & RAN_OVER_OUTPUT), RAN_OVER_MEMORY);
    flag_if(run, use.out_of_tasks, RAN_OVER_TASKS);
}

static int64_t microseconds(struct timeval time)
{
    return time.tv_sec * 1000000 + time.tv_usec;
}

/* The pid that stands for every process of the run, to kill and wait4. */
static pid_t all_processes(const struct run *run)
{
    return run->cell->confinement == CONFINE_NAMESPACES ? -1 : -run->leader;
}

/* Orphans come to the helper too, so in the end it has collected every process. */
static void reap(struct run *run, struct watch *watch, pid_t which, int options)
{
    int status;
    struct rusage usage;
    for (pid_t pid; (pid = wait4(which, &status, options | __WALL, &usage)) > 0;) {
        if (pid == launcher_pid()) {
            launcher_forget();
            continue;
        }
        run->reaped_cpu_us += microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
        note_memory(run, usage.ru_maxrss * KIB + (pid == run->leader ? watch->absent_bytes : 0));
        if (pid == run->leader && !watch->leader_reaped) {
            run->report.wait_status = status;
            watch->leader_reaped = true;
        }
    }
    note_cpu(run, run->reaped_cpu_us);
}

/* Checks every limit, and returns how long to wait before doing so again. */
static int64_t check_limits(struct run *run, struct watch *watch)
{
    if (run_may_fork(run))
        reap(run, watch, all_processes(run), WNOHANG);
    struct usage_sample sample = usage_measure(run);
    struct scratch_use files = scratch_measure(run->cell);
    files.bytes += sample.unlinked_bytes;
    note_files(run, files);
    note_cpu(run, sample.cpu_us);
    /* A file that is written and mapped is in memory only once. */
    note_memory(run,
                sample.private_bytes + sample.absent_bytes + MAX(sample.shared_bytes, files.bytes));
    /* Pages that a copy touches after this are in its peak too, and would count twice. */
    if (sample.private_bytes > 0 && sample.cpu_us >= run->start_up.cpu_us + UNDER_WAY_US)
        watch->absent_bytes = sample.absent_bytes;
    note_output_and_cgroup(run);
    /* Where processes are not allowed, notify.c counts each new thread as it starts. */
    flag_if(run, run_may_fork(run) && sample.tasks > run->limits.tasks, RAN_OVER_TASKS);
    usage_note_activity(run);
    note_wall(run);
    flag_if(run, run->report.flags & RAN_OVER_WALL && usage_awaits_input(), RAN_AWAITING_INPUT);
    watch->stack_bytes = MAX(watch->stack_bytes, sample.stack_bytes);
    return sample.may_miss_cpu && run->cgroup_fd < 0 ? SAMPLE_SOON_US : SAMPLE_EVERY_US;
}

static void take_order(struct run *run, struct watch *watch)
{
    const struct order *order = channel_receive();
    watch->judge_gone = !order;
    if (!order || order->header.kind == ORDER_CANCEL) {
        run->report.flags |= RAN_CANCELLED;
    } else if (order->header.kind == ORDER_ASK_ASLEEP) {
        if (usage_asleep(run))
            send(order->fds[0], "", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
        close(order->fds[0]);
    } else {
        errno = EBUSY;
        die("take an order during a run");
    }
}

/* Returns true when the first process has ended by itself, and false when it must be stopped. */
static bool await_end(struct run *run, struct watch *watch)
{
    enum { PROGRAM, JUDGE, NOTIFICATIONS };
    struct pollfd events[] = {
        [PROGRAM] = {run->pidfd, POLLIN},
        [JUDGE] = {HELPER_SOCKET, POLLIN},
        [NOTIFICATIONS] = {run->cell->notify_fd, POLLIN},
    };
    int64_t next_sample_us = run->started_us + run->start_up.cpu_us + SAMPLE_EVERY_US;
    while (!watch->leader_reaped) {
        if (run->report.flags & MUST_STOP)
            return false;
        struct timespec wait = {.tv_nsec = MAX(next_sample_us - now_us(), 0) * 1000};
        if (ppoll(events, COUNT_OF(events), &wait, NULL) < 0 && errno != EINTR)
            die("wait for the program");
        if (events[PROGRAM].revents)
            break;
        if (events[JUDGE].revents)
            take_order(run, watch);
        if (events[NOTIFICATIONS].revents & POLLIN)
            notify_answer(run);
        if (now_us() >= next_sample_us) {
            int64_t pause_us = check_limits(run, watch);
            next_sample_us = now_us() + pause_us;
        }
    }
    return true;
}

/* In namespaces, to kill all processes would kill the launcher too. So a run that has only its
 * first process is ended without that. False if it has others. */
static bool end_beside_launcher(struct run *run, struct watch *watch, bool ended)
{
    if (!launcher_pid() || run->cell->confinement != CONFINE_NAMESPACES)
        return false;
    if (!ended && run_may_fork(run))
        return false;
    if (!ended)
        BYPASS(SYS_kill, run->leader, SIGKILL);
    if (!watch->leader_reaped)
        reap(run, watch, run->leader, 0);
    return !run_may_fork(run) || launcher_is_alone();
}

/* A run may end between two samples, and leave behind more processes than it was allowed. Its first
 * process counts among them. Others that have ended do not, since they may be orphans that only the
 * helper could have collected. */
static void note_last_sample(struct run *run, bool ended)
{
    struct usage_sample sample = usage_measure(run);
    note_cpu(run, sample.cpu_us);
    flag_if(run, ended && sample.live_tasks + 1 > run->limits.tasks, RAN_OVER_TASKS);
}

static void end_processes(struct run *run, struct watch *watch, bool ended)
{
    /* The helper's own delay in noticing an end is no fault of the program's. */
    run->report.wall_us = now_us() - run->started_us;
    if (run_may_fork(run))
        note_last_sample(run, ended);
    if (!end_beside_launcher(run, watch, ended)) {
        if (!ended || run_may_fork(run))
            BYPASS(SYS_kill, all_processes(run), SIGKILL);
        reap(run, watch, all_processes(run), 0);
    }
    *run->cell->group = 0;
    close(run->pidfd);
}

/* Signals that the kernel sends only on someone's request. */
static bool needs_a_sender(int signal)
{
    return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP ||
           signal == SIGQUIT || signal == SIGUSR1 || signal == SIGUSR2;
}

static void explain_end(struct run *run, const struct watch *watch, bool ended, const char *path)
{
    struct report *report = &run->report;
    int signal = WIFSIGNALED(report->wait_status) ? WTERMSIG(report->wait_status) : 0;
    /* A static array too large for the host usually shows as SIGSEGV, because the kernel maps it
     * after the point where exec can still return an error. */
    if (!report->refused_bytes && (signal == SIGSEGV || report->error == ENOMEM))
        report->refused_bytes = overcommit_refused_image(scratch_work_fd(), path);
    bool failed = ended ? report->wait_status != 0 : report->flags & RAN_OVER_MEMORY;
    if (!failed || report->refused_bytes <= run->limits.memory_bytes)
        report->refused_bytes = 0;
    flag_if(run, report->refused_bytes > 0, RAN_OVER_MEMORY);
    flag_if(run, signal == SIGSEGV && watch->stack_bytes > run->limits.memory_bytes,
            RAN_OVER_MEMORY);
    flag_if(run, signal == SIGXFSZ && !(report->flags & RAN_OVER_OUTPUT), RAN_OVER_FILES);
    flag_if(run, signal == SIGKILL && (!ended || report->flags & RAN_OVER_ANY), RAN_STOPPED);
    flag_if(run,
            needs_a_sender(signal) && !(report->flags & MUST_STOP) &&
                !(run->own_signals & SIGNAL_BIT(signal)) && run->cell->notify_fd >= 0,
            RAN_KILLED_FROM_OUTSIDE);
}

/* A pipe that the helper held would keep its other end from seeing the program close it. */
static void close_streams(struct run *run, bool captured_too)
{
    const uint32_t captures[] = {0, ORDER_CAPTURES_STDOUT, ORDER_CAPTURES_STDERR};
    for (int i = 0; i < 3; i++) {
        if (run->streams[i] >= 0 && (captured_too || !(run->flags & captures[i]))) {
            close(run->streams[i]);
            run->streams[i] = -1;
        }
    }
}

static bool keeps_files(const struct run *run)
{
    if (run->flags & ORDER_KEEP_FILES)
        return true;
    return run->flags & ORDER_KEEP_IF_USED && scratch_was_used();
}

/* A launcher's start-up counts for each of its copies, as if each had gone through it. */
static void start_program(struct run *run, const struct order *order)
{
    if (run->flags & ORDER_WARM && launcher_fork(run, order)) {
        run->started_us = now_us() - run->start_up.cpu_us;
        run->reaped_cpu_us = run->start_up.cpu_us;
        note_memory(run, run->start_up.memory_bytes);
    } else {
        run->started_us = now_us();
        spawn(run, order);
    }
    usage_begin(run);
}

bool run_order(const struct cell *cell, const struct order *order)
{
    struct run run = {
        .cell = cell,
        .limits = order->header.limits,
        .flags = order->header.flags,
        .streams = {order->fds[0], order->fds[1], order->fds[2]},
        .report.kind = REPORT_RAN,
    };
    struct watch watch = {0};
    char path[PATH_MAX]; /* the order lasts only until the next, which may be a cancellation */
    *stpncpy(path, order->strings[0], strnlen(order->strings[0], sizeof path - 1)) = '\0';
    scratch_begin(cell, run.limits.file_bytes);
    run.cgroup_fd = cell->cgroup_fd < 0 ? -1 : cgroup_begin(cell, &run.limits);

    start_program(&run, order);
    close_streams(&run, false);
    bool ended = await_end(&run, &watch);
    end_processes(&run, &watch, ended);

    note_files(&run, scratch_end(cell));
    note_output_and_cgroup(&run);
    explain_end(&run, &watch, ended, path);
    close_streams(&run, true);
    flag_if(&run, !launcher_pid(), RAN_LAUNCHER_GONE);
    bool keep = keeps_files(&run);
    channel_send(&run.report, keep ? scratch_work_fd() : -1);

    /* This comes after the report, so that it overlaps with the judge checking the output. */
    if (run.cgroup_fd >= 0)
        cgroup_end(cell, run.cgroup_fd);
    if (!keep)
        scratch_renew(cell);
    return !watch.judge_gone;
}
