#include "similarity/dead_code.h"

#include "similarity/hash_slots.h"

/* A statement comes to life once its parent has, and its name is used. Until then it waits in a
 * list for the one or the other. Lists hold places counted from 1, and end with 0. */
struct liveness {
    struct code_statement *statements;
    bool keep_functions;
    struct hash_slots names;
    bool *used;                  /* by slot */
    uint32_t *waiting_for_name;  /* by slot */
    uint32_t *waiting_for_block; /* by statement */
    uint32_t *next;              /* by statement */
    uint32_t ready;              /* those whose wait is over */
};

static void push(struct liveness *liveness, uint32_t *list, size_t statement)
{
    liveness->next[statement] = *list;
    *list = (uint32_t)statement + 1;
}

static size_t pop(const struct liveness *liveness, uint32_t *list)
{
    size_t statement = *list - 1;
    *list = liveness->next[statement];
    return statement;
}

static void wake(struct liveness *liveness, uint32_t *list)
{
    while (*list)
        push(liveness, &liveness->ready, pop(liveness, list));
}

static void use(struct liveness *liveness, const struct code_word *name)
{
    size_t slot = hash_slots_add(&liveness->names, name->hash);
    liveness->used[slot] = true;
    wake(liveness, &liveness->waiting_for_name[slot]);
}

/* In "unused = solve()" the value is dead, but the function runs. */
static void use_names(struct liveness *liveness, const struct code_statement *statement,
                      bool calls_only)
{
    for (const struct code_word *at = statement->first; at < statement->end; at++) {
        bool is_call = at->takes_argument || (at + 1 < statement->end && at[1].sign == '(');
        if (word_is_name(at) && (is_call || !calls_only))
            use(liveness, at);
    }
}

/* A library may call the methods of a class that `extends` or `implements` one of its own. */
static bool may_be_called_back(const struct code_statement *statement)
{
    const struct code_statement *type = statement->parent;
    return statement->kind == STATEMENT_FUNCTION && type && type->kind == STATEMENT_TYPE &&
           type->name + 1 < type->end && type->name[1].kind == WORD_KEYWORD;
}

static void visit(struct liveness *liveness, size_t place)
{
    struct code_statement *statement = &liveness->statements[place];
    if (statement->kind == STATEMENT_NEVER || statement->kind == STATEMENT_INERT)
        return;
    bool is_value = statement->kind == STATEMENT_ASSIGNMENT;
    bool is_kept = !is_value && (liveness->keep_functions || may_be_called_back(statement));
    if (statement->name && !is_kept) {
        size_t slot = hash_slots_add(&liveness->names, statement->name->hash);
        if (is_value)
            use_names(liveness, statement, true);
        if (statement->name->hash == word_hash("_") && is_value)
            return;
        if (!liveness->used[slot]) {
            push(liveness, &liveness->waiting_for_name[slot], place);
            return;
        }
    }
    statement->dead = false;
    use_names(liveness, statement, false);
    wake(liveness, &liveness->waiting_for_block[place]);
}

/* A declaration such as "Stack s" uses its type. The class around `main` is used without one. */
static void use_roots(struct liveness *liveness, const struct code_statement *statement)
{
    if (statement->kind == STATEMENT_INERT && statement->end - statement->first == 2)
        use(liveness, statement->first);
    if (!statement->name || statement->name->kind != WORD_CALLED)
        return;
    use(liveness, statement->name);
    if (statement->name->hash == word_hash("main") && statement->parent && statement->parent->name)
        use(liveness, statement->parent->name);
}

void dead_code_mark(struct statements *statements, size_t word_count, bool keep_functions)
{
    AUTO_ARENA struct arena arena = {0};
    SCOPED(hash_slots_free) struct hash_slots names = hash_slots_new(word_count);
    struct liveness liveness = {
        .statements = statements->items,
        .keep_functions = keep_functions,
        .names = names,
        .used = arena_calloc(&arena, names.count, sizeof(bool)),
        .waiting_for_name = arena_calloc(&arena, names.count, sizeof(uint32_t)),
        .waiting_for_block = arena_calloc(&arena, statements->count, sizeof(uint32_t)),
        .next = arena_calloc(&arena, statements->count, sizeof(uint32_t)),
    };
    for (size_t i = 0; i < statements->count; i++) {
        struct code_statement *statement = &statements->items[i];
        statement->dead = true;
        use_roots(&liveness, statement);
        if (statement->parent)
            push(&liveness, &liveness.waiting_for_block[statement->parent - statements->items], i);
        else
            push(&liveness, &liveness.ready, i);
    }
    while (liveness.ready)
        visit(&liveness, pop(&liveness, &liveness.ready));
}
