/* Opens stored tests so that a file saved on Windows works like a clean one.
 *
 * A text file that is not UTF-8, or has a byte order mark or CR in its line ends, is given as plain
 * UTF-8 with line feeds, in a sealed in-memory copy. A clean file is opened as it is. So is a
 * binary one, and any file of an ICPC package. Where whitespace is compared exactly, line ends
 * stay, and text is converted only if the problem names its encoding. */
#pragma once

#include "problem/problem.h"

/* These return a descriptor at offset 0, or -1. */
int test_data_input(const struct problem *problem, const char *path, struct error *err);
/* Copies only what the problem's way of judging could not read as it is. */
int test_data_answer(const struct problem *problem, const char *path, struct error *err);
/* The same for a test's input_path and answer_path, which are converted together or not at all. */
int test_data_test_input(const struct problem *problem, const struct test_case *test,
                         struct error *err);
int test_data_test_answer(const struct problem *problem, const struct test_case *test,
                          struct error *err);

/* Where a test was converted and a program printed in its old encoding, as an executable may, gives
 * the output converted likewise. Otherwise -1, and the output is judged as it is. `test` may be
 * NULL. */
int test_data_output(const struct problem *problem, const struct test_case *test, int answer_fd,
                     int output_fd);
/* For a test that failed, one line if its text was read by default or not converted; else NULL. The
 * caller frees it. */
char *test_data_warning(const struct problem *problem, const struct test_case *test);
