"""What a heightmap offers someone on foot."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...arrays import Array, BoolArray, ByteArray, FloatArray, IntArray
from ...compiled import kernel
from ...grid.flood import flood
from .evaluator import TOP
from .level import TerrainLevel


class Survey(NamedTuple):
    accessible: BoolArray
    """As [y, x]: the largest connected area that is dry and gentle."""
    dry: BoolArray
    grade: FloatArray
    """Rise over run."""


def survey(level: TerrainLevel) -> Survey:
    landscape, samples = level.landscape, level.samples
    grade = np.empty(samples.shape)
    _grades(samples, landscape.relief / TOP / level.spacing(), grade)
    dry = samples >= landscape.sea_level * TOP
    gentle = np.zeros((level.height + 2, level.width + 2), np.uint8)
    gentle[1:-1, 1:-1] = dry & (grade <= landscape.max_grade)
    unseen, stride = gentle.ravel(), level.width + 2
    distance, queue = np.empty(gentle.size, np.int32), np.empty(gentle.size, np.uint32)
    # Areas take turns along the queue, so the largest one's tiles are still there at the end.
    first, last = _largest_area(unseen, stride, distance, queue)
    unseen[queue[first:last]] = 1
    return Survey(gentle[1:-1, 1:-1].view(bool), dry, grade)


@kernel(allocates=False)
def _grades(samples: Array, scale: float, out: FloatArray) -> None:
    """By central differences, and one-sided ones at the rim."""
    height, width = samples.shape
    for y in range(height):
        above, row, below = samples[max(y - 1, 0)], samples[y], samples[min(y + 1, height - 1)]
        run = 0.5 if 0 < y < height - 1 else 1.0
        for x in range(width):
            left, right = np.uint64(max(x - 1, 0)), np.uint64(min(x + 1, width - 1))
            east = (float(row[right]) - float(row[left])) * (0.5 if 0 < x < width - 1 else 1.0)
            south = (float(below[x]) - float(above[x])) * run
            out[y, x] = np.sqrt(east * east + south * south) * scale


@kernel(allocates=False)
def _largest_area(
    unseen: ByteArray, stride: int, distance: IntArray, queue: IntArray
) -> tuple[int, int]:
    first = last = used = 0
    for tile in range(len(unseen)):
        if unseen[tile]:
            size = flood(unseen, stride, tile, distance, queue[used:])
            if size > last - first:
                first, last = used, used + size
            used += size
    return first, last
