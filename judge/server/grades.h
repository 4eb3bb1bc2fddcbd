/* The gradebook of all that a store holds. `problem` is an id, or NULL for all problems. */
#pragma once

#include "report/gradebook/report.h"
#include "store/store.h"

/* It has every user, and a column for each problem that has submissions. The caller releases it. */
enum store_status grades_read(struct store *store, const char *problem, struct gradebook **book,
                              struct error *err);

/* The report borrows the store, and shows results whole, secret tests included. STORE_NOT_FOUND if
 * no one has submitted to `problem`. */
enum store_status grades_report(struct store *store, const char *problem,
                                struct grade_report **report, struct error *err);
