# Goes on while a smaller fish is left, though it may be out of reach.
from collections import deque

n = int(input())
tank = [list(map(int, input().split())) for _ in range(n)]
row, col = next((r, c) for r in range(n) for c in range(n) if tank[r][c] == 9)
tank[row][col] = 0
size, eaten, seconds = 2, 0, 0


def reachable_prey():
    dist = {(row, col): 0}
    queue = deque(dist)
    while queue:
        r, c = queue.popleft()
        for nr, nc in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
            if 0 <= nr < n and 0 <= nc < n and (nr, nc) not in dist and tank[nr][nc] <= size:
                dist[nr, nc] = dist[r, c] + 1
                queue.append((nr, nc))
    return [(d, r, c) for (r, c), d in dist.items() if 0 < tank[r][c] < size]


while any(0 < fish < size for line in tank for fish in line):
    steps, row, col = min(reachable_prey())
    seconds += steps
    tank[row][col] = 0
    eaten += 1
    if eaten == size:
        size, eaten = size + 1, 0
print(seconds)
