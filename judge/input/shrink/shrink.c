#include "input/shrink/shrink.h"

#include "input/spec/seen.h"
#include "input/spec/set.h"
#include "input/spec/spec.h"

#include <stdlib.h>

enum {
    COARSE_PARTS = 4,       /* a coarse strategy takes a value whole, by halves and by quarters */
    CROSSED_PARTS = 10,     /* up to here, every row of a square is cut with every column */
    EVERY_LOWER_BELOW = 10, /* a cell this small is tried at each simpler value */
    REPLACED_CELLS = 12,    /* at most this many repeated values get an EDIT_REPLACE */
    PAIRED_CELLS = 10,      /* an input with more nonzero cells gets no edits of pairs */
    SWAPPED_CELLS = 200,    /* a value with more cells gets no swaps */
};

struct shrink_plan {
    const struct instance *instance;
    struct value **values;
    size_t value_count;
    struct edit *edits;
    size_t count;
};

static bool is_full(const struct shrink_plan *plan)
{
    return plan->count == SHRINK_MAX_EDITS;
}

static void add(struct shrink_plan *plan, struct edit edit)
{
    if (!is_full(plan))
        *ARRAY_PUSH(plan->edits, plan->count) = edit;
}

/* The length of one part when `length` is divided into `parts`, rounded up. 0 if half as many parts
 * gave the same length, so that no edit is listed twice. */
static size_t run_length(size_t length, size_t parts)
{
    size_t run = (length + parts - 1) / parts;
    return parts > 1 && run == (length + parts / 2 - 1) / (parts / 2) ? 0 : run;
}

/* What an EDIT_CUT of one value can remove: how many rows, columns or vertices there are, whether
 * rows and columns go together, and whether any are vertices. */
struct axis {
    size_t length;
    bool square, vertices;
};

static struct axis axis_of(const struct shrink_plan *plan, size_t target)
{
    const struct value *value = plan->values[target];
    struct axis axis = {0};
    if (value->field->kind != FIELD_SCALAR)
        return (struct axis){interval_is_exact(value->field->rows) ? 0 : value->rows};
    if (!value_is_size(plan->instance, value))
        return axis;
    size_t end = size_scope_end(plan->values, plan->value_count, target);
    for (size_t i = target + 1; i < end; i++) {
        const struct value *later = plan->values[i];
        struct sized_dimensions sized = value_sized_by(later, value->field);
        size_t length = 0;
        if (sized.rows)
            length = later->rows;
        else if (sized.columns)
            length = later->columns;
        else if (sized.vertices && value->cells[0] > 0)
            length = (size_t)value->cells[0];
        axis.length = length > axis.length ? length : axis.length;
        axis.square |= sized.rows && sized.columns;
        axis.vertices |= sized.vertices;
    }
    return axis;
}

static void add_cuts(struct shrink_plan *plan, size_t target, struct axis axis, size_t run)
{
    size_t last = axis.length - run;
    /* Short runs may start anywhere, since two rows often matter only together. */
    size_t stride = axis.length <= CROSSED_PARTS && !axis.square ? 1 : run;
    size_t parts = (last + stride - 1) / stride + 1;
    for (size_t i = 0; i < parts && !is_full(plan); i++) {
        size_t first = i * stride < last ? last - i * stride : 0;
        struct edit edit = {EDIT_CONTRACT, target, .first = first, .second = first, .count = run};
        if (axis.vertices)
            add(plan, edit);
        edit.kind = EDIT_CUT;
        add(plan, edit);
        for (size_t j = 0; axis.square && j < parts; j++) {
            edit.second = j * stride < last ? last - j * stride : 0;
            bool at_edge = i == 0 || j == 0 || i == parts - 1 || j == parts - 1;
            if (j != i && (parts <= CROSSED_PARTS || at_edge))
                add(plan, edit);
        }
    }
}

static void add_clears(struct shrink_plan *plan, size_t target, size_t run)
{
    const struct value *value = plan->values[target];
    for (size_t first = 0; run > 1 && first < value_cell_count(value); first += run) {
        size_t at = first,
               end = first + run < value_cell_count(value) ? first + run : value_cell_count(value);
        while (at < end && (value->cells[at] == 0 || !value_cell_is_free(value, at)))
            at++;
        if (at < end)
            add(plan, (struct edit){EDIT_CLEAR, target, .first = first, .count = run});
    }
}

