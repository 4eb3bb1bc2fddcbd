/* The sum does not fit in an int. */
#include <stdio.h>

int main(void)
{
    int count, sum = 0, number;
    if (scanf("%d", &count) != 1)
        return 1;
    while (count-- > 0 && scanf("%d", &number) == 1)
        sum += number;
    printf("%d\n", sum);
    return 0;
}
