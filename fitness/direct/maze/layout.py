"""Metrics of a maze as a whole."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.core.metric import batch_metric
from pcg.kinds.maze import MazeBatch

from ..grid import share_of_area, tiles_with_ways, ways

MAZE = ("maze",)


@batch_metric(kinds=MAZE, unit="tiles", whole=True, low=0, scale=share_of_area(0.08))
def junctions(batch: MazeBatch) -> FloatArray:
    """Walkable tiles with three or four walkable neighbours."""
    return tiles_with_ways(batch, 3, 4, ends=True)


@batch_metric(kinds=MAZE, unit="moves", low=0, scale=20.0)
def dead_end_length(batch: MazeBatch) -> FloatArray:
    """The mean walk from a dead end back to a junction, the start or the exit."""
    lengths = np.empty(len(batch))
    _dead_end_length(batch.shared(ways), batch.floor.shape[2], batch.starts, batch.exits, lengths)
    return lengths


@batch_metric(kinds=MAZE, whole=True, low=0, scale=share_of_area(0.04))
def loops(batch: MazeBatch) -> FloatArray:
    """Free-standing obstacles that a route can circle."""
    counts = np.empty(len(batch))
    _loops(batch.distance.reshape(len(batch), -1), batch.distance.shape[2], counts)
    return counts


@kernel(allocates=False)
def _dead_end_length(
    all_ways: ByteArray, stride: int, starts: IntArray, exits: IntArray, out: FloatArray
) -> None:
    for i in range(len(out)):
        ways, start, exit = all_ways[i], starts[i], exits[i]
        count = moves = 0
        for end in range(len(ways)):
            if ways[end] != 1 or (end == start) | (end == exit):
                continue
            count += 1
            previous, tile = 0, end
            while tile == end or (ways[tile] == 2 and tile != start and tile != exit):
                # The neighbours' indices, summed, less the one that we came from: no branches.
                beside = (tile - 1) * (ways[tile - 1] > 0) + (tile + 1) * (ways[tile + 1] > 0)
                above = (tile - stride) * (ways[tile - stride] > 0)
                below = (tile + stride) * (ways[tile + stride] > 0)
                previous, tile = tile, beside + above + below - previous
                moves += 1
        out[i] = moves / max(count, 1)


@kernel(allocates=False)
def _loops(distances: IntArray, stride: int, out: FloatArray) -> None:
    """Euler's formula on the reachable floor: holes = 1 - tiles + edges - 2x2 blocks."""
    for i in range(len(out)):
        here = distances[i]
        right, down, diagonal = here[1:], here[stride:], here[stride + 1 :]
        tiles = rest = 0
        for t in range(len(diagonal)):
            a, b, c, d = here[t] >= 0, right[t] >= 0, down[t] >= 0, diagonal[t] >= 0
            tiles += a
            rest += (a & b) + (a & c) - (a & b & c & d)
        out[i] = 1 - tiles + rest if tiles else np.nan
