/* A list of strings that it owns. Zero-initialize it. Once added to, items ends in NULL. */
#pragma once

#include "base/memory.h"

struct strlist {
    char **items;
    size_t count;
};

#define AUTO_STRLIST SCOPED(strlist_free)

void strlist_add(struct strlist *list, const char *text);
void strlist_addf(struct strlist *list, const char *format, ...) PRINTF_LIKE(2, 3);
void strlist_extend(struct strlist *list, const char *const *items); /* NULL-ended, or NULL */
/* Adds the non-empty pieces of text between any of the separator characters. */
void strlist_split(struct strlist *list, const char *text, const char *separators);
bool strlist_contains(const struct strlist *list, const char *text);
char *strlist_join(const struct strlist *list, const char *separator); /* the caller frees */
/* The items as a NULL-ended vector, also for an empty list. */
const char *const *strlist_vector(const struct strlist *list) NEVER_NULL;
/* A NULL-ended copy that lives in the arena. */
const char *const *strlist_to_arena(const struct strlist *list, struct arena *arena) NEVER_NULL;
void strlist_free(struct strlist *list);

/* The same for a NULL-ended vector, which may itself be NULL. */
bool vector_contains(const char *const *items, const char *text);
char *vector_join(const char *const *items, const char *separator);
