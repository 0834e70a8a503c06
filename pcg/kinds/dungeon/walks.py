"""Distances on a board, and the moves that follow them."""

from __future__ import annotations

import numpy as np

from ...core.arrays import ByteArray, IntArray
from ...core.kernel import kernel
from ...grid.flood import UNREACHED, flood
from .rules import DX, DY


def distances_from(tile: int, passable: ByteArray, stride: int) -> IntArray:
    """The moves to each flat tile over `passable` ones, which `tile` itself need not be."""
    distance = np.full(len(passable), UNREACHED, np.int32)
    queue = np.empty(len(passable) + 1, np.uint32)
    flood(passable.view(np.uint8).copy(), stride, tile, distance, queue)
    return distance


@kernel(allocates=False)
def moves_to(goal: int, distance: IntArray, stride: int, moves: ByteArray) -> int:
    """Write the moves from the source of `distance` to a tile beside those that it reached.

    Returns their number, or 0 if there is no way. The walk keeps straight on where it can.
    """
    count, heading = 0, 0
    for direction in range(4):
        before = distance[goal - DX[direction] - DY[direction] * stride]
        if before != UNREACHED and (count == 0 or before < count - 1):
            count, heading = before + 1, direction
    for left in range(count - 1, -1, -1):
        while distance[goal - DX[heading] - DY[heading] * stride] != left:
            heading = (heading + 1) & 3
        moves[left] = heading
        goal -= DX[heading] + DY[heading] * stride
    return count
