"""Joining cut-off floor to the rest, through few walls."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..core.arrays import BoolArray, ByteArray, IntArray
from ..core.kernel import kernel
from .directions import offset
from .flood import fill, floor_from

_UNSEEN, _FAR, _NEAR, _JOINED = range(4)
"""A tile's state. A near wall touches joined floor; a far one is reached through other walls."""


class _Scratch(NamedTuple):
    state: IntArray
    came_from: IntArray
    flooding: IntArray
    """A stack of floor tiles. The next two are queues of walls."""
    near: IntArray
    far: IntArray


def join_up(floors: ByteArray, diggable: BoolArray, origin: int) -> None:
    """Dig, in a stack of grids with a solid border, until all floor that can be is connected.

    Tunnels grow from the first floor at or after the flat index `origin`.
    """
    flat = floors.reshape(len(floors), -1)
    scratch = _Scratch(*np.empty((5, flat.shape[1]), np.int32))
    _join_each(flat, diggable.ravel(), floors.shape[2], origin, scratch)


@kernel(allocates=False)
def _join_each(
    floors: ByteArray, diggable: BoolArray, stride: int, origin: int, scratch: _Scratch
) -> None:
    for row in range(len(floors)):
        first = floor_from(floors[row], origin)
        if floors[row, first]:
            _join(floors[row], diggable, stride, first, scratch)


@kernel(allocates=False)
def _join(
    floor: ByteArray, diggable: BoolArray, stride: int, first: int, scratch: _Scratch
) -> None:
    """Flood the floor; then go through walls, those beside it first, to the next floor."""
    state, came_from, flooding, near, far = scratch
    fill(state, _UNSEEN)
    state[first], flooding[0] = _JOINED, first
    to_flood, near_head, near_tail, far_head, far_tail = 1, 0, 0, 0, 0
    while to_flood or near_head < near_tail or far_head < far_tail:
        if to_flood:
            to_flood -= 1
            tile = flooding[to_flood]
        elif near_head < near_tail:
            tile, near_head = near[near_head], near_head + 1
        else:
            tile, far_head = far[far_head], far_head + 1
        for direction in range(4):
            beside = tile + offset(direction, stride)
            if floor[beside] and state[beside] != _JOINED:
                state[beside], flooding[to_flood] = _JOINED, beside
                to_flood += 1
                wall = tile
                while not floor[wall]:
                    floor[wall], state[wall], flooding[to_flood] = 1, _JOINED, wall
                    to_flood += 1
                    wall = came_from[wall]
            elif diggable[beside] and floor[tile] and state[beside] < _NEAR:
                state[beside], came_from[beside], near[near_tail] = _NEAR, tile, beside
                near_tail += 1
            elif diggable[beside] and state[beside] == _UNSEEN:
                state[beside], came_from[beside], far[far_tail] = _FAR, tile, beside
                far_tail += 1
