/* A system call is allowed, answered by the filter itself, or sent to the helper as a seccomp
 * notification (cell/notify.c). One that no rule matches fails with ENOSYS, as on an older kernel,
 * so that runtimes fall back on something that is allowed. That covers io_uring, clone3, openat2,
 * memfd_create, System V and POSIX IPC, vmsplice, inotify and whatever Linux adds next. Rules for
 * one call must not overlap. */
#include "sandbox/filter.h"

#include "base/files/file.h"

#include <bsd/string.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/close_range.h>
#include <linux/sched.h>
#include <pthread.h>
#include <seccomp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#define ALLOW SCMP_ACT_ALLOW
#define FAIL SCMP_ACT_ERRNO
#define IGNORE SCMP_ACT_ERRNO(0) /* succeeds and does nothing */

/* Why the helper is notified of a call. */
enum notify_reason {
    INSPECT = 1, /* it records or checks the arguments, and usually lets the call go on */
    REFUSE,      /* it makes the call fail, and counts the attempts */
    EMULATE,     /* it carries out the call for the program */
    FORBID,      /* it ends the run */
    NOTIFY_REASONS_END
};

/* What the filter does with those calls on a host where the helper cannot be notified. */
static const uint32_t without_notify[] = {
    [INSPECT] = ALLOW,
    [REFUSE] = FAIL(EPERM),
    [EMULATE] = FAIL(EOPNOTSUPP),
    [FORBID] = SCMP_ACT_KILL_PROCESS,
};

// clang-format off
#define BITS(argument, mask, value) {argument, SCMP_CMP_MASKED_EQ, mask, value}
#define INT_IS(argument, value) BITS(argument, UINT32_MAX, value)
#define IS(argument, relation, value) {argument, SCMP_CMP_##relation, value, 0}
// clang-format on

#define NEW_NAMESPACES                                                                             \
    (CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID |  \
     CLONE_NEWNET)
/* Besides namespaces, this covers any exit signal but SIGCHLD: one of the program's choice could be
 * mistaken for a kill from outside. */
#define UNSAFE_CLONE (NEW_NAMESPACES | CLONE_PARENT | (CSIGNAL & ~SIGCHLD))
#define TMPFILE (O_TMPFILE & ~O_DIRECTORY)
/* A thread must share its descriptor table, or each could open as many files as the limit. */
#define THREAD (CLONE_THREAD | CLONE_FILES)
#define PLAIN_MAPPING BITS(3, MAP_SHARED | MAP_POPULATE, 0)
#define WRITABLE BITS(2, PROT_WRITE, PROT_WRITE)
#define LARGE_MAPPING (256 * MIB)
/* From MADV_POPULATE_READ on, madvise can fill a whole mapping in one call. That holds a kernel
 * lock which the helper may need in order to measure memory. */
#define FIRST_BULK_ADVICE 22
#define CONNECTED BITS(1, 0xb, SOCK_STREAM) /* or SOCK_SEQPACKET, which differs by one bit */

enum filter_scope {
    ALWAYS,
    NAMESPACES = 1 << 0,
    LANDLOCK = 1 << 1,
    PROCESSES = 1 << 2,
    ONE_PROCESS = 1 << 3,
    NOTIFY = 1 << 4,
    NO_NOTIFY = 1 << 5,
};

