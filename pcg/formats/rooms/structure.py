"""The part that each tile plays in a drawing: floor, a wall's face or top, or nothing."""

from __future__ import annotations

import numpy as np

from ...art.tiles.joins import OFFSETS, E, N, S, W, around
from ...core.arrays import Array, BoolArray, ByteArray
from ..editor.examples import near
from .drawn_room import EMPTY, OPEN, SOLID

FLOOR, FACE, VOID, TOP, BLOCK = range(5)
"""A top is a wall seen from above. A block stands free, as a crate does. The tiles of a face are
`FACES`, `FACES + 1` and so on from the floor up; to their neighbours, all are `FACE`."""
FACES = 5


def shifted(array: Array, dx: int, dy: int, beyond: object) -> Array:
    """For each tile, what lies so far from it."""
    reach, (height, width) = max(abs(dx), abs(dy)), array.shape
    padded = np.pad(array, reach, constant_values=beyond)  # type: ignore[call-overload]
    return np.asarray(padded[reach + dy :, reach + dx :][:height, :width])


def parts_of(floor: BoolArray, blocks: BoolArray, wall_height: int) -> ByteArray:
    """A wall that is too thin for a whole face keeps its top, and has as much face as fits."""
    inside = floor | blocks
    parts = np.where(blocks, BLOCK, np.where(floor, FLOOR, VOID)).astype(np.uint8)
    has_top, row, shown = ~inside & ~shifted(inside, 0, -1, False), inside, inside
    for height in range(wall_height - 1):
        row = shifted(row, 0, 1, False) & has_top
        parts[row], shown = FACES + height, shown | row
    parts[near(shown) & ~shown] = TOP
    return parts


def parts_of_room(plan: ByteArray, wall_height: int) -> ByteArray:
    """The part that each tile of a room plays, with the room's doors shut."""
    wall = plan != OPEN
    outer = wall & ((plan != SOLID) | (around(np.ones_like(wall)) != 255))
    while ((grown := wall & (outer | (around(outer) & (N | E | S | W) > 0))) != outer).any():
        outer = grown
    return np.where(plan == EMPTY, VOID, parts_of(~wall, wall & ~outer, wall_height))


def neighbours(parts: ByteArray, where: BoolArray) -> ByteArray:
    """For each tile of `where`, its eight neighbours as floor, face, void or top, clockwise.

    Two tops belong together only if they border the same floor. Other walls just lie side by side.
    """
    seen = np.where(parts >= FACES, FACE, np.where(parts == BLOCK, FLOOR, parts)).astype(np.uint8)
    ring = np.stack([shifted(seen, dx, dy, VOID)[where] for dx, dy in OFFSETS], axis=1)
    is_inside = ring <= FACE
    for side in range(0, 8, 2):
        beside = is_inside[:, [side - 2, side - 1, side + 1, (side + 2) % 8]].any(axis=1)
        ring[(ring[:, side] == TOP) & ~beside & (parts[where] == TOP), side] = VOID
    return ring
