"""Choosing edge and corner tiles from one of Tiled's terrain (Wang) sets.

A tile has a colour at each of eight places, clockwise from its top. A corner set is drawn half a
tile off the grid, so that each corner lies in the middle of one of the level's tiles: that is the
only way for it to show walls and passages one tile wide. Edge and mixed sets are drawn on the grid.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ...art.tiles.joins import OFFSETS
from ...core.arrays import BoolArray, IntArray
from ...core.errors import InputError, located, unknown
from .document import Tileset

TOP_LEFT = 7
_PLACES = {"corner": [1, 3, 5, 7], "edge": [0, 2, 4, 6]}
_CORNER_OFFSETS = {1: (1, 0), 3: (1, 1), 5: (0, 1), TOP_LEFT: (0, 0)}


class Brush:
    """`colours` gives the name of a Wang colour for each terrain that is painted with one."""

    def __init__(self, tileset: Tileset, name: str, colours: Mapping[str, str]) -> None:
        sets = {wang_set.name: wang_set for wang_set in tileset.wangsets}
        if name and name not in sets:
            with located("wang_set"):
                raise unknown("terrain set", name, sets)
        if not sets:
            raise InputError(
                "the tileset has no terrain set", "give a tile id", place=f"tiles.{min(colours)}"
            )

        def known(name: str) -> int:
            return len({colour.name for colour in sets[name].colors} & {*colours.values()})

        self.name = name or max(sets, key=known)
        wang_set = sets[self.name]
        numbers = {colour.name: number for number, colour in enumerate(wang_set.colors, 1)}
        for terrain, colour in colours.items():
            if colour not in numbers:
                with located(f"tiles.{terrain}"):
                    raise unknown("terrain", colour, numbers)
        self._numbers = {terrain: numbers[colour] for terrain, colour in colours.items()}
        self.on_corners = wang_set.type == "corner"
        self._places = _PLACES.get(wang_set.type, list(range(8)))
        allowed = {0, *self._numbers.values()}
        self._tiles = {
            id: own
            for id, own in sorted((tile.tileid, tile.wangid) for tile in wang_set.wangtiles)
            if tileset.has(id) and len(own) == 8 and allowed.issuperset(own) and any(own)
        }

    def meaning(self, id: int, *, off_grid: bool = False) -> str | None:
        """The terrain that a tile stands for. Any colour but the floor's comes first."""
        colours = self._tiles.get(id, ())
        if off_grid and colours:
            if not colours[TOP_LEFT]:
                return "floor"
            colours = [colours[TOP_LEFT]]
        found = [terrain for terrain, number in self._numbers.items() if number in colours]
        return min(found, key=lambda terrain: (terrain == "floor", terrain == "wall"), default=None)

    def full(self, terrain: str) -> list[int]:
        """The tiles that are all of one terrain."""
        wanted = [self._numbers[terrain]] * len(self._places)
        found = [id for id, own in self._tiles.items() if [own[p] for p in self._places] == wanted]
        if not found:
            raise InputError(
                f"no tile of {self.name!r} is wholly of this terrain",
                "mark one",
                place=f"tiles.{terrain}",
            )
        return found

    def paint(self, places: Mapping[str, BoolArray], chance: IntArray) -> IntArray:
        """The tile, counting from 1, for each [y, x]. Where none fits, the nearest is taken."""
        floor = self._numbers.get("floor", 0)
        own = np.full(chance.shape, floor, np.uint8)
        for terrain, here in places.items():
            own[here] = self._numbers.get(terrain, floor)
        wanted = self._at_corners(own) if self.on_corners else self._joined(own, floor)
        codes = np.ascontiguousarray(wanted).view(np.uint64)[..., 0]
        tiles = np.zeros(chance.shape, np.int64)
        for terrain in places.keys() & self._numbers.keys() | {"floor"}:
            here = own == self._numbers.get(terrain, floor)
            fit = [id for id in self._tiles if self.on_corners or self.meaning(id) == terrain]
            for code in np.unique(codes[here]):
                same = here & (codes == code)
                if terrain != "floor" or (self.on_corners and code):
                    nearest = self._nearest(fit, wanted[same][0])
                    tiles[same] = np.take(nearest, chance[same], mode="wrap") + 1
        return tiles

    def _nearest(self, ids: list[int], wanted: IntArray) -> list[int]:
        """On the dual grid, a tile's top left corner is what it means, so that must be right."""
        weights = np.array([3, 1, 3, 1, 3, 1, 3, 9 if self.on_corners else 1])[self._places]
        colours = np.array([self._tiles[id] for id in ids])
        misses = (colours != wanted)[:, self._places] @ weights
        return [id for id, miss in zip(ids, misses, strict=True) if miss == misses.min()]

    def _at_corners(self, own: IntArray) -> IntArray:
        wanted = np.zeros((*own.shape, 8), np.uint8)
        for place, offset in _CORNER_OFFSETS.items():
            wanted[..., place] = _shifted(own, offset)
        return wanted

    def _joined(self, own: IntArray, floor: int) -> IntArray:
        """A tile keeps its colour towards its like, and has the floor's elsewhere."""
        alike = np.stack([_shifted(own, offset) == own for offset in OFFSETS], -1)
        alike[..., 1::2] &= alike[..., ::2] & np.roll(alike[..., ::2], -1, -1)
        return np.where(alike, own[..., None], np.uint8(floor))


def _shifted(grid: IntArray, offset: tuple[int, int]) -> IntArray:
    """Each tile's neighbour. The map's edge runs on beyond it."""
    (height, width), (dx, dy) = grid.shape, offset
    return np.pad(grid, 1, "edge")[1 + dy :, 1 + dx :][:height, :width]
