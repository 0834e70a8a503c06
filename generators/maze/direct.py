"""A bit for each tile."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pcg.core.arrays import Array, ByteArray
from pcg.core.genome import Bits
from pcg.core.kernel import kernel
from pcg.kinds.grid.level import GridLevel

from .base import MazeGenerator

_FRESH_WALLS = 0.25
"""Half-full noise is almost never connected."""


class Direct(MazeGenerator):
    """A bit for each tile. It can express any maze, and gives rough, cave-like ones."""

    name = "maze.direct"
    style_budget = 6_000

    def layout(self) -> Bits:
        return Bits((self.width - 2) * (self.height - 2), _FRESH_WALLS, columns=self.width - 2)

    def carve(self, layouts: Array, tiles: ByteArray) -> None:
        _carve(layouts, tiles)

    def encode(self, level: GridLevel) -> Array:
        return self.encode_with(level, lambda floor: (~floor[1:-1, 1:-1]).ravel().view(Bits.dtype))

    def style(self) -> Mapping[str, Any]:
        return {
            "path_length": {"goal": "max", "weight": 2},
            "floor_share": {"target": 0.58, "weight": 2},
            "spread": {"goal": "max", "weight": 0.1},
        }


@kernel(allocates=False)
def _carve(walls: ByteArray, tiles: ByteArray) -> None:
    count, height, width = tiles.shape
    for i in range(count):
        for y in range(height - 2):
            source, target = walls[i, y * (width - 2) :], tiles[i, y + 1, 1:]
            for x in range(width - 2):
                target[x] = source[x] ^ 1
