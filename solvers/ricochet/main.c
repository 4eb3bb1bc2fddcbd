#include "ricochet/ricochet.h"

int main(void)
{
    struct reader reader;
    struct ricochet_board board;
    if (!reader_start(&reader, stdin) || !ricochet_read(&reader, &board))
        return reader_report(&reader);
    printf("%d\n", ricochet_solve(&board));
    return fflush(stdout) != 0;
}
