"""Where a room's tiles and points end up when it is mirrored, turned and moved."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...core.arrays import Array, IntArray, Point
from ...kinds.dungeon.level import TRANSFORMS, Transform
from ..tiled.document import ID_BITS
from ..tiled.wang import FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN

Vector = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""


class Placing(NamedTuple):
    size: Point
    """The room's size in tiles, as it was drawn."""
    grid: Point
    """A tile's size in pixels."""
    origin: Point = (0, 0)
    transform: Transform = "none"

    @property
    def is_mirrored(self) -> bool:
        return TRANSFORMS.index(self.transform) >= 4

    @property
    def turns(self) -> int:
        """Clockwise quarter turns, which come after the mirroring."""
        return TRANSFORMS.index(self.transform) % 4

    def array(self, drawn: Array) -> Array:
        return np.rot90(drawn[:, ::-1] if self.is_mirrored else drawn, -self.turns)

    def vector(self, x: float, y: float) -> Vector:
        if self.is_mirrored:
            x = -x
        for _ in range(self.turns):
            x, y = -y, x
        return x, y

    def point(self, x: float, y: float) -> Vector:
        """From the room's pixels to the map's."""
        (across, down), (x, y) = self.grid, self.vector(x, y)
        far_x, far_y = self.vector(self.size[0] * across, self.size[1] * down)
        left, top = self.origin[0] * across, self.origin[1] * down
        return left + x - min(far_x, 0), top + y - min(far_y, 0)

    def box(self, x: float, y: float, width: float, height: float) -> Box:
        (x, y), (width, height) = self.point(x, y), self.vector(width, height)
        return x + min(width, 0), y + min(height, 0), abs(width), abs(height)

    def flipped(self, gids: IntArray) -> IntArray:
        """Tiled's tiles with their flip bits changed, so that each picture moves with the room."""
        bits = (FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL)
        across, down, diagonal = (gids & bit > 0 for bit in bits)
        if self.is_mirrored:
            across = ~across
        for _ in range(self.turns):
            across, down, diagonal = ~down, across, ~diagonal
        flips = across * FLIP_ACROSS | down * FLIP_DOWN | diagonal * FLIP_DIAGONAL
        return np.where(gids & ID_BITS, gids & ID_BITS | flips, 0)
