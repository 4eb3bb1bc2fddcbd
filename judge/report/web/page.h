/* One self-contained page: the asset PAGE.html with PAGE.css, PAGE.js and its data put in.
 *
 * All that submitters wrote travels as JSON, which the script shows as text. The content policy
 * allows that one script and nothing from anywhere else.
 *
 * The script is PAGE.js and the modules that it imports, joined into one scope. So in those modules
 * each import is one line, `import { a, b } from "./PATH";`, with no `as` and no cycle, and no two
 * modules declare the same top-level name. "./shared/" is this folder's assets/shared/, which the
 * server's page uses too. */
#pragma once

#include "base/formats/json.h"

#include <stdio.h>

/* `page` is "report" or "feedback". `write_data` writes one JSON document to `out`, every text in
 * it through page_write_json. */
bool page_write(FILE *out, const char *page, bool (*write_data)(void *context, struct error *err),
                void *context, struct error *err);
void page_write_json(FILE *out, const json_t *value);
