/* Finds a function's parameters in an input description, by their names. */
#pragma once

#include "input/signature.h"

/* Stands in a value's `sizes` for one that is neither a number nor a name. */
#define DESCRIBED_SIZE "..."

/* Lists the description's values as inputs, each parameter with its declared type. False if a
 * parameter is not among them in a form that its type can hold. */
bool described_inputs(const struct input_spec *description,
                      const struct signature_value *parameters, size_t parameter_count,
                      struct arena *arena, struct signature_value **inputs, size_t *count);
/* Whether a signature has the same kinds of values in the same order as a description. */
bool described_alike(const struct input_spec *description, const struct signature *signature);
