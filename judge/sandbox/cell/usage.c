#include "sandbox/cell/usage.h"

#include "sandbox/cell/bypass.h"
#include "sandbox/cell/channel.h"
#include "sandbox/cell/launcher.h"
#include "sandbox/cell/procfs.h"
#include "sandbox/cell/util.h"

#include <linux/kcmp.h>
#include <poll.h>
#include <string.h>

#define MAX_PROCESSES 4096
#define EXACT_EVERY_US 500000

struct run_process {
    pid_t pid;
    int64_t cpu_us;
};

/* The run's processes in rising order of id. `processes` points to one of the two lists, and the
 * next sample is built in the other. */
static struct {
    struct run_process lists[2][MAX_PROCESSES];
    struct run_process *processes;
    size_t count;
    int64_t ended_cpu_us; /* what processes that have ended had used when last seen */
    int64_t next_exact_us;
    int64_t noted_us;    /* how much of the run usage_note_activity has accounted for */
    int64_t runnable_us; /* the part of that in which some thread was runnable */
} state;

void usage_begin(const struct run *run)
{
    state.processes = state.lists[0];
    state.count = 0;
    state.next_exact_us = 0;
    state.ended_cpu_us = state.noted_us = state.runnable_us = run->start_up.cpu_us;
}

/* In namespaces everything but the helper and a launcher belongs to the run. Elsewhere the filter
 * keeps a run in its process group. */
static bool belongs_to(const struct run *run, pid_t pid)
{
    if (run->cell->confinement == CONFINE_NAMESPACES)
        return pid != 1 && pid != launcher_pid();
    return getpgid(pid) == run->leader;
}

static size_t list_processes(const struct run *run, struct run_process *processes)
{
    if (!run_may_fork(run)) {
        processes[0] = (struct run_process){.pid = run->leader};
        return 1;
    }
    size_t count = 0;
    DIR *proc = opendir("/proc");
    if (!proc)
        die("list processes");
    for (pid_t pid; count < MAX_PROCESSES && (pid = procfs_next_id(proc)) >= 0;)
        if (belongs_to(run, pid))
            processes[count++] = (struct run_process){.pid = pid};
    closedir(proc);
    return count;
}

/* Returns the CPU time of the processes that have gone since the last list. */
static int64_t update_processes(const struct run *run)
{
    struct run_process *now = state.lists[state.processes == state.lists[0]];
    size_t count = list_processes(run, now), at = 0;
    int64_t ended_us = 0;
    for (size_t i = 0; i < state.count; i++) {
        while (at < count && now[at].pid < state.processes[i].pid)
            at++;
        if (at < count && now[at].pid == state.processes[i].pid)
            now[at].cpu_us = state.processes[i].cpu_us;
        else
            ended_us += state.processes[i].cpu_us;
    }
    state.processes = now;
    state.count = count;
    return ended_us;
}

/* CPU time is added up in two ways, and the larger counts. One remembers what each process had used
 * when last seen, and misses a child that lives between two samples. The other reads what parents
 * have collected from their children, and misses the children of a parent that ignores SIGCHLD. */
static int64_t total_cpu_us(const struct run *run)
{
    int64_t live_us = 0, collected_us = run->reaped_cpu_us;
    for (size_t i = 0; i < state.count; i++) {
        struct run_process *process = &state.processes[i];
        process->cpu_us = MAX(process->cpu_us, procfs_cpu_us(process->pid));
        live_us += process->cpu_us;
    }
    /* Reaped time is read first, so a child reaped meanwhile is missed and not counted twice. */
    int64_t still_live_us = 0;
    for (size_t i = 0; run_may_fork(run) && i < state.count; i++)
        collected_us += procfs_counters(state.processes[i].pid).children_cpu_us;
    for (size_t i = 0; run_may_fork(run) && i < state.count; i++)
        still_live_us += procfs_cpu_us(state.processes[i].pid);
    return MAX(live_us + state.ended_cpu_us, still_live_us + collected_us);
}

/* Between a vfork and its exec, a child runs in its parent's memory. Where kcmp is not available,
 * that is assumed of a child with its parent's size and almost no page faults. */
static bool uses_parent_memory(pid_t pid, const struct process_status *status)
{
    long comparison = BYPASS(SYS_kcmp, pid, status->parent, KCMP_VM);
    if (comparison >= 0)
        return comparison == 0;
    return procfs_status(status->parent).size_bytes == status->size_bytes &&
           procfs_counters(pid).faults < 16;
}

static struct process_pss total_pss(const struct run *run)
{
    struct process_pss total = {0};
    for (size_t i = 0; i < state.count; i++) {
        pid_t pid = state.processes[i].pid;
        struct process_status status = procfs_status(pid);
        if (pid != run->leader && uses_parent_memory(pid, &status))
            continue;
        struct process_pss pss = {status.private_bytes, status.shared_bytes};
        procfs_pss(status.live_thread, &pss);
        total.private_bytes += pss.private_bytes + status.table_bytes;
        total.shared_bytes += pss.shared_bytes;
    }
    return total;
}

/* Forked processes share pages, so the sum of their resident sizes is an upper bound on their
 * memory, and the largest of them a lower bound. The exact figure is the sum of their PSS, which is
 * slow to read. It is always read if the upper bound is over the limit. Otherwise it is read only
 * now and then, if the bounds are more than 4% apart, and the lower bound serves in between. */
