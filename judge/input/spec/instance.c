#include "input/spec/instance.h"

#include "input/spec/domain.h"
#include "input/spec/set.h"

#include <stdlib.h>
#include <string.h>

struct instance *instance_new(const struct input_spec *spec)
{
    struct instance *instance = xcalloc(1, sizeof *instance);
    instance->spec = spec;
    instance->values =
        arena_calloc(&instance->arena, spec->block.field_count, sizeof(struct value));
    return instance;
}

static void copy_values(struct arena *arena, struct value *to, const struct value *from,
                        size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t size = from[i].rows * from[i].columns;
        to[i] = from[i];
        if (from[i].field->kind == FIELD_REPEAT) {
            to[i].blocks = arena_calloc(arena, size, sizeof(struct value));
            copy_values(arena, to[i].blocks, from[i].blocks, size);
        } else {
            to[i].cells = arena_calloc(arena, size, sizeof(int64_t));
            if (size > 0)
                memcpy(to[i].cells, from[i].cells, size * sizeof(int64_t));
        }
    }
}

struct instance *instance_copy(const struct instance *instance)
{
    struct instance *copy = instance_new(instance->spec);
    copy_values(&copy->arena, copy->values, instance->values, instance->spec->block.field_count);
    return copy;
}

void instance_free(struct instance *instance)
{
    if (!instance)
        return;
    arena_free(&instance->arena);
    buffer_free(&instance->text);
    free(instance);
}

void instance_release(struct instance **instance)
{
    instance_free(TAKE(*instance));
}

size_t value_cell_count(const struct value *value)
{
    return value->field->kind == FIELD_REPEAT ? 0 : value->rows * value->columns;
}

bool value_column_is_cell(const struct value *value, size_t column)
{
    return value->field->kind != FIELD_EDGES || column >= 2;
}

static void write_cells(const struct value *value, size_t first, size_t count, struct buffer *out)
{
    static const struct domain vertex = {0};
    const struct domain *domain = &value->field->cells;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && !domain->packed)
            buffer_putc(out, ' ');
        domain_write_cell(value_column_is_cell(value, i) ? domain : &vertex,
                          value->cells[first + i], out);
    }
}

static void write_values(const struct value *values, size_t count, struct buffer *out)
{
    for (const struct value *value = values; value < values + count; value++) {
        const struct field *field = value->field;
        if (field->kind == FIELD_REPEAT) {
            if (value->rows > 0)
                write_values(value->blocks, value->rows * value->columns, out);
            for (const char *const *word = field->until; word && *word; word++)
                buffer_printf(out, "%s%c", *word, word[1] ? ' ' : '\n');
        } else if (field_has_own_lines(field)) {
            for (size_t row = 0; row < value->rows; row++) {
                write_cells(value, row * value->columns, value->columns, out);
                buffer_putc(out, '\n');
            }
        } else {
            if (value->rows > 0 && out->size > 0 && out->data[out->size - 1] != '\n')
                buffer_putc(out, ' ');
            write_cells(value, 0, value->rows, out);
            if (field->ends_line)
                buffer_putc(out, '\n');
        }
    }
}

void instance_write(struct instance *instance)
{
    buffer_free(&instance->text);
    write_values(instance->values, instance->spec->block.field_count, &instance->text);
}

static void flatten(struct value *values, size_t count, struct value ***all, size_t *all_count)
{
    for (size_t i = 0; i < count; i++) {
        *ARRAY_PUSH(*all, *all_count) = &values[i];
        if (values[i].field->kind == FIELD_REPEAT)
            flatten(values[i].blocks, values[i].rows * values[i].columns, all, all_count);
    }
}

struct value **instance_flatten(const struct instance *instance, size_t *count)
{
    struct value **all = NULL;
    *count = 0;
    flatten(instance->values, instance->spec->block.field_count, &all, count);
    return all;
}

/* The simplicity_rank of every cell, in the order of the text. Each repeat of a repetition counts
 * as one more cell. */
struct ranks {
    uint64_t *ranks;
    size_t count;
    unsigned __int128 sum; /* of their distances from 0 */
};

static void collect_ranks(const struct value *values, size_t count, struct ranks *ranks)
{
    for (size_t i = 0; i < count; i++) {
        const struct value *value = &values[i];
        bool repeats = value->field->kind == FIELD_REPEAT;
        size_t size = repeats ? value->rows : value->rows * value->columns;
        for (size_t j = 0; j < size; j++) {
            int64_t cell = repeats ? 0 : value->cells[j];
            *ARRAY_PUSH(ranks->ranks, ranks->count) = simplicity_rank(cell);
            ranks->sum += (uint64_t)llabs(cell);
        }
        if (repeats)
            collect_ranks(value->blocks, value->rows * value->columns, ranks);
    }
}

static void ranks_free(struct ranks *ranks)
{
    free(ranks->ranks);
}

bool instance_is_simpler(const struct instance *a, const struct instance *b)
{
    SCOPED(ranks_free) struct ranks left = {0};
    SCOPED(ranks_free) struct ranks right = {0};
    collect_ranks(a->values, a->spec->block.field_count, &left);
    collect_ranks(b->values, b->spec->block.field_count, &right);
    if (left.count != right.count)
        return left.count < right.count;
    if (left.sum != right.sum)
        return left.sum < right.sum;
    for (size_t i = 0; i < left.count; i++)
        if (left.ranks[i] != right.ranks[i])
            return left.ranks[i] < right.ranks[i];
    return false;
}
