/* Opens stored tests so that a file saved on Windows works like a clean one.
 *
 * A text file with a byte order mark, in UTF-16, or with CR in its line ends is given as plain
 * UTF-8 with line feeds, in a sealed in-memory copy. A clean file is opened as it is. So is a
 * binary one, and any file of an ICPC package or of a problem that compares whitespace exactly.
 * Each returns a descriptor at offset 0, or -1. */
#pragma once

#include "problem/problem.h"

int test_data_input(const struct problem *problem, const char *path, struct error *err);
/* Copies only what the problem's way of judging could not read as it is. */
int test_data_answer(const struct problem *problem, const char *path, struct error *err);
