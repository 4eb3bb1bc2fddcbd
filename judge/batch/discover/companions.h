/* Tells when one of a submitter's files is no rival of another, but part of it: a header that it
 * includes, a module that it imports, a class that it uses. */
#pragma once

#include <stdbool.h>

struct named_text {
    const char *name, *text;
};

bool is_companion(const struct named_text *user, const struct named_text *other);
