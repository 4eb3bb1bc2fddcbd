# Keeps for every position its own copy of all the moves that lead to it.
from collections import deque

MAX = 100000
n, k = map(int, input().split())
routes, queue = {}, deque()


def reach(x, seconds, moves):
    while 0 <= x <= MAX and x not in routes:
        routes[x] = seconds, moves
        queue.append(x)
        x, moves = 2 * x, moves + "*2 "


reach(n, 0, "")
while n < k and k not in routes:
    x = queue.popleft()
    seconds, moves = routes[x]
    reach(x - 1, seconds + 1, moves + "-1 ")
    reach(x + 1, seconds + 1, moves + "+1 ")
print(routes[k][0] if n < k else n - k)
