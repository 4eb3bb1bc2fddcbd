#include "problem/formats/icpc/glob.h"

#include "base/memory.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

enum { MAX_LENGTH = 1000 };

/* The first pair of braces with no other inside it. Expanding from the inside out gives some
 * choices twice, which does no harm. */
static const char *innermost_braces(const char *pattern, const char **close)
{
    const char *open = strchr(pattern, '{');
    *close = open ? strchr(open, '}') : NULL;
    return *close ? memrchr(open, '{', (size_t)(*close - open)) : NULL;
}

static double count_choices(const char *pattern)
{
    const char *close, *open = innermost_braces(pattern, &close);
    if (!open)
        return 1;
    if (strlen(pattern) > MAX_LENGTH)
        return INFINITY;
    double choices = 1;
    for (const char *at = open; at < close; at++)
        choices += *at == ',';
    AUTO_FREE char *rest = xasprintf("%.*s%s", (int)(open - pattern), pattern, close + 1);
    return choices * count_choices(rest);
}

bool glob_is_bounded(const char *pattern)
{
    return count_choices(pattern) <= GLOB_MAX_CHOICES;
}

bool glob_matches(const char *pattern, const char *path, bool or_above)
{
    const char *close, *open = innermost_braces(pattern, &close);
    if (!open) {
        size_t length = strlen(pattern);
        AUTO_FREE char *bare =
            xmemdup(pattern, length - (length > 0 && pattern[length - 1] == '/'));
        return fnmatch(bare, path, FNM_PATHNAME | (or_above ? FNM_LEADING_DIR : 0)) == 0;
    }
    for (const char *choice = open + 1; choice <= close; choice += strcspn(choice, ",}") + 1) {
        AUTO_FREE char *expanded = xasprintf("%.*s%.*s%s", (int)(open - pattern), pattern,
                                             (int)strcspn(choice, ",}"), choice, close + 1);
        if (glob_matches(expanded, path, or_above))
            return true;
    }
    return false;
}
