#include "ricochet/ricochet.h"

#include "tests/solvers/support.h"

enum { MAX_CELLS = RICOCHET_MAX_SIDE * RICOCHET_MAX_SIDE, FAR = MAX_CELLS };

/* From anywhere in a run of free cells, one move leads to either end of it. Relaxes the far end of
 * each run along one line of the board, and tells whether that changed anything. */
static bool sweep(const char *cells, int *moves, int first, int stride, int length)
{
    bool changed = false;
    int fewest = FAR;
    for (int i = 0, at = first; i < length; i++, at += stride) {
        fewest = cells[at] == 'D' ? FAR : MIN(fewest, moves[at]);
        bool ends_run = i == length - 1 || cells[at + stride] == 'D';
        if (ends_run && fewest + 1 < moves[at]) {
            moves[at] = fewest + 1;
            changed = true;
        }
    }
    return changed;
}

/* No search and no sliding robot: sweeps all rows and columns both ways until nothing changes. */
static void count_moves(const struct ricochet_board *board, int *moves)
{
    int rows = board->rows, cols = board->cols;
    for (int at = 0; at < rows * cols; at++)
        moves[at] = at == board->start.row * cols + board->start.col ? 0 : FAR;
    for (bool changed = true; changed;) {
        changed = false;
        for (int r = 0; r < rows; r++) {
            changed |= sweep(board->cells, moves, r * cols, 1, cols);
            changed |= sweep(board->cells, moves, r * cols + cols - 1, -1, cols);
        }
        for (int c = 0; c < cols; c++) {
            changed |= sweep(board->cells, moves, c, cols, rows);
            changed |= sweep(board->cells, moves, (rows - 1) * cols + c, -cols, rows);
        }
    }
}

/* Leaves the goal to the caller. */
static void randomize(struct ricochet_board *board, uint64_t *seed, int max_side)
{
    board->rows = draw(seed, RICOCHET_MIN_SIDE, max_side);
    board->cols = draw(seed, RICOCHET_MIN_SIDE, max_side);
    int cells = board->rows * board->cols, percent_blocked = draw(seed, 0, 40);
    for (int at = 0; at < cells; at++)
        board->cells[at] = draw(seed, 1, 100) <= percent_blocked ? 'D' : '.';
    int start = draw(seed, 0, cells - 1);
    board->cells[start] = 'R';
    board->start = grid_cell(start, board->cols);
}

static const struct {
    int max_side, boards, goals;
} batches[] = {{5, 1000, 10}, {15, 300, 30}, {RICOCHET_MAX_SIDE, 30, 30}};

TEST_EACH(agrees_with_sweeping, batches)
{
    static struct ricochet_board board;
    static int moves[MAX_CELLS];
    uint64_t seed = (uint64_t)_i;
    int reached = 0, missed = 0;
    for (int i = 0; i < batches[_i].boards; i++) {
        randomize(&board, &seed, batches[_i].max_side);
        count_moves(&board, moves);
        for (int tried = 0; tried < batches[_i].goals; tried++) {
            int goal = draw(&seed, 0, board.rows * board.cols - 1);
            if (board.cells[goal] != '.')
                continue;
            board.goal = grid_cell(goal, board.cols);
            board.cells[goal] = 'G';
            int actual = ricochet_solve(&board), expected = moves[goal] < FAR ? moves[goal] : -1;
            board.cells[goal] = '.';
            ck_assert_msg(actual == expected, "board %d, goal %d: %d, not %d", i, goal, actual,
                          expected);
            reached += expected > 0;
            missed += expected < 0;
        }
    }
    ck_assert_int_gt(reached, 100);
    ck_assert_int_gt(missed, 100);
}

static const struct answered_input published[] = {
    {"5 7\n...D..R\n.D.G...\n....D.D\nD....D.\n..D....\n", 7},
    {"4 4\n.D.R\n....\n.G..\n...D\n", -1},
};

TEST_EACH(gives_the_published_answers, published)
{
    AUTO_READER struct reader reader = read_text(published[_i].input);
    struct ricochet_board board;
    ck_assert_msg(ricochet_read(&reader, &board), "%s", reader.error);
    ck_assert_int_eq(ricochet_solve(&board), published[_i].answer);
}

static const struct refused_input refused[] = {
    {"2 3\nR.G\n...\n", "line 1: ROWS must be from 3 to 100, not 2"},
    {"101 3\n", "line 1: ROWS must be from 3 to 100, not 101"},
    {"3 2\n", "line 1: COLS must be from 3 to 100, not 2"},
    {"3 101\n", "line 1: COLS must be from 3 to 100, not 101"},
    {"3 3\nR.G\n..\n...\n", "line 3: a row must have 3 characters, not 2"},
    {"3 3\nR.G\n....\n...\n", "line 3: a row must have 3 characters, not more"},
    {"3 3\nR.G\n..#\n...\n", "line 3: character 3 of a row must be one of \".DRG\", not \"#\""},
    {"3 3\nRRG\n...\n...\n", "line 2: a second R; there must be exactly one"},
    {"3 3\nR.G\n...\nG..\n", "line 4: a second G; there must be exactly one"},
    {"3 3\n..G\n...\n...\n", "line 4: the board ends without a start (R)"},
    {"3 3\nR..\n...\n...\n", "line 4: the board ends without a goal (G)"},
    {"3 3\nR.G\n...\n", "line 4: expected a row, found the end of the input"},
    {"3 3\nR.G\n...\n...\n...\n", "line 5: expected the end of the input, found \"...\""},
};

TEST_EACH(refuses_an_invalid_board, refused)
{
    AUTO_READER struct reader reader = read_text(refused[_i].input);
    struct ricochet_board board;
    ck_assert(!ricochet_read(&reader, &board));
    ck_assert_str_eq(reader.error, refused[_i].error);
}
