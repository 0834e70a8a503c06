"""Metrics of a maze as a whole."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.core.metric import batch_metric
from pcg.kinds.maze import MazeBatch

from ..grid import count_at_least, neighbour_counts, per_level, share_of_area

MAZE = ("maze",)


@batch_metric(kinds=MAZE, unit="tiles", whole=True, low=0, scale=share_of_area(0.08))
def junctions(batch: MazeBatch) -> FloatArray:
    """Walkable tiles with three or four walkable neighbours."""
    return per_level(count_at_least, batch.shared(neighbour_counts), 3)


@batch_metric(kinds=MAZE, unit="moves", low=0, scale=20.0)
def dead_end_length(batch: MazeBatch) -> FloatArray:
    """The mean walk from a dead end back to a junction, the start or the exit."""
    neighbours = batch.shared(neighbour_counts)
    return per_level(_dead_end_length, neighbours, batch.stride, batch.starts, batch.exits)


@batch_metric(kinds=MAZE, whole=True, low=0, scale=share_of_area(0.04))
def loops(batch: MazeBatch) -> FloatArray:
    """Free-standing obstacles that a route can circle."""
    return per_level(_loops, batch.flat_distance, batch.stride)


@kernel(allocates=False)
def _dead_end_length(
    neighbours: ByteArray, stride: int, starts: IntArray, exits: IntArray, out: FloatArray
) -> None:
    for i in range(len(out)):
        degree, start, exit = neighbours[i], starts[i], exits[i]
        count = moves = 0
        for end in range(len(degree)):
            if degree[end] != 1 or (end == start) | (end == exit):
                continue
            count += 1
            previous, tile = 0, end
            while tile == end or (degree[tile] == 2 and tile != start and tile != exit):
                # The neighbours' indices, summed, less the one that we came from: no branches.
                beside = (tile - 1) * (degree[tile - 1] > 0) + (tile + 1) * (degree[tile + 1] > 0)
                above = (tile - stride) * (degree[tile - stride] > 0)
                below = (tile + stride) * (degree[tile + stride] > 0)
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
