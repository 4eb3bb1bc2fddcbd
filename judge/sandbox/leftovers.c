#include "sandbox/leftovers.h"

#include "base/files/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_DEPTH 64

static int open_entry(int dir, const char *name, unsigned type)
{
    struct stat status;
    if (strcmp(name, "..") == 0 || fstatat(dir, name, &status, AT_SYMLINK_NOFOLLOW) < 0 ||
        (status.st_mode & S_IFMT) != type) {
        errno = ENOENT;
        return -1;
    }
    int fd = openat(dir, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 && errno == EACCES)
        errno = ENOENT;
    return fd;
}

int leftovers_open(int work_fd, const char *name, unsigned type)
{
    if (work_fd < 0) {
        errno = ENOENT; /* the folder was not kept, since it is empty */
        return -1;
    }
    AUTO_STRLIST struct strlist parts = {0};
    strlist_add(&parts, ".");
    strlist_split(&parts, name, "/");
    AUTO_CLOSE int fd = -1;
    for (size_t i = 0; i < parts.count; i++) {
        AUTO_CLOSE int parent = TAKE_FD(fd);
        fd = open_entry(i ? parent : work_fd, parts.items[i], i + 1 < parts.count ? S_IFDIR : type);
        if (fd < 0)
            return -1;
    }
    return TAKE_FD(fd);
}

/* The budget is charged a file's whole length. Sparse files and hard links take no space in the
 * cell, but their copies would. */
static bool copy_file(int from, int to_dir, const char *name, int64_t *budget)
{
    struct stat status;
    if (fstat(from, &status) < 0)
        return false;
    *budget -= status.st_size;
    if (*budget < 0) {
        errno = EFBIG;
        return false;
    }
    AUTO_CLOSE int to =
        openat(to_dir, name, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (to < 0 || !fd_copy(from, to))
        return false;
    if (fchmod(to, status.st_mode & 0111 ? 0755 : 0644) != 0)
        return false;
    return close(TAKE_FD(to)) == 0;
}

static void close_listing(DIR **listing)
{
    int saved = errno;
    if (*listing)
        closedir(*listing);
    errno = saved;
}

static int is_own_entry(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

void leftovers_list(int work_fd, struct strlist *names)
{
    if (work_fd < 0)
        return;
    AUTO_FREE struct dirent **entries = NULL;
    int count = scandirat(work_fd, ".", &entries, is_own_entry, alphasort);
    for (int i = 0; i < count; i++) {
        strlist_add(names, entries[i]->d_name);
        free(entries[i]);
    }
}

/* Closes `from`. */
static bool copy_folder(int from, int to, int depth, int64_t *budget)
{
    SCOPED(close_listing) DIR *listing = fdopendir(from);
    if (!listing) {
        close_fd(&from);
        return false;
    }
    if (depth > MAX_DEPTH) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") == 0)
            continue;
        AUTO_CLOSE int file = open_entry(from, name, S_IFREG);
        if (file >= 0) {
            if (!copy_file(file, to, name, budget))
                return false;
            continue;
        }
        if (errno != ENOENT)
            return false;
        AUTO_CLOSE int folder = open_entry(from, name, S_IFDIR);
        if (folder < 0 && errno == ENOENT)
            continue; /* a link, a special file or something unreadable */
        if (folder < 0)
            return false;
        mkdirat(to, name, 0700);
        AUTO_CLOSE int inner = openat(to, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (inner < 0 || fchmod(inner, 0755) < 0 ||
            !copy_folder(TAKE_FD(folder), inner, depth + 1, budget))
            return false;
    }
    return true;
}

bool leftovers_copy(int work_fd, const char *name, const char *host_dir, int64_t max_bytes,
                    struct error *err)
{
    AUTO_CLOSE int to = open(host_dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int from = to < 0 ? -1 : leftovers_open(work_fd, name, S_IFDIR);
    if (from < 0 || !copy_folder(from, to, 0, &max_bytes))
        return error_errno(err, FAULT_JUDGE, "cannot copy %s from the sandbox to %s", name,
                           host_dir);
    return true;
}
