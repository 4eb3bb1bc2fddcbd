/* What grading a problem needs from a machine. */
#pragma once

#include "problem/problem.h"

/* Adds the id of each language in which the problem has a program that grading runs. Validators are
 * left out: grading does not run them, and they may be in a rare language. */
void needed_languages(const struct problem *problem, struct strlist *languages);
