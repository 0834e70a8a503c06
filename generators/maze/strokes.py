"""Genomes that are lists of rectangles, drawn as wall or dug as floor."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from pcg.core.arrays import Array, ByteArray, IntArray
from pcg.core.genome import Integers
from pcg.core.kernel import kernel
from pcg.grid.flood import fill

from .base import MazeGenerator

GENES = 4
"""A stroke is x, y, a shape and a length."""

SHAPES = 10
"""Even shapes go across and odd ones down. The last is a room, where rooms are allowed."""


class StrokeGenerator(MazeGenerator):
    style_budget = 6_000
    digs: bool
    """Whether strokes are floor dug out of rock, or else walls in an empty arena."""
    tiles_per_stroke: int
    longest_stroke: int
    """Strokes are placed and sized in steps of two tiles."""

    def layout(self) -> Integers:
        count = max(4, self.width * self.height // self.tiles_per_stroke)
        high = [(self.width - 1) // 2, (self.height - 1) // 2, SHAPES - 1, self.longest_stroke]
        return Integers(np.zeros(GENES * count, int), np.tile(high, count))

    def carve(self, layouts: Array, tiles: ByteArray) -> None:
        _paint(layouts, self.digs, tiles)

    def style(self) -> Mapping[str, Any]:
        return {
            "path_length": {"goal": "max", "weight": 2},
            "floor_share": {"target": 0.55, "weight": 4},
            "dead_end_length": {"goal": "max", "weight": 0.3},
            "spread": {"goal": "max", "weight": 0.1},
        }


@kernel(allocates=False)
def _paint(genomes: IntArray, digging: bool, tiles: ByteArray) -> None:
    """Walls lie on even rows and columns, and corridors on odd ones, so that they stay one wide."""
    count, height, width = tiles.shape
    for i in range(count):
        floor, genes = tiles[i], genomes[i]
        if not digging:
            for y in range(1, height - 1):
                fill(floor[y, 1 : width - 1], 1)
        for at in range(0, len(genes), GENES):
            column, row, shape, length = genes[at], genes[at + 1], genes[at + 2], genes[at + 3]
            if length == 0:
                continue
            across, down = (length, 0) if shape % 2 == 0 else (0, length)
            if digging and shape == SHAPES - 1:
                across, down = min(length, 2), 1
            left = 2 * (column - across // 2) - digging
            top = 2 * (row - down // 2) - digging
            for y in range(max(top, 1), min(top + 2 * down + 1, height - 1)):
                for x in range(max(left, 1), min(left + 2 * across + 1, width - 1)):
                    floor[y, x] = digging
