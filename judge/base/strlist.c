#include "base/strlist.h"

#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_owned(struct strlist *list, char *text)
{
    /* The array holds one more than the count: the NULL at its end. */
    if (!list->items)
        list->items = array_grow(NULL, 0, sizeof *list->items);
    list->items = array_grow(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = text;
}

void strlist_add(struct strlist *list, const char *text)
{
    add_owned(list, xstrdup(text));
}

void strlist_addf(struct strlist *list, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = xvasprintf(format, values);
    va_end(values);
    add_owned(list, text);
}

void strlist_extend(struct strlist *list, const char *const *items)
{
    for (; items && *items; items++)
        strlist_add(list, *items);
}

void strlist_split(struct strlist *list, const char *text, const char *separators)
{
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        add_owned(list, xmemdup(text, length));
        text += length;
    }
}

bool strlist_contains(const struct strlist *list, const char *text)
{
    return vector_contains(strlist_vector(list), text);
}

bool vector_contains(const char *const *items, const char *text)
{
    for (; items && *items; items++)
        if (strcmp(*items, text) == 0)
            return true;
    return false;
}

char *strlist_join(const struct strlist *list, const char *separator)
{
    return vector_join(strlist_vector(list), separator);
}

char *vector_join(const char *const *items, const char *separator)
{
    struct buffer text = {0};
    for (size_t i = 0; items && items[i]; i++)
        buffer_printf(&text, "%s%s", i ? separator : "", items[i]);
    return buffer_take(&text);
}

const char *const *strlist_vector(const struct strlist *list)
{
    static const char *const empty[] = {NULL};
    return list->items ? (const char *const *)list->items : empty;
}

const char *const *strlist_to_arena(const struct strlist *list, struct arena *arena)
{
    const char **items = arena_calloc(arena, list->count + 1, sizeof *items);
    for (size_t i = 0; i < list->count; i++)
        items[i] = arena_strdup(arena, list->items[i]);
    return items;
}

void strlist_free(struct strlist *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct strlist){0};
}
