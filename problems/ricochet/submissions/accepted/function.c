// Function style. Like many saved solutions, it calls strlen and memset without their header.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

int solution(const char* board[], size_t board_len)
{
    static const int DR[] = {-1, 0, 0, 1}, DC[] = {0, -1, 1, 0};
    static int moves[100][100], queue[10000];
    int rows = board_len, cols = strlen(board[0]), head = 0, tail = 0;
    memset(moves, -1, sizeof moves);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (board[r][c] == 'R')
                moves[r][c] = 0, queue[tail++] = r * cols + c;
    for (; head < tail; head++) {
        int r = queue[head] / cols, c = queue[head] % cols;
        if (board[r][c] == 'G')
            return moves[r][c];
        for (int d = 0; d < 4; d++) {
            int nr = r, nc = c;
            while (nr >= 0 && nr < rows && nc >= 0 && nc < cols && board[nr][nc] != 'D')
                nr += DR[d], nc += DC[d];
            nr -= DR[d], nc -= DC[d];
            if (moves[nr][nc] < 0) {
                moves[nr][nc] = moves[r][c] + 1;
                queue[tail++] = nr * cols + nc;
            }
        }
    }
    return -1;
}
