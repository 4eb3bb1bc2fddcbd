/* Steps between the cells of a grid. */
#pragma once

#include <stdbool.h>

enum { GRID_DIRECTIONS = 4 };

struct cell {
    int row, col;
};

static inline struct cell grid_step(struct cell from, int direction)
{
    static const struct cell steps[GRID_DIRECTIONS] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
    return (struct cell){from.row + steps[direction].row, from.col + steps[direction].col};
}

static inline bool grid_contains(struct cell cell, int rows, int cols)
{
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
}

/* Cells are numbered row by row, so a smaller node is higher up, or else further left. */
static inline int grid_node(struct cell cell, int cols)
{
    return cell.row * cols + cell.col;
}

static inline struct cell grid_cell(int node, int cols)
{
    return (struct cell){node / cols, node % cols};
}
