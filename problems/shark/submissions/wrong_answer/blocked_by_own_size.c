// Treats fish of its own size as walls.
#include <stdio.h>
#include <string.h>

static const int DR[] = {-1, 0, 0, 1}, DC[] = {0, -1, 1, 0};
static int n, tank[20][20], dist[20][20], row, col, size = 2;

static void measure(void)
{
    int queue[400], head = 0, tail = 0;
    memset(dist, -1, sizeof dist);
    dist[row][col] = 0;
    queue[tail++] = row * n + col;
    while (head < tail) {
        int r = queue[head] / n, c = queue[head] % n;
        head++;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= n)
                continue;
            if (dist[nr][nc] >= 0 || tank[nr][nc] >= size)
                continue;
            dist[nr][nc] = dist[r][c] + 1;
            queue[tail++] = nr * n + nc;
        }
    }
}

int main(void)
{
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            scanf("%d", &tank[r][c]);
            if (tank[r][c] == 9)
                row = r, col = c, tank[r][c] = 0;
        }
    int seconds = 0, eaten = 0;
    for (;;) {
        measure();
        int best = 1000, br = -1, bc = -1;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (tank[r][c] > 0 && tank[r][c] < size && dist[r][c] >= 0 && dist[r][c] < best)
                    best = dist[r][c], br = r, bc = c;
        if (br < 0)
            break;
        seconds += best;
        row = br, col = bc;
        tank[row][col] = 0;
        if (++eaten == size)
            size++, eaten = 0;
    }
    printf("%d\n", seconds);
    return 0;
}
