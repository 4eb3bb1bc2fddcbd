#include "course/ranking.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Totals are compared in millionths, so that the rounding of a sum does not break a tie. */
static double millionths(double total)
{
    return round(total * 1e6);
}

/* Negative if `a` ranks above `b`, and 0 if they tie. */
static int compare_rows(const struct gradebook_row *a, const struct gradebook_row *b)
{
    if (millionths(a->total) != millionths(b->total))
        return a->total > b->total ? -1 : 1;
    if (a->solved != b->solved)
        return a->solved > b->solved ? -1 : 1;
    if (a->reached_at != b->reached_at)
        return a->reached_at < b->reached_at ? -1 : 1;
    return 0;
}

static int by_rank_and_name(const void *left, const void *right)
{
    const struct gradebook_row *a = *(struct gradebook_row *const *)left;
    const struct gradebook_row *b = *(struct gradebook_row *const *)right;
    int order = compare_rows(a, b);
    return order ? order : strcmp(a->submitter, b->submitter);
}

const struct gradebook_row **ranking_by_total(struct gradebook_row *rows, size_t count,
                                              struct arena *arena)
{
    struct gradebook_row **ranked = arena_calloc(arena, count, ITEM_SIZE(ranked));
    for (size_t i = 0; i < count; i++)
        ranked[i] = &rows[i];
    qsort(ranked, count, ITEM_SIZE(ranked), by_rank_and_name);
    for (size_t i = 0; i < count; i++) {
        bool tied = i > 0 && compare_rows(ranked[i - 1], ranked[i]) == 0;
        ranked[i]->rank = tied ? ranked[i - 1]->rank : i + 1;
    }
    return (const struct gradebook_row **)ranked;
}
