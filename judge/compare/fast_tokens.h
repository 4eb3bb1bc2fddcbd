/* The quick way to accept an output that differs from the answer only in its whitespace. */
#pragma once

#include "compare/reader.h"

/* Whether what is left of both, each from the start of a token, is the same tokens. It does not
 * find where they differ, and leaves the readers anywhere. */
bool fast_tokens_equal(struct reader *a, struct reader *b, bool ignore_case);
