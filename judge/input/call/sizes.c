#include "input/call/sizes.h"

#include "input/spec/spec.h"

#include <stdlib.h>
#include <string.h>

int64_t size_of_expression(const struct signature *signature, const int64_t *integers,
                           const struct expression *expression)
{
    struct decimal variables[SPEC_MAX_FIELDS] = {0}, number;
    int64_t size;
    for (size_t i = 0; i < signature->input_count; i++)
        variables[signature->inputs[i].described->slot].units = integers[i];
    if (!expression_value(expression, variables, &number))
        return -1;
    return decimal_to_units(number, 0, false, &size) && size >= 0 ? size : -1;
}

int64_t size_of_dimension(const struct signature *signature, const int64_t *integers,
                          const struct signature_value *value, int dimension)
{
    if (value->described && value->described->sizes[dimension])
        return size_of_expression(signature, integers, value->described->sizes[dimension]);
    for (size_t i = 0; i < signature->input_count; i++)
        if (strcmp(signature->inputs[i].name, value->sizes[dimension]) == 0)
            return integers[i] < 0 ? -1 : integers[i];
    return strtoll(value->sizes[dimension], NULL, 10);
}
