// Marks a position when it is pushed, so a step can claim it ahead of a cheaper teleport.
#include <deque>
#include <iostream>
using namespace std;

const int MAX = 100000;
bool visited[MAX + 1];

int main()
{
    int n, k;
    cin >> n >> k;
    deque<pair<int, int>> q{{n, 0}};
    visited[n] = true;
    while (q.front().first != k) {
        auto [x, seconds] = q.front();
        q.pop_front();
        if (2 * x <= MAX && !visited[2 * x]) {
            visited[2 * x] = true;
            q.push_front({2 * x, seconds});
        }
        for (int next : {x + 1, x - 1})
            if (next >= 0 && next <= MAX && !visited[next]) {
                visited[next] = true;
                q.push_back({next, seconds + 1});
            }
    }
    cout << q.front().second << '\n';
}
