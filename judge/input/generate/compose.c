#include "input/generate/compose.h"

#include "input/spec/edges.h"

#include <stdlib.h>

struct compose_walk {
    struct composer *composer;
    struct scalars scalars;
    struct arena *arena;
    size_t cells_left;
};

/* Where in its repetitions a block is. */
struct turn {
    int64_t left;  /* this one included */
    int64_t share; /* of the cells */
};

static bool compose_block(struct compose_walk *walk, const struct block *block,
                          struct value *values, const struct value *old, struct turn turn);

struct placed_cell {
    int64_t cell;
    size_t place;
};

static int compare_placed(const void *left, const void *right)
{
    const struct placed_cell *a = left, *b = right;
    if (a->cell != b->cell)
        return a->cell < b->cell ? -1 : 1;
    return a->place < b->place ? -1 : a->place > b->place;
}

/* Moves equal items apart, keeping how they compare, and puts them in the list's order. */
static bool conform_items(struct value *value, const struct set *allowed)
{
    const struct field *field = value->field;
    size_t count = value->rows;
    uint64_t size = set_size(allowed);
    if (field->distinct && size < count)
        return false;
    AUTO_FREE struct placed_cell *sorted = xcalloc(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = (struct placed_cell){value->cells[i], i};
    qsort(sorted, count, sizeof *sorted, compare_placed);

    uint64_t least = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t index = set_index(allowed, set_nearest(allowed, sorted[i].cell));
        if (field->distinct) {
            uint64_t most = size - (count - i);
            index = index < least ? least : index > most ? most : index;
            least = index + 1;
        }
        size_t place = field->order == ORDER_ASCENDING    ? i
                       : field->order == ORDER_DESCENDING ? count - 1 - i
                                                          : sorted[i].place;
        value->cells[place] = set_at(allowed, index);
    }
    return true;
}

static bool conform_counts(struct value *value, const struct shape *shape)
{
    const struct field *field = value->field;
    size_t size = value->rows * value->columns;
    struct set uncounted = shape->cells;
    for (size_t i = 0; i < field->count_count; i++)
        set_remove(&uncounted, field->counts[i].cell);

    int64_t times[SPEC_MAX_COUNTS] = {0};
    AUTO_FREE bool *needed = xcalloc(size, sizeof *needed);
    AUTO_FREE bool *surplus = xcalloc(size, sizeof *surplus);
    for (size_t at = 0; at < size; at++) {
        for (size_t i = 0; i < field->count_count; i++) {
            if (value->cells[at] == field->counts[i].cell) {
                needed[at] = ++times[i] <= shape->counts[i].min;
                surplus[at] = times[i] > shape->counts[i].max;
            }
        }
    }
    int64_t blank = set_nearest(uncounted.count > 0 ? &uncounted : &shape->cells, 0);
    for (size_t at = 0; at < size; at++)
        if (surplus[at])
            value->cells[at] = blank;

    /* What is missing takes the place of a surplus, else of a blank, else of anything spare. */
    for (size_t i = 0; i < field->count_count; i++) {
        int64_t cell = field->counts[i].cell;
        for (size_t step = 0; step < 3 * size && times[i] < shape->counts[i].min; step++) {
            size_t at = step % size;
            bool fits = step < size ? surplus[at] : step >= 2 * size || value->cells[at] == blank;
            if (fits && !needed[at]) {
                value->cells[at] = cell;
                needed[at] = true;
                times[i]++;
            }
        }
        if (times[i] < shape->counts[i].min)
            return false;
    }
    return true;
}

static bool conform(struct value *value, const struct shape *shape)
{
    const struct field *field = value->field;
    if (field->kind == FIELD_EDGES)
        return edges_conform(value, shape);
    if (!field->distinct)
        for (size_t i = 0; i < value->rows * value->columns; i++)
            value->cells[i] = set_nearest(&shape->cells, value->cells[i]);
    if (field->count_count > 0 && !conform_counts(value, shape))
        return false;
    return (!field->distinct && field->order == ORDER_ANY) || conform_items(value, &shape->cells);
}

/* Leaves enough of a bounded sum for each later repetition to have its least. */
static void spare_sum(const struct compose_walk *walk, struct slot *slot, struct turn turn)
{
    __int128 left = walk->scalars.sum_left[slot->field->slot];
    __int128 most = left - (__int128)set_bounds(&slot->shape.cells).min * (turn.left - 1);
    if (most < INT64_MAX)
        set_keep_at_most(&slot->shape.cells, most > -INT64_MAX ? (int64_t)most : -INT64_MAX);
    if (left >= 0 && left / turn.left < slot->share)
        slot->share = (int64_t)(left / turn.left);
}

