/* Hide and Seek 3: the quickest way along a line when a step takes a second and doubling none. */
#pragma once

#include "common/reader.h"

enum { HIDE_AND_SEEK_MAX_POSITION = 100000 };

struct hide_and_seek {
    int seeker, hider; /* N and K */
};

/* Reads and validates a whole input. */
bool hide_and_seek_read(struct reader *reader, struct hide_and_seek *game);
/* The least number of seconds from the seeker to the hider. */
int hide_and_seek_solve(const struct hide_and_seek *game);
