#include "language/source/habits.h"

#include "base/files/file.h"
#include "base/text/encoding.h"
#include "base/text/text.h"
#include "language/table/recipe.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define NAME "$name"
#define INPUT "$input"

/* A file's name is looked for in so many tokens from the start of a match. */
enum { NAME_REACH = 6, MAX_MATCHES = 32, MAX_NAME_BYTES = 200 };

static bool parse_verdicts(const struct yaml_node *node, struct arena *arena, struct habit *habit,
                           struct error *err)
{
    const char *const *codes = NULL;
    if (!yaml_strings(node, arena, &codes, err))
        return false;
    for (; *codes; codes++) {
        enum verdict verdict;
        if (!verdict_parse(*codes, &verdict) || verdict == VERDICT_AC || verdict == VERDICT_JE)
            return yaml_fail(node, err, "\"%s\" is not one of WA, TLE, MLE, OLE, RE and CE",
                             *codes);
        habit->verdicts[verdict] = true;
    }
    return true;
}

static bool parse_habit(const struct yaml_node *map, struct arena *arena, struct habit *habit,
                        struct error *err)
{
    static const char *const keys[] = {"verdicts", "source", "unless", "messages", "say", NULL};
    if (!yaml_check_keys(map, keys, err))
        return false;
    const struct yaml_node *verdicts = yaml_get(map, "verdicts"), *say = yaml_get(map, "say");
    const struct yaml_node *source = yaml_get(map, "source"), *messages = yaml_get(map, "messages");
    if (!verdicts || !say || (!source && !messages))
        return yaml_fail(map, err, "a habit needs `verdicts`, `say`, and `source` or `messages`");
    if (!parse_verdicts(verdicts, arena, habit, err))
        return false;
    if (!yaml_strings(source, arena, &habit->source, err))
        return false;
    if (!yaml_strings(yaml_get(map, "unless"), arena, &habit->unless, err))
        return false;
    if (!yaml_strings(messages, arena, &habit->messages, err))
        return false;
    if (!yaml_string(say, &habit->say, err))
        return false;
    if (strpbrk(habit->say, "\"\n"))
        return yaml_fail(say, err, "this is one line without double quotes, which are for " NAME);
    return true;
}

bool habits_parse(const struct yaml_node *node, struct arena *arena, struct habits *habits,
                  struct error *err)
{
    if (node->kind != YAML_LIST)
        return yaml_fail(node, err, "expected a list");
    for (size_t i = 0; i < node->count; i++)
        if (!parse_habit(node->items[i], arena, ARENA_PUSH(arena, habits->items, habits->count),
                         err))
            return false;
    return true;
}

static bool is_given(const struct habit_failure *failure, const char *name)
{
    if (text_starts_with(name, "./"))
        name += strlen("./");
    return vector_contains(failure->given, name);
}

/* Sets *name to what the line has in place of the pattern's $name, if the pattern has one. */
static bool line_holds(const char *line, const char *pattern, char **name)
{
    const char *place = strstr(pattern, NAME);
    if (!place)
        return strstr(line, pattern) != NULL;
    AUTO_FREE char *before = xmemdup(pattern, (size_t)(place - pattern));
    const char *start = strstr(line, before), *after = place + strlen(NAME);
    if (!start)
        return false;
    start += strlen(before);
    const char *end = *after ? strstr(start, after) : start + strlen(start);
    if (!end)
        return false;
    *name = xmemdup(start, (size_t)(end - start));
    return true;
}

static bool messages_fit(const struct habit *habit, const struct strlist *lines, char **name)
{
    if (!habit->messages)
        return true;
    for (size_t i = 0; i < lines->count; i++)
        for (const char *const *pattern = habit->messages; *pattern; pattern++)
            if (line_holds(lines->items[i], *pattern, name))
                return true;
    return false;
}

/* What lies between the quotes of the first string in a match; NULL if it has none. */
static char *string_in_match(const struct tokens *tokens, size_t start)
{
    for (size_t i = start; i < MIN(start + NAME_REACH, tokens->count); i++) {
        const struct token *token = &tokens->items[i];
        if (token_is(token, ",") || token_is(token, ")"))
            break;
        if (token->length > 2 && (token->text[0] == '"' || token->text[0] == '\''))
            return xmemdup(token->text + 1, token->length - 2);
    }
    return NULL;
}

/* If `name` is not NULL, only a match with a string that names no given file counts. */
static bool tokens_fit(const struct habit *habit, const struct tokens *tokens,
                       const struct habit_failure *failure, char **name)
{
    size_t at = tokens_find(tokens, 0, habit->source);
    if (at == tokens->count || tokens_contain(tokens, habit->unless))
        return false;
    if (!name)
        return true;
    for (int matches = 0; at < tokens->count && matches < MAX_MATCHES; matches++) {
        AUTO_FREE char *string = string_in_match(tokens, at);
        if (string && !is_given(failure, string)) {
            *name = TAKE(string);
            return true;
        }
        at = tokens_find(tokens, at + 1, habit->source);
    }
    return false;
}

static bool is_code(const struct language *language, const struct source *source, const char *name)
{
    if (source->count == 1)
        return true; /* whatever its extension */
    return recipe_takes(language, name) ||
           recipe_lists(language->recipe->headers, path_extension(name));
}

static bool source_fits(const struct habit *habit, const struct language *language,
                        const struct source *source, const struct habit_failure *failure,
                        char **name)
{
    if (!habit->source)
        return true;
    struct decoder decoder = {.encoding = failure->encoding};
    for (size_t i = 0; i < source->count; i++) {
        const struct source_file *file = &source->files[i];
        if (!is_code(language, source, file->name))
            continue;
        AUTO_BUFFER struct buffer text = {0};
        AUTO_TOKENS struct tokens tokens = {0};
        source_decode(&decoder, file->name, file->data, file->size, &text);
        tokens_read(&tokens, &language->recipe->syntax, buffer_text(&text));
        if (tokens_fit(habit, &tokens, failure, name))
            return true;
    }
    return false;
}

static char *fill_in(const char *say, const char *name, const char *input)
{
    struct buffer line = {0};
    while (*say) {
        if (name && text_starts_with(say, NAME)) {
            buffer_putc(&line, '"');
            text_escape(name, strnlen(name, MAX_NAME_BYTES), false, &line);
            buffer_putc(&line, '"');
            say += strlen(NAME);
        } else if (input && text_starts_with(say, INPUT)) {
            buffer_puts(&line, input);
            say += strlen(INPUT);
        } else {
            buffer_putc(&line, *say++);
        }
    }
    return buffer_take(&line);
}

char *habits_explain(const struct language *language, const struct source *source,
                     const struct habit_failure *failure)
{
    const struct habits *habits = &language->recipe->habits;
    AUTO_STRLIST struct strlist lines = {0};
    strlist_split(&lines, failure->messages, "\n");
    for (size_t i = 0; i < habits->count; i++) {
        const struct habit *habit = &habits->items[i];
        AUTO_FREE char *name = NULL;
        if (!habit->verdicts[failure->verdict] || !messages_fit(habit, &lines, &name))
            continue;
        if (name && is_given(failure, name))
            continue;
        bool needs_name = !name && strstr(habit->say, NAME);
        if (source_fits(habit, language, source, failure, needs_name ? &name : NULL))
            return fill_in(habit->say, name, failure->input);
    }
    return NULL;
}
