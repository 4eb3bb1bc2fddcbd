/* Chooses among one submitter's files. */
#pragma once

#include "batch/discover/attribution.h"
#include "batch/discover/plan.h"

struct candidate {
    struct found_file *file;
    const struct attribution *attribution;
    int problem; /* among those being graded, or -1 */
    bool used;
};

/* Adds to the plan a pick for each problem that has a program among these files, which are all its
 * last submitter's. Marks the files that it uses, and tells their rivals which was taken. */
void choose_picks(struct plan *plan, struct inventory *inventory, struct candidate *candidates,
                  size_t count);