static void count_shared_pages_once(const struct run *run, struct process_pss largest,
                                    struct usage_sample *sample)
{
    int64_t began_us = now_us(), sum = sample->private_bytes + sample->shared_bytes;
    int64_t uncertainty =
        sum - MAX(largest.private_bytes + largest.shared_bytes, run->report.memory_bytes);
    struct process_pss pss = largest;
    if (sum > run->limits.memory_bytes ||
        (uncertainty > sum / 25 && began_us >= state.next_exact_us)) {
        pss = total_pss(run);
        /* An exit or an exec in the middle raises the others' PSS, so pages count twice. A new
         * peak must therefore be seen twice. */
        if (pss.private_bytes + pss.shared_bytes > run->report.memory_bytes) {
            struct process_pss again = total_pss(run);
            pss.private_bytes = MIN(pss.private_bytes, again.private_bytes);
            pss.shared_bytes = MIN(pss.shared_bytes, again.shared_bytes);
        }
        state.next_exact_us = now_us() + MIN(50 * (now_us() - began_us), EXACT_EVERY_US);
    }
    sample->private_bytes = pss.private_bytes;
    sample->shared_bytes = pss.shared_bytes;
}

/* Estimates the memory in shared anonymous mappings. Their pages stay allocated after being dropped
 * from the page tables, and /proc then counts them nowhere. Two things bound them: each page took a
 * fault to create, and all must fit in what the run mapped. */
static int64_t dropped_shared_bytes(const struct run *run, int64_t anonymous_bytes)
{
    int64_t mappings = 0, faults = 0;
    for (size_t i = 0; i < state.count; i++) {
        pid_t pid = state.processes[i].pid;
        mappings += procfs_shared_mappings(procfs_status(pid).live_thread);
        faults += procfs_counters(pid).faults;
    }
    int64_t room = MIN(run->shared_total_bytes, MIN(mappings, 1 << 16) * run->shared_largest_bytes);
    return MIN(room, faults * getpagesize() - anonymous_bytes);
}

struct usage_sample usage_measure(const struct run *run)
{
    int64_t ended_us = update_processes(run), anonymous_bytes = 0, with_memory = 0;
    struct process_pss largest = {0};
    state.ended_cpu_us += ended_us;
    struct usage_sample sample = {.cpu_us = total_cpu_us(run), .may_miss_cpu = ended_us > 0};
    for (size_t i = 0; i < state.count; i++) {
        struct process_status status = procfs_status(state.processes[i].pid);
        sample.private_bytes += status.private_bytes + status.table_bytes;
        sample.shared_bytes += status.shared_bytes;
        sample.stack_bytes = MAX(sample.stack_bytes, status.stack_bytes);
        sample.tasks += status.threads;
        sample.live_tasks += status.size_bytes > 0 ? status.threads : 0;
        sample.may_miss_cpu |= status.ignores_sigchld && run_may_fork(run);
        if (status.private_bytes + status.shared_bytes >
            largest.private_bytes + largest.shared_bytes)
            largest = (struct process_pss){status.private_bytes, status.shared_bytes};
        if (state.processes[i].pid == run->leader && status.size_bytes > 0)
            sample.absent_bytes = MAX(run->start_up.file_bytes - procfs_file_bytes(&status), 0);
        anonymous_bytes += status.anonymous_bytes;
        with_memory += status.size_bytes > 0;
        if (run->cell->confinement != CONFINE_NAMESPACES)
            sample.unlinked_bytes += procfs_unlinked_bytes(status.live_thread, run->cell->scratch);
    }
    if (with_memory > 1)
        count_shared_pages_once(run, largest, &sample);
    if (run->shared_total_bytes > MIB && run->cgroup_fd < 0)
        sample.shared_bytes = MAX(sample.shared_bytes, dropped_shared_bytes(run, anonymous_bytes));
    return sample;
}

/* Of the processes that were last listed. */
static enum activity most_activity(const struct run *run)
{
    enum activity most = ACTIVITY_ASLEEP;
    for (size_t i = 0; i < state.count && most != ACTIVITY_RUNNABLE; i++)
        most = MAX(most, procfs_activity(state.processes[i].pid));
    /* A thread that waits for the helper's answer would run if the helper had had a core. */
    struct pollfd notifications = {run->cell->notify_fd, POLLIN};
    if (most != ACTIVITY_RUNNABLE && poll(&notifications, 1, 0) > 0)
        return ACTIVITY_RUNNABLE;
    return most;
}

bool usage_asleep(const struct run *run)
{
    state.ended_cpu_us += update_processes(run);
    return most_activity(run) == ACTIVITY_ASLEEP;
}

bool usage_awaits_input(void)
{
    for (size_t i = 0; i < state.count; i++)
        if (procfs_awaits_input(state.processes[i].pid))
            return true;
    return false;
}

/* The kernel counts each thread's wait for a core, but forgets it when the thread ends. Looking at
 * the run as a whole does not depend on how long its threads live. */
void usage_note_activity(struct run *run)
{
    enum activity activity = most_activity(run);
    int64_t interval_us = now_us() - run->started_us - state.noted_us;
    state.noted_us += interval_us;
    if (activity == ACTIVITY_RUNNABLE)
        state.runnable_us += interval_us;
    if (activity == ACTIVITY_ASLEEP)
        run->report.asleep_us += interval_us;
    run->report.starved_us = MAX(state.runnable_us - run->report.cpu_us, 0);
}
