/* The forms of a finished sheet. Each is written as a stream. False means that a result could not
 * be read back; errors of the stream are the caller's to check. */
#pragma once

#include "report/gradebook/sheet.h"

#include <stdio.h>

typedef bool sheet_writer(FILE *out, const struct sheet *sheet, struct error *err);

sheet_writer sheet_write_table; /* for a person at a terminal */
sheet_writer sheet_write_json;
sheet_writer sheet_write_csv;
sheet_writer sheet_write_junit;
sheet_writer sheet_write_html;

/* Parts of the JSON document that the page holds too. */
json_t *sheet_twins_json(const struct sheet *sheet, const struct sheet_twins *twins);
json_t *sheet_skipped_json(const struct sheet_skipped *skipped);
