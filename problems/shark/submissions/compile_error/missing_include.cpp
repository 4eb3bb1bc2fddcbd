// Uses queue without including <queue>.
#include <iostream>
#include <tuple>
#include <vector>
using namespace std;

const int DR[] = {-1, 0, 0, 1}, DC[] = {0, -1, 1, 0};
int n, tank[20][20], row, col, shark = 2;

// Moves the shark to its next meal and returns the distance, or 0 if there is none.
int hunt()
{
    vector<vector<int>> dist(n, vector<int>(n, -1));
    queue<pair<int, int>> q;
    tuple<int, int, int> best{n * n, 0, 0};
    dist[row][col] = 0;
    q.push({row, col});
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        if (tank[r][c] > 0 && tank[r][c] < shark)
            best = min(best, {dist[r][c], r, c});
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= n)
                continue;
            if (dist[nr][nc] >= 0 || tank[nr][nc] > shark)
                continue;
            dist[nr][nc] = dist[r][c] + 1;
            q.push({nr, nc});
        }
    }
    if (get<0>(best) == n * n)
        return 0;
    tie(ignore, row, col) = best;
    return get<0>(best);
}

int main()
{
    cin >> n;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            cin >> tank[r][c];
            if (tank[r][c] == 9)
                row = r, col = c, tank[r][c] = 0;
        }
    int seconds = 0, eaten = 0;
    while (int steps = hunt()) {
        seconds += steps;
        tank[row][col] = 0;
        if (++eaten == shark)
            shark++, eaten = 0;
    }
    cout << seconds << '\n';
}
