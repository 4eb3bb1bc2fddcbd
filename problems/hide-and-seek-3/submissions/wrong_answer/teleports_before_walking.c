// Tries only routes that do all their teleports first and walk the rest.
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    int n, k;
    scanf("%d %d", &n, &k);
    int best = abs(n - k), first_step = n == 0;
    for (int x = n + first_step; x <= 2 * k; x *= 2)
        if (first_step + abs(x - k) < best)
            best = first_step + abs(x - k);
    printf("%d\n", best);
    return 0;
}
