// Function style, with a debugging line that still prints.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

using namespace std;

int solution(vector<string> board)
{
    const int DR[] = {-1, 0, 0, 1}, DC[] = {0, -1, 1, 0};
    int rows = board.size(), cols = board[0].size();
    cout << rows << " x " << cols << endl;
    auto is_free = [&](int r, int c) {
        return r >= 0 && r < rows && c >= 0 && c < cols && board[r][c] != 'D';
    };
    vector<vector<int>> moves(rows, vector<int>(cols, -1));
    queue<pair<int, int>> q;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (board[r][c] == 'R')
                moves[r][c] = 0, q.push({r, c});
    for (; !q.empty(); q.pop()) {
        auto [r, c] = q.front();
        if (board[r][c] == 'G')
            return moves[r][c];
        for (int d = 0; d < 4; d++) {
            int nr = r, nc = c;
            while (is_free(nr + DR[d], nc + DC[d]))
                nr += DR[d], nc += DC[d];
            if (moves[nr][nc] < 0)
                moves[nr][nc] = moves[r][c] + 1, q.push({nr, nc});
        }
    }
    return -1;
}
