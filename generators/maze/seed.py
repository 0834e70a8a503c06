"""Only a seed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from pcg.core.arrays import Array, ByteArray, IntArray
from pcg.core.genome import Seed
from pcg.core.kernel import kernel

from .lattice import LatticeGenerator, draw, grow


class Backtracker(LatticeGenerator):
    """The seed of a recursive backtracker: a plain perfect maze, at once, but nothing to climb."""

    name = "maze.seed"
    constructive = True

    def layout(self) -> Seed:
        return Seed()

    def carve(self, layouts: Array, tiles: ByteArray) -> None:
        cells = self.columns * self.rows
        _carve(layouts.copy(), self.columns, np.empty(cells, np.uint8), np.empty(cells, int), tiles)

    def style(self) -> Mapping[str, Any]:
        return {}


@kernel(allocates=False)
def _carve(seeds: Array, columns: int, maze: ByteArray, active: IntArray, tiles: ByteArray) -> None:
    for i in range(len(seeds)):
        grow(maze, columns, 1.0, seeds[i], active)
        draw(maze, tiles[i])