static void plan_coarse_cuts(struct shrink_plan *plan, size_t target)
{
    struct axis axis = axis_of(plan, target);
    for (size_t parts = 2; parts <= COARSE_PARTS; parts *= 2) {
        size_t run = parts == 2 ? (axis.length + 1) / 2 : run_length(axis.length, parts);
        if (run > 0)
            add_cuts(plan, target, axis, run);
    }
}

static void plan_fine_cuts(struct shrink_plan *plan, size_t target)
{
    struct axis axis = axis_of(plan, target);
    for (size_t parts = 2 * COARSE_PARTS; parts < 2 * axis.length; parts *= 2)
        if (run_length(axis.length, parts) > 0)
            add_cuts(plan, target, axis, run_length(axis.length, parts));
}

/* Adds the edit once for each of some simpler values of the cell, the simplest first. */
static void add_lowerings(struct shrink_plan *plan, struct edit edit, int64_t cell, int decimals)
{
    int64_t size = llabs(cell), sign = cell < 0 ? -1 : 1;
    for (edit.number = 0; edit.number < size && edit.number < 3; edit.number++)
        add(plan, edit);
    if (cell < 0) {
        edit.number = size;
        add(plan, edit);
    }
    int64_t unit = 1;
    for (int i = 0; i < decimals; i++)
        unit *= 10;
    for (; unit > 1; unit /= 10) {
        edit.number = cell - cell % unit;
        add(plan, edit);
    }
    for (int64_t step = size < EVERY_LOWER_BELOW ? size - 1 : size - size / 16; step > 0;) {
        edit.number = sign * (size - step);
        add(plan, edit);
        step = step < EVERY_LOWER_BELOW / 2 || size < EVERY_LOWER_BELOW ? step - 1 : step / 2;
    }
}

static void plan_coarse_values(struct shrink_plan *plan, size_t target)
{
    const struct value *value = plan->values[target];
    if (target == 0) {
        add(plan, (struct edit){EDIT_DIVIDE, .number = 10});
        add(plan, (struct edit){EDIT_DIVIDE, .number = 2});
    }
    if (value_cell_count(value) < 2)
        return;
    for (size_t parts = 1; parts <= COARSE_PARTS; parts *= 2)
        add_clears(plan, target, run_length(value_cell_count(value), parts));
    add(plan, (struct edit){EDIT_RANK, target});

    int64_t least = INT64_MAX;
    for (size_t at = 0; at < value_cell_count(value); at++)
        if (value_cell_is_free(value, at) && value->cells[at] != 0 &&
            llabs(value->cells[at]) < least)
            least = llabs(value->cells[at]);
    for (int64_t by = least == INT64_MAX ? 0 : least; by > 0; by = by == least ? by - 1 : by / 2)
        add(plan, (struct edit){EDIT_SHIFT, target, .number = by});
}

static void plan_fine_values(struct shrink_plan *plan, size_t target)
{
    const struct value *value = plan->values[target];
    for (size_t parts = 2 * COARSE_PARTS; parts < value_cell_count(value); parts *= 2)
        add_clears(plan, target, run_length(value_cell_count(value), parts));

    /* A failure often depends on cells being equal, so equal cells are lowered together. */
    AUTO_SEEN struct seen once = {0};
    AUTO_SEEN struct seen twice = {0};
    for (size_t at = 0; at < value_cell_count(value) && twice.count < REPLACED_CELLS; at++) {
        int64_t cell = value->cells[at];
        if (value_cell_is_free(value, at) && !seen_add(&once, (uint64_t)cell) &&
            seen_add(&twice, (uint64_t)cell))
            add_lowerings(plan, (struct edit){EDIT_REPLACE, target, .first = at}, cell,
                          value->field->cells.decimals);
    }
}

