# Reads standard input, and searches one layer of resting places per move.
import sys

board = sys.stdin.read().split()[2:]
cells = {complex(r, c): x for r, row in enumerate(board) for c, x in enumerate(row) if x != "D"}


def slide(at, step):
    while at + step in cells:
        at += step
    return at


layer = {at for at, x in cells.items() if x == "R"}
seen, moves = set(), 0
while layer and all(cells[at] != "G" for at in layer):
    seen |= layer
    layer = {slide(at, step) for at in layer for step in (1, -1, 1j, -1j)} - seen
    moves += 1
print(moves if layer else -1)
