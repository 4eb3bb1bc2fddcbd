/* Fills a value with random cells. The result need not be valid: compose.c repairs it
 * afterwards. */
#pragma once

#include "input/generate/compose.h"
#include "input/spec/random.h"

/* How cells are drawn from their set. */
enum distribution {
    DRAW_TINY,      /* the simplest few */
    DRAW_MAGNITUDE, /* any number of digits */
    DRAW_UNIFORM,
    DRAW_HIGH,    /* near the upper bound */
    DRAW_EXTREME, /* the bounds, 0, and their neighbours */
    DRAW_ROUND,   /* powers of 2 and 10, and their neighbours */
};

struct fill_options {
    struct random *random;
    enum distribution distribution;
    uint64_t tiny_max_rank; /* DRAW_TINY draws ranks up to this; see set_by_rank */
    bool plain_background;  /* a sparse value's background is the simplest cell */
};

int64_t fill_draw_cell(const struct fill_options *options, const struct set *cells, int decimals);
/* For a list, a string, a grid, a tree or a graph. */
void fill_value(const struct fill_options *options, const struct value_request *request,
                struct value *value);
