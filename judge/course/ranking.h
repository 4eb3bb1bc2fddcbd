/* Who ranks where. */
#pragma once

#include "course/gradebook.h"

/* Sets each row's rank: by total, then by problems solved, then by who reached their total first.
 * Gives the rows in that order, with those who tie in the order of their names. */
const struct gradebook_row **ranking_by_total(struct gradebook_row *rows, size_t count,
                                              struct arena *arena);
