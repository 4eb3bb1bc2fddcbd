/* Dijkstra's search over positions, with a heap ordered by time. A position is settled when it
 * leaves the heap, not when it enters: a free teleport may yet reach it sooner than the step that
 * found it. O(M log M) for M = max(N, K).
 *
 * Positions past M + 1 are never needed. To come back from 2X >= K + 2 takes two steps more than
 * from 2(X - 1), which takes only one step more to reach. */
#include "hide-and-seek-3/hide_and_seek.h"

#include "common/heap.h"

#include <string.h>

int hide_and_seek_solve(const struct hide_and_seek *game)
{
    int last = (game->seeker > game->hider ? game->seeker : game->hider) + 1;
    /* Only the part in use is cleared, so a small input touches little memory. */
    bool settled[HIDE_AND_SEEK_MAX_POSITION + 2];
    memset(settled, 0, ((size_t)last + 1) * sizeof *settled);

    AUTO_HEAP struct heap frontier = {0};
    struct heap_entry now = {.cost = 0, .node = game->seeker};
    do {
        if (settled[now.node])
            continue;
        settled[now.node] = true;

        const struct heap_entry moves[] = {
            {now.cost, 2 * now.node},
            {now.cost + 1, now.node - 1},
            {now.cost + 1, now.node + 1},
        };
        for (size_t i = 0; i < sizeof moves / sizeof *moves; i++)
            if (moves[i].node >= 0 && moves[i].node <= last && !settled[moves[i].node])
                heap_push(&frontier, moves[i]);
    } while (now.node != game->hider && heap_pop(&frontier, &now));
    return now.cost;
}
