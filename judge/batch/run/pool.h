/* Takes a batch's jobs to their results on all cores. */
#pragma once

#include "batch/batch.h"
#include "batch/run/item.h"

/* After true, every job is done or has a refusal. */
bool crew_run(const struct batch_request *request, const struct workshop *shop,
              struct batch_item *jobs, size_t count, struct error *err);
