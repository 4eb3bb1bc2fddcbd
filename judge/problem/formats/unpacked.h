/* An archive of a problem or of tests, unpacked once, into the cache. */
#pragma once

#include "problem/problem.h"

struct unpacked {
    const char *archive;
    const char *dir;           /* what it holds */
    const char *names_warning; /* the decoder's, on its members' names; or "" */
};

enum { UNPACKED_MAX_WRAPPERS = 4 }; /* how many folders around the content are looked through */

/* Decodes names in the problem's encoding. The files last until `entry` is closed. A member that
 * cannot be unpacked is an error: without one of its tests, a problem misjudges. */
bool unpacked_open(struct problem *problem, const char *archive, struct cache_entry *entry,
                   struct unpacked *unpacked, struct error *err);
/* The one folder in `dir`, or NULL if there is none or several. */
const char *unpacked_only_folder(struct problem *problem, const char *dir);
/* Puts the archive's path in place of the cache folder, in the problem's warnings and in `err`,
 * which may be NULL. Also passes on the warning on names. */
void unpacked_report(struct problem *problem, const struct unpacked *unpacked, struct error *err);
