"""A colour for each cell."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from pcg.core.arrays import Array, ByteArray, IntArray
from pcg.core.genome import Integers
from pcg.core.kernel import kernel

from .lattice import OPEN_DOWN, OPEN_RIGHT, ROOT, LatticeGenerator, draw

COLOURS = 6


class Chromatic(LatticeGenerator):
    """A colour for each cell. Neighbours connect when their colours are equal or adjacent."""

    name = "maze.chromatic"
    style_budget = 6_000

    def layout(self) -> Integers:
        return Integers(0, COLOURS - 1, self.columns * self.rows)

    def carve(self, layouts: Array, tiles: ByteArray) -> None:
        _carve(layouts, self.columns, np.empty(layouts.shape[1], np.uint8), tiles)

    def style(self) -> Mapping[str, Any]:
        return {
            "floor_share": {"target": 0.5, "weight": 8},
            "path_length": "max",
            "loops": {"goal": "min", "weight": 0.5},
            "spread": {"goal": "max", "weight": 0.1},
        }


@kernel(allocates=False)
def _carve(colours: IntArray, columns: int, maze: ByteArray, tiles: ByteArray) -> None:
    cells = len(maze)
    for i in range(len(colours)):
        colour = colours[i]
        for cell in range(cells):
            # `draw` ignores openings in the outer wall, so these need not know where it is.
            right = abs(colour[cell] - colour[min(cell + 1, cells - 1)]) <= 1
            down = abs(colour[cell] - colour[min(cell + columns, cells - 1)]) <= 1
            maze[cell] = ROOT | OPEN_RIGHT * right | OPEN_DOWN * down
        draw(maze, tiles[i])
