"""Numbering the connected regions of a grid, and listing the tiles of a mask."""

from __future__ import annotations

import numpy as np

from ..core.arrays import Array, BoolArray, IntArray, Point
from ..core.kernel import kernel
from .directions import AROUND, STEPS


def label_regions(values: Array, *, diagonal: bool = False) -> IntArray:
    """For each [y, x], the number of its region of equal values, from 1; or 0 where the value is 0.

    >>> label_regions(np.array([[1, 0, 1], [1, 2, 2]])).tolist()
    [[1, 0, 2], [1, 3, 3]]
    """
    height, width = values.shape
    bordered, labels = np.zeros((2, height + 2, width + 2), np.int32)
    bordered[1:-1, 1:-1] = values
    steps = np.array([dx + dy * (width + 2) for dx, dy in (AROUND if diagonal else STEPS)])
    _label(bordered.ravel(), steps, labels.ravel(), np.empty(values.size, np.int32))
    return np.asarray(labels[1:-1, 1:-1])


def tiles_of(mask: BoolArray) -> list[Point]:
    """The (x, y) of each tile that is set, in reading order."""
    return [(x, y) for y, x in np.argwhere(mask).tolist()]


@kernel(allocates=False)
def _label(values: IntArray, steps: IntArray, labels: IntArray, stack: IntArray) -> None:
    count = 0
    for first in range(len(values)):
        if values[first] == 0 or labels[first]:
            continue
        count += 1
        labels[first], stack[0], waiting = count, first, 1
        while waiting:
            waiting -= 1
            tile = stack[waiting]
            for step in steps:
                if values[tile + step] == values[first] and labels[tile + step] == 0:
                    labels[tile + step], stack[waiting] = count, tile + step
                    waiting += 1
