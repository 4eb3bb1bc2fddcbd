#include "store/queue/overview.h"

#include "store/sql/tx.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A row for each user and problem, or with a null problem for a user who has submitted nothing.
 * Each best submission is one step into the index jobs_by_merit. */
static const char cells_sql[] =
    "SELECT * FROM (SELECT e.owner, u.display_name, e.problem, e.submissions, j.id, j.verdict,"
    " j.language, j.problem_version, j.score, j.max_score, j.submitted_at"
    " FROM entries e LEFT JOIN users u ON u.name = e.owner LEFT JOIN jobs j ON j.id ="
    " (SELECT b.id FROM jobs b WHERE b.kind = 'grade' AND b.rounds > 0 AND b.owner = e.owner"
    " AND b.problem = e.problem ORDER BY b.score DESC, b.accepted DESC, b.id LIMIT 1)"
    " WHERE $1 IS NULL OR e.problem = $1"
    " UNION ALL SELECT name, display_name, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL"
    " FROM users WHERE admin = 0) cells ORDER BY owner {bytewise}, problem {bytewise}";

static void add_cell(struct arena *arena, struct standing *standing, const struct sql_value *row)
{
    struct standing_cell *cell = ARENA_PUSH(arena, standing->cells, standing->cell_count);
    *cell = (struct standing_cell){.problem = row[2].text,
                                   .submissions = row[3].integer,
                                   .best = row[4].integer,
                                   .verdict = row[5].text,
                                   .language = row[6].text,
                                   .problem_version = row[7].text,
                                   .score = row[8].real,
                                   .max_score = row[9].real,
                                   .submitted_at = row[10].integer};
    standing->score += cell->score;
    standing->solved += cell->verdict && strcmp(cell->verdict, "AC") == 0;
    if (cell->score > 0)
        standing->reached_at = MAX(standing->reached_at, cell->submitted_at);
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Scores are compared in millionths, so that the order in which they were added does not rank. */
static int by_merit(const struct standing *a, const struct standing *b)
{
    int order = ORDER(round(b->score * 1e6), round(a->score * 1e6));
    if (order == 0)
        order = ORDER(b->solved, a->solved);
    return order ? order : ORDER(a->reached_at, b->reached_at);
}

static int by_merit_and_name(const void *left, const void *right)
{
    const struct standing *a = left, *b = right;
    int order = by_merit(a, b);
    return order ? order : strcmp(a->user, b->user);
}

static void rank(struct standing *rows, size_t count)
{
    if (count > 0)
        qsort(rows, count, sizeof *rows, by_merit_and_name);
    for (size_t i = 0; i < count; i++) {
        bool tied = i > 0 && by_merit(&rows[i - 1], &rows[i]) == 0;
        rows[i].rank = tied ? rows[i - 1].rank : (int64_t)i + 1;
    }
}

enum store_status store_standings(struct store *store, const char *problem, struct arena *arena,
                                  struct standing **rows, size_t *count, struct error *err)
{
    struct tx tx;
    tx_begin(&tx, store, TX_READ, arena, err);
    struct rows cells = tx_rows(&tx, cells_sql, WITH(sql_text(problem)));
    enum store_status status = tx_end(&tx);

    *rows = NULL;
    *count = 0;
    struct standing *standing = NULL;
    for (size_t i = 0; i < cells.count; i++) {
        const struct sql_value *row = cells.items[i];
        if (!standing || strcmp(standing->user, row[0].text) != 0) {
            standing = ARENA_PUSH(arena, *rows, *count);
            *standing = (struct standing){.user = row[0].text, .display_name = row[1].text};
        }
        if (!row[2].null)
            add_cell(arena, standing, row);
    }
    rank(*rows, *count);
    return status;
}
