#include "sandbox/cell/scratch.h"

#include "sandbox/cell/bypass.h"
#include "sandbox/cell/channel.h"
#include "sandbox/cell/tree.h"
#include "sandbox/cell/util.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#define MAX_FILES 4096
#define MAX_COVERED 64
#define SLACK_BYTES (64 * KIB) /* lets a run go over its limit, so that this can be detected */
#define SLACK_FILES 16
#define TMPFS_FLAGS (MS_NOSUID | MS_NODEV | MS_NOATIME)
#define UNCAPPED "size=1t,nr_inodes=1m" /* a tmpfs mounted with no cap cannot get one later */

enum { TOP, WORK, FOLDERS };

static struct {
    int fds[FOLDERS];
    struct stat pristine[FOLDERS];
    bool dirty;              /* it holds traces of a finished run */
    int64_t cap_bytes;       /* the limit that it is set up for, or -1 */
    struct tree_size before; /* what it held when the run began */
    /* Parts of the view that lie under the scratch folder, and that each new tmpfs covers. */
    struct covered {
        char *path;
        int fd;
    } covered[MAX_COVERED];
    size_t covered_count;
} scratch;

static bool is_tmpfs(const struct cell *cell)
{
    return cell->confinement == CONFINE_NAMESPACES;
}

static void remember_covered(const struct cell *cell)
{
    DIR *folder = opendir(cell->scratch);
    if (!folder)
        die("list %s", cell->scratch);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        char *path = copy_of(PATH("%s/%s", cell->scratch, entry->d_name));
        errno = E2BIG;
        if (scratch.covered_count == MAX_COVERED)
            die("show %s", path);
        int fd = MUST(open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC), "open %s", path);
        scratch.covered[scratch.covered_count++] = (struct covered){path, fd};
    }
    closedir(folder);
}

static bool show_again(const struct covered *covered)
{
    struct stat status;
    char target[PATH_MAX] = "";
    if (readlinkat(covered->fd, "", target, sizeof target - 1) > 0)
        return symlink(target, covered->path) == 0;
    if (fstat(covered->fd, &status) != 0)
        return false;
    int made =
        S_ISDIR(status.st_mode) ? mkdir(covered->path, 0755) : mknod(covered->path, S_IFREG, 0);
    if (made != 0)
        return false;
    const char *source = TEXT("/proc/self/fd/%d", covered->fd);
    return BYPASS(SYS_mount, source, covered->path, NULL, MS_BIND | MS_REC) == 0;
}

static void create(const struct cell *cell)
{
    if (is_tmpfs(cell)) {
        MUST(BYPASS(SYS_mount, "judge", cell->scratch, "tmpfs", TMPFS_FLAGS, "mode=700," UNCAPPED),
             "mount scratch space");
        for (size_t i = 0; i < scratch.covered_count; i++)
            if (!show_again(&scratch.covered[i]))
                die("show %s", scratch.covered[i].path);
    }
    MUST(mkdir(cell->work, 0755), "make %s", cell->work);
    for (int i = 0; i < FOLDERS; i++) {
        const char *path = i == TOP ? cell->scratch : cell->work;
        scratch.fds[i] = MUST(open(path, OPEN_FOLDER), "open %s", path);
        /* Programs cannot set times, so any change shows however coarse the clock is. */
        MUST(BYPASS(SYS_utimensat, scratch.fds[i], NULL, (struct timespec[2]){0}), "date %s", path);
        MUST(fstat(scratch.fds[i], &scratch.pristine[i]), "examine %s", path);
    }
    scratch.dirty = false;
    scratch.cap_bytes = -1;
}

void scratch_open(const struct cell *cell)
{
    if (is_tmpfs(cell))
        remember_covered(cell);
    create(cell);
}

void scratch_renew(const struct cell *cell)
{
    if (!scratch.dirty)
        return;
    if (!is_tmpfs(cell) && !tree_empty(scratch.fds[TOP]))
        die("empty %s", cell->scratch);
    close(scratch.fds[TOP]);
    close(scratch.fds[WORK]);
    if (is_tmpfs(cell))
        MUST(BYPASS(SYS_umount2, cell->scratch, MNT_DETACH), "discard scratch space");
    create(cell);
}

