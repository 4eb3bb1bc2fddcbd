#include "report/output_file.h"

#include "base/files/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char *temporary_name(const char *path)
{
    AUTO_FREE char *dir = path_dirname(path);
    return xasprintf("%s/.judge-%08x.tmp", dir, randombytes_random());
}

/* The file itself need not exist yet. Sets errno. */
static char *resolve(const char *path)
{
    char *whole = realpath(path, NULL);
    if (whole || errno != ENOENT || !*path_basename(path))
        return whole;
    AUTO_FREE char *dir = path_dirname(path);
    AUTO_FREE char *resolved = realpath(dir, NULL);
    return resolved ? path_join(resolved, path_basename(path)) : NULL;
}

static int create(struct output_file *file, const char *path)
{
    struct stat earlier;
    bool exists = stat(path, &earlier) == 0;
    if (exists && !S_ISREG(earlier.st_mode))
        return open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    file->path = resolve(path);
    if (!file->path)
        return -1;
    AUTO_FREE char *dir = path_dirname(file->path);
    int fd = open(dir, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (fd < 0) {
        file->temporary = temporary_name(file->path);
        fd = open(file->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    }
    if (fd >= 0 && exists)
        fchmod(fd, earlier.st_mode & 0777);
    return fd;
}

bool output_file_open(struct output_file *file, const char *path, struct error *err)
{
    *file = (struct output_file){0};
    AUTO_CLOSE int fd = create(file, path);
    if (fd < 0 || !(file->stream = fdopen(fd, "w")))
        return error_errno(err, FAULT_REQUEST, "cannot write %s", path);
    fd = -1;
    return true;
}

static bool move_into_place(struct output_file *file)
{
    if (fsync(fileno(file->stream)) != 0)
        return false;
    if (!file->temporary) {
        AUTO_FREE char *self = xasprintf("/proc/self/fd/%d", fileno(file->stream));
        file->temporary = temporary_name(file->path);
        if (linkat(AT_FDCWD, self, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) != 0)
            return false;
    }
    if (rename(file->temporary, file->path) != 0)
        return false;
    free(TAKE(file->temporary));
    return true;
}

bool output_file_publish(struct output_file *file, struct error *err)
{
    if (fflush(file->stream) != 0 || ferror(file->stream) || (file->path && !move_into_place(file)))
        return error_errno(err, FAULT_JUDGE, "cannot write %s",
                           file->path ? file->path : "the report");
    return true;
}

void output_file_close(struct output_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    free(file->temporary);
    free(file->path);
    *file = (struct output_file){0};
}
