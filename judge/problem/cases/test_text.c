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
    bool crlf = size == CHUNK_BYTES && pread(fd, tail, 2, fd_size(fd) - 2) == 2 &&
                memcmp(tail, "\r\n", 2) == 0;
    return crlf ? QUIRK_CRLF : 0;
}

static unsigned find_quirks(int fd, const char *head, size_t size)
{
    bool has_bom = size >= 3 && memcmp(head, "\xef\xbb\xbf", 3) == 0;
    return (has_bom ? QUIRK_BOM : 0) | line_end_quirk(fd, head, size);
}

struct test_scan test_text_scan(int fd)
{
    char chunk[CHUNK_BYTES];
    struct test_scan scan = {TEST_TEXT_UTF8};
    for (off_t offset = 0;;) {
        ssize_t got = pread(fd, chunk, sizeof chunk, offset);
        if (got < 0)
            return (struct test_scan){TEST_TEXT_BINARY};
        if (offset == 0 && encoding_has_wide_bom(chunk, (size_t)got))
            return (struct test_scan){TEST_TEXT_MARKED};
        size_t size = got == CHUNK_BYTES ? before_last_character(chunk) : (size_t)got;
        if (memchr(chunk, '\0', size))
            return (struct test_scan){TEST_TEXT_BINARY};
        if (offset == 0)
            scan.quirks = find_quirks(fd, chunk, (size_t)got);
        if (!text_is_utf8(chunk, size))
            scan.kind = TEST_TEXT_OTHER;
        if (got < CHUNK_BYTES)
            return scan;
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