static void resize(const struct cell *cell, const char *options)
{
    if (is_tmpfs(cell))
        MUST(BYPASS(SYS_mount, NULL, cell->scratch, NULL, MS_REMOUNT | TMPFS_FLAGS, options),
             "resize scratch space");
}

static void copy_file(const char *name, int source, mode_t mode)
{
    unlinkat(scratch.fds[WORK], name, 0); /* of two files with one name, the later wins */
    int fd = MUST(openat(scratch.fds[WORK], name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode),
                  "create %s", name);
    off_t offset = 0;
    while (MUST(sendfile(fd, source, &offset, GIB), "write %s", name) > 0)
        continue;
    MUST(close(fd), "write %s", name);
}

void scratch_add_file(const struct cell *cell, const struct order *order)
{
    const char *name = order->strings[0];
    scratch_renew(cell);
    if (scratch.cap_bytes >= 0)
        resize(cell, UNCAPPED);
    scratch.cap_bytes = -1;
    if (!make_parents(scratch.fds[WORK], name))
        die("make the folder for %s", name);
    if (order->fd_count) {
        copy_file(name, order->fds[0], order->header.flags & ORDER_EXECUTABLE ? 0755 : 0644);
        close(order->fds[0]);
    }
}

static struct tree_size total_size(const struct cell *cell, int64_t max_entries)
{
    if (!is_tmpfs(cell))
        return tree_measure(scratch.fds[TOP], max_entries);
    struct statfs status;
    MUST(fstatfs(scratch.fds[TOP], &status), "measure scratch space");
    return (struct tree_size){
        .bytes = (int64_t)(status.f_blocks - status.f_bfree) * status.f_bsize,
        .entries = (int64_t)(status.f_files - status.f_ffree),
    };
}

void scratch_begin(const struct cell *cell, int64_t file_bytes)
{
    scratch_renew(cell);
    if (scratch.cap_bytes == file_bytes)
        return;
    scratch.before = total_size(cell, INT64_MAX);
    scratch.cap_bytes = file_bytes;
    resize(cell, TEXT("size=%" PRId64 ",nr_inodes=%" PRId64,
                      scratch.before.bytes + file_bytes + SLACK_BYTES,
                      scratch.before.entries + MAX_FILES + SLACK_FILES));
}

struct scratch_use scratch_measure(const struct cell *cell)
{
    int64_t max_entries = scratch.before.entries + MAX_FILES;
    struct tree_size size = total_size(cell, max_entries);
    return (struct scratch_use){
        .bytes = MAX(size.bytes - scratch.before.bytes, 0),
        .too_many_files = size.entries > max_entries || size.unmeasurable,
    };
}

static bool is_pristine(int folder)
{
    struct stat now;
    const struct stat *then = &scratch.pristine[folder];
    return fstat(scratch.fds[folder], &now) == 0 && now.st_mtime == 0 &&
           now.st_mode == then->st_mode && now.st_ctim.tv_sec == then->st_ctim.tv_sec &&
           now.st_ctim.tv_nsec == then->st_ctim.tv_nsec && now.st_atime == then->st_atime;
}

/* Most programs write no file, and scratch space that is as good as new need not be replaced. */
struct scratch_use scratch_end(const struct cell *cell)
{
    scratch.dirty = cell->confinement == CONFINE_NOTHING || !is_pristine(TOP) || !is_pristine(WORK);
    return scratch.dirty ? scratch_measure(cell) : (struct scratch_use){0};
}

bool scratch_was_used(void)
{
    return scratch.dirty;
}

int scratch_work_fd(void)
{
    return scratch.fds[WORK];
}

int scratch_open_tmpfile(void)
{
    int fd = openat(scratch.fds[TOP], ".nameless", O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd >= 0)
        unlinkat(scratch.fds[TOP], ".nameless", 0);
    return fd;
}
