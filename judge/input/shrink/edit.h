/* One simplification of an input. */
#pragma once

#include "input/spec/instance.h"

enum edit_kind {
    /* Removes `count` rows from the target, starting at `first`. If the target is a size such as N,
     * this lowers it, and removes those rows, columns or vertices from every value of that size.
     * Where both rows and columns go, the columns start at `second`. */
    EDIT_CUT,
    EDIT_CONTRACT, /* like EDIT_CUT, but merges the vertices into their neighbours */
    EDIT_CLEAR,    /* `count` cells from `first` on become the simplest */
    EDIT_REPLACE,  /* every cell that equals the one at `first` becomes `number` */
    EDIT_RANK,     /* every cell becomes its rank among the target's */
    EDIT_SHIFT,    /* every cell moves towards 0 by `number` */
    EDIT_DIVIDE,   /* every number of the input, sizes aside, is divided by `number` */
    EDIT_SET,      /* the cell at `first` becomes `number` */
    /* In both of these, the cell at `first` moves towards 0 by `number`. The cell at `second` of
     * the value `other` moves by as much: towards 0 for EDIT_LOWER_BOTH, and away from it for
     * EDIT_TRANSFER. */
    EDIT_LOWER_BOTH,
    EDIT_TRANSFER,
    EDIT_SWAP, /* the cells at `first` and `second` */
    EDIT_SORT, /* `count` cells from `first` on, the simplest first */
};

struct edit {
    enum edit_kind kind;
    size_t target, other; /* indexes into the list that instance_flatten gives */
    size_t first, second, count;
    int64_t number;
};

/* The edited input, repaired where the edit broke a rule. NULL unless that is valid and simpler. */
struct instance *edit_apply(const struct instance *instance, const struct edit *edit);

/* Which dimensions of a value are the given size, or that plus a constant. */
struct sized_dimensions {
    bool rows, columns, vertices;
};

struct sized_dimensions value_sized_by(const struct value *value, const struct field *size);
/* The index past the last value that values[size] can be the size of. */
size_t size_scope_end(struct value *const *values, size_t count, size_t size);
/* Whether the cell may be changed freely: it is neither a vertex nor limited by `count`. */
bool value_cell_is_free(const struct value *value, size_t at);
bool value_is_size(const struct instance *instance, const struct value *value);
