/* Arithmetic over the numbers read so far, as bounds are written in statements: 2*10^5, 1e9,
 * N*(N-1)/2, min(N, 1000). It is exact: numbers are decimals, never binary floats. */
#pragma once

#include "base/memory.h"

#include <stdint.h>

#define DECIMALS_MAX 12

/* units / 10^decimals */
struct decimal {
    __int128 units;
    int decimals;
};

/* The value in units of 10^-decimals, rounded up or down. False if that does not fit. */
bool decimal_to_units(struct decimal number, int decimals, bool round_up, int64_t *units);

struct expression;

/* What the names in an expression mean. */
struct scope {
    /* The variable's slot, or -1 with the cause in err. */
    int (*find)(const struct scope *scope, const char *name, struct error *err);
};

/* Each gives NULL on failure, with the cause alone in err. A condition compares two or more
 * expressions with < <= == != >= >, and its value is 1 or 0. */
const struct expression *expression_parse(const char *text, const struct scope *scope,
                                          struct arena *arena, struct error *err);
const struct expression *condition_parse(const char *text, const struct scope *scope,
                                         struct arena *arena, struct error *err);

/* False on overflow, a division by zero or a power that is not a natural number. `variables` is
 * indexed by slot, or NULL, and then only a constant has a value. */
bool expression_value(const struct expression *expression, const struct decimal *variables,
                      struct decimal *value);
/* Bit S is set if the expression reads slot S. */
uint64_t expression_variables(const struct expression *expression);
/* For a variable plus or minus a constant, such as N or N-1, its slot; otherwise -1. */
int expression_base_variable(const struct expression *expression);
