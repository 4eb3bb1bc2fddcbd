/* The JSON document of `judge stress`. */
#pragma once

#include "base/formats/json.h"
#include "stress/stress.h"

/* "verdict", "input", "expected" and "actual" are null where there is none. "grids" is
 * input_grids_to_json of the counterexample. */
json_t *stress_result_to_json(const struct stress_result *result, const struct problem *problem);
/* {"phase": "searching"|"shrinking"|"confirming", "runs", "elapsed_ms", "verdict", "input_size"} */
json_t *stress_progress_to_json(const struct stress_progress *progress);
/* An input's grids, for drawing as boards: [{"name", "rows": [["0", "9"], ...], "blank": "0",
 * "marked": ["9"]}]. Empty if it has none, is invalid, or is too large to draw. */
json_t *input_grids_to_json(const struct problem *problem, const char *data, size_t size);
