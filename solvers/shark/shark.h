/* Baby Shark: how long a shark hunts that always swims to the nearest fish it can eat. */
#pragma once

#include "common/grid.h"
#include "common/reader.h"

enum { SHARK_MIN_SIDE = 2, SHARK_MAX_SIDE = 20, SHARK_MAX_FISH_SIZE = 6 };

struct shark_tank {
    int side;
    struct cell start;
    /* Sizes; 0 where there is no fish, as at the start. */
    unsigned char fish[SHARK_MAX_SIDE][SHARK_MAX_SIDE];
};

/* Reads and validates a whole input. */
bool shark_read(struct reader *reader, struct shark_tank *tank);
/* The seconds until no edible fish can be reached. */
int shark_solve(const struct shark_tank *tank);
