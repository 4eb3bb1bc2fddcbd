/* Results for a person at a terminal. */
#pragma once

#include "base/terminal.h"
#include "grade/result.h"

enum style verdict_style(enum verdict verdict);
/* One row of the table of tests, with the name padded to name_width. */
void report_test_row(FILE *out, const struct test_result *test, size_t name_width);
/* An indented, escaped block under a label. Prints nothing for NULL. */
void report_block(FILE *out, const char *label, const char *text);
/* What follows the rows: compiler output, the first failure in full, groups and the verdict. */
void report_summary(FILE *out, const struct result *result);
