/* A growing run of bytes. Zero-initialize it. Once written to, data ends in an uncounted NUL. */
#pragma once

#include "base/memory.h"

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

#define AUTO_BUFFER SCOPED(buffer_free)

void buffer_append(struct buffer *buffer, const void *data, size_t size);
void buffer_puts(struct buffer *buffer, const char *text);
void buffer_putc(struct buffer *buffer, char byte);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
/* Makes room for `extra` more bytes and a NUL, and returns where they start. */
char *buffer_reserve(struct buffer *buffer, size_t extra) NEVER_NULL;
void buffer_truncate(struct buffer *buffer, size_t size);
const char *buffer_text(const struct buffer *buffer) NEVER_NULL; /* "" when empty */
char *
buffer_take(struct buffer *buffer) NEVER_NULL; /* the caller frees; the buffer is left empty */
void buffer_free(struct buffer *buffer);