static const struct syscall_rule {
    const char *calls;
    uint32_t action;
    enum filter_scope scope;
    struct scmp_arg_cmp conditions[3];
} rules[] = {
    /* Files and descriptors. */
    {"read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close "
     "dup dup2 dup3 pipe pipe2 sendfile splice tee copy_file_range fsync "
     "fdatasync ftruncate creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat "
     "faccessat2 getdents getdents64 getcwd chdir fchdir readlink readlinkat mkdir mkdirat rmdir "
     "unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat mknod mknodat umask "
     "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
     "epoll_pwait2 eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime "
     "timerfd_gettime",
     ALLOW},
    /* Access mode 3, which means neither reading nor writing, is left out: Landlock does not check
     * such an open. */
    {"open", ALLOW, ALWAYS, {BITS(1, TMPFILE | O_TRUNC | O_WRONLY, 0)}},
    {"open", ALLOW, ALWAYS, {BITS(1, TMPFILE | O_TRUNC | O_ACCMODE, O_WRONLY)}},
    {"open", INSPECT, ALWAYS, {BITS(1, TMPFILE | O_TRUNC, O_TRUNC)}},
    {"open", EMULATE, ALWAYS, {BITS(1, TMPFILE, TMPFILE)}},
    {"openat", ALLOW, ALWAYS, {BITS(2, TMPFILE | O_TRUNC | O_WRONLY, 0)}},
    {"openat", ALLOW, ALWAYS, {BITS(2, TMPFILE | O_TRUNC | O_ACCMODE, O_WRONLY)}},
    {"openat", INSPECT, ALWAYS, {BITS(2, TMPFILE | O_TRUNC, O_TRUNC)}},
    {"openat", EMULATE, ALWAYS, {BITS(2, TMPFILE, TMPFILE)}},
    {"truncate chmod fchmod fchmodat", ALLOW, NAMESPACES},
    {"truncate", FAIL(EPERM), LANDLOCK},
    {"chmod fchmod fchmodat", EMULATE, LANDLOCK},
    {"utime utimes futimesat utimensat chown fchown lchown fchownat sync syncfs fadvise64", IGNORE},
    {"close_range", ALLOW, ALWAYS, {BITS(2, CLOSE_RANGE_UNSHARE, 0)}},
    {"fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr "
     "fsetxattr removexattr lremovexattr fremovexattr",
     FAIL(EOPNOTSUPP)},
    /* A lock on a file that all cells see would reach other runs and the host. */
    {"flock", IGNORE},

    /* Memory. */
    {"brk munmap mremap mprotect msync mincore mlock munlock mlockall munlockall "
     "membarrier get_mempolicy",
     ALLOW},
    {"madvise", ALLOW, ALWAYS, {IS(2, LT, FIRST_BULK_ADVICE)}},
    {"madvise", FAIL(EINVAL), ALWAYS, {IS(2, GE, FIRST_BULK_ADVICE)}},
    {"mmap", INSPECT, ALWAYS, {BITS(3, MAP_SHARED, MAP_SHARED)}},
    {"mmap", INSPECT, ALWAYS, {BITS(3, MAP_SHARED | MAP_POPULATE, MAP_POPULATE)}},
    {"mmap", ALLOW, ALWAYS, {PLAIN_MAPPING, BITS(2, PROT_WRITE, 0)}},
    {"mmap", ALLOW, ALWAYS, {PLAIN_MAPPING, WRITABLE, IS(1, LT, LARGE_MAPPING)}},
    {"mmap", INSPECT, ALWAYS, {PLAIN_MAPPING, WRITABLE, IS(1, GE, LARGE_MAPPING)}},

    /* The process itself, and time. */
    {"execve execveat exit exit_group wait4 waitid futex futex_waitv set_robust_list "
     "set_tid_address rseq arch_prctl restart_syscall getpid getppid gettid getpgid getpgrp getsid "
     "getuid geteuid getgid getegid getresuid getresgid getgroups capget getrlimit getrusage "
     "getpriority times uname sysinfo getrandom getcpu sched_yield sched_getaffinity "
     "sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max time "
     "gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep alarm getitimer setitimer "
     "timer_settime timer_gettime timer_getoverrun timer_delete pause rt_sigaction rt_sigprocmask "
     "rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack riscv_flush_icache",
     ALLOW},
    /* Mono sets each new thread's scheduler, and complains on stdout if that fails. */
    {"setpriority sched_setaffinity sched_setscheduler", IGNORE},
    /* GNU make has posix_spawn set the effective ids to the real ones, which they already are, and
     * starts nothing if that fails. Such a call passes -1 for the real id. */
    {"setresuid setresgid", IGNORE, PROCESSES, {BITS(0, 1U << 31, 1U << 31)}},
    {"setresuid setresgid", FAIL(EPERM), PROCESSES, {BITS(0, 1U << 31, 0)}},
    {"setresuid setresgid", FAIL(EPERM), ONE_PROCESS},
    {"setuid setgid setreuid setregid setgroups capset sched_setparam sched_setattr ioprio_set",
     FAIL(EPERM)},
    {"setrlimit", INSPECT},
    {"prlimit64", ALLOW, ALWAYS, {INT_IS(0, 0), IS(2, EQ, 0)}},
    {"prlimit64", INSPECT, ALWAYS, {INT_IS(0, 0), IS(2, NE, 0)}},

    /* Other processes. Without a PID namespace, a run is known by its process group, so it may not
     * leave that group. */
    {"fork vfork", ALLOW, PROCESSES},
    {"fork vfork", REFUSE, ONE_PROCESS},
    {"clone", ALLOW, PROCESSES, {BITS(0, UNSAFE_CLONE, 0)}},
    {"clone", INSPECT, ONE_PROCESS, {BITS(0, UNSAFE_CLONE | THREAD, THREAD)}},
    {"clone", REFUSE, ONE_PROCESS, {BITS(0, UNSAFE_CLONE | CLONE_THREAD, 0)}},
    {"setsid setpgid", ALLOW, NAMESPACES},
    {"setsid setpgid", FAIL(EPERM), LANDLOCK},
    {"kill tkill rt_sigqueueinfo rt_tgsigqueueinfo timer_create", INSPECT},
    {"tgkill", INSPECT, LANDLOCK},
    {"tgkill", ALLOW, NAMESPACES, {IS(2, EQ, SIGURG)}}, /* Go sends these all the time */
    {"tgkill", INSPECT, NAMESPACES, {IS(2, NE, SIGURG)}},

    /* A launcher's calls (cell/launcher.h). The helper fails them with ENOSYS for any program. */
    {"clone", INSPECT, NOTIFY, {BITS(0, UNSAFE_CLONE, CLONE_PARENT)}},
    {"clone3", INSPECT, NOTIFY, {IS(2, EQ, LAUNCHER_PRCTL)}},
    {"landlock_restrict_self", INSPECT, LANDLOCK},
    {"prctl", INSPECT, NOTIFY, {INT_IS(0, LAUNCHER_PRCTL)}},
    {"prctl", INSPECT, NOTIFY, {INT_IS(0, PR_GET_TID_ADDRESS)}},
    {"prctl", INSPECT, NOTIFY, {INT_IS(0, PR_SET_DUMPABLE)}},
    {"prctl", INSPECT, NOTIFY, {INT_IS(0, PR_SET_PDEATHSIG)}},

    /* Sockets: connected pairs, which can reach nothing else, and no passing of descriptors. */
    {"socketpair", INSPECT, ALWAYS, {INT_IS(0, AF_UNIX), CONNECTED}},
    {"sendto recvfrom recvmsg shutdown getsockname getpeername getsockopt", ALLOW},
    {"setsockopt", IGNORE},
    {"socket connect bind listen accept accept4 sendmsg sendmmsg", FAIL(EACCES)},

    /* No honest program makes these: the helper ends the run and names the call. */
    {"ptrace process_vm_readv process_vm_writev pidfd_getfd unshare setns mount umount2 pivot_root "
     "chroot fsopen fsmount fspick move_mount open_tree mount_setattr open_by_handle_at bpf "
     "perf_event_open userfaultfd add_key request_key keyctl init_module finit_module "
     "delete_module kexec_load kexec_file_load reboot swapon swapoff acct syslog settimeofday "
     "clock_settime sethostname setdomainname iopl ioperm modify_ldt",
     FORBID},
};

