/* The judge's own format: a folder with a problem.yaml, or a lone ID.yaml. */
#pragma once

#include "problem/problem.h"

enum { NATIVE_VERSION = 1 }; /* the newest `version:` that this judge reads */

bool native_is_problem_file(const char *path); /* by its name: problem.yaml or problem.yml */
bool native_recognizes(const char *path);
bool native_load(struct problem *problem, struct error *err);
