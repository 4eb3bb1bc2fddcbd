#include "sandbox/cell/host_folder.h"

#include "sandbox/cell/link.h"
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

#define STALE_AFTER_S 10 /* a younger holder may be about to get its lock */

static int holder_fd = -1;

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
        struct stat status;
        if (fstat(fd, &status) == 0 && status.st_uid == geteuid() &&
            time(NULL) - status.st_mtime > STALE_AFTER_S && flock(fd, LOCK_EX | LOCK_NB) == 0 &&
            tree_empty(fd))
            unlinkat(dirfd(parent), entry->d_name, AT_REMOVEDIR);
        close(fd);
    }
    closedir(parent);
}

void holder_create(const struct cell *cell)
{
    const char *holder = dirname(PATH("%s", cell->scratch));
    sweep(dirname(PATH("%s", holder)));
    MUST(mkdir(holder, 0700), "make %s", holder);
    holder_fd = MUST(open(holder, OPEN_FOLDER), "open %s", holder);
    MUST(flock(holder_fd, LOCK_EX), "lock %s", holder);
    MUST(mkdir(cell->scratch, 0700), "make %s", cell->scratch);
    if (cell->own_id)
        MUST(lchown(cell->scratch, cell->own_id, cell->own_id), "hand over %s", cell->scratch);
}

void holder_remove(const struct cell *cell)
{
    if (holder_fd >= 0 && tree_empty(holder_fd))
        rmdir(dirname(PATH("%s", cell->scratch)));
}
