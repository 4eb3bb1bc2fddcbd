"""Grids of one character a cell, as both tanks and boards are drawn."""

from collections.abc import Callable

from testgen.rng import Rng

Cell = tuple[int, int]
Grid = list[list[str]]


def drawn(picture: str) -> Grid:
    """Rows are separated by spaces."""
    return [list(row) for row in picture.split()]


def patterned(rows: int, cols: int, content: Callable[[int, int], str]) -> Grid:
    return [[content(row, col) for col in range(cols)] for row in range(rows)]


def filled(rows: int, cols: int, content: str) -> Grid:
    return patterned(rows, cols, lambda row, col: content)


def scattered(rows: int, cols: int, contents: str, rng: Rng) -> Grid:
    """Each cell is drawn from `contents`, where a repeated character is the likelier."""
    return patterned(rows, cols, lambda row, col: rng.choice(contents))


def placed(grid: Grid, contents: dict[Cell, str]) -> Grid:
    return patterned(len(grid), len(grid[0]),
                     lambda row, col: contents.get((row, col), grid[row][col]))


def transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid)]


def upside_down(grid: Grid) -> Grid:
    """Turned by half a circle."""
    return [row[::-1] for row in reversed(grid)]


def winding_path(rows: int, cols: int) -> list[Cell]:
    """To and fro along the even rows, leaving the odd ones as walls with one gap each."""
    path: list[Cell] = []
    for row in range(0, rows, 2):
        columns = range(cols) if row % 4 == 0 else range(cols - 1, -1, -1)
        path += [(row, col) for col in columns]
        if row + 1 < rows:
            path.append((row + 1, columns[-1]))
    return path
