/* A testcase.ac folder: reference programs, generators and a few stored tests, told by name. */
#pragma once

#include "problem/problem.h"

bool testcase_ac_recognizes(const char *path);
bool testcase_ac_load(struct problem *problem, struct error *err);
