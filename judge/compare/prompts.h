/* Finds what the `prompts` comparison ignores in an output.
 *
 * A prompt is the start of a line, up to its last colon or question mark. Where the answer is
 * nothing but numbers, words are ignored too. All that is left must match: the output is never
 * searched for the answer, so printing several answers gains nothing. No part of the answer is
 * ignored. */
#pragma once

#include <stddef.h>

/* Overwrites what is ignored with spaces. Both texts are followed by a NUL. Takes linear time. */
void prompts_blank_out(const char *answer, size_t answer_size, char *output, size_t output_size);
