/* Ricochet Robot: the fewest slides that leave a robot at rest on its goal. */
#pragma once

#include "common/grid.h"
#include "common/reader.h"

enum { RICOCHET_MIN_SIDE = 3, RICOCHET_MAX_SIDE = 100, RICOCHET_UNREACHABLE = -1 };
enum { RICOCHET_OBSTACLE = 'D', RICOCHET_START = 'R', RICOCHET_GOAL = 'G' };

struct ricochet_board {
    int rows, cols;
    struct cell start, goal;
    /* The characters of the input, indexed by grid_node. The rest is never touched. */
    char cells[RICOCHET_MAX_SIDE * RICOCHET_MAX_SIDE];
};

/* Reads and validates a whole input. */
bool ricochet_read(struct reader *reader, struct ricochet_board *board);
/* The fewest moves, or RICOCHET_UNREACHABLE. */
int ricochet_solve(const struct ricochet_board *board);
