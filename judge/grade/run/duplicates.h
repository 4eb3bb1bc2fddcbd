/* Packages share a test between groups by linking to its files. Such a test is run once. */
#pragma once

#include "problem/problem.h"

/* For each test, the index of the first one like it. The caller frees the array. */
size_t *duplicates_find(const struct problem *problem);
