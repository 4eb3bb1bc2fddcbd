#include "shark/shark.h"

#include "tests/solvers/support.h"

enum { FAR = 1000 };

/* Distances by relaxing every cell until none changes: no queue, no heap, no order. The table has
 * a border, so its cell [r + 1][c + 1] is the tank's [r][c]. */
static void relax_distances(const struct shark_tank *tank, int size,
                            int distance[][SHARK_MAX_SIDE + 2])
{
    for (int r = 0; r < tank->side + 2; r++)
        for (int c = 0; c < tank->side + 2; c++)
            distance[r][c] = FAR;
    distance[tank->start.row + 1][tank->start.col + 1] = 0;

    for (bool changed = true; changed;) {
        changed = false;
        for (int r = 1; r <= tank->side; r++)
            for (int c = 1; c <= tank->side; c++) {
                int nearest = MIN(MIN(distance[r - 1][c], distance[r + 1][c]),
                                  MIN(distance[r][c - 1], distance[r][c + 1]));
                if (tank->fish[r - 1][c - 1] <= size && nearest + 1 < distance[r][c]) {
                    distance[r][c] = nearest + 1;
                    changed = true;
                }
            }
    }
}

static int solve_by_relaxing(struct shark_tank tank)
{
    int seconds = 0;
    for (int size = 2;; size++)
        for (int meal = 0; meal < size; meal++) {
            int distance[SHARK_MAX_SIDE + 2][SHARK_MAX_SIDE + 2] = {0};
            relax_distances(&tank, size, distance);
            int best = FAR;
            for (int r = 0; r < tank.side; r++)
                for (int c = 0; c < tank.side; c++)
                    if (tank.fish[r][c] && tank.fish[r][c] < size &&
                        distance[r + 1][c + 1] < best) {
                        best = distance[r + 1][c + 1];
                        tank.start = (struct cell){r, c};
                    }
            if (best == FAR)
                return seconds;
            seconds += best;
            tank.fish[tank.start.row][tank.start.col] = 0;
        }
}

static struct shark_tank random_tank(uint64_t *seed, int max_side)
{
    struct shark_tank tank = {.side = draw(seed, SHARK_MIN_SIDE, max_side)};
    int percent_full = draw(seed, 5, 100), largest = draw(seed, 1, SHARK_MAX_FISH_SIZE);
    for (int r = 0; r < tank.side; r++)
        for (int c = 0; c < tank.side; c++)
            if (draw(seed, 1, 100) <= percent_full)
                tank.fish[r][c] = (unsigned char)draw(seed, 1, largest);
    tank.start.row = draw(seed, 0, tank.side - 1);
    tank.start.col = draw(seed, 0, tank.side - 1);
    tank.fish[tank.start.row][tank.start.col] = 0;
    return tank;
}

static const struct {
    int max_side, count;
} batches[] = {{4, 3000}, {8, 1000}, {SHARK_MAX_SIDE, 60}};

TEST_EACH(agrees_with_relaxation, batches)
{
    uint64_t seed = (uint64_t)_i;
    for (int i = 0; i < batches[_i].count; i++) {
        struct shark_tank tank = random_tank(&seed, batches[_i].max_side);
        int actual = shark_solve(&tank), expected = solve_by_relaxing(tank);
        ck_assert_msg(actual == expected, "tank %d: %d, not %d", i, actual, expected);
    }
}

static const struct answered_input published[] = {
    {"3\n0 0 0\n0 0 0\n0 9 0\n", 0},
    {"3\n0 0 1\n0 0 0\n0 9 0\n", 3},
    {"4\n4 3 2 1\n0 0 0 0\n0 0 9 0\n1 2 3 4\n", 14},
    {"6\n5 4 3 2 3 4\n4 3 2 3 4 5\n3 2 9 5 6 6\n2 1 2 3 4 5\n3 2 1 6 5 4\n6 6 6 6 6 6\n", 60},
    {"6\n6 0 6 0 6 1\n0 0 0 0 0 2\n2 3 4 5 6 6\n0 0 0 0 0 2\n0 2 0 0 0 0\n3 9 3 0 0 1\n", 48},
    {"6\n1 1 1 1 1 1\n2 2 6 2 2 3\n2 2 5 2 2 3\n2 2 2 4 6 3\n0 0 0 0 0 6\n0 0 0 0 0 9\n", 39},
};

TEST_EACH(gives_the_published_answers, published)
{
    AUTO_READER struct reader reader = read_text(published[_i].input);
    struct shark_tank tank;
    ck_assert_msg(shark_read(&reader, &tank), "%s", reader.error);
    ck_assert_int_eq(shark_solve(&tank), published[_i].answer);
}

static const struct refused_input refused[] = {
    {"1\n9\n", "line 1: N must be from 2 to 20, not 1"},
    {"21\n", "line 1: N must be from 2 to 20, not 21"},
    {"2\n9 0\n0 7\n", "line 3: a cell must be from 0 to 6, or 9 for the shark, not 7"},
    {"2\n9 -1\n0 0\n", "line 2: a cell must be from 0 to 9, not -1"},
    {"2\n9 0\n0 9\n", "line 3: a second shark (9); there must be exactly one"},
    {"2\n0 0\n0 1\n", "line 3: the tank ends without a shark (9)"},
    {"2\n9\n0 0 0\n", "line 2: expected a cell, found the end of the line"},
    {"2\n9 0 0\n0\n", "line 2: expected the end of the line, found \"0\""},
    {"2\n9 0\n", "line 3: expected a cell, found the end of the input"},
    {"2\n9 0\n0 0\n1 1\n", "line 4: expected the end of the input, found \"1\""},
};

TEST_EACH(refuses_an_invalid_tank, refused)
{
    AUTO_READER struct reader reader = read_text(refused[_i].input);
    struct shark_tank tank;
    ck_assert(!shark_read(&reader, &tank));
    ck_assert_str_eq(reader.error, refused[_i].error);
}
