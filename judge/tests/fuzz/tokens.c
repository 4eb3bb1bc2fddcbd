/* Reads each input as source text in every language of the table, and searches its tokens as the
 * judge does, outside the sandbox, before it compiles anything. */
#include "language/source/tokens.h"
#include "base/buffer.h"
#include "language/source/classes.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool starts_with_one(const char *text, const char *const *starts)
{
    for (; starts && *starts; starts++)
        if (strncmp(text, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

static bool opens_one(const char *text, const char *const *pairs)
{
    for (; pairs && *pairs; pairs += 2)
        if (starts_with_one(text, (const char *const[]){*pairs + (**pairs == '\n'), NULL}))
            return true;
    return false;
}

/* Whatever lies between two tokens is blank, at least until a comment starts. */
static void check_gap(const struct syntax *syntax, const char *at, const char *end)
{
    assert(at <= end);
    while (at < end && (isspace((unsigned char)*at) || strncmp(at, "\\\n", 2) == 0))
        at++;
    assert(at == end || starts_with_one(at, syntax->comments) ||
           opens_one(at, syntax->block_comments) || opens_one(at, syntax->nested_comments));
}

static void check_tokens(const struct tokens *tokens, const char *text)
{
    const char *at = text;
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        check_gap(tokens->syntax, at, token->text);
        assert(token->length > 0 && !isspace((unsigned char)*token->text));
        assert(tokens->syntax->spaced_comments ||
               !starts_with_one(token->text, tokens->syntax->comments));
        if (i > 0 && token->starts_line)
            assert(memchr(at, '\n', (size_t)(token->text - at)));
        at = token->text + token->length;
    }
    check_gap(tokens->syntax, at, text + strlen(text));
}

/* Class names become the names of files and the arguments of commands. */
static void check_class_name(const char *name, const char *punctuation)
{
    if (!name)
        return;
    assert(*name && *name != '.');
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        assert(isalnum(*at) || *at >= 0x80 || strchr(punctuation, *at));
}

static void check_classes(const struct tokens *tokens, const struct class_rules *rules)
{
    AUTO_FREE char *public = classes_public(tokens, rules);
    AUTO_FREE char *program = classes_declaring(tokens, rules, rules->main, "Main");
    check_class_name(public, "_$");
    check_class_name(program, "_$.");
    assert(!public || strlen(public) + strlen(".class") <= 255);
    assert(!program || tokens_contain(tokens, rules->main));
}

static size_t count_pairs(const struct tokens *tokens, const char *first, const char *second)
{
    size_t count = 0;
    for (size_t i = 1; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i - 1];
        bool in_any_case = tokens->syntax->ignore_case && token->length == strlen(first) &&
                           strncasecmp(token->text, first, token->length) == 0;
        count += (in_any_case || token_is(token, first)) && token_is(token + 1, second);
    }
    return count;
}

static void check_extracts(const struct tokens *tokens, const char *text)
{
    AUTO_STRLIST struct strlist found = {0};
    tokens_capture(tokens, (const char *const[]){"import NAME", NULL}, "NAME", &found);
    tokens_strings(tokens, &found);
    assert(found.count <= 2 * tokens->count);
    for (size_t i = 0; i < found.count; i++)
        assert(strstr(text, found.items[i]));
}

static void check_search(struct tokens *tokens)
{
    static const char *const call[] = {"main (", NULL};
    size_t matches = 0, before = tokens->count;
    for (size_t at = tokens_find(tokens, 0, call); at < tokens->count;
         at = tokens_find(tokens, at + 1, call)) {
        assert(tokens_match_at(tokens, at, call));
        matches++;
    }
    assert(matches == count_pairs(tokens, "main", "("));
    tokens_remove(tokens, call);
    assert(tokens->count == before - 2 * matches);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err;
    const struct language *const *table = language_table(&err);
    assert(table && *table);
    AUTO_FREE char *text = xmemdup(data, size);
    for (; *table; table++) {
        const struct recipe *recipe = (*table)->recipe;
        AUTO_TOKENS struct tokens tokens = {0};
        tokens_read(&tokens, &recipe->syntax, text);
        check_tokens(&tokens, text);
        if (recipe->classes.keywords)
            check_classes(&tokens, &recipe->classes);
        check_extracts(&tokens, text);
        check_search(&tokens);
    }
    return 0;
}
