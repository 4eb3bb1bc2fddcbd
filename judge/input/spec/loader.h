/* What spec.c and forms.c share while they load a description. */
#pragma once

#include "input/spec/domain.h"

struct spec_loader {
    struct scope scope; /* first, so that find_variable can get at the rest */
    struct spec_context context;
    struct input_spec *spec;
    const struct field *visible[SPEC_MAX_FIELDS]; /* the fields that a bound may name here */
    size_t visible_count;
    int slot_count;
};

/* Loads a list of lines: the whole description, or the `lines` of a repetition. */
bool spec_load_block(struct spec_loader *loader, const struct yaml_node *node, struct block *block);
/* Loads what follows a name, such as 1..N or {list: N, of: 0..9}. */
bool spec_load_form(struct spec_loader *loader, const struct yaml_node *node, struct field *field);

static inline bool field_is_number(const struct field *field)
{
    return field->kind == FIELD_SCALAR && !field->cells.symbols;
}

/* A bit for each slot that either bound reads. */
static inline uint64_t interval_variables(struct interval interval)
{
    if (!interval.min)
        return 0;
    return expression_variables(interval.min) | expression_variables(interval.max);
}
