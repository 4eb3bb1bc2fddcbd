/* What `judge verify` found, for a terminal and as JSON. */
#pragma once

#include "base/formats/json.h"
#include "verify/verify.h"

void report_verification(FILE *out, const struct problem *problem,
                         const struct verification *verification);
json_t *verification_to_json(const struct problem *problem,
                             const struct verification *verification);
