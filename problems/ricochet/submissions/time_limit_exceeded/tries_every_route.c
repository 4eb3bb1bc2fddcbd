// Backtracks through every route, where each resting place needs only one visit.
#include <stdio.h>

static const int DR[] = {-1, 0, 0, 1}, DC[] = {0, -1, 1, 0};
static char board[100][101], on_route[100][100];
static int rows, cols, best = -1;

static int is_free(int r, int c)
{
    return r >= 0 && r < rows && c >= 0 && c < cols && board[r][c] != 'D';
}

static void explore(int r, int c, int moves)
{
    if (on_route[r][c] || (best >= 0 && moves >= best))
        return;
    if (board[r][c] == 'G') {
        best = moves;
        return;
    }
    on_route[r][c] = 1;
    for (int d = 0; d < 4; d++) {
        int nr = r, nc = c;
        while (is_free(nr + DR[d], nc + DC[d]))
            nr += DR[d], nc += DC[d];
        explore(nr, nc, moves + 1);
    }
    on_route[r][c] = 0;
}

int main(void)
{
    scanf("%d %d", &rows, &cols);
    for (int r = 0; r < rows; r++)
        scanf("%s", board[r]);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (board[r][c] == 'R')
                explore(r, c, 0);
    printf("%d\n", best);
    return 0;
}
