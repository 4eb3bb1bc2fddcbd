#include "sandbox/cell/census.h"

#include "sandbox/cell/bypass.h"
#include "sandbox/cell/link.h"
#include "sandbox/cell/procfs.h"
#include "sandbox/cell/util.h"

#include <linux/kcmp.h>
#include <string.h>

#define MAX_PROCESSES 4096
#define EXACT_EVERY_US 500000

struct member {
    pid_t pid;
    int64_t cpu_us;
};

/* Lists are in rising order of id. */
static struct {
    struct member lists[2][MAX_PROCESSES];
    struct member *members;
    size_t count;
    int64_t departed_cpu_us; /* as last seen, of processes that are gone */
    int64_t next_exact_us;
    int64_t delay_us, starved_us;
} state;

void census_begin(void)
{
    state.members = state.lists[0];
    state.count = 0;
    state.departed_cpu_us = state.next_exact_us = state.delay_us = state.starved_us = 0;
}

/* In namespaces everything but the helper belongs to the run. Elsewhere the filter keeps a run in
 * its process group. */
static size_t list_members(const struct run *run, struct member *members)
{
    if (!run_may_fork(run)) {
        members[0] = (struct member){.pid = run->leader};
        return 1;
    }
    size_t count = 0;
    DIR *proc = opendir("/proc");
    if (!proc)
        die("list processes");
    for (pid_t pid; count < MAX_PROCESSES && (pid = procfs_next_id(proc)) >= 0;)
        if (run->cell->confinement == CONFINE_NAMESPACES ? pid != 1 : getpgid(pid) == run->leader)
            members[count++] = (struct member){.pid = pid};
    closedir(proc);
    return count;
}

/* Returns the CPU time of the processes that have gone since the last list. */
static int64_t update_members(const struct run *run)
{
    struct member *now = state.lists[state.members == state.lists[0]];
    size_t count = list_members(run, now), at = 0;
    int64_t departed_us = 0;
    for (size_t i = 0; i < state.count; i++) {
        while (at < count && now[at].pid < state.members[i].pid)
            at++;
        if (at < count && now[at].pid == state.members[i].pid)
            now[at].cpu_us = state.members[i].cpu_us;
        else
            departed_us += state.members[i].cpu_us;
    }
    state.members = now;
    state.count = count;
    return departed_us;
}

/* A parent that ignores SIGCHLD never receives its children's times, and a child that lives between
 * two looks is never seen. Each of the two sums catches what the other misses. */
static int64_t total_cpu_us(const struct run *run)
{
    int64_t live_us = 0, collected_us = run->reaped_cpu_us;
    for (size_t i = 0; i < state.count; i++) {
        struct member *member = &state.members[i];
        member->cpu_us = MAX(member->cpu_us, procfs_cpu_us(member->pid));
        live_us += member->cpu_us;
    }
    /* In this order, a child that is collected in between is missed and not counted twice. */
    int64_t still_live_us = 0;
    for (size_t i = 0; run_may_fork(run) && i < state.count; i++)
        collected_us += procfs_counters(state.members[i].pid).children_cpu_us;
    for (size_t i = 0; run_may_fork(run) && i < state.count; i++)
        still_live_us += procfs_cpu_us(state.members[i].pid);
    return MAX(live_us + state.departed_cpu_us, still_live_us + collected_us);
}

/* Between a vfork and its exec, a child is in its parent's memory. Where the kernel will not say,
 * a child that has not yet touched a page of its own is taken to be. */
static bool borrows_memory(pid_t pid, const struct process_status *status)
{
    long order = PASS(SYS_kcmp, pid, status->parent, KCMP_VM);
    return order == 0 ||
           (order < 0 && procfs_status(status->parent).size_bytes == status->size_bytes &&
            procfs_counters(pid).faults < 16);
}

static struct process_shares add_up_shares(const struct run *run)
{
    struct process_shares total = {0};
    for (size_t i = 0; i < state.count; i++) {
        pid_t pid = state.members[i].pid;
        struct process_status status = procfs_status(pid);
        if (pid != run->leader && borrows_memory(pid, &status))
            continue;
        struct process_shares shares = {status.private_bytes, status.shared_bytes};
        procfs_shares(status.live_thread, &shares);
        total.private_bytes += shares.private_bytes + status.table_bytes;
        total.shared_bytes += shares.shared_bytes;
    }
    return total;
}

