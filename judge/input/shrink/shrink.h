/* The simplifications that there are of an input, in passes from the boldest to the finest. */
#pragma once

#include "input/shrink/edit.h"

#define SHRINK_PASSES 7
#define SHRINK_MAX_EDITS 50000

/* Lists a pass's edits, at most SHRINK_MAX_EDITS. The caller frees the array. */
struct edit *shrink_plan(const struct instance *instance, size_t pass, size_t *count);
