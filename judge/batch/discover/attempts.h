/* Sorts one submitter's files into the attempts in which they were handed in. */
#pragma once

#include "batch/discover/choice.h"

struct attempt_files {
    struct candidate *files;
    size_t count;
    /* The latest of its files'. */
    int64_t submitted_at, upload, modified;
    bool late;
};

struct attempt_list {
    struct attempt_files *items; /* the latest first */
    size_t count;
};

/* Reorders the candidates, which the attempts point into. The list lives in the arena. */
struct attempt_list attempts_find(struct candidate *candidates, size_t count, struct arena *arena);
/* False if only the times of their files tell which of the two is the later. */
bool attempts_are_in_stated_order(const struct attempt_files *a, const struct attempt_files *b);
