/* Takes a batch's items to their results on a pool of threads. */
#pragma once

#include "batch/batch.h"
#include "batch/run/item.h"

/* After true, every item is done or has a refusal. */
bool batch_pool_run(const struct batch_request *request, const struct item_context *context,
                    struct batch_item *items, size_t count, struct error *err);
