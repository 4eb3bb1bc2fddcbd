// A breadth-first search over the cells where the robot can rest.
#include <stdio.h>
#include <string.h>

static const int DR[] = {-1, 0, 0, 1}, DC[] = {0, -1, 1, 0};
static char board[100][101];
static int rows, cols, moves[100][100], queue[10000], head, tail;

static int is_free(int r, int c)
{
    return r >= 0 && r < rows && c >= 0 && c < cols && board[r][c] != 'D';
}

static int search(void)
{
    while (head < tail) {
        int r = queue[head] / 100, c = queue[head] % 100;
        head++;
        if (board[r][c] == 'G')
            return moves[r][c];
        for (int d = 0; d < 4; d++) {
            int nr = r, nc = c;
            while (is_free(nr + DR[d], nc + DC[d]))
                nr += DR[d], nc += DC[d];
            if (moves[nr][nc] >= 0)
                continue;
            moves[nr][nc] = moves[r][c] + 1;
            queue[tail++] = nr * 100 + nc;
        }
    }
    return -1;
}

int main(void)
{
    scanf("%d %d", &rows, &cols);
    memset(moves, -1, sizeof moves);
    for (int r = 0; r < rows; r++) {
        scanf("%s", board[r]);
        for (int c = 0; c < cols; c++)
            if (board[r][c] == 'R')
                moves[r][c] = 0, queue[tail++] = r * 100 + c;
    }
    printf("%d\n", search());
    return 0;
}
