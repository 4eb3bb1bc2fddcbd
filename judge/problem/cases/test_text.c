#include "problem/cases/test_text.h"

#include "base/files/file.h"
#include "base/text/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 64 * KIB, MAX_BYTES = 256 * MIB };

/* The size of a full chunk without its last character, which may go on in the next. */
static size_t before_last_character(const char *chunk)
{
    size_t size = CHUNK_BYTES - 1;
    while (size > CHUNK_BYTES - 4 && utf8_is_continuation(chunk[size]))
        size--;
    return size;
}

enum test_text test_text_kind(int fd)
{
    char chunk[CHUNK_BYTES];
    enum test_text kind = TEST_TEXT_UTF8;
    for (off_t offset = 0;;) {
        ssize_t got = pread(fd, chunk, sizeof chunk, offset);
        if (got < 0)
            return TEST_TEXT_BINARY;
        if (offset == 0 && encoding_has_wide_bom(chunk, (size_t)got))
            return TEST_TEXT_MARKED;
        size_t size = got == CHUNK_BYTES ? before_last_character(chunk) : (size_t)got;
        if (memchr(chunk, '\0', size))
            return TEST_TEXT_BINARY;
        if (!text_is_utf8(chunk, size))
            kind = TEST_TEXT_OTHER;
        if (got < CHUNK_BYTES)
            return kind;
        offset += (off_t)size;
    }
}

bool test_text_convert(struct decoder *decoder, const char *what, int fd, struct buffer *text)
{
    AUTO_BUFFER struct buffer raw = {0};
    if (fd_size(fd) <= MAX_BYTES && fd_read_at(fd, 0, MAX_BYTES, &raw))
        return decoder_try(decoder, what, buffer_text(&raw), raw.size, text);
    decoder->failed = true;
    snprintf(decoder->warning, sizeof decoder->warning,
             "%s is not UTF-8, and is too large to convert: the limit is 256 MiB", what);
    return false;
}
