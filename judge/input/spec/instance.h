/* One valid input of a description, as text and as values. */
#pragma once

#include "base/buffer.h"
#include "input/input.h"

struct field;

struct value {
    const struct field *field;
    size_t rows, columns;
    int64_t *cells;       /* row after row */
    struct value *blocks; /* for a repetition, in place of cells: one row for each repeat */
};

struct instance {
    const struct input_spec *spec;
    struct arena arena;
    struct value *values; /* one for each outermost field */
    struct buffer text;   /* in canonical form; empty until instance_write */
};

/* NULL, with the place and the cause, if the text is not valid. */
struct instance *instance_read(const struct input_spec *spec, const char *data, size_t size,
                               struct error *err);
struct instance *instance_new(const struct input_spec *spec);    /* with zeroed values */
struct instance *instance_copy(const struct instance *instance); /* without its text */
void instance_free(struct instance *instance);                   /* takes NULL */
void instance_release(struct instance **instance);               /* for SCOPED */

/* Sets instance->text from its values. */
void instance_write(struct instance *instance);
/* Lists every value in the order of the text, a repetition before what it holds. The caller frees
 * the array. */
struct value **instance_flatten(const struct instance *instance, size_t *count);
/* Whether a is simpler than b. Fewer cells is simpler. With equally many, the smaller sum of
 * absolute values is. With equal sums, the first cell that differs decides. An input cannot get
 * simpler for ever, so shrinking ends. */
bool instance_is_simpler(const struct instance *a, const struct instance *b);

size_t value_cell_count(const struct value *value); /* 0 for a repetition */
/* Whether the column holds values of the field's domain, and not the ends of edges. */
bool value_column_is_cell(const struct value *value, size_t column);
