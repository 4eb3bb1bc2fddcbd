/* One simplification of an input. */
#pragma once

#include "input/spec/instance.h"

enum edit_kind {
    /* Takes `count` rows from `first` on out of the target. If that is a size, it takes them, or
     * the columns from `second` on, or the vertices, out of everything that has that size. */
    EDIT_CUT,
    EDIT_CONTRACT, /* the same, merging the vertices into their neighbours */
    EDIT_CLEAR,    /* `count` cells from `first` on become the simplest */
    EDIT_REPLACE,  /* every cell that equals the one at `first` becomes `number` */
    EDIT_RANK,     /* every cell becomes its rank among the target's */
    EDIT_SHIFT,    /* every cell moves towards 0 by `number` */
    EDIT_DIVIDE,   /* every number of the input, sizes aside, is divided by `number` */
    EDIT_SET,      /* the cell at `first` becomes `number` */
    /* The cell at `first` moves towards 0 by `number`. The one at `second` of `other` does too, or
     * moves away by as much. */
    EDIT_LOWER_BOTH,
    EDIT_TRANSFER,
    EDIT_SWAP, /* the cells at `first` and `second` */
    EDIT_SORT, /* `count` cells from `first` on, the simplest first */
};

struct edit {
    enum edit_kind kind;
    size_t target, other; /* in the order of instance_flatten */
    size_t first, second, count;
    int64_t number;
};

/* The edited input, repaired where the edit broke a rule. NULL unless that is valid and simpler. */
struct instance *edit_apply(const struct instance *instance, const struct edit *edit);

/* Which dimensions of a value are the given size, or that plus a constant. */
struct following {
    bool rows, columns, vertices;
};

struct following value_follows(const struct value *value, const struct field *size);
/* The index past the last value that values[size] can be the size of. */
size_t size_scope_end(struct value *const *values, size_t count, size_t size);
/* Whether the cell is a number or symbol that may be changed freely: no vertex, and not counted. */
bool value_cell_is_free(const struct value *value, size_t at);
bool value_is_size(const struct instance *instance, const struct value *value);
