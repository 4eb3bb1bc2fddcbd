/* Fills a value with random cells of one character. What it proposes is conformed afterwards. */
#pragma once

#include "input/generate/compose.h"
#include "input/spec/random.h"

/* How cells are drawn from their set. */
enum spread {
    SPREAD_TINY,      /* the simplest few */
    SPREAD_MAGNITUDE, /* any number of digits */
    SPREAD_UNIFORM,
    SPREAD_HIGH,    /* near the upper bound */
    SPREAD_EXTREME, /* the bounds, 0, and their neighbours */
    SPREAD_ROUND,   /* powers of 2 and 10, and their neighbours */
};

struct brush {
    struct random *random;
    enum spread spread;
    uint64_t few; /* the highest rank of SPREAD_TINY */
    bool plain;   /* the value's commonest cell, if it has one, is the simplest */
};

int64_t paint_cell(const struct brush *brush, const struct set *cells, int decimals);
/* For a list, a string, a grid, a tree or a graph. */
void paint_value(const struct brush *brush, const struct slot *slot, struct value *value);
