/* Reads from their paths whose files these are, and for which problems. docs/batch.md has the
 * rules. Nothing here touches a file. */
#pragma once

#include "problem/name_match.h"

struct attribution {
    /* The caller sets these three. */
    const char *path;
    bool program; /* only programs show how the input is laid out */
    bool executable;

    bool from_lms;         /* the submitter's name comes from a learning management system */
    const char *submitter; /* spelled alike in all of one submitter's files */
    const char *file_name; /* as the submitter called it */
    enum match match;
    int problem; /* among the problem_names, unless MATCH_NONE */
};

/* `name_level` is the part of each path that names its submitter, from 1; or 0 to work it out. */
void attribute_paths(const struct problem_names *problems, int name_level,
                     struct attribution *attributions, size_t count, struct arena *arena);
