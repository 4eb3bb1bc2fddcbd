#include "hide-and-seek-3/hide_and_seek.h"

#include "tests/solvers/support.h"

enum { LAST = HIDE_AND_SEEK_MAX_POSITION };

/* No search and no bound on positions: the best time to each K from those to smaller ones. The
 * last move is a step forward, a teleport, or a teleport and one step back. */
static int solve_by_recurrence(int seeker, int hider)
{
    static int seconds[LAST + 1];
    for (int k = 0; k <= hider; k++) {
        if (k <= seeker)
            seconds[k] = seeker - k;
        else if (k == 1)
            seconds[k] = 1;
        else
            seconds[k] = MIN(seconds[k - 1] + 1, seconds[(k + 1) / 2] + k % 2);
    }
    return seconds[hider];
}

static void assert_agrees(int seeker, int hider)
{
    int actual = hide_and_seek_solve(&(struct hide_and_seek){seeker, hider});
    int expected = solve_by_recurrence(seeker, hider);
    ck_assert_msg(actual == expected, "%d %d: %d, not %d", seeker, hider, actual, expected);
}

TEST(agrees_with_a_recurrence_on_all_small_pairs)
{
    for (int seeker = 0; seeker <= 70; seeker++)
        for (int hider = 0; hider <= 140; hider++)
            assert_agrees(seeker, hider);
}

TEST(agrees_with_a_recurrence_at_the_limits)
{
    const int positions[] = {0, 1, LAST / 2, LAST / 2 + 1, LAST - 1, LAST};
    for (size_t i = 0; i < COUNT_OF(positions); i++)
        for (size_t j = 0; j < COUNT_OF(positions); j++)
            assert_agrees(positions[i], positions[j]);
}

TEST(agrees_with_a_recurrence_at_every_scale)
{
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        int hider = draw(&seed, 0, LAST >> draw(&seed, 0, 6));
        assert_agrees(draw(&seed, 0, LAST >> draw(&seed, 0, 16)), hider);
    }
}

static const struct answered_input known[] = {
    {"5 17\n", 2}, {"4 6\n", 1}, {"1 2\n", 0}, {"0 0\n", 0}, {"100000 0\n", 100000},
};

TEST_EACH(gives_the_known_answers, known)
{
    AUTO_READER struct reader reader = read_text(known[_i].input);
    struct hide_and_seek game;
    ck_assert_msg(hide_and_seek_read(&reader, &game), "%s", reader.error);
    ck_assert_int_eq(hide_and_seek_solve(&game), known[_i].answer);
}

static const struct refused_input refused[] = {
    {"-1 5\n", "line 1: N must be from 0 to 100000, not -1"},
    {"100001 5\n", "line 1: N must be from 0 to 100000, not 100001"},
    {"5 -1\n", "line 1: K must be from 0 to 100000, not -1"},
    {"5 100001\n", "line 1: K must be from 0 to 100000, not 100001"},
    {"5\n17\n", "line 1: expected K, found the end of the line"},
    {"5 17 3\n", "line 1: expected the end of the line, found \"3\""},
    {"5 17\n4 6\n", "line 2: expected the end of the input, found \"4\""},
};

TEST_EACH(refuses_an_invalid_pair, refused)
{
    AUTO_READER struct reader reader = read_text(refused[_i].input);
    struct hide_and_seek game;
    ck_assert(!hide_and_seek_read(&reader, &game));
    ck_assert_str_eq(reader.error, refused[_i].error);
}
