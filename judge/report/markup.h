/* Text in an XML or HTML document. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* For an element's content, or an attribute's value in double quotes. XML cannot hold control
 * characters even as references, so those are spelled out, as text_escape does. */
void markup_write_text(FILE *out, const char *text, bool keep_layout);
