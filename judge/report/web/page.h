/* One self-contained page: report/assets/report.html with its style, script and data put in.
 *
 * All that submitters wrote travels as JSON, which the script shows as text. The content policy
 * allows that one script and nothing from anywhere else.
 *
 * The script is report/assets/report.js and the modules that it imports, joined into one scope. So
 * in those modules each import is one line, `import { a, b } from "./PATH";`, with no `as` and no
 * cycle, and no two modules declare the same top-level name. "./shared/" is this folder's
 * assets/shared/, which the server's page uses too. */
#pragma once

#include "base/formats/json.h"

#include <stdio.h>

/* `write_data` writes one JSON document to `out`, every text in it through page_write_json. */
bool page_write(FILE *out, bool (*write_data)(void *context, struct error *err), void *context,
                struct error *err);
void page_write_json(FILE *out, const json_t *value);
