"""Boards for ricochet."""

from collections import deque

from testgen.grid import (Cell, Grid, drawn, filled, patterned, placed, scattered, transposed,
                          upside_down, winding_path)
from testgen.rng import Rng

SIDE = 100
LAST = SIDE - 1


def as_input(board: Grid) -> str:
    return f"{len(board)} {len(board[0])}\n" + "".join("".join(row) + "\n" for row in board)


SAMPLES = [as_input(drawn(picture)) for picture in (
    "...D..R .D.G... ....D.D D....D. ..D....",
    ".D.R .... .G.. ...D",
)]


def slide(board: Grid, start: Cell, down: int, right: int) -> Cell:
    row, col = start
    while (0 <= row + down < len(board) and 0 <= col + right < len(board[0])
           and board[row + down][col + right] != "D"):
        row, col = row + down, col + right
    return row, col


def with_farthest_goal(board: Grid, start: Cell) -> Grid:
    """A random goal is seldom reachable, and then mostly near; this one takes the most moves."""
    board = placed(board, {start: "R"})
    queue, seen, last = deque([start]), {start}, start
    while queue:
        last = queue.popleft()
        for down, right in (-1, 0), (0, -1), (0, 1), (1, 0):
            stop = slide(board, last, down, right)
            if stop not in seen:
                seen.add(stop)
                queue.append(stop)
    return placed(board, {last: "G"})


def random_board(rows: int, cols: int, obstacle_percent: int, seed: int) -> Grid:
    rng = Rng(seed)
    board = scattered(rows, cols, ("D" * obstacle_percent).ljust(100, "."), rng)
    return with_farthest_goal(board, (rng.below(rows), rng.below(cols)))


def with_goal_walled_in(board: Grid) -> Grid:
    """Moves the goal to a closed corner, so that a search must try every resting place."""
    cleared = [["." if cell == "G" else cell for cell in row] for row in board]
    return placed(cleared, {(0, 0): "G", (0, 1): "D", (1, 0): "D"})


def corridor() -> Grid:
    path = winding_path(SIDE, SIDE)
    return with_farthest_goal(placed(filled(SIDE, SIDE, "D"), dict.fromkeys(path, ".")), path[0])


def staircases(side: int) -> Grid:
    """Diagonal corridors joined at alternate ends, in which nearly every move is one cell long."""
    board = patterned(side, side, lambda row, col: "D" if (row + col) % 3 == 2 else ".")
    for wall in range(2, 2 * side - 1, 3):
        col = min(wall, side - 1)
        changes = {(wall - col, col): "."}
        if wall + 2 < side:
            changes[0, wall + 2] = "D"  # or the robot would slide past the next corridor's mouth
        for (row, col), content in changes.items():
            if wall % 2:
                row, col = col, row
            board[row][col] = content
    return with_farthest_goal(board, (0, 0))


def secret_tests() -> dict[str, str]:
    empty = filled(SIDE, SIDE, ".")
    boards = {
        "one-move": drawn("R.G ... ..."),
        "opposite-corner": drawn("G.. ... ..R"),
        "slides-across-the-goal": drawn("RG. ... ..."),
        "goal-in-the-open": drawn("R.. .G. ..."),
        "stopped-by-an-obstacle": drawn(".R. .G. .D."),
        "start-walled-in": drawn(".D. DRD .DG"),
        "goal-walled-in": drawn("R.. ..D .DG"),
        "no-wrapping-at-edges": drawn(".DG RD. .D."),
        "only-two-free-cells": drawn("DDD DGR DDD"),
        "back-across-the-start": drawn("... ..G D.R"),
        "way-round-is-shorter": drawn("..D ... ..R ... .G."),
        "one-way-only": drawn("... .R. .G."),
        "mirrored-digits": placed(filled(12, 12, "."), {(11, 1): "R", (1, 11): "G", (0, 11): "D"}),
        "flattest": random_board(3, SIDE, 15, seed=1),
        "narrowest": random_board(SIDE, 3, 15, seed=2),
        "longest-slide-across": placed(filled(3, SIDE, "."), {(1, LAST): "R", (1, 0): "G"}),
        "longest-slide-down": placed(filled(SIDE, 3, "."), {(0, 1): "R", (LAST, 1): "G"}),
        "largest-empty": placed(empty, {(50, 50): "R", (LAST, LAST): "G"}),
        "largest-empty-unreachable": placed(empty, {(0, 0): "R", (LAST, 50): "G"}),
        "largest-all-obstacles": placed(filled(SIDE, SIDE, "D"), {(0, LAST): "R", (LAST, 0): "G"}),
        "long-corridor": transposed(corridor()),
        "staircases": upside_down(staircases(31)),
        "largest-staircases": staircases(SIDE),
        "staircases-mirrored": transposed(staircases(SIDE - 1))[::-1],
        "random-medium": random_board(12, 15, 20, seed=3),
        "random-wide": random_board(37, SIDE, 20, seed=4),
        "random-tall": random_board(SIDE, 41, 20, seed=5),
        "random-sparse": random_board(SIDE, SIDE, 3, seed=6),
        "random-crowded": random_board(SIDE, SIDE, 20, seed=7),
        "random-maze": random_board(SIDE, SIDE, 33, seed=8),
        "random-unreachable": with_goal_walled_in(random_board(SIDE, SIDE, 22, seed=9)),
    }
    return {name: as_input(board) for name, board in boards.items()}