static void plan_single_cells(struct shrink_plan *plan, size_t target)
{
    const struct value *value = plan->values[target];
    for (size_t at = 0; at < value_cell_count(value) && !is_full(plan); at++)
        add_lowerings(
            plan, (struct edit){EDIT_SET, target, .first = at}, value->cells[at],
            value_column_is_cell(value, at % value->columns) ? value->field->cells.decimals : 0);
}

/* For failures that depend on a difference or a sum, in an input of a few numbers. */
static void plan_pairs(struct shrink_plan *plan, size_t target)
{
    struct {
        size_t value, at;
        int64_t size;
    } cells[PAIRED_CELLS];
    size_t count = 0;
    for (size_t i = 0; target == 0 && i < plan->value_count; i++) {
        const struct value *value = plan->values[i];
        for (size_t at = 0; at < value_cell_count(value) && !value_is_size(plan->instance, value);
             at++) {
            if (value->cells[at] == 0 || !value_cell_is_free(value, at))
                continue;
            if (count == PAIRED_CELLS)
                return;
            cells[count].value = i;
            cells[count].at = at;
            cells[count++].size = llabs(value->cells[at]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            struct edit edit = {EDIT_LOWER_BOTH, cells[i].value, cells[j].value, cells[i].at,
                                cells[j].at};
            int64_t most = cells[i].size < cells[j].size ? cells[i].size : cells[j].size;
            for (edit.number = most; edit.number > 0; edit.number /= 2)
                add(plan, edit);
            edit.kind = EDIT_TRANSFER;
            for (edit.number = cells[i].size; edit.number > 0; edit.number /= 2)
                add(plan, edit);
        }
    }
}

/* Each of these edits does the work of many swaps of neighbours. */
static void add_sorts_and_far_swaps(struct shrink_plan *plan, size_t target)
{
    const struct value *value = plan->values[target];
    size_t size = value_cell_count(value);
    for (size_t kept = 0; kept + 1 < size; kept += (size - kept + 1) / 2) {
        add(plan, (struct edit){EDIT_SORT, target, .first = kept, .count = size - kept});
        add(plan, (struct edit){EDIT_SORT, target, .count = size - kept});
    }
    for (size_t at = 0; at < size; at++) {
        size_t last = size - 1;
        while (last > at &&
               simplicity_rank(value->cells[last]) >= simplicity_rank(value->cells[at]))
            last--;
        if (last > at)
            add(plan, (struct edit){EDIT_SWAP, target, .first = at, .second = last});
    }
}

/* Moves the less simple cells towards the end. Once they lie together, more of the rest can be
 * cut. */
static void plan_swaps(struct shrink_plan *plan, size_t target)
{
    const struct value *value = plan->values[target];
    size_t size = value_cell_count(value);
    if (size > SWAPPED_CELLS)
        return;
    if (value->field->kind != FIELD_EDGES)
        add_sorts_and_far_swaps(plan, target);
    for (size_t at = size; at-- > 0;) {
        size_t column = at % value->columns;
        bool beside = column + 1 < value->columns && (value->field->kind != FIELD_EDGES || !column);
        size_t neighbours[] = {at + value->columns, beside ? at + 1 : size};
        for (size_t i = 0; i < COUNT_OF(neighbours); i++)
            if (neighbours[i] < size &&
                simplicity_rank(value->cells[neighbours[i]]) < simplicity_rank(value->cells[at]))
                add(plan, (struct edit){EDIT_SWAP, target, .first = at, .second = neighbours[i]});
    }
}

static void (*const strategies[SHRINK_STRATEGIES])(struct shrink_plan *plan, size_t target) = {
    plan_coarse_cuts,  plan_coarse_values, plan_fine_cuts, plan_fine_values,
    plan_single_cells, plan_pairs,         plan_swaps,
};

struct edit *shrink_plan(const struct instance *instance, size_t strategy, size_t *count)
{
    struct shrink_plan plan = {.instance = instance};
    AUTO_FREE struct value **values = instance_flatten(instance, &plan.value_count);
    plan.values = values;
    for (size_t target = 0; target < plan.value_count && !is_full(&plan); target++)
        strategies[strategy](&plan, target);
    *count = plan.count;
    return plan.edits;
}
