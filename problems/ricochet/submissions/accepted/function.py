# Function style, with a trial call left at the top level.
from collections import deque


def solution(board):
    rows, cols = len(board), len(board[0])
    start = next((r, line.index("R")) for r, line in enumerate(board) if "R" in line)
    moves = {start: 0}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        if board[here[0]][here[1]] == "G":
            return moves[here]
        for dr, dc in (-1, 0), (0, -1), (0, 1), (1, 0):
            r, c = here
            while 0 <= r + dr < rows and 0 <= c + dc < cols and board[r + dr][c + dc] != "D":
                r, c = r + dr, c + dc
            if (r, c) not in moves:
                moves[r, c] = moves[here] + 1
                queue.append((r, c))
    return -1


print(solution(["R.G", "...", "..."]))
