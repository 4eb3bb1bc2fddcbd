/* The integers of one input, from which its arrays get their stated sizes. For this folder only. */
#pragma once

#include "input/signature.h"

/* `integers` has a member for each of the signature's inputs. Gives -1 for a size that is negative
 * or cannot be worked out. */
int64_t size_of_dimension(const struct signature *signature, const int64_t *integers,
                          const struct signature_value *value, int dimension);
int64_t size_of_expression(const struct signature *signature, const int64_t *integers,
                           const struct expression *expression);
