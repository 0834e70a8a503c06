"""What the tiles of one of Tiled's terrain (Wang) sets stand for.

A tile has a colour at each of eight places, clockwise from its top; 0 is no colour. A corner set is
drawn half a tile off the grid, so that each corner lies in the middle of one of the level's tiles:
that is the only way for it to show walls and passages one tile wide. Edge and mixed sets are drawn
on the grid.
"""

from __future__ import annotations

from collections.abc import Mapping

from ...art.tiles.joins import OFFSETS
from ...core.errors import InputError, located, unknown
from .document import Tileset

FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
"""The bits of a tile's number that flip it. Tiled turns a tile by combining them."""
FLIPS = 0xF << 28
"""Those, and a fourth that only hexagonal maps use."""

BACKGROUND = "background"
"""In a mapping, the key of the colour that lies between unlike terrains."""
TOP_LEFT = 7
_PLACES = {"corner": [1, 3, 5, 7], "edge": [0, 2, 4, 6]}

Colours = tuple[int, ...]
"""A tile's eight colours."""


class Brush:
    """`colours` gives the name of a Wang colour for each terrain that is painted with one."""

    def __init__(self, tileset: Tileset, name: str, colours: Mapping[str, str]) -> None:
        sets = {wang_set.name: wang_set for wang_set in tileset.wangsets}
        if name and name not in sets:
            with located("wang_set"):
                raise unknown("terrain set", name, sets)
        if not sets:
            raise InputError(
                "the tileset has no terrain set",
                "give a tile id, or save an old tileset again in Tiled 1.5 or later",
                place=f"tiles.{min(colours)}",
            )

        def fit(name: str) -> tuple[int, int]:
            """The most of the wanted colours, and then the fewest others."""
            own = {colour.name for colour in sets[name].colors}
            return len(own & {*colours.values()}), -len(own)

        self.name = name or max(sets, key=fit)
        wang_set = sets[self.name]
        self.type = wang_set.type
        self.places = _PLACES.get(self.type, list(range(8)))
        self.colour_names = {n: colour.name for n, colour in enumerate(wang_set.colors, 1)}
        numbers = {name: number for number, name in self.colour_names.items()}
        for terrain, colour in colours.items():
            if colour not in numbers:
                with located(f"tiles.{terrain}"):
                    raise unknown("terrain", colour, numbers)
        self.terrains = {terrain: numbers[colour] for terrain, colour in colours.items()}
        """The colour of each terrain."""
        self.background = self.terrains.pop(BACKGROUND, None)
        """None unless the mapping names it."""
        self.tiles: dict[int, Colours] = {
            id: tuple(colour if place in self.places else 0 for place, colour in enumerate(own))
            for id, own in sorted((tile.tileid, tile.wangid) for tile in wang_set.wangtiles)
            if tileset.has(id) and len(own) == 8 and {*own} <= {0, *self.colour_names} and any(own)
        }

    def meaning(self, id: int, *, off_grid: bool = False) -> str | None:
        """The terrain that a tile stands for. The `id` may carry the bits that flip it.

        Off the grid, that is the terrain at its top left corner. On the grid, it is the one that
        is drawn on the background.
        """
        colours = self.tiles.get(id & ~FLIPS)
        if colours is None:
            return None
        background = self.background or self.terrains.get("floor", 0)
        if off_grid:
            shown = {flipped(colours, id & FLIPS)[TOP_LEFT]}
            if shown <= {0, background}:
                return "floor"
        else:
            shown = {*colours} - {0, background} or {background}
        found = [terrain for terrain, colour in self.terrains.items() if colour in shown]
        return min(found, key=lambda terrain: (terrain == "floor", terrain == "wall"), default=None)


def flipped(colours: Colours, flips: int) -> Colours:
    """The colours that a tile shows. Tiled flips along the diagonal first."""
    shown = {}
    for (x, y), colour in zip(OFFSETS, colours, strict=True):
        if flips & FLIP_DIAGONAL:
            x, y = y, x
        shown[-x if flips & FLIP_ACROSS else x, -y if flips & FLIP_DOWN else y] = colour
    return tuple(shown[offset] for offset in OFFSETS)
