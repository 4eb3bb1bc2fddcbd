#include "sandbox/cell/host_folder.h"

#include "sandbox/cell/channel.h"
#include "sandbox/cell/tree.h"
#include "sandbox/cell/util.h"

#include <dirent.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define STALE_AFTER_S 10 /* a newer folder's keeper may be about to lock it */

static int folder_fd = -1;

/* Whether the folder is this user's, and no keeper holds its lock. If so, this takes the lock. */
static bool lock_if_abandoned(int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0 || status.st_uid != geteuid())
        return false;
    if (time(NULL) - status.st_mtime <= STALE_AFTER_S)
        return false;
    return flock(fd, LOCK_EX | LOCK_NB) == 0;
}

static void sweep(const char *parent_path)
{
    DIR *parent = opendir(parent_path);
    if (!parent)
        return;
    for (const struct dirent *entry; (entry = readdir(parent));) {
        if (strncmp(entry->d_name, CELL_NAME_PREFIX, strlen(CELL_NAME_PREFIX)) != 0)
            continue;
        int fd = openat(dirfd(parent), entry->d_name, OPEN_FOLDER);
        if (fd < 0)
            continue;
        if (lock_if_abandoned(fd) && tree_empty(fd))
            unlinkat(dirfd(parent), entry->d_name, AT_REMOVEDIR);
        close(fd);
    }
    closedir(parent);
}

void host_folder_create(const struct cell *cell)
{
    const char *folder = dirname(PATH("%s", cell->scratch));
    sweep(dirname(PATH("%s", folder)));
    MUST(mkdir(folder, 0700), "make %s", folder);
    folder_fd = MUST(open(folder, OPEN_FOLDER), "open %s", folder);
    MUST(flock(folder_fd, LOCK_EX), "lock %s", folder);
    MUST(mkdir(cell->scratch, 0700), "make %s", cell->scratch);
    if (cell->own_id)
        MUST(lchown(cell->scratch, cell->own_id, cell->own_id), "hand over %s", cell->scratch);
}

void host_folder_remove(const struct cell *cell)
{
    if (folder_fd >= 0 && tree_empty(folder_fd))
        rmdir(dirname(PATH("%s", cell->scratch)));
}
