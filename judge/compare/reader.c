#include "compare/reader.h"

#include <errno.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

void reader_init(struct reader *reader, int fd)
{
    /* The window is left as it is: clearing it would cost more than comparing two tiny files. */
    reader->fd = fd;
    reader->error = 0;
    reader->origin = reader->base = 0;
    reader->at = reader->size = 0;
}

void reader_change_file(struct reader *reader, int fd)
{
    reader->fd = fd;
    reader->base = reader->origin;
    reader->at = reader->size = 0;
}

size_t reader_refill(struct reader *reader)
{
    int64_t offset = reader_tell(reader);
    ssize_t got = TEMP_FAILURE_RETRY(pread(reader->fd, reader->window, READER_WINDOW, offset));
    if (got < 0 && !reader->error)
        reader->error = errno;
    if (got == 0) /* keep the last window, since callers often seek back into it */
        return 0;
    reader->base = offset;
    reader->at = 0;
    reader->size = got > 0 ? (size_t)got : 0;
    return reader->size;
}

void reader_seek(struct reader *reader, int64_t offset)
{
    if (offset >= reader->base && offset <= reader->base + (int64_t)reader->size) {
        reader->at = (size_t)(offset - reader->base);
        return;
    }
    reader->base = offset;
    reader->at = reader->size = 0;
}

static size_t common_length(const unsigned char *a, const unsigned char *b, size_t size)
{
    if (memcmp(a, b, size) == 0)
        return size;
    size_t length = 0;
    while (length + 8 <= size && memcmp(a + length, b + length, 8) == 0)
        length += 8;
    while (a[length] == b[length])
        length++;
    return length;
}

void reader_skip_common(struct reader *a, struct reader *b)
{
    for (;;) {
        size_t in_a = reader_available(a), in_b = reader_available(b);
        size_t size = MIN(in_a, in_b);
        size_t common = common_length(a->window + a->at, b->window + b->at, size);
        a->at += common;
        b->at += common;
        if (common < size || size == 0)
            return;
    }
}

void reader_rewind_token(struct reader *reader)
{
    while (reader_tell(reader) > reader->origin) {
        if (reader->at == 0) {
            int64_t offset = reader->base;
            reader_seek(reader, MAX(reader->origin, offset - READER_WINDOW));
            reader_refill(reader);
            reader_seek(reader, offset);
            if (reader->at == 0) { /* the file shrank */
                reader->error = reader->error ? reader->error : EIO;
                return;
            }
        }
        if (byte_is_space(reader->window[reader->at - 1]))
            return;
        reader->at--;
    }
}
