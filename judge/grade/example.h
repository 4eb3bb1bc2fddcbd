/* Runs one of a problem's examples on tests of the caller's choice. For this folder only. */
#pragma once

#include "grade/run/trial.h"

/* Zero-initialize it. */
struct example_run {
    struct source source;
    struct submission submission;
    const struct toolchain_info *toolchain; /* NULL if it cannot run here */
    struct program *program;
    struct trial *trial; /* NULL until it is built, and if it does not compile */
};

/* False if it cannot be read. Where its language is missing or not allowed, err says so. */
bool example_load(struct grader *grader, const struct example *example, struct example_run *run,
                  struct error *err);
/* False if the judge failed. Building it again does nothing. */
bool example_build(struct grader *grader, struct example_run *run, struct error *err);
void example_run_free(struct example_run *run);
