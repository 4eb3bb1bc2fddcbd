/* Turns one finished run of the submission into a verdict, with its evidence. For this folder only.
 */
#pragma once

#include "grade/run/execution.h"

/* False if the judge or one of the problem's programs failed. */
bool judge_run(struct execution *execution, struct test_pass *pass, struct test_result *result,
               struct error *err);
