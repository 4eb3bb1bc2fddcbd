/* Turns the names that paths give into the rows of a gradebook, with a roster's if there is one. */
#pragma once

#include "batch/discover/choice.h"

struct submitter_files {
    struct submitter submitter;
    struct candidate *files; /* none if the roster alone names the submitter */
    size_t count;
};

struct class_files {
    struct submitter_files *submitters; /* in natural order */
    size_t count;
    size_t on_roster; /* of the names in the input, how many were found there */
};

/* Reorders the candidates. Those of no submitter, such as the class's README, are left out. A file
 * of a group on the roster goes to each member. Adds to `notes` a line for each name that the
 * roster does not settle. `roster` may be NULL. The result lives in the arena. */
struct class_files submitters_find(struct candidate *candidates, size_t count,
                                   const struct roster *roster, struct strlist *notes,
                                   struct arena *arena);
