/* The program in a Jupyter notebook. */
#pragma once

#include "language/language.h"

#define NOTEBOOK_MAX_BYTES (4 * MIB)

/* Appends the code cells in order, without what only a notebook understands, and returns the
 * kernel's language. NULL on failure, which is FAULT_REQUEST and does not name the file. */
const struct language *notebook_read(const char *data, size_t size, const char *encoding,
                                     struct buffer *code, struct error *err);
