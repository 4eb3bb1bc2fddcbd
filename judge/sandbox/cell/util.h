/* Small things for the helper, which links nothing else of the judge's. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define KIB INT64_C(1024)
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)
#define OPEN_FOLDER (O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)

/* Each argument is evaluated once, since many are readings that change from call to call. */
#define MIN(a, b) PICK(a, <, b, __COUNTER__)
#define MAX(a, b) PICK(a, >, b, __COUNTER__)
#define PICK(a, relation, b, id) PICK_AS(a, relation, b, id)
#define PICK_AS(a, relation, b, id)                                                                \
    ({                                                                                             \
        __typeof__((a) + (b)) first_##id = (a), second_##id = (b);                                 \
        first_##id relation second_##id ? first_##id : second_##id;                                \
    })

/* Formats into a buffer that lasts until the end of the enclosing block. */
#define TEXT(...) format_into((char[64]){0}, 64, __VA_ARGS__)
#define PATH(...) format_into((char[PATH_MAX]){0}, PATH_MAX, __VA_ARGS__)
char *format_into(char *buffer, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4))); /* dies if it does not fit */

char *copy_of(const char *text);
int64_t now_us(void);
bool is_within(const char *path, const char *dir);

/* For the kernel's small files. A file that cannot be read is "". */
const char *read_text(int dir, const char *name, char *buffer, size_t size);
bool write_text(int dir, const char *name, const char *text);
/* The number after `key` at the start of a line, or 0. */
int64_t number_after(const char *text, const char *key);
/* Makes the folders that lead to a path: all of it, if it ends in a slash. */
bool make_parents(int dir, const char *path);
