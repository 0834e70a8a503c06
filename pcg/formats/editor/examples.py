"""Painting a map in its own style: a tile that changes is drawn as the map draws its like."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...art.tiles.joins import BITS, around
from ...core.arrays import BoolArray, IntArray
from ...kinds.grid.level import GridLevel

_MISSES = np.array(
    [sum((3, 1)[n % 2] for n, bit in enumerate(BITS) if bit & wrong) for wrong in range(256)]
)
"""By the neighbours that differ. A wrong side shows more than a wrong corner."""


class Examples:
    """For each of some `places` of a level, the most similar place of the level that it `was`.

    That has the same terrain and the most similar neighbours, and among those the commonest tiles
    in `layers`. A place with a `penalty` of 1 is taken only for want of another, and one with 2
    never.
    """

    def __init__(
        self,
        was: GridLevel,
        level: GridLevel,
        places: BoolArray,
        layers: Sequence[IntArray],
        penalty: IntArray,
    ) -> None:
        self._was, self._level = was, level
        self._beside_floor = ~was.walkable & near(was.walkable)
        self._examples = np.full(places.shape, -1, np.int64)
        looks = np.zeros(places.shape, np.int64)
        for tiles in layers:
            looks = looks * 1_000_003 + tiles  # It may overflow, as a hash does.
        before, after = around(was.walkable), around(level.walkable)
        for glyph in np.unique(level.glyphs[places]):
            usable = (was.glyphs == glyph) & (penalty < 2)
            if not usable.any():
                continue
            found = np.flatnonzero(usable & (penalty == penalty[usable].min()))
            keys = looks.flat[found] * 256 + before.flat[found]
            _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
            found = found[firsts[np.argsort(-counts, kind="stable")]]
            here = places & (level.glyphs == glyph)
            for pattern in np.unique(after[here]):
                best = found[_MISSES[before.flat[found] ^ pattern].argmin()]
                self._examples[here & (after == pattern)] = best
        self._places: BoolArray = self._examples >= 0

    def copied(self, tiles: IntArray) -> IntArray:
        """A layer with the example's tile at each of the places."""
        return np.where(self._places, tiles.ravel()[self._examples], tiles)

    def painted(self, tiles: IntArray, meanings: IntArray) -> IntArray:
        """As `copied`, but decoration stays. `meanings` differ where the tiles' terrains do."""
        copy = self.copied(meanings) != meanings
        filled = tiles > 0
        shows_terrain = any(
            2 * np.count_nonzero(filled[part]) > np.count_nonzero(part)
            for part in (self._was.walkable, self._beside_floor)
        )
        if shows_terrain:
            for glyph in np.unique(self._level.glyphs[self._places]):
                fitting = np.isin(
                    tiles, tiles[(self._was.glyphs == glyph) & filled & ~self._places]
                )
                copy |= (self._level.glyphs == glyph) & ~fitting
        return np.where(copy, self.copied(tiles), tiles)


def near(places: BoolArray) -> BoolArray:
    """The places with their eight neighbours."""
    found: BoolArray = places | (around(places) > 0)
    return found
