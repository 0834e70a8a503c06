"""A list of walls."""

from __future__ import annotations

from pcg.core.arrays import Array, ByteArray
from pcg.core.genome import Integers

from .strokes import StrokeGenerator, paint


class Positive(StrokeGenerator):
    """Walls, each with a place, a direction and a length, drawn into an empty arena."""

    name = "maze.positive"

    def layout(self) -> Integers:
        return self.strokes(tiles_each=9, longest=4)

    def carve(self, layouts: Array, tiles: ByteArray) -> None:
        paint(layouts, False, tiles)
