"""Placing a maze's start and exit on floor, a fitting distance apart.

One end, the anchor, is fixed or is the first floor tile from a gene's (x, y). The other is named
by its rank among the tiles that the anchor reaches, nearest first. So it can always be reached, it
stays about as far away when walls change, and it can be moved straight into a required range.
In a genome that was encoded from a level, that gene is negative and names an exact tile, until it
mutates.
"""

from __future__ import annotations

from typing import NamedTuple

from pcg.core.arrays import Array, ByteArray, FloatArray, IntArray
from pcg.core.genome import Integers
from pcg.core.kernel import kernel
from pcg.grid.flood import UNREACHED, fill, flood, floor_from, manhattan

FREE = -1
DEPTH_STEPS = 2**20


class EndGenes(Integers):
    """The anchor's x and y, and the other end."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__([1, 1, 0], [width - 2, height - 2, DEPTH_STEPS], 3)
        self._last_tile = width * height - 1

    def fault(self, rows: Array) -> str:
        return Integers([1, 1, -self._last_tile], self.high).fault(rows)


class EndRules(NamedTuple):
    stride: int
    start: int
    """A fixed tile, or FREE."""
    exit: int
    checkpoints: IntArray
    shortest: int
    """The range that the route should fall in."""
    longest: int
    gap: int
    """How far apart the ends should be, walls ignored."""
    least_rank: int
    """The nearest of the tiles in that range are passed over: this many per cent of them."""


@kernel(allocates=False)
def place_ends(
    tiles: ByteArray,
    distances: IntArray,
    genes: IntArray,
    ends: EndRules,
    queue: IntArray,
    out: tuple[IntArray, IntArray, FloatArray],
) -> None:
    """Fill in each maze's distances from its start, its ends and its flaws. Uses up `tiles`."""
    starts, exits, flaws = out
    for row in range(len(tiles)):
        floor, distance = tiles[row], distances[row]
        fill(distance, UNREACHED)
        for tile in ends.checkpoints:
            floor[tile] = 1
        anchor = ends.start if ends.start != FREE else ends.exit
        if anchor == FREE:
            anchor = floor_from(floor, genes[row, 1] * ends.stride + genes[row, 0])
        other = ends.exit if ends.start != FREE else FREE
        if other != FREE:
            floor[other] = 1
        reached = flood(floor, ends.stride, anchor, distance, queue)
        if other == FREE:
            other = _other_end(distance, queue, reached, genes[row, 2], ends)
        flaws[row] = (other == anchor) + gap_to(other, distance, ends.stride)
        for tile in ends.checkpoints:
            flaws[row] += gap_to(tile, distance, ends.stride)
        if ends.start == FREE and ends.exit != FREE:
            for i in range(reached):
                floor[queue[i]] = 1
            anchor, other = other, anchor
            flood(floor, ends.stride, anchor, distance, queue)
        starts[row], exits[row] = anchor, other


@kernel(allocates=False)
def _first_at(distance: IntArray, queue: IntArray, reached: int, moves: int) -> int:
    """The rank of the first tile that is at least `moves` away."""
    low, high = 0, reached
    while low < high:
        middle = (low + high) // 2
        if distance[queue[middle]] < moves:
            low = middle + 1
        else:
            high = middle
    return low


@kernel(allocates=False)
def _other_end(distance: IntArray, queue: IntArray, reached: int, gene: int, ends: EndRules) -> int:
    if gene < 0:
        return -gene if distance[-gene] > 0 else int(queue[reached - 1])
    first = min(_first_at(distance, queue, reached, ends.shortest), reached - 1)
    last = max(_first_at(distance, queue, reached, ends.longest + 1) - 1, first)
    # The top quarter of the gene's range all means "the farthest".
    share = min(1.0, gene / (0.75 * DEPTH_STEPS))
    least = first + (last - first) * ends.least_rank // 100
    rank = least + int(share * (last - least))
    for step in range(last - first + 1):
        candidate = rank + step if rank + step <= last else last - step
        if manhattan(int(queue[candidate]), int(queue[0]), ends.stride) >= ends.gap:
            return int(queue[candidate])
    return int(queue[rank])


@kernel(allocates=False)
def gap_to(tile: int, distance: IntArray, stride: int) -> int:
    """How far a tile is from the nearest that was reached."""
    if distance[tile] != UNREACHED:
        return 0
    # Ring by ring, since it is usually near.
    x, y, rows = tile % stride, tile // stride, len(distance) // stride
    for gap in range(1, stride + rows):
        for row in range(max(0, y - gap), min(rows, y + gap + 1)):
            aside = gap - abs(row - y)
            if x >= aside and distance[row * stride + x - aside] != UNREACHED:
                return gap
            if x + aside < stride and distance[row * stride + x + aside] != UNREACHED:
                return gap
    return stride + rows
