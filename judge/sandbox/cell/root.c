#include "sandbox/cell/root.h"

#include "sandbox/cell/channel.h"
#include "sandbox/cell/util.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/mount.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define HOST "/.host"     /* the host's root, until the cell's is complete */
#define BLANK "/.nothing" /* covers hidden files */
#define NO_SUID_DEV_EXEC (MS_NOSUID | MS_NODEV | MS_NOEXEC)

static const char *const devices[] = CELL_DEVICES;

static const struct {
    const char *path, *target;
} device_links[] = {
    {"/dev/fd", "/proc/self/fd"},
    {"/dev/stdin", "/proc/self/fd/0"},
    {"/dev/stdout", "/proc/self/fd/1"},
    {"/dev/stderr", "/proc/self/fd/2"},
    {"/dev/shm", "/tmp"},
};

/* mount(2), without <sys/mount.h>, which clashes with <linux/mount.h> in some releases of glibc. */
static long mount_call(const char *source, const char *target, const char *type,
                       unsigned long flags, const char *options)
{
    return syscall(SYS_mount, source, target, type, flags, options);
}

static void detach(const char *path)
{
    const int lazily = 2; /* MNT_DETACH */
    MUST(syscall(SYS_umount2, path, lazily), "detach %s", path);
}

static void restrict_tree(const char *path, uint64_t attributes)
{
    struct mount_attr change = {.attr_set = attributes};
    MUST(syscall(SYS_mount_setattr, AT_FDCWD, path, AT_RECURSIVE, &change, sizeof change),
         "make %s read-only", path);
}

static void enter_empty_root(void)
{
    MUST(mount_call(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL), "make mounts private");
    /* The new root needs some mount point, and any will do: pivot_root moves the mount away
     * again. */
    MUST(mount_call("judge", "/dev", "tmpfs", NO_SUID_DEV_EXEC, "mode=755"),
         "mount the cell's root");
    MUST(mkdir("/dev" HOST, 0700), "make %s", HOST);
    MUST(syscall(SYS_pivot_root, "/dev", "/dev" HOST), "enter the cell's root");
    MUST(chdir("/"), "enter the cell's root");
    MUST(mknod(BLANK, S_IFREG, 0), "make %s", BLANK);
}

static void show(const char *host_path, const char *path)
{
    const char *source = PATH(HOST "%s", host_path);
    struct stat status;
    MUST(stat(source, &status), "find %s", host_path);
    if (!make_parents(AT_FDCWD, path) ||
        ((S_ISDIR(status.st_mode) ? mkdir(path, 0755) : mknod(path, S_IFREG, 0)) < 0 &&
         errno != EEXIST))
        die("make a place for %s", path);
    MUST(mount_call(source, path, NULL, MS_BIND | MS_REC, NULL), "mount %s", host_path);
    /* At once, so that no later step can write to the host. */
    restrict_tree(path, MOUNT_ATTR_RDONLY | (S_ISCHR(status.st_mode) ? 0 : MOUNT_ATTR_NODEV));
}

static void hide(const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0) {
        if (errno != ENOENT)
            die("hide %s", path);
    } else if (S_ISDIR(status.st_mode)) {
        MUST(mount_call("judge", path, "tmpfs", NO_SUID_DEV_EXEC, "mode=755"), "hide %s", path);
    } else {
        MUST(mount_call(BLANK, path, NULL, MS_BIND, NULL), "hide %s", path);
    }
}

static void make_link(const char *path, const char *target)
{
    if (!make_parents(AT_FDCWD, path) || (symlink(target, path) < 0 && errno != EEXIST))
        die("make the link %s", path);
}

static void copy_link(const char *path)
{
    char target[PATH_MAX] = "";
    MUST(readlink(PATH(HOST "%s", path), target, sizeof target - 1), "read the link %s", path);
    make_link(path, target);
}

static void apply_view(const struct cell *cell)
{
    for (char *const *entry = cell->view; *entry; entry++) {
        const char *path = *entry + 1;
        if (**entry == VIEW_SHOW)
            show(path, path);
        else if (**entry == VIEW_HIDE)
            hide(path);
        else
            copy_link(path);
    }
    if (cell->program_dir[0])
        show(cell->program_dir, CELL_PROGRAM_DIR);
}

/* Programs get a /proc with nothing but their own processes. Before that, the helper mounts a
 * complete one for a moment, to open ns_last_pid. */
static void mount_proc(struct cell *cell)
{
    MUST(mkdir("/proc", 0755), "make /proc");
    MUST(mount_call("proc", "/proc", "proc", NO_SUID_DEV_EXEC, NULL), "mount /proc");
    cell->last_pid_fd = open("/proc/sys/kernel/ns_last_pid", O_WRONLY | O_CLOEXEC);
    detach("/proc");
    MUST(mount_call("proc", "/proc", "proc", NO_SUID_DEV_EXEC, "subset=pid,hidepid=ptraceable"),
         "mount /proc");
}

void root_build(struct cell *cell)
{
    enter_empty_root();
    MUST(mkdir(cell->scratch, 0755), "make %s", cell->scratch);
    apply_view(cell);
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        show(devices[i], devices[i]);
    for (size_t i = 0; i < COUNT_OF(device_links); i++)
        make_link(device_links[i].path, device_links[i].target);
    mount_proc(cell);
    detach(HOST);
    MUST(rmdir(HOST), "remove %s", HOST);
    restrict_tree("/", MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID);
    MUST(sethostname("judge", strlen("judge")), "name the cell");
    MUST(setdomainname("", 0), "name the cell");
}
