#include "input/call/described.h"

#include "input/spec/spec.h"

#include <inttypes.h>
#include <string.h>

/* A field as runs of words. A run of packed characters is one word. */
struct field_form {
    int depth;
    int64_t columns; /* where a row has a fixed number of words; else 0 */
    struct described_value value;
};

static const struct expression *exact(struct interval interval)
{
    return interval_is_exact(interval) ? interval.min : NULL;
}

static bool is_word(const struct field *field)
{
    return field->kind == FIELD_SCALAR || (field->kind == FIELD_LIST && field->cells.packed);
}

static bool is_plain_variable(const struct expression *expression, int slot)
{
    enum { PROBE = 1000 };
    struct decimal variables[SPEC_MAX_FIELDS] = {0}, value;
    variables[slot].units = PROBE;
    return expression && expression_base_variable(expression) == slot &&
           expression_value(expression, variables, &value) && value.decimals == 0 &&
           value.units == PROBE;
}

static void set_dimension(struct field_form *form, struct interval size, enum extent open)
{
    int d = form->depth++;
    form->value.sizes[d] = exact(size);
    form->value.extents[d] = exact(size) ? EXTENT_COUNTED : open;
}

/* A repeat is a row: some words, one list, or a list after its length. */
static bool form_of_repeat(const struct field *field, struct field_form *form)
{
    const struct block *block = &field->block;
    const struct field *first = block->fields[0], *last = block->fields[block->field_count - 1];
    set_dimension(form, field->rows, EXTENT_INPUT);
    if (field->until)
        return false;
    size_t words = 0;
    while (words < block->field_count && is_word(block->fields[words]))
        words++;
    if (words == 1 && block->field_count == 1) {
        form->value.one_per_line = true;
        form->value.packed = first->cells.packed;
        return true;
    }
    if (words == block->field_count) {
        form->depth++;
        form->columns = (int64_t)words;
        return block->line_count == 1;
    }
    if (last->kind != FIELD_LIST || last->one_per_line || block->line_count != 1)
        return false;
    if (block->field_count == 1) {
        set_dimension(form, last->rows, EXTENT_LINE);
        return true;
    }
    form->depth++;
    return block->field_count == 2 && is_plain_variable(exact(last->rows), first->slot);
}

static bool form_of(const struct field *field, struct field_form *form)
{
    *form = (struct field_form){.value = {.slot = field->slot,
                                          .packed = field->cells.packed,
                                          .one_per_line = field->one_per_line,
                                          .ends_line = field->ends_line}};
    switch (field->kind) {
    case FIELD_SCALAR:
        return true;
    case FIELD_LIST:
        if (field->cells.packed)
            form->value.length = exact(field->rows);
        else
            set_dimension(form, field->rows, field->one_per_line ? EXTENT_INPUT : EXTENT_LINE);
        return true;
    case FIELD_GRID:
        set_dimension(form, field->rows, EXTENT_INPUT);
        form->value.one_per_line = field->cells.packed;
        if (field->cells.packed)
            form->value.length = exact(field->width);
        else
            set_dimension(form, field->width, EXTENT_LINE);
        return true;
    case FIELD_EDGES:
        set_dimension(form, field->rows, EXTENT_INPUT);
        form->depth++;
        form->columns = field->cells.interval_count > 0 || field->cells.symbols ? 3 : 2;
        return true;
    default:
        return form_of_repeat(field, form);
    }
}

/* Makes the form that of a parameter, which may take each packed word apart. */
static bool fit_form(const struct signature_value *parameter, struct field_form *form)
{
    struct described_value *value = &form->value;
    if (parameter->type == VALUE_CHAR && value->packed && parameter->rank == form->depth + 1) {
        value->sizes[form->depth] = value->length;
        value->extents[form->depth++] = value->length ? EXTENT_COUNTED : EXTENT_LINE;
        value->length = NULL;
        value->one_per_line = false;
    } else if (value_depth(parameter) == 2 && form->depth == 1 && value->one_per_line &&
               !value->packed) {
        form->depth++;
        form->columns = 1;
        value->one_per_line = false;
    }
    return value_depth(parameter) == form->depth;
}

static const char *size_text(const struct block *block, const struct expression *size,
                             struct arena *arena)
{
    struct decimal number;
    int64_t units;
    if (!size)
        return NULL;
    if (expression_value(size, NULL, &number) && decimal_to_units(number, 0, false, &units))
        return arena_printf(arena, "%" PRId64, units);
    for (size_t i = 0; i < block->field_count; i++)
        if (is_plain_variable(size, block->fields[i]->slot))
            return block->fields[i]->name;
    return DESCRIBED_SIZE;
}

/* The type of a value that the function does not take. */
static enum value_type plain_type(const struct input_spec *description, const struct field *field)
{
    if (field->kind == FIELD_REPEAT || field->cells.symbols || field->cells.decimals > 0)
        return VALUE_STRING;
    return description->sizes >> field->slot & 1 ? VALUE_INT : VALUE_LONG;
}

static const struct signature_value *find_parameter(const struct signature_value *parameters,
                                                    size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(parameters[i].name, name) == 0)
            return &parameters[i];
    return NULL;
}

bool described_inputs(const struct input_spec *description,
                      const struct signature_value *parameters, size_t parameter_count,
                      struct arena *arena, struct signature_value **inputs, size_t *count)
{
    const struct block *block = &description->block;
    struct signature_value *values = arena_calloc(arena, block->field_count + 1, sizeof *values);
    size_t listed = 0, found = 0;
    for (struct field_form form; listed < block->field_count; listed++) {
        const struct field *field = block->fields[listed];
        if (!form_of(field, &form))
            break; /* nothing after it can be found either */
        const struct signature_value *parameter =
            find_parameter(parameters, parameter_count, field->name);
        if (parameter && !fit_form(parameter, &form))
            return false;
        found += parameter != NULL;
        struct signature_value *value = &values[listed];
        *value = parameter ? *parameter
                           : (struct signature_value){field->name, plain_type(description, field),
                                                      .rank = form.depth};
        for (int d = 0; d < 2; d++)
            value->sizes[d] = size_text(block, form.value.sizes[d], arena);
        if (form.columns > 0)
            value->sizes[1] = arena_printf(arena, "%" PRId64, form.columns);
        bool starts_line = listed == 0 || block->fields[listed - 1]->ends_line;
        form.value.own_line =
            form.depth == 0 && form.value.packed && starts_line && field->ends_line;
        struct described_value *described = arena_calloc(arena, 1, sizeof *described);
        *described = form.value;
        value->described = described;
    }
    if (found < parameter_count || parameter_count == 0)
        return false;
    *inputs = values;
    *count = listed;
    return true;
}

bool described_alike(const struct input_spec *description, const struct signature *signature)
{
    const struct block *block = &description->block;
    if (block->field_count != signature->input_count)
        return false;
    for (size_t i = 0; i < block->field_count; i++) {
        struct field_form form;
        if (!form_of(block->fields[i], &form) || !fit_form(&signature->inputs[i], &form))
            return false;
    }
    return true;
}
