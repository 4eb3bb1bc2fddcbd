/* A package's own grader: it reads a "VERDICT SCORE" line for each member and prints one. */
#pragma once

#include "grade/run/trial.h"
#include "grade/score/score.h"

bool scorer_run(struct trial *trial, const struct test_group *group, const struct mark *marks,
                size_t count, struct mark *mark, struct error *err);
