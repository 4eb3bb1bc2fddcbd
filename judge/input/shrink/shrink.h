/* Lists the edits that might simplify an input. They are grouped in strategies, from those that
 * change the most to those that change the least. */
#pragma once

#include "input/shrink/edit.h"

#define SHRINK_STRATEGIES 7
#define SHRINK_MAX_EDITS 50000

/* Lists a strategy's edits, at most SHRINK_MAX_EDITS. The caller frees the array. */
struct edit *shrink_plan(const struct instance *instance, size_t strategy, size_t *count);
