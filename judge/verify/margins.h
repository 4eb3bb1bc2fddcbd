/* The safety margins that a package wants between its time limit and its examples. They depend on
 * the machine, so a narrow one is a warning. For this folder only. */
#pragma once

#include "grade/example.h"

/* NULL if the graded example keeps the margins; else a warning for the caller to free. This may run
 * the example again. */
char *margins_check(struct grader *grader, const struct example *example, struct example_run *run,
                    const struct result *result);
/* A wrong example may run out of time before it fails as it should, as one that fills memory does
 * on a slow machine. This grades it again with the margin as its time limit. It gives a warning if
 * the example then earns the verdict that it should, and otherwise NULL. */
char *margins_excuse(struct grader *grader, const struct example *example, struct example_run *run,
                     const struct result *result);
