"""Territories and choke points. Metrics get both through `batch.shared`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import ByteArray, IntArray
from ...core.kernel import kernel
from ...grid.directions import offset
from ...grid.flood import TIE_BREAK, fill, flood
from .batch import StrategyBatch

CONTESTED = -1
SAFETY_PERCENT = 35
ARMY_RADIUS = 2
"""An army fills the tiles this far around its middle: it is a block of 5 by 5."""
LEAST_AREA = 20
"""A place where an army has fewer positions than this is a part of a passage, not an open area."""


class Territories(NamedTuple):
    owner: IntArray
    """(count, tiles): the base that each tile is safe for, or `CONTESTED`."""
    sizes: IntArray
    """(count, players)."""


class Chokes(NamedTuple):
    crossings: ByteArray
    """(count, tiles): 1 on the line across each choke point."""
    counts: IntArray


def territories(batch: StrategyBatch) -> Territories:
    count, players, tiles = batch.distance.shape
    found = Territories(np.empty((count, tiles), np.int8), np.zeros((count, players), np.int64))
    _territories(batch.distance, np.empty((3, tiles), np.int32), *found)
    return found


def chokes(batch: StrategyBatch) -> Chokes:
    """Open areas grow into the passages between them. A choke point is where two of them meet."""
    count, _, stride = batch.floor.shape
    floor = (batch.distance[:, 0] >= 0).view(np.uint8)
    roomy = over_squares(np.bitwise_and, floor.reshape(batch.floor.shape), ARMY_RADIUS)
    found = Chokes(np.zeros_like(floor), np.zeros(count, np.int64))
    scratch = np.empty(floor.shape[1], np.int32), np.empty(floor.shape[1], np.uint32)
    _chokes(floor, roomy.reshape(count, -1), stride, *scratch, found)
    return found


def over_squares(combine: Callable[..., Any], grids: ByteArray, reach: int) -> ByteArray:
    """Erodes (with "and") or dilates (with "or") a stack of grids by a square. Rims become 0."""
    stride = grids.shape[2]
    for step in (1, stride) * reach:
        # One pass over the whole stack is far quicker than one for each row.
        before, grids = grids.ravel(), np.empty(grids.shape, grids.dtype)
        after = grids.ravel()[step:-step]
        combine(before[: -2 * step], before[2 * step :], out=after)
        combine(after, before[step:-step], out=after)
        walled(grids)
    return grids


def walled(grids: ByteArray) -> ByteArray:
    grids[:, 0] = grids[:, -1] = grids[:, :, 0] = grids[:, :, -1] = 0
    return grids


@kernel(allocates=False)
def _territories(distance: IntArray, scratch: IntArray, owners: IntArray, sizes: IntArray) -> None:
    count, players, tiles = distance.shape
    first, second, nearest = scratch[0], scratch[1], scratch[2]
    for i in range(count):
        owner = owners[i]
        for tile in range(tiles):
            first[tile], second[tile], nearest[tile] = tiles, tiles, 0
        for player in range(players):
            moves = distance[i, player]
            for tile in range(tiles):
                # With an `if`, the loop would not be vectorised, and take five times as long.
                nearest[tile] = max(nearest[tile], player * (moves[tile] < first[tile]))
                second[tile] = min(second[tile], max(first[tile], moves[tile]))
                first[tile] = min(first[tile], moves[tile])
        # Safety is the least of (d_j - d_i) / (d_j + d_i), so only the two nearest bases count.
        for tile in range(tiles):
            near, next_near = first[tile], second[tile]
            safe = (near >= 0) & (100 * (next_near - near) > SAFETY_PERCENT * (next_near + near))
            owner[tile] = nearest[tile] if safe else CONTESTED
        for player in range(players):
            size = 0
            for tile in range(tiles):
                size += owner[tile] == player
            sizes[i, player] = size


@kernel(allocates=False)
def _chokes(
    floors: ByteArray,
    army_fits: ByteArray,
    stride: int,
    area: IntArray,
    queue: IntArray,
    out: Chokes,
) -> None:
    for i in range(len(floors)):
        floor, roomy, crossing = floors[i], army_fits[i], out.crossings[i]
        fill(area, 0)
        # An open area is named by its first tile, and leaves all of its tiles on the queue.
        tail = 0
        for tile in range(len(floor)):
            if roomy[tile]:
                size = flood(roomy, stride, tile, area, queue[tail:])
                for at in range(tail, tail + size):  # This overwrites the flood's distances.
                    area[queue[at]] = tile if size >= LEAST_AREA else 0
                if size >= LEAST_AREA:
                    tail += size
        head = 0
        while head < tail:
            here = np.int64(queue[head])
            head += 1
            for direction in TIE_BREAK:
                beside = here + offset(direction, stride)
                if area[beside] == area[here] or not floor[beside]:
                    continue
                if area[beside]:
                    crossing[here] = roomy[here] = 1
                else:
                    area[beside], queue[tail] = area[here], beside
                    tail += 1
        # The floods emptied `roomy`, so it is now a copy of `crossing`. Count its separate lines.
        for tile in range(len(floor)):
            if roomy[tile]:
                flood(roomy, stride, tile, area, queue)
                out.counts[i] += 1
