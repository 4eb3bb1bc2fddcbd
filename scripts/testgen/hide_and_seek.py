"""Pairs of positions for hide-and-seek-3.

Nearly every wrong search passes nearly every random pair, so most of these are chosen.
"""

from testgen.rng import Rng

MAX = 100_000


def as_input(pair: tuple[int, int]) -> str:
    return f"{pair[0]} {pair[1]}\n"


SAMPLES = [as_input((5, 17))]


def random_pair(most_seeker: int, seed: int) -> tuple[int, int]:
    rng = Rng(seed)
    return rng.below(most_seeker + 1), rng.below(MAX + 1)


def secret_tests() -> dict[str, str]:
    pairs = {
        "both-at-zero": (0, 0),
        "same-position": (7, 7),
        "step-off-zero": (0, 1),
        "step-onto-zero": (1, 0),
        "teleport-or-step": (1, 2),
        "step-back-then-teleport": (4, 6),
        "overshoot-then-step-back": (2, 7),
        "no-teleport-backwards": (10, 5),
        "walking-is-quicker": (10, 12),
        "step-forward-then-teleport": (3, 8),
        "teleport-then-step-forward": (3, 7),
        "fewer-seconds-in-more-moves": (5, 15),
        "two-steps-back-then-teleport": (7, 10),
        "far-back-then-teleport": (40000, 53334),
        "step-back-then-all-the-way": (4, MAX),
        "step-off-zero-then-teleport": (0, 2),
        "teleports-only": (1, 65536),
        "overshoot-a-power-of-two": (0, 65535),
        "alternating-bits": (0, 0b1_0101_0101_0101_0101),
        "whole-line-forwards": (0, MAX),
        "all-but-the-last-step": (0, MAX - 1),
        "whole-line-backwards": (MAX, 0),
        "long-walk-back": (MAX, 1),
        "halfway-back-to-zero": (MAX // 2 + 2, 0),
        "both-at-the-end": (MAX, MAX),
        "last-step": (MAX - 1, MAX),
        "teleport-to-the-end": (3125, MAX),
        "step-back-from-the-end": (MAX // 2, MAX - 1),
        "just-past-halfway": (MAX // 2 + 1, MAX),
        "long-walk-forwards": (75001, MAX),
        "long-walk-back-then-teleport": (74999, MAX),
        "random-near-zero": random_pair(20, seed=1),
        "random-far-apart": random_pair(2000, seed=2),
        "random": random_pair(MAX, seed=3),
    }
    return {name: as_input(pair) for name, pair in pairs.items()}
