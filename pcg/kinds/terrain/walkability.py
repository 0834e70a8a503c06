"""Where a heightmap is dry, where it is steep, and where it can be walked."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...core.arrays import Array, BoolArray, ByteArray, IntArray
from ...core.kernel import kernel
from ...grid.flood import flood

CLIFF_GRADE = 1.5


class Walkability(NamedTuple):
    accessible: BoolArray
    """As [y, x]: the largest connected area that is dry and gentle."""
    dry: int
    cliffs: int
    """Like `dry`, a count of samples."""
    dry_grades: float
    """Rise over run, summed over the dry samples."""


def walkability_of(samples: Array, scale: float, sea: float, max_grade: float) -> Walkability:
    """`scale` is the grade of a rise of 1 from one sample to the next. `sea` is in those units."""
    height, width = samples.shape
    gentle = np.zeros((height + 2, width + 2), np.uint8)
    totals = _mark_gentle(samples, scale, sea, max_grade, gentle)
    # The flood's distances are never read, so they get a byte each.
    distance, queue = np.empty(gentle.size, np.int8), np.empty(gentle.size, np.uint32)
    _keep_largest_area(gentle.ravel(), width + 2, distance, queue)
    return Walkability(gentle[1:-1, 1:-1].view(bool), *totals)


@kernel(allocates=False)
def _mark_gentle(
    samples: Array, scale: float, sea: float, max_grade: float, gentle: ByteArray
) -> tuple[int, int, float]:
    """Grades are central differences, and one-sided ones at the rim. Returns the three totals."""
    height, width = samples.shape
    dry, cliffs, dry_grades = 0, 0, 0.0
    for y in range(height):
        above, row, below = samples[max(y - 1, 0)], samples[y], samples[min(y + 1, height - 1)]
        run, marks = 0.5 if 0 < y < height - 1 else 1.0, gentle[y + 1, 1:]
        for x in range(width):
            left, right = np.uint64(max(x - 1, 0)), np.uint64(min(x + 1, width - 1))
            east = (float(row[right]) - float(row[left])) * (0.5 if 0 < x < width - 1 else 1.0)
            south = (float(below[x]) - float(above[x])) * run
            grade, is_dry = np.sqrt(east * east + south * south) * scale, row[x] >= sea
            marks[x] = is_dry & (grade <= max_grade)
            dry += is_dry
            cliffs += grade > CLIFF_GRADE
            dry_grades += grade * is_dry
    return dry, cliffs, dry_grades


@kernel(allocates=False)
def _keep_largest_area(unseen: ByteArray, stride: int, distance: IntArray, queue: IntArray) -> None:
    first = last = used = 0
    for tile in range(len(unseen)):
        if unseen[tile]:
            size = flood(unseen, stride, tile, distance, queue[used:])
            if size > last - first:
                first, last = used, used + size
            used += size
    # Each flood used its own stretch of the queue, so the largest area's tiles are still there.
    for tile in queue[first:last]:
        unseen[tile] = 1
