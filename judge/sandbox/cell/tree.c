#include "sandbox/cell/tree.h"

#include "sandbox/cell/bypass.h"
#include "sandbox/cell/util.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_DEPTH 32

static DIR *open_folder(int dir, const char *name)
{
    int fd = openat(dir, name, OPEN_FOLDER);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (fd >= 0 && !folder)
        close(fd);
    return folder;
}

static const char *next_name(DIR *folder)
{
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return entry->d_name;
    return NULL;
}

static void measure(int dir, const char *path, int depth, int64_t max_entries,
                    struct tree_size *size)
{
    DIR *folder = depth < MAX_DEPTH ? open_folder(dir, path) : NULL;
    if (!folder) {
        size->unmeasurable |= depth == MAX_DEPTH || errno == EACCES;
        return;
    }
    for (const char *name; size->entries <= max_entries && (name = next_name(folder));) {
        struct stat status;
        if (fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) < 0) {
            size->unmeasurable |= errno == EACCES;
            continue;
        }
        size->entries++;
        if (S_ISDIR(status.st_mode))
            measure(dirfd(folder), name, depth + 1, max_entries, size);
        else
            size->bytes += status.st_blocks * 512 / (int64_t)MAX(status.st_nlink, 1);
    }
    closedir(folder);
}

struct tree_size tree_measure(int dir, int64_t max_entries)
{
    struct tree_size size = {0};
    measure(dir, ".", 0, max_entries, &size);
    return size;
}

/* A folder too deep to enter is moved to the top, for the next round. Returns whether anything was
 * removed or moved. */
static bool remove_entries(int top, DIR *folder, int depth)
{
    static unsigned moved;
    bool progress = false;
    int dir = dirfd(folder);
    for (const char *name; (name = next_name(folder));) {
        if (unlinkat(dir, name, 0) == 0) {
            progress = true;
            continue;
        }
        if (errno != EISDIR)
            continue;
        BYPASS(SYS_fchmodat, dir, name, 0700);
        if (depth == MAX_DEPTH) {
            progress |= renameat(dir, name, top, TEXT("deep-%d-%u", getpid(), moved++)) == 0 ||
                        errno == ENOTEMPTY || errno == ENOTDIR;
            continue;
        }
        DIR *inner = open_folder(dir, name);
        if (inner) {
            progress |= remove_entries(top, inner, depth + 1);
            closedir(inner);
        }
        progress |= unlinkat(dir, name, AT_REMOVEDIR) == 0;
    }
    return progress;
}

bool tree_empty(int dir)
{
    BYPASS(SYS_fchmod, dir, 0700);
    DIR *folder = open_folder(dir, ".");
    if (!folder)
        return false;
    while (remove_entries(dir, folder, 0))
        rewinddir(folder);
    rewinddir(folder);
    bool empty = !next_name(folder);
    closedir(folder);
    return empty;
}
