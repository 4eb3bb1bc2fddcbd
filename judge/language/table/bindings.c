#include "language/table/bindings.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

/* Ends the expansion of a setting that refers to itself. */
enum { MAX_DEPTH = 6 };

struct variable {
    struct setting setting;
    bool literal;
};

static void define(struct bindings *bindings, struct setting setting, bool literal)
{
    *ARENA_PUSH(&bindings->arena, bindings->items, bindings->count) =
        (struct variable){setting, literal};
}

void bindings_apply(struct bindings *bindings, const struct settings *settings)
{
    for (size_t i = 0; i < settings->count; i++)
        define(bindings, settings->items[i], false);
}

void bindings_set_list(struct bindings *bindings, const char *name, const char *const *values)
{
    AUTO_STRLIST struct strlist list = {0};
    strlist_extend(&list, values);
    define(bindings, (struct setting){name, strlist_to_arena(&list, &bindings->arena)}, true);
}

void bindings_set(struct bindings *bindings, const char *name, const char *value)
{
    bindings_set_list(bindings, name, (const char *const[]){value, NULL});
}

void bindings_copy(struct bindings *bindings, const struct bindings *from)
{
    for (size_t i = 0; i < from->count; i++) {
        const struct variable *variable = &from->items[i];
        if (variable->literal)
            bindings_set_list(bindings, variable->setting.name, variable->setting.words);
        else
            define(bindings, variable->setting, false);
    }
}

void bindings_free(struct bindings *bindings)
{
    arena_free(&bindings->arena);
    *bindings = (struct bindings){0};
}

size_t variable_reference(const char *text)
{
    if (text[0] != '{')
        return 0;
    size_t length = strspn(text + 1, "abcdefghijklmnopqrstuvwxyz_");
    if (length == 0 || text[length + 1] != '}')
        return 0;
    return length + 2;
}

static const struct variable *find(const struct bindings *bindings, const char *name, size_t length)
{
    for (size_t i = bindings->count; i-- > 0;) {
        const char *candidate = bindings->items[i].setting.name;
        if (strncmp(candidate, name, length) == 0 && !candidate[length])
            return &bindings->items[i];
    }
    return NULL;
}

static void expand_words(const struct bindings *bindings, const char *const *words, int depth,
                         struct strlist *out);

static void expand_variable(const struct bindings *bindings, const struct variable *variable,
                            int depth, struct strlist *out)
{
    if (variable->literal || depth == MAX_DEPTH)
        strlist_extend(out, variable->setting.words);
    else
        expand_words(bindings, variable->setting.words, depth + 1, out);
}

static char *format(const struct bindings *bindings, const char *text, int depth)
{
    AUTO_BUFFER struct buffer out = {0};
    for (const char *at = text; *at;) {
        bool is_for_shell = at > text && at[-1] == '$';
        size_t length = is_for_shell ? 0 : variable_reference(at);
        const struct variable *variable = length ? find(bindings, at + 1, length - 2) : NULL;
        if (!variable) {
            buffer_putc(&out, *at++);
            continue;
        }
        AUTO_STRLIST struct strlist words = {0};
        expand_variable(bindings, variable, depth, &words);
        AUTO_FREE char *joined = strlist_join(&words, " ");
        buffer_puts(&out, joined);
        at += length;
    }
    return buffer_take(&out);
}

static void expand_words(const struct bindings *bindings, const char *const *words, int depth,
                         struct strlist *out)
{
    for (; words && *words; words++) {
        size_t length = variable_reference(*words);
        bool whole = length > 0 && !(*words)[length];
        const struct variable *variable = whole ? find(bindings, *words + 1, length - 2) : NULL;
        if (variable) {
            expand_variable(bindings, variable, depth, out);
        } else {
            AUTO_FREE char *word = format(bindings, *words, depth);
            strlist_add(out, word);
        }
    }
}

void bindings_expand(const struct bindings *bindings, const char *const *words, struct strlist *out)
{
    expand_words(bindings, words, 0, out);
}

void bindings_get(const struct bindings *bindings, const char *name, struct strlist *out)
{
    const struct variable *variable = find(bindings, name, strlen(name));
    if (variable)
        expand_variable(bindings, variable, 0, out);
}

char *bindings_format(const struct bindings *bindings, const char *text)
{
    return format(bindings, text, 0);
}
