/* The patterns of submissions.yaml: `*` within one part of a path, and {a,b}. */
#pragma once

#include <stdbool.h>

enum { GLOB_MAX_CHOICES = 1024 };

/* Whether the pattern's braces give few enough choices for glob_matches to try them all. */
bool glob_is_bounded(const char *pattern);
/* Whether the pattern matches the path or, if `or_above`, a folder that it lies in. */
bool glob_matches(const char *pattern, const char *path, bool or_above);