/* Forked processes share pages, so their resident sizes add up to too much, and the largest alone
 * to too little. Exact shares are slow to get. While the sum is within the limit they are read only
 * if those two bounds are far apart, and seldom. */
static void share_out_memory(const struct run *run, struct process_shares largest,
                             struct census *census)
{
    int64_t began_us = now_us(), sum = census->private_bytes + census->shared_bytes;
    int64_t doubt =
        sum - MAX(largest.private_bytes + largest.shared_bytes, run->report.memory_bytes);
    struct process_shares shares = largest;
    if (sum > run->limits.memory_bytes || (doubt > sum / 25 && began_us >= state.next_exact_us)) {
        shares = add_up_shares(run);
        /* An exit or an exec in the middle raises the others' shares, so pages count twice. A new
         * peak must therefore be seen twice. */
        if (shares.private_bytes + shares.shared_bytes > run->report.memory_bytes) {
            struct process_shares again = add_up_shares(run);
            shares.private_bytes = MIN(shares.private_bytes, again.private_bytes);
            shares.shared_bytes = MIN(shares.shared_bytes, again.shared_bytes);
        }
        state.next_exact_us = now_us() + MIN(50 * (now_us() - began_us), EXACT_EVERY_US);
    }
    census->private_bytes = shares.private_bytes;
    census->shared_bytes = shares.shared_bytes;
}

/* Pages of a shared anonymous mapping live on when they are dropped from the page tables, and /proc
 * then counts them nowhere. Each took a fault to make, and together they fit in what was mapped. */
static int64_t dropped_shared_bytes(const struct run *run, int64_t anonymous_bytes)
{
    int64_t mappings = 0, faults = 0;
    for (size_t i = 0; i < state.count; i++) {
        pid_t pid = state.members[i].pid;
        mappings += procfs_shared_mappings(procfs_status(pid).live_thread);
        faults += procfs_counters(pid).faults;
    }
    int64_t room = MIN(run->shared_total_bytes, MIN(mappings, 1 << 16) * run->shared_largest_bytes);
    return MIN(room, faults * getpagesize() - anonymous_bytes);
}

struct census census_take(const struct run *run)
{
    int64_t departed_us = update_members(run), anonymous_bytes = 0, with_memory = 0;
    struct process_shares largest = {0};
    state.departed_cpu_us += departed_us;
    struct census census = {.cpu_us = total_cpu_us(run), .churning = departed_us > 0};
    for (size_t i = 0; i < state.count; i++) {
        struct process_status status = procfs_status(state.members[i].pid);
        census.private_bytes += status.private_bytes + status.table_bytes;
        census.shared_bytes += status.shared_bytes;
        census.stack_bytes = MAX(census.stack_bytes, status.stack_bytes);
        census.tasks += status.threads;
        census.churning |= status.ignores_children && run_may_fork(run);
        if (status.private_bytes + status.shared_bytes >
            largest.private_bytes + largest.shared_bytes)
            largest = (struct process_shares){status.private_bytes, status.shared_bytes};
        anonymous_bytes += status.anonymous_bytes;
        with_memory += status.size_bytes > 0;
        if (run->cell->confinement != CONFINE_NAMESPACES)
            census.unlinked_bytes += procfs_unlinked_bytes(status.live_thread, run->cell->scratch);
    }
    if (with_memory > 1)
        share_out_memory(run, largest, &census);
    if (run->shared_total_bytes > MIB && run->cgroup_fd < 0)
        census.shared_bytes = MAX(census.shared_bytes, dropped_shared_bytes(run, anonymous_bytes));
    return census;
}

bool census_asleep(const struct run *run)
{
    state.departed_cpu_us += update_members(run);
    for (size_t i = 0; i < state.count; i++)
        if (!procfs_asleep(state.members[i].pid))
            return false;
    return true;
}

int64_t census_starved_us(const struct run *run)
{
    int64_t delay_us = 0;
    for (size_t i = 0; i < state.count; i++)
        delay_us += procfs_delay_us(state.members[i].pid);
    state.starved_us += MAX(delay_us - state.delay_us, 0);
    state.delay_us = delay_us;
    /* Threads that wait side by side lose the run no more than the time that has passed. */
    return state.starved_us = MIN(state.starved_us, now_us() - run->started_us);
}
