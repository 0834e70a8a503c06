"""The influence map of danger, for agents' routes, pacing metrics and pictures."""

from __future__ import annotations

import numpy as np

from ...core.arrays import FloatArray, IntArray
from ...core.kernel import kernel
from .archetypes import ENEMY, GUARD
from .board import Board
from .records import as_tuples
from .rules import sees

GUARD_REACH = 2
_HUNDREDTHS = 100


def danger_map(board: Board) -> FloatArray:
    """For each flat tile, the hit points that the enemies at their posts threaten it with."""
    field = np.zeros(len(board.ground), np.int64)
    for thing in as_tuples(board.things):
        if thing.role == ENEMY:
            reach = GUARD_REACH if thing.behavior == GUARD else thing.sight
            radiate(board, thing.home, reach, _HUNDREDTHS * thing.points, field)
    return field / _HUNDREDTHS


@kernel(allocates=False)
def radiate(board: Board, tile: int, reach: int, strength: int, field: IntArray) -> None:
    """Add `strength` at a tile, and less with each move away, on the floor that it can see.

    Calling it again with `-strength` undoes it exactly.
    """
    x = tile % board.stride
    for dy in range(-reach, reach + 1):
        left = reach - abs(dy)
        for dx in range(-min(left, x), min(left, board.stride - 1 - x) + 1):
            other = tile + dy * board.stride + dx
            if 0 <= other < len(field) and board.ground[other] and sees(board, tile, other, reach):
                field[other] += int(strength * (left + 1 - abs(dx)) / (reach + 1))
