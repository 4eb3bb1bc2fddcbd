/* Reads from their paths whose files these are, and for which problems. docs/batch.md has the
 * rules. Nothing here touches a file. */
#pragma once

#include "batch/discover/name_match.h"

struct reading {
    const char *path; /* given */
    bool program;     /* given: only programs show how the input is laid out */
    bool executable;  /* given */

    bool vouched;          /* the submitter's name comes from a learning management system */
    const char *submitter; /* spelled alike in all of one submitter's files */
    const char *file_name; /* as the submitter called it */
    enum match match;
    int problem; /* in the glossary, unless MATCH_NONE */
};

/* `name_level` is the part of each path that names its submitter, from 1; or 0 to work it out. */
void layout_read(const struct glossary *glossary, int name_level, struct reading *readings,
                 size_t count, struct arena *arena);