static bool compose_repeat(struct compose_walk *walk, const struct slot *slot, struct value *value)
{
    const struct block *block = &slot->field->block;
    value->blocks = arena_calloc(walk->arena, value->rows * value->columns, sizeof *value);
    if (!scalars_start_sums(&walk->scalars, block))
        return false;
    for (size_t row = 0; row < value->rows; row++) {
        size_t at = row * value->columns;
        const struct value *old =
            slot->old && row < slot->old->rows ? slot->old->blocks + at : NULL;
        struct turn turn = {(int64_t)(value->rows - row), slot->share / (int64_t)value->rows};
        if (!compose_block(walk, block, value->blocks + at, old, turn))
            return false;
    }
    return true;
}

static bool compose_value(struct compose_walk *walk, const struct field *field, struct value *value,
                          const struct value *old, struct turn turn)
{
    struct slot slot = {.field = field, .old = old, .share = turn.share};
    struct shape *shape = &slot.shape;
    if (!shape_resolve(field, &walk->scalars, shape))
        return false;
    if (field->sum && shape->cells.count > 0)
        spare_sum(walk, &slot, turn);

    int64_t rows = shape->rows.min;
    if (rows < shape->rows.max)
        rows = range_clamp(shape->rows, walk->composer->count_rows(walk->composer, &slot));
    bool repeats = field->kind == FIELD_REPEAT;
    *value =
        (struct value){field, (size_t)rows, repeats ? field->block.field_count : shape->columns};
    size_t size = value->rows * value->columns;
    size_t cost = (size ? size : value->rows) + (size_t)shape->vertices;
    if (cost >= walk->cells_left) {
        walk->composer->ran_out = true;
        return false;
    }
    walk->cells_left -= cost + 1;
    if (repeats)
        return compose_repeat(walk, &slot, value);
    if (size == 0)
        return true;

    if (field->kind == FIELD_EDGES && value->columns == 2)
        set_add(&shape->cells, (struct range){0, 0});
    if (shape->cells.count == 0 || (field->kind == FIELD_EDGES && shape->vertices == 0))
        return false;
    value->cells = arena_calloc(walk->arena, size, sizeof *value->cells);
    walk->composer->fill(walk->composer, &slot, value);
    return conform(value, shape) &&
           (field->kind != FIELD_SCALAR || scalars_set(&walk->scalars, field, value->cells[0]));
}

static bool compose_line(struct compose_walk *walk, const struct block *block,
                         const struct line *line, struct value *values, const struct value *old,
                         struct turn turn)
{
    size_t end = line->first + line->count;
    for (int attempt = 1;; attempt++) {
        for (size_t i = line->first; i < end; i++)
            if (!compose_value(walk, block->fields[i], &values[i], old ? &old[i] : NULL, turn))
                return false;
        if (!scalars_violation(&walk->scalars, line))
            return true;
        if (attempt >= walk->composer->line_attempts)
            return false;
        for (size_t i = line->first; i < end; i++) {
            int slot = block->fields[i]->slot;
            if (block->fields[i]->sum)
                walk->scalars.sum_left[slot] += walk->scalars.values[slot].units;
        }
    }
}

static bool compose_block(struct compose_walk *walk, const struct block *block,
                          struct value *values, const struct value *old, struct turn turn)
{
    for (size_t i = 0; i < block->line_count; i++)
        if (!compose_line(walk, block, &block->lines[i], values, old, turn))
            return false;
    return true;
}

struct instance *instance_compose(const struct input_spec *spec, struct composer *composer,
                                  const struct instance *old)
{
    SCOPED(instance_release) struct instance *draft = instance_new(spec);
    struct compose_walk walk = {composer, .arena = &draft->arena,
                                .cells_left = composer->max_cells};
    struct turn turn = {1, (int64_t)composer->max_cells / 4};
    if (!compose_block(&walk, &spec->block, draft->values, old ? old->values : NULL, turn))
        return NULL;
    /* The validator has the last word, as on a repetition that happens to spell its own end. */
    instance_write(draft);
    struct error ignored;
    return instance_read(spec, draft->text.data, draft->text.size, &ignored);
}
