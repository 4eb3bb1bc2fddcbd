#include "language/source/entry_point.h"

#include <string.h>

static size_t column_of(const struct token *token, const char *text)
{
    const char *start = token->text;
    while (start > text && start[-1] != '\n')
        start--;
    return (size_t)(token->text - start);
}

/* A lone "=", and not a part of "==", "<=" or "=>". The token is not the first. */
static bool is_assignment(const struct token *token)
{
    return token_is(token, "=") && !strchr("=<>!", token->text[-1]) && token->text[1] != '=' &&
           token->text[1] != '>';
}

static bool is_call(const struct token *token)
{
    return token_is(token, "(") && (token_is_name(token - 1) || token_is(token - 1, ")"));
}

/* Whether something is called outside the declarations, other than to assign its result at the left
 * margin. A declaration lasts until the next statement there. */
static bool calls_at_top_level(const struct tokens *tokens, const char *text,
                               const char *const *declarations)
{
    if (tokens->count == 0)
        return false;
    size_t margin = column_of(tokens->items, text), depth = 0;
    AUTO_FREE bool *declares = tokens_mark(tokens, declarations);
    bool declaring = declares[0], assigning = false, indented = false;
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        bool outermost = i > 0 && depth == 0;
        if (outermost && token->starts_line)
            indented = column_of(token, text) > margin;
        bool starts_statement = outermost && (token->starts_line || token_is(token - 1, ";"));
        if (outermost && token_is(token - 1, "}") && token_is_name(token) && !assigning)
            starts_statement = true;
        if (starts_statement && token_is(token, "{"))
            starts_statement = false; /* the body of what the line above began */
        if (starts_statement) {
            if (!indented)
                declaring = declares[i];
            assigning = false;
        }
        if (outermost && !indented && is_assignment(token))
            assigning = true;
        if (i > 0 && !declaring && !assigning && is_call(token))
            return true;
        if (token->length == 1 && strchr("([{", token->text[0]))
            depth++;
        else if (strchr(")]}", token->text[0]) && depth > 0)
            depth--;
    }
    /* Brackets that do not pair up mean that the text was misread, perhaps for a quote or a bracket
     * in a regular expression. */
    return depth > 0;
}

bool entry_point_found(const struct recipe *recipe, const struct tokens *tokens, const char *text)
{
    const struct project_rules *rules = &recipe->project;
    if (rules->entry)
        return tokens_contain(tokens, rules->entry);
    if (rules->declarations)
        return calls_at_top_level(tokens, text, rules->declarations);
    return true;
}
