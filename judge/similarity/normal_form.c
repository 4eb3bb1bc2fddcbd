#include "similarity/normal_form.h"

#include "similarity/dead_code.h"
#include "similarity/hash_slots.h"

#include <stdlib.h>

enum {
    MIN_LIVE_WORDS = 60, /* a program with fewer is taken to be called from outside */
    MAX_LAST_USE = 200,
};

static void put(struct normal_form *form, const struct code_word *at, uint32_t shape, uint32_t text)
{
    *ARRAY_PUSH(form->tokens, form->count) = (struct normal_token){shape, text, at->line, at->file};
}

static void put_text(struct normal_form *form, const struct code_word *at, const char *text)
{
    put(form, at, word_hash(text), word_hash(text));
}

static void put_word(struct normal_form *form, const struct code_word *word)
{
    if (word_is_name(word))
        put(form, word, SHAPE_NAME, word->hash);
    else if (word->kind == WORD_NUMBER)
        put(form, word, SHAPE_NUMBER, word->hash);
    else if (word->kind == WORD_STRING)
        put(form, word, SHAPE_STRING, word->hash);
    else if (word->sign == '>') /* "a > b" is "b < a" */
        put_text(form, word, "<");
    else if (word->kind != WORD_IGNORED)
        put(form, word, word->hash, word->hash);
}

/* How many words from here on are a type: a name before another, "[]", or a cast. */
static size_t type_length(const struct code_word *at, const struct code_word *end)
{
    if (end - at > 1 && word_is_name(at) && word_is_name(at + 1) && !at->takes_argument)
        return 1;
    if (end - at > 1 && at->sign == '[' && at[1].sign == ']')
        return 2;
    return end - at > 2 && at->sign == '(' && at[1].kind == WORD_IGNORED && at[2].sign == ')' ? 3
                                                                                              : 0;
}

static void put_words(struct normal_form *form, const struct code_word *first,
                      const struct code_word *end)
{
    for (const struct code_word *at = first; at < end; at++) {
        size_t type = type_length(at, end);
        if (type > 0)
            at += type - 1;
        else if (word_is_name(at) && at > first && at[-1].sign == '.' && at + 1 < end &&
                 at[1].sign == '(')
            put(form, at, SHAPE_METHOD, at->hash);
        else
            put_word(form, at);
    }
}

/* Leaves out brackets around all of it, which only some loops and languages need. */
static void put_condition(struct normal_form *form, const struct code_word *first,
                          const struct code_word *end)
{
    bool bracketed =
        first < end && first->sign == '(' && statement_find_sign(first + 1, end, ')') == end - 1;
    put_words(form, first + bracketed, end - bracketed);
}

/* Writes "for i in range(A, B)" and "for i in A..B" as "i = A while i < B". */
static bool put_range_loop(struct normal_form *form, const struct code_word *first,
                           const struct code_word *end)
{
    if (end - first < 7 || first->kind != WORD_FOR || first[2].kind != WORD_IN)
        return false;
    const struct code_word *name = first + 1, *from = first + 3, *middle, *to;
    bool is_range = from->hash == word_hash("range") || from->hash == word_hash("xrange");
    if (is_range && from[1].sign == '(') {
        from += 2;
        end = statement_find_sign(from, end, ')');
        middle = statement_find_sign(from, end, ',');
        to = middle < end ? middle + 1 : from;
    } else {
        middle = statement_find_sign(from, end, '.');
        if (middle + 2 >= end || middle[1].sign != '.')
            return false;
        to = middle + 2;
    }
    put_word(form, name);
    put_text(form, name, "=");
    if (to == from)
        put(form, name, SHAPE_NUMBER, word_hash("0"));
    else
        put_words(form, from, middle);
    put_text(form, name, "while");
    put_word(form, name);
    put_text(form, name, "<");
    put_words(form, to, statement_find_sign(to, end, ','));
    return true;
}

/* Writes "T x = x + y" as "x += y". */
static void put_assignment(struct normal_form *form, const struct code_statement *statement)
{
    const struct code_word *name = statement->name, *at = statement->change, *end = statement->end;
    put_word(form, name);
    bool updates =
        end - at > 3 && at->sign == '=' && at[1].hash == name->hash &&
        (at[2].sign == '+' || at[2].sign == '-' || at[2].sign == '*' || at[2].sign == '/');
    if (updates) {
        put_word(form, at + 2);
        put_word(form, at);
    }
    put_words(form, at + (updates ? 3 : 0), end);
}

static bool is_boilerplate(const struct code_statement *statement)
{
    for (const struct code_word *at = statement->first; at < statement->end; at++)
        if (at->kind == WORD_BOILERPLATE)
            return true;
    return false;
}

static void put_statement(struct normal_form *form, const struct code_statement *statement)
{
    const struct code_word *first = statement->first, *end = statement->end;
    if (statement->dead || statement->kind == STATEMENT_INERT || is_boilerplate(statement))
        return;
    if (statement->kind == STATEMENT_ASSIGNMENT) {
        put_assignment(form, statement);
        return;
    }
    if (put_range_loop(form, first, end))
        return;
    if (statement->kind == STATEMENT_CONDITION) {
        put_text(form, first, "while");
        put_condition(form, first, end);
    } else if (first->kind == WORD_FOR || first->kind == WORD_WHILE || first->kind == WORD_IF) {
        put_text(form, first, first->kind == WORD_IF ? "if" : "while");
        put_condition(form, first + 1, end);
    } else {
        put_words(form, first, end);
    }
}

static void link_uses(struct normal_form *form)
{
    SCOPED(hash_slots_free) struct hash_slots names = hash_slots_new(form->count);
    AUTO_FREE uint32_t *places = xcalloc(names.count, sizeof *places); /* counted from 1 */
    for (uint32_t place = 1; place <= form->count; place++) {
        struct normal_token *token = &form->tokens[place - 1];
        if (token->shape != SHAPE_NAME)
            continue;
        uint32_t *last = &places[hash_slots_add(&names, token->text)];
        if (*last && place - *last <= MAX_LAST_USE)
            token->last_use = (uint8_t)(place - *last);
        *last = place;
    }
}

static size_t count_live_words(const struct statements *statements)
{
    size_t count = 0;
    for (size_t i = 0; i < statements->count; i++)
        if (!statements->items[i].dead)
            count += (size_t)(statements->items[i].end - statements->items[i].first);
    return count;
}

static void prune(struct statements *statements, const struct words *words, enum pruning pruning)
{
    if (pruning == PRUNE_ALL && !words->lacks_entry) {
        dead_code_mark(statements, words->count, false);
        if (count_live_words(statements) >= MIN_LIVE_WORDS)
            return;
    }
    if (pruning != PRUNE_NOTHING)
        dead_code_mark(statements, words->count, true);
}

struct normal_form normal_form_of(const struct language *language, const struct source *source,
                                  enum pruning pruning)
{
    SCOPED(words_free) struct words words = words_read(language, source);
    SCOPED(statements_free) struct statements statements = statements_find(&words);
    prune(&statements, &words, pruning);
    struct normal_form form = {.truncated = words.truncated};
    for (size_t i = 0; i < statements.count; i++)
        put_statement(&form, &statements.items[i]);
    link_uses(&form);
    return form;
}

void normal_form_free(struct normal_form *form)
{
    free(TAKE(form->tokens));
}
