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

/* The candidates are all the files of the plan's last submitter. Adds a pick for each problem that
 * has a program among them, and sets `used` on its files. Each other program for
 * the same problem gets as its reason which file was taken instead. */
void choose_picks(struct plan *plan, struct inventory *inventory, struct candidate *candidates,
                  size_t count);
