/* One self-contained page: assets/report.html with its style, script and data put in.
 *
 * All that submitters wrote travels as JSON, which the script shows as text. The content policy
 * allows that one script and nothing from anywhere else. */
#pragma once

#include "base/formats/json.h"

#include <stdio.h>

/* `write_data` writes one JSON document to `out`, every text in it through page_write_json. */
bool page_write(FILE *out, bool (*write_data)(void *context, struct error *err), void *context,
                struct error *err);
void page_write_json(FILE *out, const json_t *value);