/* Calls that do many things, one of which an argument selects. */
static const struct command_rule {
    const char *call;
    unsigned argument;
    uint32_t action;
    size_t count;
    uint32_t commands[10];
} command_rules[] = {
#define COMMANDS_OF(...)                                                                           \
    COUNT_OF(((uint32_t[]){__VA_ARGS__})),                                                         \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
    {"fcntl", 1, ALLOW,
     COMMANDS_OF(F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETPIPE_SZ)},
    {"fcntl", 1, IGNORE, COMMANDS_OF(F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW)},
    {"fcntl", 1, FAIL(EPERM), COMMANDS_OF(F_SETPIPE_SZ)},
    {"ioctl", 1, ALLOW, COMMANDS_OF(TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX)},
    {"prctl", 0, ALLOW, COMMANDS_OF(PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_CAPBSET_READ)},
#undef COMMANDS_OF
};

static uint32_t action_of(uint32_t action, unsigned scopes)
{
    if (action >= NOTIFY_REASONS_END)
        return action;
    return scopes & NO_NOTIFY ? without_notify[action] : SCMP_ACT_NOTIFY;
}

static int add_rule(scmp_filter_ctx filter, const struct syscall_rule *rule, unsigned scopes)
{
    unsigned count = 0;
    while (count < COUNT_OF(rule->conditions) && rule->conditions[count].op)
        count++;
    AUTO_STRLIST struct strlist names = {0};
    strlist_split(&names, rule->calls, " ");
    int status = 0;
    for (size_t i = 0; i < names.count && status == 0; i++) {
        int call = seccomp_syscall_resolve_name(names.items[i]);
        if (call >= 0) /* this architecture has it */
            status = seccomp_rule_add_array(filter, action_of(rule->action, scopes), call, count,
                                            rule->conditions);
    }
    return status;
}

