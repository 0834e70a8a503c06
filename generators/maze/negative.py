"""A list of corridors and rooms."""

from __future__ import annotations

from pcg.core.arrays import Array, ByteArray
from pcg.core.genome import Integers

from .strokes import StrokeGenerator, paint


class Negative(StrokeGenerator):
    """Corridors and small rooms, dug out of rock."""

    name = "maze.negative"

    def layout(self) -> Integers:
        return self.strokes(tiles_each=8, longest=5)

    def carve(self, layouts: Array, tiles: ByteArray) -> None:
        paint(layouts, True, tiles)
