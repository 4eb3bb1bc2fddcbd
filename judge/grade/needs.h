/* What grading a problem needs from a machine. */
#pragma once

#include "problem/problem.h"

/* Adds the ids of the languages of those of its programs that grading runs, so not of a validator,
 * which may be in a rare one. */
void needed_languages(const struct problem *problem, struct strlist *languages);
