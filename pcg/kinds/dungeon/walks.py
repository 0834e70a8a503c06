"""Distances on a board, and the moves that follow them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...core.arrays import ByteArray, IntArray
from ...core.kernel import kernel
from ...grid.directions import RIGHT, offset
from ...grid.flood import UNREACHED, flood
from .archetypes import PORTAL
from .board import SOLID, Board


class FloodSpace(NamedTuple):
    """The arrays that `flood` works in, for kernels that cannot allocate them."""

    unseen: ByteArray
    stride: int
    distance: IntArray
    queue: IntArray

    @classmethod
    def of(cls, area: int, stride: int) -> FloodSpace:
        queue = np.empty(area + 1, np.uint32)
        return cls(np.empty(area, np.uint8), stride, np.empty(area, np.int32), queue)


@kernel(allocates=False)
def flood_over(passable: ByteArray, start: int, space: FloodSpace) -> int:
    """`flood`, leaving `passable` as it is. Returns how many tiles it reached."""
    unseen = space.unseen
    for tile in range(len(unseen)):
        unseen[tile] = passable[tile]
    return flood(unseen, space.stride, start, space.distance, space.queue)


def distances_from(tile: int, passable: ByteArray, stride: int) -> IntArray:
    """The moves to each flat tile over `passable` ones, which `tile` itself need not be."""
    distance = np.full(len(passable), UNREACHED, np.int32)
    queue = np.empty(len(passable) + 1, np.uint32)
    flood(passable.view(np.uint8).copy(), stride, tile, distance, queue)
    return distance


def distances_to(goal: int, board: Board) -> IntArray:
    """About how many moves each tile is from a goal if nothing were shut, portals included."""
    floor = board.ground != SOLID
    left = distances_from(goal, floor, board.stride)
    unsigned = left.view(np.uint32)  # Here, a tile that is not reached is the farthest.
    portals = board.things[board.things["role"] == PORTAL] if board.has_mechanisms else ()
    while len(portals):
        nearest = unsigned[portals["points"]].argmin()  # type: ignore[call-overload]
        home, beyond = int(portals[nearest]["home"]), left.item(portals[nearest]["points"])
        if beyond == UNREACHED:
            break
        if beyond < unsigned[home]:
            through = distances_from(home, floor, board.stride)
            through[through != UNREACHED] += beyond
            np.minimum(unsigned, through.view(np.uint32), out=unsigned)
        portals = np.delete(portals, nearest)
    return left


@kernel(allocates=False)
def moves_to(goal: int, distance: IntArray, stride: int, moves: ByteArray) -> int:
    """Write the moves from the source of `distance` to a tile beside those that it reached.

    Returns their number, or 0 if there is no way. The walk keeps straight on where it can.
    """
    count, heading = 0, RIGHT
    for direction in range(4):
        before = distance[goal - offset(direction, stride)]
        if before != UNREACHED and (count == 0 or before < count - 1):
            count, heading = before + 1, direction
    for left in range(count - 1, -1, -1):
        while distance[goal - offset(heading, stride)] != left:
            heading = (heading + 1) & 3
        moves[left] = heading
        goal -= offset(heading, stride)
    return count


@kernel(allocates=False)
def moves_into(goal: int, direction: int, distance: IntArray, stride: int, moves: ByteArray) -> int:
    """`moves_to`, with the last move in a given direction."""
    before = goal - offset(direction, stride)
    if distance[before] == UNREACHED:
        return 0
    count = moves_to(before, distance, stride, moves) if distance[before] else 0
    moves[count] = direction
    return count + 1
