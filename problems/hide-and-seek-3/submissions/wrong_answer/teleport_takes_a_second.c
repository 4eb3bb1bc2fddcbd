// Charges a second for the teleport.
#include <stdio.h>
#include <string.h>

#define MAX 100000

static int seconds[MAX + 1], queue[MAX + 1], head, tail;

static void visit(int x, int time)
{
    if (x < 0 || x > MAX || seconds[x] >= 0)
        return;
    seconds[x] = time;
    queue[tail++] = x;
}

int main(void)
{
    int n, k;
    scanf("%d %d", &n, &k);
    memset(seconds, -1, sizeof seconds);
    visit(n, 0);
    while (head < tail && seconds[k] < 0) {
        int x = queue[head++];
        visit(2 * x, seconds[x] + 1);
        visit(x - 1, seconds[x] + 1);
        visit(x + 1, seconds[x] + 1);
    }
    printf("%d\n", seconds[k]);
    return 0;
}
