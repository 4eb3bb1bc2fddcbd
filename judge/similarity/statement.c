#include "similarity/statement.h"

#include "similarity/condition.h"

const struct code_word *statement_find_sign(const struct code_word *from,
                                            const struct code_word *end, char sign)
{
    for (size_t depth = 0; from < end; from++) {
        if (depth == 0 && (from->sign == sign || word_closes_bracket(from)))
            break;
        depth += word_opens_bracket(from);
        depth -= word_closes_bracket(from);
    }
    return from;
}

static bool is_operator(const struct code_word *word)
{
    char sign = word->sign;
    return sign == '+' || sign == '-' || sign == '*' || sign == '/' || sign == '%' || sign == '^' ||
           sign == '|' || sign == '&';
}

static bool is_sign_twice(const struct code_word *at)
{
    return (at->sign == '+' || at->sign == '-') && at[1].sign == at->sign;
}

/* Whether "++", "+= 1" or "= name + 1" follows the name, or the like with another operator or 0.
 * Where a loop counts depends on how it is written, and the rest change nothing. */
static bool counts_by_one(const struct code_word *name, const struct code_word *end)
{
    const struct code_word *at = name + 1;
    if (end - at == 2)
        return is_sign_twice(at) || (at->sign == '=' && at[1].hash == name->hash);
    if (end - at < 3 || (end[-1].hash != word_hash("1") && end[-1].hash != word_hash("0")))
        return false;
    if (end - at == 3)
        return is_operator(at) && at[1].sign == '=';
    return end - at == 4 && at->sign == '=' && at[1].hash == name->hash && is_operator(at + 2);
}

/* The last name of a run of types and names such as "long x" or "List<T>[] x"; or NULL. */
static const struct code_word *find_declared(const struct code_word *at,
                                             const struct code_word *end)
{
    const struct code_word *name = NULL;
    for (const struct code_word *first = at; at < end; at++) {
        bool is_type_sign = at->sign == '<' || at->sign == '>' || at->sign == ',' ||
                            (at->sign == '[' && at + 1 < end && at[1].sign == ']') ||
                            at->sign == ']';
        if (at->takes_argument)
            return NULL;
        if (word_is_name(at))
            name = at;
        else if (at->kind != WORD_IGNORED && (at == first || !is_type_sign))
            break;
    }
    /* Neither "p->x" nor "a[]" declares anything, but Go's "x int" does. */
    while (name && at > name + 1 && at[-1].kind == WORD_IGNORED)
        at--;
    return name && name + 1 == at ? name : NULL;
}

/* Skips the type in "x int", "x: int" and "x: Vec<T>", and the colon of "x := 1". */
static const struct code_word *skip_type(const struct code_word *at, const struct code_word *end)
{
    if (at + 1 < end && at->sign == ':' && at[1].sign != ':')
        return statement_find_sign(at, end, '=');
    while (at < end && at->kind == WORD_IGNORED)
        at++;
    return at;
}

/* Such as "++i", "(void)x" and a string that stands for a comment. */
static bool is_idle(const struct code_word *first, const struct code_word *end)
{
    if (end - first == 3 && is_sign_twice(first))
        return word_is_name(first + 2);
    if (end - first == 4 && first->sign == '(' && first[1].kind == WORD_IGNORED)
        return first[2].sign == ')';
    const struct code_word *at = first;
    while (first->kind == WORD_STRING && at < end && (at->kind == WORD_STRING || word_is_name(at)))
        at++;
    return at == end;
}

void statement_classify_simple(struct code_statement *statement)
{
    const struct code_word *first = statement->first, *end = statement->end;
    if (is_idle(first, end)) {
        statement->kind = STATEMENT_INERT;
        return;
    }
    const struct code_word *name = find_declared(first, end);
    /* A name alone is the value of its block, or a command. Python's "a, b" declares nothing. */
    if (!name || end - first == 1 || (name > first && name[-1].sign == ','))
        return;
    const struct code_word *change = skip_type(name + 1, end);
    if ((change == end && (name > first || name[1].sign != ':')) || counts_by_one(name, end)) {
        statement->kind = STATEMENT_INERT;
        return;
    }
    const struct code_word *equals = change + (change < end && is_operator(change));
    if (end - equals > 1 && equals->sign == '=' && equals[1].sign != '=') {
        statement->kind = STATEMENT_ASSIGNMENT;
        statement->name = name;
        statement->change = change;
    }
}

/* Inside a function only a keyword starts a definition, since "repeat(i, n) {" is a macro there. */
void statement_classify_head(struct code_statement *statement)
{
    const struct code_word *first = statement->first, *end = statement->end, *keyword = NULL;
    if ((first->kind == WORD_IF || first->kind == WORD_WHILE) &&
        condition_is_false(first + 1, end)) {
        statement->kind = STATEMENT_NEVER;
        return;
    }
    bool in_function = statement->parent && statement->parent->kind == STATEMENT_FUNCTION;
    for (const struct code_word *at = first; at < end; at++) {
        if (at->kind >= WORD_KEYWORD || at->sign == '=' || at->sign == '.')
            break;
        if (at->kind == WORD_DEFINITION && !keyword)
            keyword = at;
        if (word_is_name(at) && at + 1 < end && at[1].sign == '(' && (keyword || !in_function)) {
            statement->kind = STATEMENT_FUNCTION;
            statement->name = at;
            return;
        }
    }
    if (keyword && keyword + 1 < end && word_is_name(keyword + 1)) {
        statement->kind = STATEMENT_TYPE;
        statement->name = keyword + 1;
    }
}