static int add_rules(scmp_filter_ctx filter, unsigned scopes)
{
    int status = 0;
    for (size_t i = 0; i < COUNT_OF(rules) && status == 0; i++)
        if (rules[i].scope == ALWAYS || rules[i].scope & scopes)
            status = add_rule(filter, &rules[i], scopes);
    for (size_t i = 0; i < COUNT_OF(command_rules); i++) {
        const struct command_rule *row = &command_rules[i];
        for (size_t j = 0; j < row->count && status == 0; j++) {
            struct syscall_rule rule = {
                row->call, row->action, ALWAYS, {INT_IS(row->argument, row->commands[j])}};
            status = add_rule(filter, &rule, scopes);
        }
    }
    return status;
}

static bool compile(unsigned scopes, struct buffer *program, struct error *err)
{
    const int as_search_tree = 2;
    AUTO_CLOSE int fd = memfd_create("filter", MFD_CLOEXEC);
    scmp_filter_ctx filter = fd < 0 ? NULL : seccomp_init(FAIL(ENOSYS));
    if (!filter)
        return error_errno(err, FAULT_JUDGE, "cannot build the system call filter");
    int status = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, action_of(FORBID, scopes));
    seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, as_search_tree);
    if (status == 0)
        status = add_rules(filter, scopes);
    if (status == 0)
        status = seccomp_export_bpf(filter, fd);
    seccomp_release(filter);
    errno = -status;
    if (status != 0 || !fd_read_at(fd, 0, ORDER_MAX_PAYLOAD, program))
        return error_errno(err, FAULT_JUDGE, "cannot build the system call filter");
    return true;
}

const struct buffer *filter_program(const struct isolation *isolation, bool processes,
                                    struct error *err)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct buffer programs[2 * NO_NOTIFY];
    unsigned scopes = (isolation->confinement == CONFINE_NAMESPACES ? NAMESPACES : LANDLOCK) |
                      (processes ? PROCESSES : ONE_PROCESS) |
                      (isolation->no_notify ? NO_NOTIFY : NOTIFY);
    pthread_mutex_lock(&lock);
    bool ready = programs[scopes].size > 0;
    if (!ready)
        ready = compile(scopes, &programs[scopes], err);
    pthread_mutex_unlock(&lock);
    return ready ? &programs[scopes] : NULL;
}

void filter_describe(uint32_t arch, int call, char *text, size_t size)
{
    AUTO_FREE char *name = seccomp_syscall_resolve_num_arch(arch, call);
    if (arch != seccomp_arch_native() || !name)
        strlcpy(text, "a 32-bit or foreign system call", size);
    else
        strlcpy(text, name, size);
}
