/* A row's `versions`, such as the standards of C++. Each becomes a language of its own, with the id
 * of its row and other values for some variables. */
#pragma once

#include "language/table/fields.h"

field_reader versions_read; /* into a struct recipe */
/* Fills language->versions, once the row is whole and has its digest. */
void versions_make(struct language *language, struct arena *arena);
