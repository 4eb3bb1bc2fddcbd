#include "base/files/file.h"

#include "base/text/text.h"
#include "base/text/units.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 64 * 1024 };

int file_open(const char *path, struct error *err)
{
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    struct stat info;
    if (fd < 0 || fstat(fd, &info) != 0) {
        error_errno(err, FAULT_REQUEST, "%s", path);
        return -1;
    }
    if (!S_ISREG(info.st_mode)) {
        error_set(err, FAULT_REQUEST, "%s: is %s", path,
                  S_ISDIR(info.st_mode) ? "a folder, not a file" : "not a regular file");
        return -1;
    }
    return TAKE_FD(fd);
}

bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *err)
{
    AUTO_CLOSE int fd = file_open(path, err);
    if (fd < 0)
        return false;
    size_t start = out->size;
    bool fits = (uint64_t)fd_size(fd) <= max_bytes;
    /* The size cannot be trusted: a file may grow, and one under /proc claims to be empty. So ask
     * for one byte more than the limit, and see whether it comes. */
    if (fits && !fd_read_at(fd, 0, max_bytes + (max_bytes < SIZE_MAX), out))
        return error_errno(err, FAULT_REQUEST, "%s", path);
    if (!fits || out->size - start > max_bytes) {
        buffer_truncate(out, start);
        return error_set(err, FAULT_REQUEST, "%s: is larger than the limit of %s", path,
                         units_size((int64_t)max_bytes).text);
    }
    return true;
}

bool file_write(const char *path, const void *data, size_t size, mode_t mode, struct error *err)
{
    AUTO_CLOSE int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    if (fd < 0 || !fd_write_all(fd, data, size) || close(TAKE_FD(fd)) != 0)
        return error_errno(err, FAULT_JUDGE, "cannot write %s", path);
    return true;
}

bool file_write_atomic(const char *path, const void *data, size_t size, mode_t mode,
                       struct error *err)
{
    AUTO_FREE char *dir = path_dirname(path);
    AUTO_FREE char *temporary = xasprintf("%s/.judge-%08x.tmp", dir, randombytes_random());
    AUTO_CLOSE int fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return error_errno(err, FAULT_JUDGE, "cannot write %s", path);
    if (!fd_write_all(fd, data, size) || fsync(fd) != 0 || close(TAKE_FD(fd)) != 0 ||
        rename(temporary, path) != 0) {
        error_errno(err, FAULT_JUDGE, "cannot write %s", path);
        unlink(temporary);
        return false;
    }
    return true;
}

