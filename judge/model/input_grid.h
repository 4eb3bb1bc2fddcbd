/* A grid of an input, with what it takes to draw it as a board. */
#pragma once

#include <stddef.h>

struct input_grid {
    const char *name;
    size_t rows, columns;
    const char **cells;  /* row after row, each as it is written */
    const char *blank;   /* the plainest cell: the first of the alphabet, or the number nearest 0 */
    const char **marked; /* the cells whose number is limited, such as a start; NULL-ended */
};
