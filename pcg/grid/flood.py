"""Breadth-first search. Kernels here take flat grids with a solid border, so no bounds checks."""

from __future__ import annotations

import numpy as np

from ..core.arrays import ByteArray, IntArray
from ..core.kernel import kernel
from .directions import DOWN, LEFT, RIGHT, UP

UNREACHED = -1
TIE_BREAK = (LEFT, RIGHT, UP, DOWN)
"""The order in which neighbours are tried. Another order would give other levels for a seed."""


@kernel(allocates=False)
def flood(unseen: ByteArray, stride: int, start: int, distance: IntArray, queue: IntArray) -> int:
    """Write the moves from `start` into `distance`, for the tiles that it reaches and no others.

    `unseen` is 1 on floor, and is cleared where the flood goes. `queue` is uint32, one longer than
    the floor; it ends up holding the reached tiles, nearest first. Returns their number.
    """
    # A maze's turns defeat the branch predictor, so the loop has no branches: every neighbour is
    # written to the queue, which grows only if it was unseen. Unsigned indices spare numba's
    # checks for negative ones. The four neighbours are written out in the order of `TIE_BREAK`.
    one, row = np.uint64(1), np.uint64(stride)
    queue[0] = start
    unseen[start] = 0
    head, tail, layer_end, moves = np.uint64(0), one, one, 0
    while head < tail:
        next_layer = head == layer_end
        moves += next_layer
        layer_end = tail if next_layer else layer_end
        tile = np.uint64(queue[head])
        head += one
        distance[tile] = moves
        left, right, up, down = tile - one, tile + one, tile - row, tile + row
        a, b, c, d = unseen[left], unseen[right], unseen[up], unseen[down]
        unseen[left] = unseen[right] = unseen[up] = unseen[down] = 0
        queue[tail] = left
        tail += np.uint64(a)
        queue[tail] = right
        tail += np.uint64(b)
        queue[tail] = up
        tail += np.uint64(c)
        queue[tail] = down
        tail += np.uint64(d)
    return int(np.int64(tail))


@kernel(allocates=False)
def floor_from(floor: ByteArray, origin: int) -> int:
    """The first floor tile at or after `origin`, wrapping round; `origin` if there is none."""
    for step in range(len(floor)):
        tile = origin + step if origin + step < len(floor) else origin + step - len(floor)
        if floor[tile]:
            return tile
    return origin


@kernel(allocates=False)
def manhattan(a: int, b: int, stride: int) -> int:
    """The moves between two flat tiles if there were no walls."""
    return abs(a % stride - b % stride) + abs(a // stride - b // stride)


@kernel(allocates=False)
def fill(values: IntArray, value: int) -> None:
    """`values[:] = value`, which numba takes far longer to compile."""
    for i in range(len(values)):
        values[i] = value


@kernel(allocates=False)
def border(walkable: ByteArray, flat: ByteArray) -> None:
    """Copy a grid with a wall all round: tile (x, y) goes to `(y + 1) * (width + 2) + x + 1`."""
    height, width = walkable.shape
    fill(flat, 0)
    for y in range(height):
        source, target = walkable[y], flat[(y + 1) * (width + 2) + 1 :]
        for x in range(width):
            target[x] = source[x] != 0


def distances(walkable: ByteArray, x: int, y: int) -> IntArray:
    """The moves from (x, y) to each flat tile of the grid with its `border`."""
    # Allocated here: loading a kernel that allocates imports much more of numba.
    size = (walkable.shape[0] + 2) * (walkable.shape[1] + 2)
    distance = np.empty(size, np.int32)
    _distances(walkable, x, y, np.empty(size, np.uint8), distance, np.empty(size, np.uint32))
    return distance


@kernel(allocates=False)
def _distances(
    walkable: ByteArray, x: int, y: int, unseen: ByteArray, distance: IntArray, queue: IntArray
) -> None:
    stride = walkable.shape[1] + 2
    border(walkable, unseen)
    fill(distance, UNREACHED)
    if walkable[y, x]:
        flood(unseen, stride, (y + 1) * stride + x + 1, distance, queue)
