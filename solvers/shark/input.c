#include "shark/shark.h"

enum { SHARK_MARK = 9, NOT_SEEN = -1 };

static bool read_cell(struct reader *reader, struct shark_tank *tank, struct cell cell)
{
    int value;
    if (!reader_int(reader, "a cell", 0, SHARK_MARK, &value))
        return false;
    if (value <= SHARK_MAX_FISH_SIZE) {
        tank->fish[cell.row][cell.col] = (unsigned char)value;
        return true;
    }
    if (value != SHARK_MARK)
        return reader_fail(reader, "a cell must be from 0 to %d, or %d for the shark, not %d",
                           SHARK_MAX_FISH_SIZE, SHARK_MARK, value);
    if (tank->start.row != NOT_SEEN)
        return reader_fail(reader, "a second shark (%d); there must be exactly one", SHARK_MARK);
    tank->start = cell;
    return true;
}

bool shark_read(struct reader *reader, struct shark_tank *tank)
{
    *tank = (struct shark_tank){.start.row = NOT_SEEN};
    if (!reader_int(reader, "N", SHARK_MIN_SIDE, SHARK_MAX_SIDE, &tank->side))
        return false;
    for (int row = 0; row < tank->side; row++) {
        if (!reader_end_line(reader))
            return false;
        for (int col = 0; col < tank->side; col++)
            if (!read_cell(reader, tank, (struct cell){row, col}))
                return false;
    }
    if (tank->start.row == NOT_SEEN)
        return reader_fail(reader, "the tank ends without a shark (%d)", SHARK_MARK);
    return reader_end_line(reader) && reader_end_input(reader);
}
