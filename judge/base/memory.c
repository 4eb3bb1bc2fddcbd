#include "base/memory.h"

#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Every object in an arena is a heap block of its own, so that ASan sees its bounds. */
struct arena_block {
    struct arena_block *next;
    max_align_t data[];
};

static _Noreturn void out_of_memory(void)
{
    fprintf(stderr, "%s: out of memory\n", program_invocation_short_name);
    _exit(3);
}

void *memory_check(void *pointer)
{
    if (!pointer)
        out_of_memory();
    return pointer;
}

void free_pointer(void *pointer_to_pointer)
{
    free(*(void **)pointer_to_pointer);
}

void close_fd(int *fd)
{
    int saved = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = saved;
}

void *xcalloc(size_t count, size_t size)
{
    return memory_check(calloc(count ? count : 1, size ? size : 1));
}

void *xreallocarray(void *old, size_t count, size_t size)
{
    return memory_check(reallocarray(old, count ? count : 1, size ? size : 1));
}

char *xstrdup(const char *text)
{
    return memory_check(strdup(text));
}

char *xmemdup(const void *data, size_t size)
{
    char *copy = memory_check(malloc(size + 1));
    if (size > 0)
        memcpy(copy, data, size);
    copy[size] = '\0';
    return copy;
}

char *xvasprintf(const char *format, va_list values)
{
    char *text;
    if (vasprintf(&text, format, values) < 0)
        out_of_memory();
    return text;
}

char *xasprintf(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = xvasprintf(format, values);
    va_end(values);
    return text;
}

/* A pushed array's capacity is the least power of two that holds it. */
static bool is_full(size_t count)
{
    return (count & (count - 1)) == 0;
}

void *array_grow(void *array, size_t count, size_t size)
{
    if (is_full(count))
        array = xreallocarray(array, count ? count * 2 : 1, size);
    memset((char *)array + count * size, 0, size);
    return array;
}

void *arena_calloc(struct arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        out_of_memory();
    struct arena_block *block = xcalloc(1, sizeof *block + bytes);
    block->next = arena->blocks;
    arena->blocks = block;
    return block->data;
}

char *arena_memdup(struct arena *arena, const void *data, size_t size)
{
    char *copy = arena_calloc(arena, size + 1, 1);
    if (size > 0)
        memcpy(copy, data, size);
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return text ? arena_memdup(arena, text, strlen(text)) : NULL;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    AUTO_FREE char *text = xvasprintf(format, values);
    va_end(values);
    return arena_memdup(arena, text, strlen(text));
}

void *arena_grow(struct arena *arena, void *array, size_t count, size_t size)
{
    if (is_full(count)) {
        void *larger = arena_calloc(arena, count ? count * 2 : 1, size);
        if (count > 0)
            memcpy(larger, array, count * size);
        return larger;
    }
    memset((char *)array + count * size, 0, size);
    return array;
}

void arena_free(struct arena *arena)
{
    struct arena_block *block = TAKE(arena->blocks); /* the arena may live in one of its blocks */
    while (block) {
        struct arena_block *next = block->next;
        free(block);
        block = next;
    }
}
