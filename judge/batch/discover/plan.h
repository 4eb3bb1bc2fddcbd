/* Decides which files are graded, for whom and for which problem. Every other file of the
 * inventory is given its reason. */
#pragma once

#include "batch/discover/inventory.h"
#include "problem/name_match.h"

struct picked_file {
    struct found_file *file;
    const char *name; /* as the submitter called it */
};

struct pick {
    size_t submitter, problem;
    struct picked_file *files; /* the program, then the files that it uses */
    size_t file_count;
};

struct plan {
    struct arena arena;
    const char **submitters; /* in natural order; a download may name some who have no pick */
    size_t submitter_count;
    struct pick *picks; /* by submitter, then problem */
    size_t pick_count;
    size_t rival_count; /* files left out for another of the same submitter and problem */
};

/* The plan borrows the inventory. See attribution.h for name_level. */
struct plan plan_make(struct inventory *inventory, const struct problem_names *problems,
                      int name_level);
void plan_free(struct plan *plan);
