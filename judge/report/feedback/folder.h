/* The folder of `judge batch --feedback`: a page for each row of a grade report. */
#pragma once

#include "report/gradebook/report.h"

/* Creates the folder and gives its resolved path, which the caller frees. Call it before grading:
 * it is NULL with FAULT_REQUEST if the folder cannot be written or lies within `input`. */
char *feedback_folder_prepare(const char *dir, const char *input, struct error *err);

/* Replaces the pages of an earlier run, and touches no other file. A page that cannot be written
 * does not cost the others; the error is that of the first. The report must have its problems. */
bool feedback_folder_write(const char *dir, const struct grade_report *report, struct error *err);
