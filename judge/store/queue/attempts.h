/* Submissions as a gradebook needs them. Which of them count is for course/ to say. */
#pragma once

#include "course/attempt.h"
#include "store/store.h"

typedef void attempt_callback(const struct attempt *attempt, void *context);

/* Calls back for every submission to `problem` (NULL for all), in no particular order, as of one
 * moment. One that waits for a rejudge has its earlier result. An attempt lasts only for the call,
 * and memory does not grow with their number. The callback must not use the store. */
enum store_status store_each_attempt(struct store *store, const char *problem,
                                     attempt_callback *callback, void *context, struct error *err);

/* A submission's latest result as a JSON document, even while it waits for a rejudge. */
enum store_status store_attempt_result(struct store *store, int64_t id, struct arena *arena,
                                       const char **document, struct error *err);
