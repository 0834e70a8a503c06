"""Metrics of any tile grid, from its floor alone."""

from __future__ import annotations

from typing import Any

import numpy as np

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.brief import Brief
from pcg.core.kernel import kernel
from pcg.core.metric import batch_metric
from pcg.kinds.grid.batch import GridBatch

GRID = ("grid",)


def share_of_area(share: float) -> Any:
    """A scale that grows with the map."""

    def scale(brief: Brief) -> float:
        return max(1.0, share * brief.size[0] * brief.size[1])

    return scale


def ways(batch: GridBatch[Any]) -> ByteArray:
    """For each flat tile, how many walkable neighbours it has; 0 on a wall. Use `batch.shared`."""
    count, _, stride = batch.floor.shape
    floor = batch.floor.reshape(count, -1)
    counts = np.zeros(floor.shape, np.uint8)
    _count_ways(floor, stride, counts)
    return counts


def tiles_with_ways(batch: GridBatch[Any], least: int, most: int, ends: bool) -> FloatArray:
    counts = np.empty(len(batch))
    _count_tiles(batch.shared(ways), least, most, ends, batch.starts, batch.exits, counts)
    return counts


@batch_metric(kinds=GRID, unit="tiles", whole=True, low=0, scale=share_of_area(0.08))
def dead_ends(batch: GridBatch[Any]) -> FloatArray:
    """Walkable tiles with exactly one walkable neighbour, start and exit aside."""
    return tiles_with_ways(batch, 1, 1, ends=False)


@batch_metric(kinds=GRID, unit="share", low=0, high=1, scale=1.0)
def floor_share(batch: GridBatch[Any]) -> FloatArray:
    """Walkable tiles ÷ all tiles."""
    counts = np.empty(len(batch))
    _count_floor(batch.floor.reshape(len(batch), -1), counts)
    return counts / batch.area


@batch_metric(kinds=GRID, unit="share", low=0, high=1, scale=1.0)
def symmetry(batch: GridBatch[Any]) -> FloatArray:
    """The share of floor that stays floor under the best of two mirrors and a half turn."""
    shares = np.empty(len(batch))
    _symmetry(batch.floor, shares)
    return shares


@batch_metric(kinds=GRID, unit="tiles", whole=True, low=0, scale=lambda b: max(1, sum(b.size)))
def spread(batch: GridBatch[Any]) -> FloatArray:
    """Moves from start to exit if there were no walls."""
    gaps = np.empty(len(batch))
    _spread(batch.starts, batch.exits, batch.floor.shape[2], gaps)
    return gaps


@kernel(allocates=False)
def _spread(starts: IntArray, exits: IntArray, stride: int, out: FloatArray) -> None:
    for i in range(len(out)):
        a, b = starts[i], exits[i]
        out[i] = (
            abs(a % stride - b % stride) + abs(a // stride - b // stride) if a and b else np.nan
        )


@kernel(allocates=False)
def _count_ways(floors: ByteArray, stride: int, out: ByteArray) -> None:
    for i in range(len(floors)):
        # Shifted views, so that the loop has no negative index and is vectorised.
        floor, counts = floors[i], out[i, stride:]
        here, left, right = floor[stride:], floor[stride - 1 :], floor[stride + 1 :]
        down = floor[2 * stride :]
        for t in range(len(down)):
            counts[t] = here[t] * (left[t] + right[t] + floor[t] + down[t])


@kernel(allocates=False)
def _count_tiles(
    ways: ByteArray,
    least: int,
    most: int,
    ends: bool,
    starts: IntArray,
    exits: IntArray,
    out: FloatArray,
) -> None:
    for i in range(len(ways)):
        row, count = ways[i], 0
        for t in range(len(row)):
            count += (row[t] >= least) & (row[t] <= most)
        if not ends:
            count -= least <= row[starts[i]] <= most
            count -= starts[i] != exits[i] and least <= row[exits[i]] <= most
        out[i] = count


@kernel(allocates=False)
def _count_floor(floors: ByteArray, out: FloatArray) -> None:
    for i in range(len(floors)):
        count = 0
        for t in range(floors.shape[1]):
            count += floors[i, t]
        out[i] = count


@kernel(allocates=False)
def _symmetry(floors: ByteArray, out: FloatArray) -> None:
    count, height, width = floors.shape
    for i in range(count):
        total = sideways = upended = turned = 0
        for y in range(height):
            row, opposite = floors[i, y], floors[i, height - 1 - y]
            for x in range(width):
                across = np.uint64(width - 1 - x)
                total += row[x]
                sideways += row[x] & row[across]
                upended += row[x] & opposite[x]
                turned += row[x] & opposite[across]
        out[i] = max(sideways, upended, turned) / max(total, 1)
