/* The languages that this machine offers to grade. */
#pragma once

#include "base/strlist.h"

/* Adds the ids of those wanted (NULL-ended), which must all be installed; or, given NULL, of all
 * that are. Bash and scripts go together. */
bool worker_languages(const char *const *wanted, struct strlist *ids, struct error *err);
