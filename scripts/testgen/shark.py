"""Tanks for shark."""

from testgen.grid import (Grid, drawn, filled, patterned, placed, scattered, transposed,
                          upside_down, winding_path)
from testgen.rng import Rng

SIDE = 20
LAST = SIDE - 1


def as_input(tank: Grid) -> str:
    return f"{len(tank)}\n" + "".join(" ".join(row) + "\n" for row in tank)


SAMPLES = [as_input(drawn(picture)) for picture in (
    "000 000 090",
    "001 000 090",
    "4321 0000 0090 1234",
    "543234 432345 329566 212345 321654 666666",
    "606061 000002 234566 000002 020000 393001",
    "111111 226223 225223 222463 000006 000009",
)]


def random_tank(side: int, contents: str, seed: int) -> Grid:
    rng = Rng(seed)
    tank = scattered(side, side, contents, rng)
    return placed(tank, {(rng.below(side), rng.below(side)): "9"})


def corridor(head: str, tail: str) -> Grid:
    """One winding corridor between walls of size 6, with these cells at its two ends."""
    path = winding_path(SIDE, SIDE)
    cells = head.ljust(len(path) - len(tail), "0") + tail
    return placed(filled(SIDE, SIDE, "6"), dict(zip(path, cells)))


def diamond(radius: int) -> Grid:
    """A ring of fish, all equally far from the shark."""
    middle = SIDE // 2
    ring = patterned(SIDE, SIDE, lambda row, col:
                     "1" if abs(row - middle) + abs(col - middle) == radius else "0")
    return placed(ring, {(middle, middle): "9"})


def secret_tests() -> dict[str, str]:
    empty = filled(SIDE, SIDE, "0")
    tanks = {
        "smallest-full": drawn("91 12"),
        "own-size-is-not-food": drawn("22 92"),
        "crosses-own-size": drawn("923 323 321"),
        "detour-around-larger": drawn("931 030 000"),
        "back-across-the-start": drawn("666 191 662"),
        "no-wrapping-at-edges": drawn("9031 0031 3333 1131"),
        "growing-opens-the-way": drawn("11931 66662 66662 66662 33331"),
        "looks-near-but-is-far": drawn("00000 03330 03130 03300 19001"),
        "tie-topmost-is-not-first-found": drawn("009 312 101"),
        "tie-row-before-column": drawn("111 194 010"),
        "tie-leftmost": drawn("191 000 100"),
        "tie-counts-steps-not-gaps": drawn("0000 1030 1000 0139"),
        "tie-leftmost-behind-a-wall": drawn("0391 1142 6310 2620"),
        "tie-leftmost-in-a-crowd": drawn("13221 20122 23921 33302 01121"),
        "tie-leftmost-by-a-detour": drawn("03543 00203 05010 26902 16150"),
        "tie-routes-set-off-the-other-way":
            drawn("6600000 1606661 0609662 0660666 0000666 6666666 6666666"),
        "tie-across-the-tank": placed(empty, {(5, 10): "9", (0, LAST): "1", (1, 0): "1",
                                              (LAST, 0): "2"}),
        "tie-across-the-bottom": placed(empty, {(12, 10): "9", (18, LAST): "1", (LAST, 2): "1",
                                                (0, LAST): "2"}),
        "nearest-is-out-of-reach": drawn("315 031 290"),
        "every-size-in-turn": drawn("911222 433334 444555 666555 666666 666666"),
        "past-size-nine": placed(filled(8, 8, "1"), {(3, 4): "9"}),
        "one-fish-short-of-size-seven": drawn("91122 33332 44444 55555 66666"),
        "largest-without-fish": placed(empty, {(LAST, LAST): "9"}),
        "four-corners": placed(empty, {(9, 10): "9", (0, 0): "1", (0, LAST): "1", (LAST, 0): "2",
                                       (LAST, LAST): "2"}),
        "ring-of-ties": diamond(9),
        "long-corridor": corridor("9", "1"),
        "long-corridor-upwards": upside_down(transposed(corridor("91", "1"))),
        "corridor-to-and-fro": corridor("555555" "3333" "11", "9" "222" "44444"),
        "largest-all-edible": placed(filled(SIDE, SIDE, "1"), {(10, 9): "9"}),
        "largest-checkered": placed(patterned(SIDE, SIDE, lambda row, col: "12"[(row + col) % 2]),
                                    {(LAST, LAST): "9"}),
        "random-medium": random_tank(11, "000112233456", seed=1),
        "random-sparse": random_tank(SIDE, "0" * 40 + "1112223456", seed=2),
        "random-half-full": random_tank(SIDE, "000000123456", seed=3),
        "random-full": random_tank(SIDE, "1112223456", seed=4),
        "random-maze": random_tank(SIDE, "0" * 24 + "6" * 12 + "1234", seed=5),
    }
    return {name: as_input(tank) for name, tank in tanks.items()}
