/* The JSON document of `judge run`, which is also how results are stored and sent. */
#pragma once

#include "base/formats/json.h"
#include "model/result.h"

json_t *result_to_json(const struct result *result);
json_t *test_result_to_json(const struct test_result *test);
/* False if the document is not one of ours. Unknown fields are ignored. */
bool result_from_json(const json_t *document, struct result *result);
bool test_result_from_json(const json_t *document, struct test_result *test);

/* Makes the document of a grading, a test, a run or a search fit for the submitter, even under full
 * feedback. 0.1.0 wrote no "judge_message" and mixed that text into "message". So where the problem
 * has a checker or interactor whose log is for staff, such a message is removed whole. */
void result_json_remove_staff_text(json_t *document, bool has_private_log);
