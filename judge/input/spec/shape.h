/* A field's bounds, worked out from the numbers that came before it. */
#pragma once

#include "input/spec/set.h"
#include "input/spec/spec.h"

struct shape {
    struct range rows;
    size_t columns;
    int64_t vertices;
    struct set cells; /* may be empty */
    struct range counts[SPEC_MAX_COUNTS];
};

/* The scalars read or composed so far, indexed by their fields' slots. Zero-initialize it. */
struct scalars {
    struct decimal values[SPEC_MAX_FIELDS];
    __int128 sum_left[SPEC_MAX_FIELDS]; /* for a field with a bound on its sum, in its own units */
};

/* False if a bound is undefined, or a size is negative or beyond INPUT_MAX_CELLS. */
bool shape_resolve(const struct field *field, const struct scalars *scalars, struct shape *shape);

/* Starts the sums of a repeated block. False if a bound is undefined. */
bool scalars_start_sums(struct scalars *scalars, const struct block *block);
/* Notes the value of a scalar. False if that takes its sum past its bound. */
bool scalars_set(struct scalars *scalars, const struct field *field, int64_t cell);
/* The first of the line's conditions that does not hold, or NULL. */
const struct condition *scalars_violation(const struct scalars *scalars, const struct line *line);
