/* The one walk that makes inputs. A composer proposes each value, at random, by enumeration or from
 * an older input, and the walk bends the proposal until it fits the description. A proposal that
 * already fits is left as it is. */
#pragma once

#include "input/spec/instance.h"
#include "input/spec/shape.h"

/* The place that a value is wanted for. */
struct slot {
    const struct field *field;
    struct shape shape;
    const struct value *old; /* what the older input has here, or NULL */
    int64_t share;           /* a size above this would leave later repetitions short */
};

struct composer {
    /* How many rows, where the description leaves that open. */
    int64_t (*count_rows)(struct composer *composer, const struct slot *slot);
    /* Fills value->cells, which start as zeros. slot->shape.cells is not empty. */
    void (*fill)(struct composer *composer, const struct slot *slot, struct value *value);
    size_t max_cells;
    int line_attempts; /* at a line that breaks a condition; 0 means 1 */
    bool ran_out;      /* set once an input has been given up for want of cells */
};

/* A valid input, or NULL if the proposals lead to none. `old` may be NULL. */
struct instance *instance_compose(const struct input_spec *spec, struct composer *composer,
                                  const struct instance *old);
