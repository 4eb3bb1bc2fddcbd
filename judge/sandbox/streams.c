#include "sandbox/streams.h"

#include "base/files/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define STDERR_BYTES (16 * KIB)
#define GAP_NOTE_BYTES 64

static bool copy_input(int from, int64_t size, int to)
{
    for (off_t offset = 0; offset < size;) {
        ssize_t sent = TEMP_FAILURE_RETRY(sendfile(to, from, &offset, (size_t)(size - offset)));
        if (sent < 0) /* some file systems cannot splice */
            return offset == 0 && fd_copy(from, to);
        if (sent == 0)
            break;
    }
    return true;
}

/* Older kernels refuse even a read-only shared mapping of a file with F_SEAL_WRITE. */
static bool seal(int fd)
{
    const int seals = F_SEAL_FUTURE_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
    return lseek(fd, 0, SEEK_SET) == 0 && fcntl(fd, F_ADD_SEALS, seals) == 0;
}

/* Or a program under another id could not reopen it as /dev/stdin or /dev/stdout. */
static int share_pipe(int fd)
{
    struct stat status;
    if (geteuid() == 0 && fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode))
        fchmod(fd, 0666);
    return fd;
}

static int open_input(struct streams *streams, int source)
{
    struct stat status = {0};
    if (source >= 0 && fstat(source, &status) < 0)
        return -1;
    if (source >= 0 && !S_ISREG(status.st_mode))
        return share_pipe(source);
    int fd = streams->input = memfd_create("stdin", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    return fd >= 0 && copy_input(source, status.st_size, fd) && seal(fd) ? fd : -1;
}

/* Appending keeps the order of writes from several threads or processes. */
static int open_capture(int *fd, const char *name)
{
    *fd = memfd_create(name, MFD_CLOEXEC);
    return *fd >= 0 && fcntl(*fd, F_SETFL, O_APPEND) == 0 ? *fd : -1;
}

bool streams_open(struct streams *streams, const struct sandbox_request *request, int passed[3],
                  struct error *err)
{
    passed[0] = open_input(streams, request->stdin_fd);
    if (passed[0] < 0)
        return error_errno(err, FAULT_JUDGE, "cannot copy the program's input");
    passed[1] = request->stdout_fd >= 0 ? share_pipe(request->stdout_fd)
                                        : open_capture(&streams->output, "stdout");
    passed[2] = request->merge_stderr ? passed[1] : open_capture(&streams->errors, "stderr");
    if (passed[1] < 0 || passed[2] < 0)
        return error_errno(err, FAULT_JUDGE, "cannot capture the program's output");
    return true;
}

static bool read_excerpt(int fd, struct buffer *out)
{
    const int64_t half = (STDERR_BYTES - GAP_NOTE_BYTES) / 2;
    int64_t size = fd_size(fd);
    if (size <= STDERR_BYTES)
        return size == 0 || (size > 0 && fd_read_at(fd, 0, (size_t)size, out));
    if (!fd_read_at(fd, 0, half, out))
        return false;
    buffer_printf(out, "\n[%" PRId64 " bytes left out]\n", size - 2 * half);
    return fd_read_at(fd, size - half, half, out);
}

bool streams_collect(struct streams *streams, int64_t output_bytes, struct sandbox_result *result,
                     struct error *err)
{
    int output = streams->output;
    if ((streams->errors >= 0 && !read_excerpt(streams->errors, &result->stderr_text)) ||
        (output >= 0 && lseek(output, 0, SEEK_SET) < 0) ||
        (output >= 0 && result->output_exceeded && fd_size(output) > output_bytes &&
         ftruncate(output, output_bytes) < 0))
        return error_errno(err, FAULT_JUDGE, "cannot read the program's output");
    result->stdout_fd = TAKE_FD(streams->output);
    return true;
}

void streams_close(struct streams *streams)
{
    close_fd(&streams->input);
    close_fd(&streams->output);
    close_fd(&streams->errors);
}
