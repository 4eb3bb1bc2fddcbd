#include "ricochet/ricochet.h"

enum { NOT_SEEN = -1 };

/* Notes where a row has the mark, which a board may hold only once. */
static bool find_mark(struct reader *reader, const struct ricochet_board *board, int row, char mark,
                      struct cell *found)
{
    for (struct cell cell = {row, 0}; cell.col < board->cols; cell.col++) {
        if (board->cells[grid_node(cell, board->cols)] != mark)
            continue;
        if (found->row != NOT_SEEN)
            return reader_fail(reader, "a second %c; there must be exactly one", mark);
        *found = cell;
    }
    return true;
}

static bool read_row(struct reader *reader, struct ricochet_board *board, int row)
{
    char *cells = &board->cells[grid_node((struct cell){row, 0}, board->cols)];
    return reader_word(reader, "a row", ".DRG", board->cols, cells) &&
           find_mark(reader, board, row, RICOCHET_START, &board->start) &&
           find_mark(reader, board, row, RICOCHET_GOAL, &board->goal);
}

bool ricochet_read(struct reader *reader, struct ricochet_board *board)
{
    board->start = board->goal = (struct cell){NOT_SEEN, NOT_SEEN};
    if (!reader_int(reader, "ROWS", RICOCHET_MIN_SIDE, RICOCHET_MAX_SIDE, &board->rows) ||
        !reader_int(reader, "COLS", RICOCHET_MIN_SIDE, RICOCHET_MAX_SIDE, &board->cols))
        return false;
    for (int row = 0; row < board->rows; row++)
        if (!reader_end_line(reader) || !read_row(reader, board, row))
            return false;
    if (board->start.row == NOT_SEEN)
        return reader_fail(reader, "the board ends without a start (%c)", RICOCHET_START);
    if (board->goal.row == NOT_SEEN)
        return reader_fail(reader, "the board ends without a goal (%c)", RICOCHET_GOAL);
    return reader_end_line(reader) && reader_end_input(reader);
}
