#include "input/shrink/edit.h"

#include "input/generate/compose.h"
#include "input/spec/edges.h"
#include "input/spec/random.h"

#include <stdlib.h>
#include <string.h>

static bool interval_is_sized_by(struct interval interval, const struct field *size)
{
    return interval.min && interval_is_exact(interval) &&
           expression_base_variable(interval.min) == size->slot;
}

struct sized_dimensions value_sized_by(const struct value *value, const struct field *size)
{
    const struct field *field = value->field;
    bool width = interval_is_sized_by(field->width, size);
    bool vertices = width && field->kind == FIELD_EDGES;
    return (struct sized_dimensions){!vertices && interval_is_sized_by(field->rows, size),
                                     width && !vertices, vertices};
}

/* Slots rise in the order of the description, so a lower one means that a repetition began anew. */
size_t size_scope_end(struct value *const *values, size_t count, size_t size)
{
    size_t end = size + 1;
    while (end < count && values[end]->field->slot > values[size]->field->slot)
        end++;
    return end;
}

bool value_cell_is_free(const struct value *value, size_t at)
{
    const struct field *field = value->field;
    for (size_t i = 0; i < field->counted_cell_count; i++)
        if (field->counts[i].cell == value->cells[at])
            return false;
    return value_column_is_cell(value, at % value->columns);
}

bool value_is_size(const struct instance *instance, const struct value *value)
{
    return instance->spec->sizes >> value->field->slot & 1;
}

/* Fits a run of `*count` from `*first` on into `length`, moving it back if need be. */
static void fit_run(size_t length, size_t *first, size_t *count)
{
    *count = *count < length ? *count : length;
    *first = *first < length - *count ? *first : length - *count;
}

static void cut_rows(struct value *value, size_t first, size_t count)
{
    fit_run(value->rows, &first, &count);
    bool repeats = value->field->kind == FIELD_REPEAT;
    char *rows = repeats ? (char *)value->blocks : (char *)value->cells;
    size_t width = value->columns * (repeats ? sizeof *value->blocks : sizeof *value->cells);
    value->rows -= count;
    memmove(rows + first * width, rows + (first + count) * width, (value->rows - first) * width);
}

static void cut_columns(struct value *value, size_t first, size_t count)
{
    fit_run(value->columns, &first, &count);
    size_t kept = 0;
    for (size_t at = 0; at < value->rows * value->columns; at++)
        if (at % value->columns < first || at % value->columns >= first + count)
            value->cells[kept++] = value->cells[at];
    value->columns -= count;
}

/* Cells that are bounded by the size, as in 1..N, are most likely indexes into what is being cut.
 * They are renumbered to point at the same items afterwards. */
static void renumber(struct value *value, const struct field *size, const struct edit *edit)
{
    const struct domain *domain = &value->field->cells;
    if (domain->interval_count != 1 || domain->decimals > 0 || value->field->kind == FIELD_EDGES ||
        expression_base_variable(domain->intervals[0].max) != size->slot)
        return;
    struct decimal least = {1, 0};
    if (!expression_variables(domain->intervals[0].min))
        expression_value(domain->intervals[0].min, NULL, &least);
    int64_t first = (int64_t)edit->first + (least.units != 0), count = (int64_t)edit->count;
    for (int64_t *cell = value->cells; cell < value->cells + value_cell_count(value); cell++)
        if (*cell > first)
            *cell = *cell - count > first ? *cell - count : first;
}

/* Removing vertices removes edges too, so the size that counts the edges is lowered to match. */
static void cut_vertices(struct value *const *values, size_t graph, const struct edit *edit)
{
    struct value *value = values[graph];
    size_t edges = value->rows;
    edges_remove_vertices(value, value->field->first + (int64_t)edit->first, (int64_t)edit->count,
                          edit->kind == EDIT_CONTRACT);
    for (size_t i = graph; i-- > 0;) {
        if (value_sized_by(value, values[i]->field).rows) {
            values[i]->cells[0] -= (int64_t)(edges - value->rows);
            return;
        }
    }
}

static void cut(const struct instance *instance, struct value *const *values, size_t count,
                const struct edit *edit)
{
    struct value *target = values[edit->target];
    if (target->field->kind != FIELD_SCALAR) {
        cut_rows(target, edit->first, edit->count);
        return;
    }
    target->cells[0] -= (int64_t)edit->count;
    /* Backwards, since cutting a repetition moves the values inside it. */
    for (size_t i = size_scope_end(values, count, edit->target); --i > edit->target;) {
        struct sized_dimensions sized = value_sized_by(values[i], target->field);
        if (!value_is_size(instance, values[i]))
            renumber(values[i], target->field, edit);
        if (sized.rows)
            cut_rows(values[i], edit->first, edit->count);
        if (sized.columns)
            cut_columns(values[i], sized.rows ? edit->second : edit->first, edit->count);
        if (sized.vertices)
            cut_vertices(values, i, edit);
    }
}

