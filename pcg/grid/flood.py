"""Breadth-first search. Kernels here take flat grids with a solid border, so no bounds checks."""

from __future__ import annotations

import numpy as np

from ..arrays import ByteArray, IntArray
from ..compiled import kernel

UNREACHED = -1


@kernel(allocates=False)
def flood(unseen: ByteArray, stride: int, start: int, distance: IntArray, queue: IntArray) -> int:
    """Write the moves from `start` into `distance`, for the tiles that it reaches and no others.

    `unseen` is 1 on floor, and is cleared where the flood goes. `queue` is uint32, one longer than
    the floor; it ends up holding the reached tiles, nearest first. Returns their number.
    """
    # A maze's turns defeat the branch predictor, so the loop has no branches: every neighbour is
    # written to the queue, which grows only if it was unseen. Unsigned indices spare numba's
    # checks for negative ones.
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
def fill(values: IntArray, value: int) -> None:
    """`values[:] = value`, which numba takes far longer to compile."""
    for i in range(len(values)):
        values[i] = value


@kernel
def bordered(walkable: ByteArray) -> ByteArray:
    """A flat copy with a wall all round: tile (x, y) is at `(y + 1) * (width + 2) + x + 1`."""
    height, width = walkable.shape
    flat = np.empty((height + 2) * (width + 2), np.uint8)
    fill(flat, 0)
    for y in range(height):
        source, target = walkable[y], flat[(y + 1) * (width + 2) + 1 :]
        for x in range(width):
            target[x] = source[x] != 0
    return flat


@kernel
def distances(walkable: ByteArray, x: int, y: int) -> IntArray:
    """The moves from (x, y) to each tile of the `bordered` grid."""
    width = walkable.shape[1]
    unseen = bordered(walkable)
    distance = np.empty(len(unseen), np.int32)
    fill(distance, UNREACHED)
    if walkable[y, x]:
        queue = np.empty(len(unseen), np.uint32)
        flood(unseen, width + 2, (y + 1) * (width + 2) + x + 1, distance, queue)
    return distance
