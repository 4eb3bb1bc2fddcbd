#include "stress/save.h"

#include "base/files/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum save_outcome { SAVED, TAKEN, FAILED };

static bool holds(const char *path, const struct buffer *content)
{
    struct error ignored;
    AUTO_BUFFER struct buffer found = {0};
    if (!file_read(path, content->size, &found, &ignored) || found.size != content->size)
        return false;
    return memcmp(buffer_text(&found), buffer_text(content), found.size) == 0;
}

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static enum save_outcome create(const char *path, const struct buffer *content, struct error *err)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0 && errno == EEXIST)
        return TAKEN;
    if (fd < 0) {
        error_format(err, FAULT_REQUEST, errno, "cannot write %s", path);
        return FAILED;
    }
    bool written = fd_write_all(fd, buffer_text(content), content->size);
    if (close(fd) == 0 && written)
        return SAVED;
    error_format(err, FAULT_REQUEST, errno, "cannot write %s", path);
    unlink(path);
    return FAILED;
}

static enum save_outcome save_as(const struct search_result *result, const char *stem,
                                 struct error *err)
{
    AUTO_FREE char *input = xasprintf("%s.in", stem);
    AUTO_FREE char *answer = xasprintf("%s.ans", stem);
    AUTO_FREE char *output = xasprintf("%s.out", stem);
    if (holds(input, &result->input) &&
        (!result->expected.data || holds(answer, &result->expected)))
        return SAVED;
    if (exists(answer) || exists(output))
        return TAKEN;
    enum save_outcome outcome = create(input, &result->input, err);
    if (outcome != SAVED || !result->expected.data)
        return outcome;
    outcome = create(answer, &result->expected, err);
    if (outcome != SAVED)
        unlink(input);
    return outcome;
}

char *stress_save(const struct search_result *result, const char *dir, struct error *err)
{
    if (!dir_create(dir, 0777, err)) {
        err->fault = FAULT_REQUEST;
        return NULL;
    }
    for (unsigned number = 1;; number++) {
        AUTO_FREE char *name = xasprintf("stress-%u", number);
        AUTO_FREE char *stem = path_join(dir, name);
        enum save_outcome outcome = save_as(result, stem, err);
        if (outcome != TAKEN)
            return outcome == SAVED ? xasprintf("%s.in", stem) : NULL;
    }
}