static int64_t towards_zero(int64_t cell, int64_t by)
{
    if (cell > by)
        return cell - by;
    if (cell < -by)
        return cell + by;
    return 0;
}

static int compare_simplicity(const void *left, const void *right)
{
    uint64_t a = simplicity_rank(*(const int64_t *)left),
             b = simplicity_rank(*(const int64_t *)right);
    return (a > b) - (a < b);
}

static int compare_pointed_to(const void *left, const void *right)
{
    return compare_simplicity(*(int64_t *const *)left, *(int64_t *const *)right);
}

static void rank_cells(struct value *value)
{
    AUTO_FREE int64_t **cells = NULL;
    size_t count = 0;
    for (size_t at = 0; at < value_cell_count(value); at++)
        if (value_cell_is_free(value, at))
            *ARRAY_PUSH(cells, count) = &value->cells[at];
    if (count > 0)
        qsort(cells, count, sizeof *cells, compare_pointed_to);
    int64_t rank = 0, previous = 0;
    for (size_t i = 0; i < count; i++) {
        rank += llabs(*cells[i]) != previous;
        previous = llabs(*cells[i]);
        *cells[i] = *cells[i] < 0 ? -rank : rank;
    }
}

/* The edits that treat each free cell of a value alike. */
static void change_each(struct value *value, const struct edit *edit)
{
    int64_t replaced = edit->kind == EDIT_REPLACE ? value->cells[edit->first] : 0;
    for (size_t at = 0; at < value_cell_count(value); at++) {
        int64_t *cell = &value->cells[at];
        if (!value_cell_is_free(value, at))
            continue;
        if (edit->kind == EDIT_CLEAR && at >= edit->first && at < edit->first + edit->count)
            *cell = 0;
        else if (edit->kind == EDIT_REPLACE && *cell == replaced)
            *cell = edit->number;
        else if (edit->kind == EDIT_SHIFT)
            *cell = towards_zero(*cell, edit->number);
        else if (edit->kind == EDIT_DIVIDE)
            *cell /= edit->number;
    }
}

static void change_pair(int64_t *first, int64_t *second, const struct edit *edit)
{
    *first = towards_zero(*first, edit->number);
    if (edit->kind == EDIT_LOWER_BOTH)
        *second = towards_zero(*second, edit->number);
    else if (llabs(*second) <= INT64_MAX - edit->number)
        *second += *second < 0 ? -edit->number : edit->number;
}

static void change(struct instance *instance, const struct edit *edit)
{
    size_t count;
    AUTO_FREE struct value **values = instance_flatten(instance, &count);
    struct value *target = values[edit->target];
    switch (edit->kind) {
    case EDIT_CUT:
    case EDIT_CONTRACT:
        cut(instance, values, count, edit);
        break;
    case EDIT_CLEAR:
    case EDIT_REPLACE:
    case EDIT_SHIFT:
        change_each(target, edit);
        break;
    case EDIT_RANK:
        rank_cells(target);
        break;
    case EDIT_DIVIDE:
        for (size_t i = 0; i < count; i++)
            if (!value_is_size(instance, values[i]))
                change_each(values[i], edit);
        break;
    case EDIT_SET:
        target->cells[edit->first] = edit->number;
        break;
    case EDIT_LOWER_BOTH:
    case EDIT_TRANSFER:
        change_pair(&target->cells[edit->first], &values[edit->other]->cells[edit->second], edit);
        break;
    case EDIT_SORT:
        qsort(target->cells + edit->first, edit->count, sizeof *target->cells, compare_simplicity);
        break;
    case EDIT_SWAP:
        swap_cells(&target->cells[edit->first], &target->cells[edit->second]);
        break;
    }
}

static int64_t keep_rows(struct composer *composer, const struct value_request *request)
{
    (void)composer;
    return request->old ? (int64_t)request->old->rows : 0;
}

static void keep_cells(struct composer *composer, const struct value_request *request,
                       struct value *value)
{
    (void)composer;
    const struct value *old = request->old;
    for (size_t row = 0; old && row < old->rows && row < value->rows; row++)
        for (size_t column = 0; column < old->columns && column < value->columns; column++)
            value->cells[row * value->columns + column] = old->cells[row * old->columns + column];
}

struct instance *edit_apply(const struct instance *instance, const struct edit *edit)
{
    SCOPED(instance_release) struct instance *changed = instance_copy(instance);
    change(changed, edit);
    struct composer copier = {keep_rows, keep_cells, INPUT_MAX_CELLS};
    SCOPED(instance_release)
    struct instance *repaired = instance_compose(instance->spec, &copier, changed);
    if (!repaired || !instance_is_simpler(repaired, instance))
        return NULL;
    return TAKE(repaired);
}
