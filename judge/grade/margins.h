/* The safety margins that a package wants between its time limit and its examples. They depend on
 * the machine, so a narrow one is a warning. For this folder only. */
#pragma once

#include "grade/example.h"

/* NULL if the graded example keeps them; else a warning for the caller to free. It may be run
 * again. */
char *margins_check(struct grader *grader, const struct example *example, struct example_run *run,
                    const struct result *result);
