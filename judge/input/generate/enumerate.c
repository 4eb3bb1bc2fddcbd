/* An input is made by a sequence of choices, each a number that counts from 0 for the simplest
 * option. The cost of a sequence is the sum of its choices.
 *
 * The sequences form a tree. Its root is all zeros, and the parent of any other is the same
 * sequence with its last nonzero choice lowered by one. A breadth-first walk of that tree therefore
 * meets each sequence once, in order of cost. */
#include "input/generate/enumerate.h"

#include "input/generate/compose.h"
#include "input/spec/seen.h"

#include <stdlib.h>

enum {
    MAX_NODES = 1 << 20,
    MAX_CELLS = 1024,   /* past this no input is tiny */
    MAX_WASTE = 100000, /* give up after this many choices without a new input */
};

/* A sequence of choices, stored as its last nonzero choice, that choice's position, and the node
 * that holds the choices before it. Node 0 is all zeros. */
struct node {
    uint32_t before, position, choice;
};

struct enumerator {
    struct composer composer; /* first, so that its callbacks can get at the rest */
    const struct input_spec *spec;
    struct node *nodes;
    size_t node_count;
    size_t parent;  /* the node whose children come next */
    uint32_t *open; /* a stack of the parent's positions whose choice can be raised */
    size_t open_count;
    bool gave_up;
    struct seen seen;

    /* The sequence being composed. */
    struct node *choices; /* a stack of its nonzero choices, the next on top */
    size_t choice_count;
    uint32_t position, open_from;
    bool noting_open;
};

/* A number from 0 to max. */
static uint64_t choose(struct enumerator *enumerator, uint64_t max)
{
    uint32_t position = enumerator->position++, choice = 0;
    if (enumerator->choice_count > 0 &&
        enumerator->choices[enumerator->choice_count - 1].position == position)
        choice = enumerator->choices[--enumerator->choice_count].choice;
    if (enumerator->noting_open && position >= enumerator->open_from && choice < max)
        *ARRAY_PUSH(enumerator->open, enumerator->open_count) = position;
    return choice;
}

static int64_t choose_member(struct enumerator *enumerator, const struct set *set)
{
    return set_by_rank(set, choose(enumerator, set_size(set) - 1));
}

static int64_t choose_rows(struct composer *composer, const struct value_request *request)
{
    struct range rows = request->shape.rows;
    return rows.min +
           (int64_t)choose((struct enumerator *)composer, (uint64_t)(rows.max - rows.min));
}

/* Chooses one of the places not yet taken, and marks it as taken. */
static size_t choose_place(struct enumerator *enumerator, bool *taken, size_t free_count)
{
    uint64_t skip = choose(enumerator, free_count - 1);
    size_t place = 0;
    while (taken[place] || skip-- > 0)
        place++;
    taken[place] = true;
    return place;
}

/* Cells that `count` requires are placed first, each by one choice of position. Moving such a cell,
 * like the start on a board, then changes a single choice. */
static void choose_cells(struct enumerator *enumerator, const struct value_request *request,
                         struct value *value)
{
    size_t size = value->rows * value->columns, free_count = size;
    AUTO_FREE bool *taken = xcalloc(size, sizeof *taken);
    struct set others = request->shape.cells;
    for (size_t i = 0; i < request->field->counted_cell_count; i++) {
        int64_t cell = request->field->counts[i].cell;
        struct range times = request->shape.counts[i];
        for (int64_t placed = 0; placed < times.min && free_count > 0; placed++)
            value->cells[choose_place(enumerator, taken, free_count--)] = cell;
        if (times.min == times.max)
            set_remove(&others, cell);
    }
    for (size_t at = 0; at < size && others.count > 0; at++)
        if (!taken[at])
            value->cells[at] = choose_member(enumerator, &others);
}

static void choose_edges(struct enumerator *enumerator, const struct value_request *request,
                         struct value *value)
{
    for (size_t at = 0; at < value->rows * value->columns; at++)
        value->cells[at] =
            value_column_is_cell(value, at % value->columns)
                ? choose_member(enumerator, &request->shape.cells)
                : request->field->first +
                      (int64_t)choose(enumerator, (uint64_t)request->shape.vertices - 1);
}

static void choose_value(struct composer *composer, const struct value_request *request,
                         struct value *value)
{
    struct enumerator *enumerator = (struct enumerator *)composer;
    if (request->field->kind == FIELD_EDGES) {
        choose_edges(enumerator, request, value);
    } else if (request->field->permutation) {
        AUTO_FREE bool *taken = xcalloc(value->rows, sizeof *taken);
        for (size_t at = 0; at < value->rows; at++)
            value->cells[at] =
                request->field->first + (int64_t)choose_place(enumerator, taken, value->rows - at);
    } else {
        choose_cells(enumerator, request, value);
    }
}

static struct instance *compose_node(struct enumerator *enumerator, size_t index, bool note_open)
{
    enumerator->choice_count = enumerator->position = 0;
    enumerator->noting_open = note_open;
    enumerator->open_from = enumerator->nodes[index].position;
    for (; index > 0; index = enumerator->nodes[index].before)
        *ARRAY_PUSH(enumerator->choices, enumerator->choice_count) = enumerator->nodes[index];
    return instance_compose(enumerator->spec, &enumerator->composer, NULL);
}

/* Adds the next node in breadth-first order. False if there is none. */
static bool add_node(struct enumerator *enumerator)
{
    if (enumerator->node_count == 0) {
        ARRAY_PUSH(enumerator->nodes, enumerator->node_count)->before = 0;
        instance_free(compose_node(enumerator, 0, true));
        return true;
    }
    while (enumerator->open_count == 0) {
        if (enumerator->parent + 1 == enumerator->node_count)
            return false;
        instance_free(compose_node(enumerator, ++enumerator->parent, true));
    }
    struct node parent = enumerator->nodes[enumerator->parent];
    uint32_t position = enumerator->open[--enumerator->open_count];
    *ARRAY_PUSH(enumerator->nodes, enumerator->node_count) =
        enumerator->parent > 0 && position == parent.position
            ? (struct node){parent.before, position, parent.choice + 1}
            : (struct node){(uint32_t)enumerator->parent, position, 1};
    return true;
}

struct instance *enumerator_next(struct enumerator *enumerator)
{
    for (size_t waste = 0; !enumerator->gave_up; waste += enumerator->position + 1) {
        if (!add_node(enumerator))
            return NULL;
        enumerator->gave_up = waste >= MAX_WASTE || enumerator->node_count == MAX_NODES;
        struct instance *instance = compose_node(enumerator, enumerator->node_count - 1, false);
        if (instance && seen_add_text(&enumerator->seen, instance->text.data, instance->text.size))
            return instance;
        instance_free(instance);
    }
    return NULL;
}

bool enumerator_is_complete(const struct enumerator *enumerator)
{
    return !enumerator->gave_up && !enumerator->composer.hit_max_cells &&
           enumerator->open_count == 0 && enumerator->parent + 1 == enumerator->node_count;
}

struct enumerator *enumerator_new(const struct input_spec *spec)
{
    struct enumerator *enumerator = xcalloc(1, sizeof *enumerator);
    enumerator->composer = (struct composer){choose_rows, choose_value, MAX_CELLS};
    enumerator->spec = spec;
    return enumerator;
}

void enumerator_free(struct enumerator *enumerator)
{
    if (!enumerator)
        return;
    free(enumerator->nodes);
    free(enumerator->open);
    free(enumerator->choices);
    seen_free(&enumerator->seen);
    free(enumerator);
}
