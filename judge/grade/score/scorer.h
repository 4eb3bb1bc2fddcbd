/* Runs a problem's scorer, which ICPC packages call a "grader". It reads a "VERDICT SCORE" line for
 * each member of a group, and prints one such line for the group. */
#pragma once

#include "grade/run/trial.h"
#include "grade/score/score.h"

bool scorer_run(struct trial *trial, const struct test_group *group,
                const struct subscore *subscores, size_t count, struct subscore *subscore,
                struct error *err);
