#include "language/variables.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

/* Ends the expansion of a setting that refers to itself. */
enum { MAX_DEPTH = 6 };

struct variable {
    struct setting setting;
    bool literal;
};

static void define(struct variables *variables, struct setting setting, bool literal)
{
    *ARENA_PUSH(&variables->arena, variables->items, variables->count) =
        (struct variable){setting, literal};
}

void variables_apply(struct variables *variables, const struct settings *settings)
{
    for (size_t i = 0; i < settings->count; i++)
        define(variables, settings->items[i], false);
}

void variables_set_list(struct variables *variables, const char *name, const char *const *values)
{
    AUTO_STRLIST struct strlist list = {0};
    strlist_extend(&list, values);
    define(variables, (struct setting){name, strlist_to_arena(&list, &variables->arena)}, true);
}

void variables_set(struct variables *variables, const char *name, const char *value)
{
    variables_set_list(variables, name, (const char *const[]){value, NULL});
}

void variables_copy(struct variables *variables, const struct variables *from)
{
    for (size_t i = 0; i < from->count; i++) {
        const struct variable *variable = &from->items[i];
        if (variable->literal)
            variables_set_list(variables, variable->setting.name, variable->setting.words);
        else
            define(variables, variable->setting, false);
    }
}

void variables_free(struct variables *variables)
{
    arena_free(&variables->arena);
    *variables = (struct variables){0};
}

size_t variable_reference(const char *text)
{
    if (text[0] != '{')
        return 0;
    size_t length = strspn(text + 1, "abcdefghijklmnopqrstuvwxyz_");
    return length > 0 && text[length + 1] == '}' ? length + 2 : 0;
}

static const struct variable *find(const struct variables *variables, const char *name,
                                   size_t length)
{
    for (size_t i = variables->count; i-- > 0;) {
        const char *candidate = variables->items[i].setting.name;
        if (strncmp(candidate, name, length) == 0 && !candidate[length])
            return &variables->items[i];
    }
    return NULL;
}

static void expand_words(const struct variables *variables, const char *const *words, int depth,
                         struct strlist *out);

static void expand_variable(const struct variables *variables, const struct variable *variable,
                            int depth, struct strlist *out)
{
    if (variable->literal || depth == MAX_DEPTH)
        strlist_extend(out, variable->setting.words);
    else
        expand_words(variables, variable->setting.words, depth + 1, out);
}

static char *format(const struct variables *variables, const char *text, int depth)
{
    AUTO_BUFFER struct buffer out = {0};
    for (const char *at = text; *at;) {
        size_t length = at > text && at[-1] == '$' ? 0 : variable_reference(at);
        const struct variable *variable = length ? find(variables, at + 1, length - 2) : NULL;
        if (!variable) {
            buffer_putc(&out, *at++);
            continue;
        }
        AUTO_STRLIST struct strlist words = {0};
        expand_variable(variables, variable, depth, &words);
        AUTO_FREE char *joined = strlist_join(&words, " ");
        buffer_puts(&out, joined);
        at += length;
    }
    return buffer_take(&out);
}

static void expand_words(const struct variables *variables, const char *const *words, int depth,
                         struct strlist *out)
{
    for (; words && *words; words++) {
        size_t length = variable_reference(*words);
        bool whole = length > 0 && !(*words)[length];
        const struct variable *variable = whole ? find(variables, *words + 1, length - 2) : NULL;
        if (variable) {
            expand_variable(variables, variable, depth, out);
        } else {
            AUTO_FREE char *word = format(variables, *words, depth);
            strlist_add(out, word);
        }
    }
}

void variables_expand(const struct variables *variables, const char *const *words,
                      struct strlist *out)
{
    expand_words(variables, words, 0, out);
}

void variables_get(const struct variables *variables, const char *name, struct strlist *out)
{
    const struct variable *variable = find(variables, name, strlen(name));
    if (variable)
        expand_variable(variables, variable, 0, out);
}

char *variables_format(const struct variables *variables, const char *text)
{
    return format(variables, text, 0);
}
