"""A population of grids, as the arrays that grid metrics read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from ...core.arrays import ByteArray, IntArray
from ...core.level import Batch
from .level import GridLevel

G = TypeVar("G", bound=GridLevel)


class GridBatch(Batch[G]):
    """What a grid kind's batch offers, so that the metrics of the family "grid" can measure it.

    Every grid has a solid border: its own outer wall, or one that was added around it. A tile is
    named by its flat index, `y * stride + x`, in that bordered grid.
    """

    floor: ByteArray
    """(count, rows, stride), 1 where walkable."""
    starts: IntArray
    """int64; 0 where a level has none."""
    exits: IntArray
    area: int
    """The tiles of one level, an added border aside."""


def stacked(levels: Sequence[GridLevel]) -> tuple[ByteArray, IntArray, IntArray]:
    """`floor`, `starts` and `exits` for levels of one size, with a border added."""
    height, width = levels[0].height, levels[0].width
    floor = np.zeros((len(levels), height + 2, width + 2), np.uint8)
    ends = np.zeros((2, len(levels)), np.int64)
    for row, level in enumerate(levels):
        floor[row, 1:-1, 1:-1] = level.walkable
        for end, at in enumerate((level.start, level.exit)):
            if at:
                ends[end, row] = (at[1] + 1) * (width + 2) + at[0] + 1
    return floor, ends[0], ends[1]
