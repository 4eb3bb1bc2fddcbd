/* The quick way to accept an output that differs from the answer only in its whitespace. */
#pragma once

#include "compare/reader.h"

/* Whether the rest of both files holds the same tokens. Each reader must be at the start of a
 * token. It does not find where they differ, and moves the readers to no particular place. */
bool fast_tokens_equal(struct reader *a, struct reader *b, bool ignore_case);
