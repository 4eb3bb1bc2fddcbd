/* A store's grades as a report. */
#pragma once

#include "report/gradebook/report.h"
#include "server/grades.h"

/* `grades` must be those of `store`, which the report borrows. It shows results whole, secret tests
 * included. `problem` is NULL for all; STORE_NOT_FOUND if no one has submitted to it. */
enum store_status export_report(struct store *store, struct grades *grades, const char *problem,
                                struct grade_report **report, struct error *err);
