/* A window that moves over a regular file. A failed read looks like the end of the file and sets
 * `error`, so that callers check once, when they are done. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { READER_WINDOW = 64 * 1024, READER_END = -1 };

struct reader {
    int fd;
    int error;       /* errno of the first failed read, or 0 */
    int64_t origin;  /* where the text starts: 0, or just after a skipped byte order mark */
    int64_t base;    /* the file offset of window[0] */
    size_t at, size; /* window[at..size) is unread */
    _Alignas(64) unsigned char window[READER_WINDOW];
};

void reader_init(struct reader *reader, int fd);
/* Goes on with another file, from the same origin. An earlier failure stays recorded. */
void reader_change_file(struct reader *reader, int fd);
/* Moves the window on once it is used up. Returns how many bytes it then has; 0 at the end. */
size_t reader_refill(struct reader *reader);
void reader_seek(struct reader *reader, int64_t offset);
/* Skips the bytes that both have in common. */
void reader_skip_common(struct reader *a, struct reader *b);
/* Moves back to just after the last whitespace, or to the origin. */
void reader_rewind_token(struct reader *reader);

static inline size_t reader_available(struct reader *reader)
{
    return reader->at < reader->size ? reader->size - reader->at : reader_refill(reader);
}

static inline int reader_peek(struct reader *reader)
{
    return reader_available(reader) ? reader->window[reader->at] : READER_END;
}

/* Steps over the byte that reader_peek gave, and peeks at the next. */
static inline int reader_advance(struct reader *reader)
{
    reader->at++;
    return reader_peek(reader);
}

static inline int64_t reader_tell(const struct reader *reader)
{
    return reader->base + (int64_t)reader->at;
}

/* These take a byte or READER_END, and know nothing of the locale. */
static inline bool byte_is_space(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline bool byte_ends_token(int byte)
{
    return byte == READER_END || byte_is_space(byte);
}

static inline bool byte_ends_line(int byte)
{
    return byte == READER_END || byte == '\n';
}

static inline int byte_lower(int byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte;
}
