/* What a submitter's page shows where its script cannot run: results as `judge run` prints them. */
#pragma once

#include "base/formats/json.h"

/* It is made from the page's own data, so it can tell no more than that. The caller frees. */
char *feedback_text(const json_t *data);
