// Checks x > 0 for x >= 0, so position 0 does not exist.
#include <stdio.h>
#include <string.h>

#define MAX 100000

static int seconds[MAX + 1], queue[MAX + 1], head, tail;

// Reaches x, and for free all that teleports lead to from there.
static void reach(int x, int time)
{
    for (; x > 0 && x <= MAX && seconds[x] < 0; x *= 2) {
        seconds[x] = time;
        queue[tail++] = x;
    }
}

int main(void)
{
    int n, k;
    scanf("%d %d", &n, &k);
    memset(seconds, -1, sizeof seconds);
    reach(n, 0);
    while (head < tail && seconds[k] < 0) {
        int x = queue[head++];
        reach(x - 1, seconds[x] + 1);
        reach(x + 1, seconds[x] + 1);
    }
    printf("%d\n", seconds[k]);
    return 0;
}
