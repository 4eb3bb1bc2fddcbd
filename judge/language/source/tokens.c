#include "language/source/tokens.h"

#include "base/text/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_TOKENS = 1 << 19 };

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

/* The delimiter that the text starts with, or NULL. */
static const char *leading_delimiter(const char *text, const char *const *delimiters)
{
    for (; delimiters && *delimiters; delimiters++)
        if (**delimiters == *text && strncmp(text, *delimiters, strlen(*delimiters)) == 0)
            return *delimiters;
    return NULL;
}

/* Skips past the closing delimiter. Ending a string with its line keeps a stray quote, such as one
 * in a regular expression, from hiding the rest of the file. */
static const char *skip_past(const char *at, const char *closing, bool escapes, bool one_line)
{
    size_t length = strlen(closing);
    for (; *at && !(one_line && *at == '\n'); at++) {
        if (escapes && *at == '\\' && at[1])
            at++;
        else if (*at == *closing && strncmp(at, closing, length) == 0)
            return at + length;
    }
    return at;
}

/* The pair whose opening delimiter the text starts with, or NULL. */
static const char *const *leading_pair(const char *text, const char *const *pairs)
{
    for (; pairs && *pairs; pairs += 2)
        if (**pairs == *text && text_starts_with(text, *pairs))
            return pairs;
    return NULL;
}

static const char *skip_nested(const char *at, const char *const *pair)
{
    size_t depth = 0;
    do {
        if (depth > 0 && text_starts_with(at, pair[1])) {
            at += strlen(pair[1]);
            depth--;
        } else if (text_starts_with(at, pair[0])) {
            at += strlen(pair[0]);
            depth++;
        } else {
            at++;
        }
    } while (depth > 0 && *at);
    return at;
}

/* The end of the comment that starts at `at` in the text, or NULL if none does. */
static const char *comment_end(const struct syntax *syntax, const char *text, const char *at)
{
    const char *const *pair = syntax->block_comments;
    for (; at == text && pair && *pair; pair += 2)
        if (pair[0][0] == '\n' && pair[0][1] && text_starts_with(at, pair[0] + 1))
            return skip_past(at + strlen(pair[0] + 1), pair[1], false, false);
    if ((pair = leading_pair(at, syntax->block_comments)))
        return skip_past(at + strlen(pair[0]), pair[1], false, false);
    if ((pair = leading_pair(at, syntax->nested_comments)))
        return skip_nested(at, pair);
    if (isspace((unsigned char)*at) || !leading_delimiter(at, syntax->comments))
        return NULL;
    if (syntax->spaced_comments && at > text && !strchr(" \t\n;)}", at[-1]))
        return NULL;
    return strchrnul(at, '\n');
}

static const char *skip_blank(const struct syntax *syntax, const char *text, const char *at,
                              bool *new_line)
{
    while (*at) {
        const char *end = comment_end(syntax, text, at);
        if (end)
            at = end;
        else if (at[0] == '\\' && at[1] == '\n')
            at += 2;
        else if (isspace((unsigned char)*at))
            *new_line |= *at++ == '\n';
        else
            break;
    }
    return at;
}

static bool starts_lifetime(const char *at)
{
    if (*at != '\'' || !is_name_byte(*++at))
        return false;
    while (is_name_byte(*at))
        at++;
    return *at != '\'';
}

/* Whether the ' belongs to the name or number before it, as in x' and 1'000. */
static bool quote_joins(const struct syntax *syntax, bool number, const char *quote)
{
    return number ? isdigit((unsigned char)quote[1]) : syntax->primes;
}

static const char *token_end(const struct syntax *syntax, const char *at)
{
    const char *quote = leading_delimiter(at, syntax->long_quotes);
    if (quote)
        return skip_past(at + strlen(quote), quote, true, false);
    const char *const *raw = leading_pair(at, syntax->raw_quotes);
    if (raw)
        return skip_past(at + strlen(raw[0]), raw[1], false, strchr("\"'", *at) && !raw[0][1]);
    if ((syntax->lifetimes || syntax->primes) && starts_lifetime(at))
        return at + 1;
    if (*at == '"' || *at == '\'')
        return skip_past(at + 1, (const char[]){*at, 0}, true, true);
    if (!is_name_byte(*at))
        return at + 1;
    bool number = isdigit((unsigned char)*at);
    while (is_name_byte(*at) || (*at == '\'' && quote_joins(syntax, number, at)))
        at++;
    return at;
}

void tokens_read(struct tokens *tokens, const struct syntax *syntax, const char *text)
{
    tokens->syntax = syntax;
    const char *at = text;
    for (bool new_line = true; tokens->count < MAX_TOKENS; new_line = false) {
        at = skip_blank(syntax, text, at, &new_line);
        if (!*at)
            return;
        const char *end = token_end(syntax, at);
        *ARRAY_PUSH(tokens->items, tokens->count) = (struct token){at, end - at, new_line};
        at = end;
    }
}

void tokens_free(struct tokens *tokens)
{
    free(tokens->items);
    *tokens = (struct tokens){0};
}

bool token_is(const struct token *token, const char *text)
{
    return strlen(text) == token->length && memcmp(token->text, text, token->length) == 0;
}

