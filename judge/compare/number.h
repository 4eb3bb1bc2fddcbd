/* Tokens as numbers. */
#pragma once

#include "compare/reader.h"

/* Reads the token at the reader as the nearest double, however long it is. A number is decimal,
 * with an optional sign, point and exponent; inf, nan and what overflows are not numbers. On
 * failure the reader is left anywhere in the token. */
bool number_read(struct reader *reader, bool allow_hex, double *value);
