/* Random inputs of a description. Uniform noise misses most mistakes, so each input first draws a
 * style of its own: sparse or dense, sorted or periodic, a path or a star, tiny values or extreme
 * ones. */
#pragma once

#include "input/spec/instance.h"

#define REACH_LARGEST 100

enum input_style {
    INPUT_SMALL,    /* sizes and values near their least */
    INPUT_BOUNDARY, /* sizes and values at their bounds */
    INPUT_GROWING,  /* sizes by `reach` */
};

struct input_recipe {
    enum input_style style;
    uint64_t seed;
    /* How far sizes go, from 0 to REACH_LARGEST on a logarithmic scale. A boundary input has sizes
     * at their upper bounds only at the largest reach. */
    unsigned reach;
};

/* The same recipe gives the same input. NULL if it leads to no valid one. */
struct instance *instance_generate(const struct input_spec *spec, struct input_recipe recipe);
