/* An ICPC (Kattis) problem package, in the legacy or the 2025-09 version of that format. */
#pragma once

#include "problem/problem.h"

bool icpc_recognizes(const char *path);
bool icpc_load(struct problem *problem, struct error *err);
