/* The safety margins that a package wants between its time limit and its examples. They depend on
 * the machine, so a narrow one is a warning. For this folder only. */
#pragma once

#include "grade/example.h"

/* NULL if the graded example keeps them; else a warning for the caller to free. It may be run
 * again. */
char *margins_check(struct grader *grader, const struct example *example, struct example_run *run,
                    const struct result *result);
/* A wrong example may run out of time before it fails as it should, as one that fills memory does
 * on a slow machine. A warning if it fails so within the margin; else NULL. */
char *margins_excuse(struct grader *grader, const struct example *example, struct example_run *run,
                     const struct result *result);
