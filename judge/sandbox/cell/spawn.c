#include "sandbox/cell/spawn.h"

#include "sandbox/cell/bypass.h"
#include "sandbox/cell/channel.h"
#include "sandbox/cell/landlock.h"
#include "sandbox/cell/launcher.h"
#include "sandbox/cell/scratch.h"
#include "sandbox/cell/util.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/sched.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

#define BUSY_TRIES 1000
#define OTHERS_TASKS 2048         /* room for what the user's other processes start during a run */
#define ID_BEFORE_LAUNCHER "4000" /* leaves the low process ids to programs */

/* How far the new process got. It lies in a shared page, because a process started in a cgroup is a
 * real fork and does not share the helper's memory. */
static struct spawn_outcome {
    const char *failed_step; /* NULL if it reached the exec */
    int error;
} * outcome;

static struct rlimit inherited[RLIM_NLIMITS];
static int64_t stack_limit_bytes;
static pid_t helper_pid;

struct spawn_step {
    const char *name; /* NULL ends a list */
    bool (*take)(const struct run *run);
};

struct spawn_command {
    const struct spawn_step *steps;
    const struct run *run;
    char *const *argv, *const *env;
};

void spawn_prepare(void)
{
    /* A core limit of 0 does not stop a dump that is piped to the host's crash handler; 1 does. */
    static const struct {
        int resource;
        rlim_t value;
    } fixed[] = {
        {RLIMIT_CORE, 1},   {RLIMIT_MSGQUEUE, 0},       {RLIMIT_NICE, 0},
        {RLIMIT_RTPRIO, 0}, {RLIMIT_MEMLOCK, 64 * KIB}, {RLIMIT_SIGPENDING, 4096},
    };
    for (int i = 0; i < RLIM_NLIMITS; i++) {
        MUST(getrlimit(i, &inherited[i]), "read resource limits");
        inherited[i].rlim_cur = inherited[i].rlim_max;
        MUST(setrlimit(i, &inherited[i]), "lift the judge's soft limits");
    }
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        rlim_t value = MIN(fixed[i].value, inherited[fixed[i].resource].rlim_max);
        MUST(setrlimit(fixed[i].resource, &(struct rlimit){value, value}), "set resource limits");
    }
    helper_pid = getpid();
    /* With huge pages, touching one byte could count as using two megabytes. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);

    /* A stack counts by the pages that it touches, so RLIMIT_STACK should be as high as possible.
     * But glibc reserves that much for each thread, so it must be a size that the kernel will
     * grant. */
    struct sysinfo host;
    char policy[8];
    MUST(sysinfo(&host), "measure the host's memory");
    if (read_text(AT_FDCWD, "/proc/sys/vm/overcommit_memory", policy, sizeof policy)[0] != '2' &&
        inherited[RLIMIT_AS].rlim_max == RLIM_INFINITY)
        stack_limit_bytes = MIN((int64_t)(host.totalram * host.mem_unit / 2), 16 * GIB) & -MIB;

    outcome =
        mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (outcome == MAP_FAILED)
        die("allocate memory");
}

/* `pid` is 0 for the calling process, here and below. */
static bool set_limit(pid_t pid, int resource, int64_t value, bool hard_too)
{
    struct rlimit limit = inherited[resource];
    limit.rlim_cur = MIN((rlim_t)value, limit.rlim_max);
    if (hard_too)
        limit.rlim_max = limit.rlim_cur;
    return BYPASS(SYS_prlimit64, pid, resource, &limit) == 0;
}

/* The kernel counts tasks by user and user namespace. */
static int64_t kernel_task_limit(const struct run *run)
{
    const int helper = 1, launcher = launcher_pid() != 0;
    int64_t tasks = run->limits.tasks + CELL_SPARE_TASKS + helper + launcher;
    struct sysinfo host;
    if (run->cell->confinement == CONFINE_NAMESPACES || run->cell->own_id || sysinfo(&host) < 0)
        return tasks;
    return tasks + host.procs + OTHERS_TASKS;
}

static bool set_limits(const struct run *run, pid_t pid)
{
    const struct order_limits *limits = &run->limits;
    /* This ends what is left if helper and keeper are both killed. A PID namespace needs none,
     * since it dies with its helper. */
    if (run->cell->confinement != CONFINE_NAMESPACES &&
        !set_limit(pid, RLIMIT_CPU, limits->cpu_ms / 1000 + 3, true))
        return false;
    /* A low limit on descriptors bounds the memory that can be hidden in pipe and socket
     * buffers. */
    return set_limit(pid, RLIMIT_NOFILE, run->flags & ORDER_PROCESSES ? 256 : 64, true) &&
           set_limit(pid, RLIMIT_NPROC, kernel_task_limit(run), true) &&
           set_limit(pid, RLIMIT_FSIZE, MAX(limits->output_bytes, limits->file_bytes) + 1, true);
}

static bool set_own_limits(const struct run *run)
{
    return set_limits(run, 0);
}

static bool set_stack_limit(const struct run *run)
{
    if (run->limits.stack_bytes > 0)
        return set_limit(0, RLIMIT_STACK, run->limits.stack_bytes, true);
    int64_t bytes = MAX(run->limits.memory_bytes + 8 * MIB, stack_limit_bytes);
    return set_limit(0, RLIMIT_STACK, bytes, false);
}

