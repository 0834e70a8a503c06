"""The symmetries that a strategy map can have."""

from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np

from pcg.core.arrays import IntArray, Point
from pcg.core.errors import InputError

Name = Literal["none", "mirror", "half-turn", "two-mirrors", "quarter-turn", "kaleidoscope"]

_FLIP_X, _FLIP_Y, _TRANSPOSE = 1, 2, 4


class Symmetry(NamedTuple):
    copies: tuple[int, ...]
    """What each copy does to the first, as a sum of flips and a transposition."""
    mirrored: bool


SYMMETRIES: dict[Name, Symmetry] = {
    "none": Symmetry((0,), False),
    "mirror": Symmetry((0, 1), True),
    "half-turn": Symmetry((0, 3), False),
    "two-mirrors": Symmetry((0, 2, 3, 1), True),
    "quarter-turn": Symmetry((0, 6, 3, 5), False),
    "kaleidoscope": Symmetry((0, 7, 6, 2, 3, 4, 5, 1), True),
}


def needs_a_square(name: Name) -> bool:
    return any(copy & _TRANSPOSE for copy in SYMMETRIES[name].copies)


def images(name: Name, players: int, size: Point) -> IntArray:
    """(copies, tiles): where each tile is in each copy."""
    copies, (width, height) = SYMMETRIES[name].copies, size
    if players % len(copies):
        fitting = (known for known, s in SYMMETRIES.items() if players % len(s.copies) == 0)
        raise InputError(
            f"{name} makes {len(copies)} copies of each base, so it cannot make {players}",
            f"change options.players, or choose {' or '.join(fitting)}",
            place="options.symmetry",
        )
    if width != height and needs_a_square(name):
        raise InputError(f"{name} needs a square map", "change the size", place="options.symmetry")
    tiles = np.arange(width * height).reshape(height, width)
    moved = []
    for copy in copies:
        turned = tiles.T if copy & _TRANSPOSE else tiles
        moved.append(turned[:: -1 if copy & _FLIP_Y else 1, :: -1 if copy & _FLIP_X else 1].ravel())
    return np.array(moved)
