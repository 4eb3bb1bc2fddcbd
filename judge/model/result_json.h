/* The JSON document of `judge run`, which is also how results are stored and sent. */
#pragma once

#include "base/formats/json.h"
#include "model/result.h"

json_t *result_to_json(const struct result *result);
json_t *test_result_to_json(const struct test_result *test);
/* False if the document is not one of ours. Unknown fields are ignored. */
bool result_from_json(const json_t *document, struct result *result);
bool test_result_from_json(const json_t *document, struct test_result *test);
