#include "hide-and-seek-3/hide_and_seek.h"

bool hide_and_seek_read(struct reader *reader, struct hide_and_seek *game)
{
    return reader_int(reader, "N", 0, HIDE_AND_SEEK_MAX_POSITION, &game->seeker) &&
           reader_int(reader, "K", 0, HIDE_AND_SEEK_MAX_POSITION, &game->hider) &&
           reader_end_line(reader) && reader_end_input(reader);
}
