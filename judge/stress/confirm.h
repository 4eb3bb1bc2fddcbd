/* No failure is reported until it has happened again, under the problem's real limits. */
#pragma once

#include "stress/shrink/minimize.h"

/* Fills in the result with the simplest step that fails again, or with a JE. False, with the result
 * untouched, if not even the first step does. */
bool stress_confirm(struct session *session, struct shrink_history *history,
                    struct search_result *result);
/* Fills in the result with the candidate's verdict, message and input. */
void search_result_take(struct search_result *result, struct search_candidate *candidate);
