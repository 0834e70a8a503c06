"""Metrics of any tile grid, from its floor alone."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVarTuple

import numpy as np

from pcg.core.arrays import Array, ByteArray, FloatArray, IntArray
from pcg.core.brief import Brief
from pcg.core.kernel import kernel
from pcg.core.metric import batch_metric
from pcg.grid.flood import manhattan
from pcg.kinds.grid.batch import GridBatch

GRID = ("grid",)
Arguments = TypeVarTuple("Arguments")


def share_of_area(share: float) -> Any:
    """A scale that grows with the map."""

    def scale(brief: Brief) -> float:
        return max(1.0, share * brief.size[0] * brief.size[1])

    return scale


def per_level(
    measure: Callable[[Array, *Arguments, FloatArray], None], rows: Array, *others: *Arguments
) -> FloatArray:
    """Run a kernel that writes a value for each of `rows` into its last argument."""
    values = np.empty(len(rows))
    measure(rows, *others, values)
    return values


def neighbour_counts(batch: GridBatch[Any]) -> ByteArray:
    """For each flat tile, how many walkable neighbours it has; 0 on a wall. Use `batch.shared`."""
    count, _, stride = batch.floor.shape
    floor = batch.floor.reshape(count, -1)
    counts = np.zeros(floor.shape, np.uint8)
    _count_neighbours(floor, stride, counts)
    return counts


@batch_metric(kinds=GRID, unit="tiles", whole=True, low=0, scale=share_of_area(0.08))
def dead_ends(batch: GridBatch[Any]) -> FloatArray:
    """Walkable tiles with exactly one walkable neighbour, start and exit aside."""
    return per_level(_count_dead_ends, batch.shared(neighbour_counts), batch.starts, batch.exits)


@batch_metric(kinds=GRID, unit="share", low=0, high=1, scale=1.0)
def floor_share(batch: GridBatch[Any]) -> FloatArray:
    """Walkable tiles ÷ all tiles."""
    return per_level(count_at_least, batch.floor.reshape(len(batch), -1), 1) / batch.area


@batch_metric(kinds=GRID, unit="share", low=0, high=1, scale=1.0)
def symmetry(batch: GridBatch[Any]) -> FloatArray:
    """The share of floor that stays floor under the best of two mirrors and a half turn."""
    return per_level(_symmetry, batch.floor)


@batch_metric(kinds=GRID, unit="tiles", whole=True, low=0, scale=lambda b: max(1, sum(b.size)))
def spread(batch: GridBatch[Any]) -> FloatArray:
    """Moves from start to exit if there were no walls."""
    return per_level(_spread, batch.starts, batch.exits, batch.floor.shape[2])


@kernel(allocates=False)
def _spread(starts: IntArray, exits: IntArray, stride: int, out: FloatArray) -> None:
    for i in range(len(out)):
        out[i] = manhattan(starts[i], exits[i], stride) if starts[i] and exits[i] else np.nan


@kernel(allocates=False)
def _count_neighbours(floors: ByteArray, stride: int, out: ByteArray) -> None:
    for i in range(len(floors)):
        # Shifted views, so that the loop has no negative index and is vectorised.
        floor, counts = floors[i], out[i, stride:]
        here, left, right = floor[stride:], floor[stride - 1 :], floor[stride + 1 :]
        down = floor[2 * stride :]
        for t in range(len(down)):
            counts[t] = here[t] * (left[t] + right[t] + floor[t] + down[t])


@kernel(allocates=False)
def _count_dead_ends(
    neighbours: ByteArray, starts: IntArray, exits: IntArray, out: FloatArray
) -> None:
    for i in range(len(out)):
        row, count = neighbours[i], 0
        for t in range(len(row)):
            count += row[t] == 1
        count -= row[starts[i]] == 1
        count -= starts[i] != exits[i] and row[exits[i]] == 1
        out[i] = count


@kernel(allocates=False)
def count_at_least(rows: ByteArray, least: int, out: FloatArray) -> None:
    for i in range(len(out)):
        count = 0
        for t in range(rows.shape[1]):
            count += rows[i, t] >= np.uint8(least)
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
