/* Allocation that cannot fail, scope-bound release, and arenas. */
#pragma once

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define ITEM_SIZE(array) sizeof(__typeof__(*(array))) /* also where the items are pointers */
#define KIB 1024LL
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)

/* Runs release(&variable) when the variable goes out of scope. */
#define SCOPED(release) __attribute__((cleanup(release)))
#define AUTO_FREE SCOPED(free_pointer)
#define AUTO_CLOSE SCOPED(close_fd)
#define AUTO_ARENA SCOPED(arena_free)

void free_pointer(void *pointer_to_pointer);
void close_fd(int *fd); /* ignores -1, leaves -1, keeps errno */

/* Hand a scoped resource to a new owner. */
#define TAKE(pointer)                                                                              \
    ({                                                                                             \
        __auto_type taken_ = (pointer);                                                            \
        (pointer) = NULL;                                                                          \
        taken_;                                                                                    \
    })
#define TAKE_FD(fd)                                                                                \
    ({                                                                                             \
        int taken_ = (fd);                                                                         \
        (fd) = -1;                                                                                 \
        taken_;                                                                                    \
    })

/* These end the process with status 3 when memory runs out. */
#define NEVER_NULL __attribute__((returns_nonnull))
void *memory_check(void *pointer) NEVER_NULL; /* for what a library allocates */
void *xcalloc(size_t count, size_t size) NEVER_NULL;
void *xreallocarray(void *old, size_t count, size_t size) NEVER_NULL;
char *xstrdup(const char *text) NEVER_NULL;
char *xmemdup(const void *data, size_t size) NEVER_NULL; /* adds a NUL */
char *xasprintf(const char *format, ...) PRINTF_LIKE(1, 2) NEVER_NULL;
char *xvasprintf(const char *format, va_list values) PRINTF_LIKE(1, 0) NEVER_NULL;

/* Appends a zeroed element to a heap array that starts as NULL, and yields its address. Only
 * ARRAY_PUSH may grow the array: its capacity follows from its count. */
#define ARRAY_PUSH(array, count)                                                                   \
    ((array) = array_grow(array, count, ITEM_SIZE(array)), &(array)[(count)++])
void *array_grow(void *array, size_t count, size_t size) NEVER_NULL;

/* Many allocations with one lifetime. Zero-initialize it. Not thread-safe. */
struct arena {
    struct arena_block *blocks;
};

void *arena_calloc(struct arena *arena, size_t count, size_t size) NEVER_NULL;
char *arena_strdup(struct arena *arena, const char *text); /* NULL gives NULL */
char *arena_memdup(struct arena *arena, const void *data, size_t size) NEVER_NULL; /* adds a NUL */
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3) NEVER_NULL;
void arena_free(struct arena *arena);

/* ARRAY_PUSH for an array that lives in an arena. */
#define ARENA_PUSH(arena, array, count)                                                            \
    ((array) = arena_grow(arena, array, count, ITEM_SIZE(array)), &(array)[(count)++])
void *arena_grow(struct arena *arena, void *array, size_t count, size_t size) NEVER_NULL;