static bool tie_to_helper(const struct run *run)
{
    if (run->cell->confinement == CONFINE_NAMESPACES)
        return true;
    /* No signal comes for a helper that was killed before this call. */
    return BYPASS(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == helper_pid;
}

static bool start_group(const struct run *run, pid_t pid)
{
    if (run->cell->confinement != CONFINE_NAMESPACES)
        *run->cell->group = pid ? pid : getpid();
    return BYPASS(SYS_setpgid, pid, 0) == 0;
}

static bool start_own_group(const struct run *run)
{
    return start_group(run, 0);
}

bool spawn_adopt(const struct run *run, pid_t pid)
{
    return start_group(run, pid) && set_limits(run, pid);
}

static bool take_streams(const struct run *run)
{
    for (int i = 0; i < 3; i++)
        if (dup2(run->streams[i], i) < 0)
            return false;
    if (run->flags & ORDER_IGNORE_SIGPIPE)
        return signal(SIGPIPE, SIG_IGN) != SIG_ERR;
    return true;
}

static bool enter_work_folder(const struct run *run)
{
    (void)run;
    return fchdir(scratch_work_fd()) == 0;
}

/* The exec that follows closes the ruleset. */
static bool enter_domain(pid_t pid)
{
    int ruleset = landlock_ruleset(pid);
    return ruleset >= 0 && BYPASS(SYS_landlock_restrict_self, ruleset) == 0;
}

static bool confine(const struct run *run)
{
    return run->cell->confinement != CONFINE_LANDLOCK || enter_domain(getpid());
}

static bool confine_launcher(const struct run *run)
{
    return run->cell->confinement != CONFINE_LANDLOCK || enter_domain(0);
}

static const struct spawn_step program_steps[] = {
    {"start a process group", start_own_group},
    {"tie the program to the helper", tie_to_helper},
    {"connect the program's streams", take_streams},
    {"enter the working folder", enter_work_folder},
    {"confine the program with Landlock", confine},
    {"set the program's limits", set_own_limits},
    {"set the program's stack limit", set_stack_limit},
    {0},
};

static const struct spawn_step launcher_steps[] = {
    {"tie the launcher to the helper", tie_to_helper},
    {"connect the launcher's streams", take_streams},
    {"enter the working folder", enter_work_folder},
    {"confine the launcher with Landlock", confine_launcher},
    {"set the launcher's stack limit", set_stack_limit},
    {0},
};

/* Runs in the helper's memory, while the helper waits. */
static int become_program(void *argument)
{
    const struct spawn_command *command = argument;
    for (const struct spawn_step *step = command->steps; step->name; step++) {
        if (!step->take(command->run)) {
            *outcome = (struct spawn_outcome){step->name, errno};
            _exit(1);
        }
    }
    /* A process that another of the judge's threads is starting may still hold a new executable
     * open for writing. */
    for (int tries = 0; tries < BUSY_TRIES; tries++, usleep(1000))
        if (execve(command->argv[0], command->argv, command->env) < 0 && errno != ETXTBSY)
            break;
    outcome->error = errno;
    _exit(1);
}

static pid_t start_in_cgroup(struct run *run, struct spawn_command *command)
{
    struct clone_args arguments = {
        .flags = CLONE_VFORK | CLONE_PIDFD | CLONE_INTO_CGROUP,
        .pidfd = (uintptr_t)&run->pidfd,
        .exit_signal = SIGCHLD,
        .cgroup = (uint64_t)run->cgroup_fd,
    };
    pid_t pid = (pid_t)BYPASS(SYS_clone3, &arguments, sizeof arguments);
    if (pid == 0)
        become_program(command);
    return pid;
}

static pid_t start_without_cgroup(struct run *run, struct spawn_command *command)
{
    static _Alignas(64) char stack[32 * KIB];
    /* The last two arguments are otherwise unused. Their order differs by architecture, and one of
     * them is always the system call's fifth, where the filter looks for the token. */
    return clone(become_program, stack + sizeof stack,
                 CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD, command, &run->pidfd,
                 bypass_token(), bypass_token());
}

static void set_last_id(const struct cell *cell, const char *id)
{
    if (cell->last_pid_fd >= 0)
        MUST(pwrite(cell->last_pid_fd, id, strlen(id), 0), "reset process ids");
}

void spawn_reset_ids(const struct cell *cell)
{
    set_last_id(cell, "1");
}

static void start(struct run *run, const struct order *order, const struct spawn_step *steps)
{
    static char *argv[ORDER_MAX_STRINGS + 1];
    size_t count = order->header.argument_count;
    memcpy(argv, order->strings, count * sizeof *argv);
    argv[count] = NULL;
    struct spawn_command command = {steps, run, argv, order->strings + count};
    *outcome = (struct spawn_outcome){0};
    run->leader = MUST((run->cgroup_fd < 0 ? start_without_cgroup : start_in_cgroup)(run, &command),
                       "start a process");
    errno = run->report.error = outcome->error;
    if (outcome->failed_step)
        die("%s", outcome->failed_step);
}

void spawn(struct run *run, const struct order *order)
{
    spawn_reset_ids(run->cell);
    start(run, order, program_steps);
}

void spawn_launcher(struct run *run, const struct order *order)
{
    set_last_id(run->cell, ID_BEFORE_LAUNCHER);
    start(run, order, launcher_steps);
}
