/* The formats of a grade report. Each is written as a stream. False means that a result could not
 * be read; errors of the stream are the caller's to check. */
#pragma once

#include "report/gradebook/report.h"

#include <stdio.h>

typedef bool grades_writer(FILE *out, const struct grade_report *report, struct error *err);

grades_writer grades_write_csv;
grades_writer grades_write_table; /* for a person at a terminal */
grades_writer grades_write_json;
grades_writer grades_write_junit;
grades_writer grades_write_html;

#define GRADES_FORMAT_NAMES "csv|table|json|junit|html"

/* The writer for one of GRADES_FORMAT_NAMES. Any other name is FAULT_REQUEST. */
grades_writer *grades_format_find(const char *name, struct error *err);

/* Parts of the JSON document that the HTML page holds too. */
json_t *grades_identical_json(const struct grade_report *report, const struct identical_set *set);
json_t *grades_skipped_json(const struct report_skipped *skipped);
