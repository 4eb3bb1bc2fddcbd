/* What a counterexample search found, for a person at a terminal. */
#pragma once

#include "stress/stress.h"

#include <stdio.h>

void report_stress(FILE *out, const struct stress_result *result);
/* For stress_options.on_progress; it takes no context. */
void report_stress_progress(const struct stress_progress *progress, void *context);
