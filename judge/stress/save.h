/* Keeps a counterexample as a test. */
#pragma once

#include "model/search_result.h"

/* Writes DIR/stress-N.in and its .ans for the first free N, making the folder if need be, and gives
 * the input's path, which the caller frees. Nothing is overwritten, and an input that was saved
 * there before is not saved again. NULL on failure. */
char *stress_save(const struct search_result *result, const char *dir, struct error *err);
