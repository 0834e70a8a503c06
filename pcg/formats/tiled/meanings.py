"""What the tiles of a Tiled map stand for."""

from __future__ import annotations

import bisect
import functools
from collections.abc import Mapping
from typing import Any

import msgspec

from ...core.errors import InputError, located
from ...core.validation import convert
from ...kinds.grid.level import Terrain
from ..editor.drawing import FLOORS, IGNORED, WALLS, Drawing
from ..editor.things import from_text
from .document import Tile, Tileset
from .wang import FLIPS, Brush

ENTITY_TYPES = (
    "start",
    "exit",
    "key",
    "lock",
    "enemy",
    "potion",
    "treasure",
    "checkpoint",
    "inert",
)
_FLAGS = dict.fromkeys(("collides", "collide", "collision", "solid", "blocked"), False)
_FLAGS |= {"walkable": True}
"""The value at which each of a tile's properties says that it is walkable."""


class _Recorded(msgspec.Struct):
    """The recipe's mapping for the user's own tileset, as an export left it on the map."""

    tileset: str = ""
    tiles: dict[str, int | list[int] | str] = {}
    wang_set: str = ""


class Meanings:
    """Tiles go by their number on the map."""

    def __init__(self, tilesets: Mapping[int, Tileset], drawing: Drawing) -> None:
        self._tilesets, self._firsts, self._drawing = tilesets, sorted(tilesets), drawing
        recorded = from_text(drawing.properties, "tile_meanings")
        with located("the property 'tile_meanings'"):
            self.recorded = convert(recorded, _Recorded)
            self._brushes = {id(own): self._brushes_of(own) for own in tilesets.values()}
        self.of = functools.cache(self._of)

    def _mapping(self, tileset: Tileset) -> dict[str, int | list[int] | str]:
        return self.recorded.tiles if tileset.name == self.recorded.tileset else {}

    def _brushes_of(self, tileset: Tileset) -> list[Brush]:
        if mapping := self._mapping(tileset):
            colours = {name: said for name, said in mapping.items() if isinstance(said, str)}
            return [Brush(tileset, self.recorded.wang_set, colours)] if colours else []
        brushes = []
        for wang_set in tileset.wangsets:
            found = {c.name: self._drawing.terrain(c.name) for c in wang_set.colors}
            if colours := {terrain.name: colour for colour, terrain in found.items() if terrain}:
                brushes.append(Brush(tileset, wang_set.name, colours))
        return brushes

    def tile(self, number: int) -> tuple[Tileset, Tile]:
        if place := bisect.bisect(self._firsts, number):
            own, id = self._tilesets[self._firsts[place - 1]], number - self._firsts[place - 1]
            if own.has(id):
                return own, own.described.get(id) or Tile(id=id)
        raise InputError(f"no tileset has the tile {number}", "paint over it in Tiled")

    def fields(self, number: int) -> dict[str, Any]:
        """What an entity inherits from its tile."""
        said = self.tile(number)[1].fields()
        return {key: value for key, value in said.items() if key not in ("terrain", "collides")}

    def _of(self, number: int, *, off_grid: bool = False) -> Terrain | str | None:
        """A tile's terrain, or the type of entity that it is, by the first thing that says."""
        flips = number & FLIPS
        own, tile = self.tile(number - flips)
        for name in self._names_given(own, tile.id):
            if found := self._named(name, None):
                return found
        said = {key.lower(): value for key, value in tile.fields().items()}
        flags = (
            said[flag] == open for flag, open in _FLAGS.items() if type(said.get(flag)) is bool
        )
        walkable = next(flags, None)
        for name in map(str, filter(None, (said.get("terrain"), tile.class_ or tile.type))):
            if found := self._named(name, walkable):
                return found
        if walkable is not None:
            return FLOORS if walkable else WALLS
        for brush in self._brushes[id(own)]:
            if painted := brush.meaning(tile.id | flips, off_grid=off_grid):
                return self._drawing.terrain(painted)
        return WALLS if tile.objectgroup and tile.objectgroup.objects else None

    def _names_given(self, tileset: Tileset, id: int) -> list[str]:
        """By the user, and then by the recipe, whose wall and floor come first."""
        users, mapping = self._drawing.meanings, self._mapping(tileset)
        names = [users[key] for key in (f"{tileset.name.lower()}:{id}", str(id)) if key in users]
        mapped = [
            n for n, ids in mapping.items() if id in (ids if isinstance(ids, list) else [ids])
        ]
        return names + sorted(mapped, key=lambda name: name not in ("wall", "floor"))

    def _named(self, name: str, walkable: bool | None) -> Terrain | str | None:
        type = self._drawing.type_of(name)
        return type if type in (*ENTITY_TYPES, IGNORED) else self._drawing.terrain(name, walkable)
