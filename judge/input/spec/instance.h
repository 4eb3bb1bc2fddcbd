/* One valid input of a description, as text and as values. */
#pragma once

#include "base/buffer.h"
#include "input/input.h"

struct field;

struct value {
    const struct field *field;
    size_t rows, columns;
    int64_t *cells;       /* row after row */
    struct value *blocks; /* instead, for a repetition: a row of values each time */
};

struct instance {
    const struct input_spec *spec;
    struct arena arena;
    struct value *values; /* one for each outermost field */
    struct buffer text;   /* written the one way that instance_write does; empty until then */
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
/* Whether a has fewer cells than b; or as many, nearer 0 in sum; or else the first nearer 0. No
 * endless sequence of inputs gets simpler at every step. */
bool instance_is_simpler(const struct instance *a, const struct instance *b);

size_t value_cell_count(const struct value *value); /* 0 for a repetition */
/* Whether the column holds values of the field's domain, and not the ends of edges. */
bool value_column_is_cell(const struct value *value, size_t column);
