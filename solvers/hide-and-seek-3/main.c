#include "hide-and-seek-3/hide_and_seek.h"

int main(void)
{
    struct reader reader;
    struct hide_and_seek game;
    if (!reader_start(&reader, stdin) || !hide_and_seek_read(&reader, &game))
        return reader_report(&reader);
    printf("%d\n", hide_and_seek_solve(&game));
    return fflush(stdout) != 0;
}
