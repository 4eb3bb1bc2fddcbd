#include "input/spec/domain.h"
#include "input/spec/instance.h"
#include "input/spec/set.h"

static const char *cell_text(const struct field *field, int64_t cell, struct arena *arena)
{
    AUTO_BUFFER struct buffer text = {0};
    domain_write_cell(&field->cells, cell, &text);
    return arena_strdup(arena, text.data);
}

/* The allowed cell nearest to 0. A bound that depends on the input is treated as no bound. */
static int64_t plainest_cell(const struct domain *domain)
{
    struct set cells = {0};
    for (size_t i = 0; i < domain->interval_count; i++) {
        struct interval interval = domain->intervals[i];
        struct range range = {-INT64_MAX, INT64_MAX};
        struct decimal bound;
        if (expression_value(interval.min, NULL, &bound))
            decimal_to_units(bound, domain->decimals, true, &range.min);
        if (expression_value(interval.max, NULL, &bound))
            decimal_to_units(bound, domain->decimals, false, &range.max);
        set_add(&cells, range);
    }
    return cells.count > 0 ? set_nearest(&cells, 0) : 0;
}

static struct input_grid grid_of(const struct value *value, struct arena *arena)
{
    const struct field *field = value->field;
    struct input_grid grid = {
        .name = arena_strdup(arena, field->name),
        .rows = value->rows,
        .columns = value->columns,
        .cells = arena_calloc(arena, value->rows * value->columns, sizeof *grid.cells),
        .blank = cell_text(field, plainest_cell(&field->cells), arena),
        .marked = arena_calloc(arena, field->counted_cell_count + 1, sizeof *grid.marked),
    };
    for (size_t i = 0; i < value->rows * value->columns; i++)
        grid.cells[i] = cell_text(field, value->cells[i], arena);
    for (size_t i = 0; i < field->counted_cell_count; i++)
        grid.marked[i] = cell_text(field, field->counts[i].cell, arena);
    return grid;
}

size_t input_grids(const struct input_spec *spec, const char *data, size_t size, size_t max_cells,
                   struct arena *arena, struct input_grid **grids)
{
    struct error ignored;
    SCOPED(instance_release)
    struct instance *instance = spec ? instance_read(spec, data, size, &ignored) : NULL;
    *grids = NULL;
    if (!instance)
        return 0;
    size_t value_count, count = 0;
    AUTO_FREE struct value **values = instance_flatten(instance, &value_count);
    for (size_t i = 0; i < value_count; i++) {
        size_t cells = values[i]->rows * values[i]->columns;
        if (values[i]->field->kind != FIELD_GRID || cells == 0)
            continue;
        if (cells > max_cells)
            break;
        max_cells -= cells;
        *ARENA_PUSH(arena, *grids, count) = grid_of(values[i], arena);
    }
    return count;
}
