/* One search per meal, over a heap ordered by distance, row, column. Every cell at distance d is in
 * the heap before the first of them leaves it, so the first edible fish to leave is the one that
 * the rules pick. At most N^2 meals of O(N^2 log N) each. */
#include "shark/shark.h"

#include "common/heap.h"

enum { FIRST_SIZE = 2 };

struct shark {
    struct cell at;
    int size;
    int meals; /* since it last grew */
    int seconds;
};

/* Moves the shark onto its next meal. False if it has none. */
static bool swim_to_prey(const struct shark_tank *tank, struct shark *shark)
{
    bool seen[SHARK_MAX_SIDE][SHARK_MAX_SIDE] = {0};
    AUTO_HEAP struct heap frontier = {0};
    seen[shark->at.row][shark->at.col] = true;
    heap_push(&frontier, (struct heap_entry){0, grid_node(shark->at, tank->side)});

    struct heap_entry nearest;
    while (heap_pop(&frontier, &nearest)) {
        struct cell here = grid_cell(nearest.node, tank->side);
        int fish = tank->fish[here.row][here.col];
        if (fish > 0 && fish < shark->size) {
            shark->at = here;
            shark->seconds += nearest.cost;
            return true;
        }
        for (int direction = 0; direction < GRID_DIRECTIONS; direction++) {
            struct cell next = grid_step(here, direction);
            if (!grid_contains(next, tank->side, tank->side) || seen[next.row][next.col] ||
                tank->fish[next.row][next.col] > shark->size)
                continue;
            seen[next.row][next.col] = true;
            heap_push(&frontier,
                      (struct heap_entry){nearest.cost + 1, grid_node(next, tank->side)});
        }
    }
    return false;
}

int shark_solve(const struct shark_tank *tank)
{
    struct shark_tank left = *tank;
    struct shark shark = {.at = tank->start, .size = FIRST_SIZE};
    while (swim_to_prey(&left, &shark)) {
        left.fish[shark.at.row][shark.at.col] = 0;
        if (++shark.meals == shark.size) {
            shark.size++;
            shark.meals = 0;
        }
    }
    return shark.seconds;
}
