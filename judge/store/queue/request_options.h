/* The members of a request that few requests set, as the JSON of the column requests.options: its
 * limits, its arguments and its switches. Idempotency keys hash this text, so a member that is at
 * its default is left out, and the order stays. */
#pragma once

#include "base/memory.h"
#include "model/request.h"

/* NULL if the request sets none of them and has no files. The caller frees. */
char *request_options_encode(const struct request *request);
/* Sets those members. False if the text is not JSON. */
bool request_options_decode(const char *text, struct arena *arena, struct request *request);
