#include "shark/shark.h"

int main(void)
{
    struct reader reader;
    struct shark_tank tank;
    if (!reader_start(&reader, stdin) || !shark_read(&reader, &tank))
        return reader_report(&reader);
    printf("%d\n", shark_solve(&tank));
    return fflush(stdout) != 0;
}