bool file_is_regular(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool file_is_directory(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool fd_write_all(int fd, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fd, (const char *)data + done, size - done));
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

bool fd_read_at(int fd, int64_t offset, size_t max_bytes, struct buffer *out)
{
    buffer_reserve(out, 0);
    for (size_t step = 4096; max_bytes > 0; step = step < MIB ? step * 4 : step) {
        size_t wanted = step < max_bytes ? step : max_bytes;
        char *end = buffer_reserve(out, wanted);
        ssize_t got = TEMP_FAILURE_RETRY(pread(fd, end, wanted, offset));
        if (got <= 0)
            return got == 0;
        end[got] = '\0';
        out->size += (size_t)got;
        offset += got;
        max_bytes -= (size_t)got;
    }
    return true;
}

bool fd_copy(int from, int to)
{
    char chunk[CHUNK];
    bool seekable = lseek(from, 0, SEEK_CUR) >= 0;
    for (off_t offset = 0;;) {
        ssize_t got = TEMP_FAILURE_RETRY(seekable ? pread(from, chunk, sizeof chunk, offset)
                                                  : read(from, chunk, sizeof chunk));
        if (got <= 0)
            return got == 0;
        if (!fd_write_all(to, chunk, (size_t)got))
            return false;
        offset += got;
    }
}

int64_t fd_size(int fd)
{
    struct stat info;
    return fstat(fd, &info) == 0 ? info.st_size : -1;
}

int fd_from_memory(const void *data, size_t size)
{
    AUTO_CLOSE int fd = memfd_create("data", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd < 0 || !fd_write_all(fd, data, size) || lseek(fd, 0, SEEK_SET) != 0 ||
        fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0)
        return -1;
    return TAKE_FD(fd);
}

bool dir_create(const char *path, mode_t mode, struct error *err)
{
    if (mkdir(path, mode) == 0)
        return true;
    if (errno == ENOENT && *path) {
        AUTO_FREE char *parent = path_dirname(path);
        if (strcmp(parent, path) != 0 && !dir_create(parent, mode, err))
            return false;
        if (mkdir(path, mode) == 0)
            return true;
    }
    int cause = errno;
    if (file_is_directory(path))
        return true;
    errno = cause;
    return error_errno(err, FAULT_JUDGE, "cannot make the folder %s", path);
}

static int compare_names(const void *a, const void *b)
{
    return text_natural_compare(*(char *const *)a, *(char *const *)b);
}

static bool is_dot_entry(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

bool dir_list(const char *path, struct strlist *names, struct error *err)
{
    DIR *dir = opendir(path);
    if (!dir)
        return error_errno(err, FAULT_REQUEST, "%s", path);
    size_t first = names->count;
    const struct dirent *entry;
    while (errno = 0, (entry = readdir(dir)))
        if (!is_dot_entry(entry->d_name))
            strlist_add(names, entry->d_name);
    bool whole = errno == 0;
    if (!whole)
        error_errno(err, FAULT_REQUEST, "%s", path);
    closedir(dir);
    if (names->count > first)
        qsort(names->items + first, names->count - first, sizeof *names->items, compare_names);
    return whole;
}

static bool remove_at(int parent, const char *name)
{
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT)
        return true;
    AUTO_CLOSE int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *dir = fd < 0 ? NULL : fdopendir(fd);
    if (dir) {
        fchmod(TAKE_FD(fd), 0700); /* a read-only folder cannot be emptied */
        for (const struct dirent *entry; (entry = readdir(dir));)
            if (!is_dot_entry(entry->d_name))
                remove_at(dirfd(dir), entry->d_name);
        closedir(dir);
    }
    return unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == ENOENT;
}

bool tree_remove(const char *path)
{
    return remove_at(AT_FDCWD, path);
}

char *path_join(const char *dir, const char *name)
{
    if (name[0] == '/' || !*dir)
        return xstrdup(name);
    return xasprintf("%s%s%s", dir, text_ends_with(dir, "/") ? "" : "/", name);
}

char *path_dirname(const char *path)
{
    AUTO_FREE char *copy = xstrdup(path);
    return xstrdup(dirname(copy));
}

const char *path_basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *name = path_basename(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_stem(const char *path)
{
    const char *name = path_basename(path);
    return xmemdup(name, (size_t)(path_extension(name) - name));
}

bool path_is_within(const char *path, const char *dir)
{
    size_t length = strlen(dir);
    while (length > 0 && dir[length - 1] == '/')
        length--;
    return strncmp(path, dir, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool path_is_clutter(const char *name)
{
    static const char *const names[] = {"__MACOSX",    "__pycache__", "Thumbs.db",
                                        "desktop.ini", "Icon\r",      "$RECYCLE.BIN"};
    static const char *const patterns[] = {".*", "*~", "~$*", "#", "#*#", "*:Zone.Identifier"};
    name = path_basename(name);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(name, names[i]) == 0)
            return true;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    return false;
}

const char *path_objection(const char *name)
{
    AUTO_FREE char *enclosed = xasprintf("/%s/", name);
    if (!*name)
        return "is empty";
    if (strlen(name) > NAME_MAX)
        return "is longer than 255 bytes";
    if (text_has_control(name, strlen(name)))
        return "has a control character";
    if (name[0] == '/')
        return "is absolute, so it leaves the working folder";
    if (strstr(enclosed, "/../"))
        return "has a \"..\", which could leave the working folder";
    if (strchr(name, '"'))
        return "has a double quote";
    if (strchr(name, '\\'))
        return "has a backslash; write / between folders";
    if (text_ends_with(name, "/"))
        return "is that of a folder";
    if (strstr(enclosed, "//") || strstr(enclosed, "/./"))
        return "has a needless \".\" or \"/\"";
    return NULL;
}
