/* A search over the cells where the robot can rest, with a heap ordered by moves. Every move costs
 * the same, so the first way found to a cell is a shortest one. Each of the RC cells slides four
 * ways: O(RC (R + C)). */
#include "ricochet/ricochet.h"

#include "common/heap.h"

#include <string.h>

static bool is_free(const struct ricochet_board *board, struct cell cell)
{
    return grid_contains(cell, board->rows, board->cols) &&
           board->cells[grid_node(cell, board->cols)] != RICOCHET_OBSTACLE;
}

static int slide(const struct ricochet_board *board, int from, int direction)
{
    struct cell at = grid_cell(from, board->cols);
    while (is_free(board, grid_step(at, direction)))
        at = grid_step(at, direction);
    return grid_node(at, board->cols);
}

int ricochet_solve(const struct ricochet_board *board)
{
    /* Only the part in use is cleared, so a small input touches little memory. */
    bool seen[RICOCHET_MAX_SIDE * RICOCHET_MAX_SIDE];
    memset(seen, 0, (size_t)board->rows * (size_t)board->cols * sizeof *seen);

    int start = grid_node(board->start, board->cols);
    int goal = grid_node(board->goal, board->cols);
    AUTO_HEAP struct heap frontier = {0};
    seen[start] = true;
    heap_push(&frontier, (struct heap_entry){0, start});

    struct heap_entry now;
    while (heap_pop(&frontier, &now)) {
        if (now.node == goal)
            return now.cost;
        for (int direction = 0; direction < GRID_DIRECTIONS; direction++) {
            int stop = slide(board, now.node, direction);
            if (seen[stop])
                continue;
            seen[stop] = true;
            heap_push(&frontier, (struct heap_entry){now.cost + 1, stop});
        }
    }
    return RICOCHET_UNREACHABLE;
}