bool token_is_name(const struct token *token)
{
    return is_name_byte(token->text[0]);
}

static bool token_fits(const struct tokens *tokens, size_t index, const struct token *wanted)
{
    const struct token *token = &tokens->items[index];
    if (token_is(wanted, "_")) {
        bool goes_on = !token->starts_line || (index > 0 && token_is(token - 1, "("));
        return goes_on && (token_is_name(token) || strchr("\"'", token->text[0]));
    }
    if (token->length != wanted->length)
        return false;
    if (tokens->syntax->ignore_case)
        return strncasecmp(token->text, wanted->text, token->length) == 0;
    return memcmp(token->text, wanted->text, token->length) == 0;
}

struct pattern_set {
    struct tokens *items;
    size_t count;
};

static struct pattern_set read_patterns(const struct tokens *tokens, const char *const *patterns)
{
    struct pattern_set set = {0};
    for (; patterns && *patterns; patterns++)
        tokens_read(ARRAY_PUSH(set.items, set.count), tokens->syntax, *patterns);
    return set;
}

static void free_patterns(struct pattern_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        tokens_free(&set->items[i]);
    free(set->items);
}

/* The length of the first pattern that matches at the index, or 0. */
static size_t match(const struct tokens *tokens, size_t index, const struct pattern_set *set)
{
    for (size_t p = 0; p < set->count; p++) {
        const struct tokens *pattern = &set->items[p];
        size_t n = 0;
        while (n < pattern->count && index + n < tokens->count &&
               token_fits(tokens, index + n, &pattern->items[n]))
            n++;
        if (n > 0 && n == pattern->count)
            return n;
    }
    return 0;
}

size_t tokens_find(const struct tokens *tokens, size_t from, const char *const *patterns)
{
    SCOPED(free_patterns) struct pattern_set set = read_patterns(tokens, patterns);
    for (size_t i = from; i < tokens->count; i++)
        if (match(tokens, i, &set))
            return i;
    return tokens->count;
}

bool tokens_contain(const struct tokens *tokens, const char *const *patterns)
{
    return tokens_find(tokens, 0, patterns) < tokens->count;
}

bool *tokens_mark(const struct tokens *tokens, const char *const *patterns)
{
    SCOPED(free_patterns) struct pattern_set set = read_patterns(tokens, patterns);
    bool *marks = xcalloc(tokens->count, sizeof *marks);
    for (size_t i = 0; i < tokens->count; i++)
        marks[i] = match(tokens, i, &set) > 0;
    return marks;
}

bool tokens_match_at(const struct tokens *tokens, size_t index, const char *const *patterns)
{
    SCOPED(free_patterns) struct pattern_set set = read_patterns(tokens, patterns);
    return match(tokens, index, &set) > 0;
}

static void add_text(struct strlist *list, const char *text, size_t length)
{
    AUTO_FREE char *copy = xmemdup(text, length);
    strlist_add(list, copy);
}

/* The name at the pattern's placeholder if the pattern matches at the index; otherwise NULL. */
static const struct token *capture(const struct tokens *tokens, size_t index,
                                   const struct tokens *pattern, const char *placeholder)
{
    const struct token *name = NULL;
    if (pattern->count > tokens->count - index)
        return NULL;
    for (size_t n = 0; n < pattern->count; n++) {
        const struct token *token = &tokens->items[index + n], *wanted = &pattern->items[n];
        if (token_is_name(token) && token_is(wanted, placeholder))
            name = token;
        else if (!token_fits(tokens, index + n, wanted))
            return NULL;
    }
    return name;
}

void tokens_capture(const struct tokens *tokens, const char *const *patterns,
                    const char *placeholder, struct strlist *names)
{
    SCOPED(free_patterns) struct pattern_set set = read_patterns(tokens, patterns);
    for (size_t p = 0; p < set.count; p++) {
        for (size_t i = 0; i < tokens->count; i++) {
            const struct token *name = capture(tokens, i, &set.items[p], placeholder);
            if (name)
                add_text(names, name->text, name->length);
        }
    }
}

void tokens_strings(const struct tokens *tokens, struct strlist *strings)
{
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        const char *long_quote = leading_delimiter(token->text, tokens->syntax->long_quotes);
        const char *const *raw = leading_pair(token->text, tokens->syntax->raw_quotes);
        size_t opening = 1, closing = 1;
        if (long_quote) {
            opening = closing = strlen(long_quote);
        } else if (raw) {
            opening = strlen(raw[0]);
            closing = strlen(raw[1]);
        } else if (!strchr("\"'", token->text[0])) {
            continue;
        }
        if (token->length >= opening + closing)
            add_text(strings, token->text + opening, token->length - opening - closing);
    }
}

void tokens_remove(struct tokens *tokens, const char *const *patterns)
{
    SCOPED(free_patterns) struct pattern_set set = read_patterns(tokens, patterns);
    size_t kept = 0;
    for (size_t i = 0; i < tokens->count;) {
        size_t length = match(tokens, i, &set);
        if (length == 0)
            tokens->items[kept++] = tokens->items[i++];
        i += length;
    }
    tokens->count = kept;
}
