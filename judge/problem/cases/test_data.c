#include "problem/cases/test_data.h"

#include "base/files/file.h"
#include "base/text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HEAD_BYTES = 4096, CHUNK_BYTES = 64 * KIB, UTF16_MAX_BYTES = 256 * MIB };

enum quirk { QUIRK_BOM = 1, QUIRK_CRLF = 2, QUIRK_CR = 4, QUIRK_UTF16 = 8, QUIRK_ANY = 15 };

/* Editors end every line alike, so only the first line end is looked at, or the last one if the
 * first line is very long. */
static unsigned line_end_quirk(int fd, const char *head, size_t size)
{
    const char *line_feed = memchr(head, '\n', size);
    if (line_feed && line_feed > head && line_feed[-1] == '\r')
        return QUIRK_CRLF;
    if (line_feed)
        return 0;
    if (memchr(head, '\r', size))
        return QUIRK_CR;
    char tail[2];
    bool crlf = size == HEAD_BYTES && pread(fd, tail, 2, fd_size(fd) - 2) == 2 &&
                memcmp(tail, "\r\n", 2) == 0;
    return crlf ? QUIRK_CRLF : 0;
}

static unsigned find_quirks(int fd)
{
    char head[HEAD_BYTES];
    ssize_t size = pread(fd, head, sizeof head, 0);
    if (size >= 2 && (memcmp(head, "\xff\xfe", 2) == 0 || memcmp(head, "\xfe\xff", 2) == 0))
        return QUIRK_UTF16;
    if (size <= 0 || memchr(head, '\0', (size_t)size))
        return 0;
    bool has_bom = size >= 3 && memcmp(head, "\xef\xbb\xbf", 3) == 0;
    return (has_bom ? QUIRK_BOM : 0) | line_end_quirk(fd, head, (size_t)size);
}

/* Writes the text with each CRLF or CR as a line feed, changing it in place. */
static bool write_clean(int to, struct buffer *text, bool *after_cr)
{
    size_t size = 0;
    for (size_t i = 0; i < text->size; i++) {
        char byte = text->data[i];
        if (byte != '\n' || !*after_cr)
            text->data[size++] = (char)(byte == '\r' ? '\n' : byte);
        *after_cr = byte == '\r';
    }
    return fd_write_all(to, buffer_text(text), size);
}

static bool copy_utf16(int from, int to)
{
    AUTO_BUFFER struct buffer raw = {0};
    AUTO_BUFFER struct buffer text = {0};
    bool after_cr = false;
    if (fd_size(from) > UTF16_MAX_BYTES) {
        errno = EFBIG;
        return false;
    }
    if (!fd_read_at(from, 0, UTF16_MAX_BYTES, &raw))
        return false;
    text_decode(buffer_text(&raw), raw.size, &text);
    return write_clean(to, &text, &after_cr);
}

static bool copy_bytes(int from, int64_t offset, int to)
{
    AUTO_BUFFER struct buffer chunk = {0};
    bool after_cr = false;
    do {
        buffer_truncate(&chunk, 0);
        if (!fd_read_at(from, offset, CHUNK_BYTES, &chunk) || !write_clean(to, &chunk, &after_cr))
            return false;
        offset += (int64_t)chunk.size;
    } while (chunk.size > 0);
    return true;
}

static bool fill_and_seal(int from, unsigned quirks, int copy)
{
    bool copied;
    if (quirks & QUIRK_UTF16)
        copied = copy_utf16(from, copy);
    else
        copied = copy_bytes(from, quirks & QUIRK_BOM ? 3 : 0, copy);
    if (!copied)
        return false;
    if (fcntl(copy, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) < 0)
        return false;
    return lseek(copy, 0, SEEK_SET) == 0;
}

static int open_without(unsigned unwanted, const char *path, struct error *err)
{
    AUTO_CLOSE int fd = file_open(path, err);
    if (fd < 0 || !unwanted)
        return TAKE_FD(fd);
    unsigned quirks = find_quirks(fd);
    if (!(quirks & unwanted))
        return TAKE_FD(fd);

    AUTO_CLOSE int copy = memfd_create("test", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (copy < 0 || !fill_and_seal(fd, quirks, copy)) {
        error_format(err, FAULT_JUDGE, errno, "cannot convert %s to plain UTF-8", path);
        return -1;
    }
    return TAKE_FD(copy);
}

static bool bytes_matter(const struct problem *problem)
{
    return problem->comparison.mode == COMPARE_EXACT || problem->comparison.space_sensitive ||
           problem->format->exact_test_files;
}

int test_data_input(const struct problem *problem, const char *path, struct error *err)
{
    return open_without(bytes_matter(problem) ? 0 : QUIRK_ANY, path, err);
}

int test_data_answer(const struct problem *problem, const char *path, struct error *err)
{
    bool built_in = problem->checker_count == 0 && !problem->interactor.path;
    unsigned unwanted = built_in ? QUIRK_UTF16 | QUIRK_CR : QUIRK_ANY;
    return open_without(bytes_matter(problem) ? 0 : unwanted, path, err);
}
