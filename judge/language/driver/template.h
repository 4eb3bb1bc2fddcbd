/* A small part of the Mustache template language, over JSON values.
 *
 *     {{name}}                   a string, from the innermost object that has the name
 *     {{#name}} ... {{/name}}    once for each item of a list; once for true or a non-empty value
 *     {{^name}} ... {{/name}}    once if the other form would give nothing
 *     {{! a comment }} */
#pragma once

#include "base/buffer.h"
#include "base/formats/json.h"

/* Whether every tag and section is closed. */
bool template_check(const char *text, struct error *err);
/* For a template that passed the check. An unknown name gives nothing. */
void template_render(const char *text, const json_t *data, struct buffer *out);
