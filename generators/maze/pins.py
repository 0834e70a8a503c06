"""Keeping a maze to a sketch."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import BoolArray, ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.formats.sketch import Sketch
from pcg.grid.flood import UNREACHED
from pcg.grid.tunnels import join_up

from .ends import gap_to


class Pins:
    """The tiles that a sketch fixes. `lattice` is where a genotype can dig, if it keeps to one."""

    def __init__(self, sketch: Sketch, lattice: BoolArray | None) -> None:
        self.sketch = sketch
        self._passable = None if lattice is None else lattice & sketch.free
        self._steps = None if lattice is None else _doorsteps(sketch) & ~lattice
        self._floor = np.flatnonzero(sketch.floor)

    def stamp(self, tiles: ByteArray) -> None:
        self.sketch.apply(tiles)
        if self._passable is not None:
            # Pinned walls cut branches off, which would otherwise be filled in.
            tiles |= self._steps
            join_up(tiles, self._passable, 0)

    def add_flaws(self, distances: IntArray, free_ends: list[IntArray], flaws: FloatArray) -> None:
        """Pinned floor must be reached, and a start or exit that the search places stays off it."""
        _add_cut_off(distances, self._floor, self.sketch.floor.shape[1], flaws)
        for tiles in free_ends:
            flaws += self.sketch.floor.take(tiles)


def _doorsteps(sketch: Sketch) -> BoolArray:
    """The free tiles before pinned doorways. A lattice's pillar there would block one for good."""
    steps = np.zeros_like(sketch.floor)
    for ahead, aside in ((0, 1), (1, 0)):
        doors = sketch.floor & np.roll(sketch.wall, 1, aside) & np.roll(sketch.wall, -1, aside)
        steps |= np.roll(doors, 1, ahead) | np.roll(doors, -1, ahead)
    return np.asarray(steps & sketch.free)


@kernel(allocates=False)
def _add_cut_off(distances: IntArray, pinned: IntArray, stride: int, flaws: FloatArray) -> None:
    """One for each tile that is cut off, and a fraction for how far off the first of them is."""
    for row in range(len(flaws)):
        distance, count = distances[row], 0
        for tile in pinned:
            if distance[tile] == UNREACHED:
                if count == 0:
                    flaws[row] += 1 - 1 / gap_to(tile, distance, stride)
                count += 1
        flaws[row] += count
