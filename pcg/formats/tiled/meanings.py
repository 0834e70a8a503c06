"""What the tiles and layers of a Tiled map stand for."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

import msgspec

from ...core.errors import located
from ...core.validation import convert
from ...kinds.grid.level import Terrain
from ..editor.drawing import FLOORS, IGNORED, WALLS, Drawing, claims
from ..editor.things import ENTITY_TYPES
from .document import ID_BITS, Tile, Tileset
from .geometry import collision_shapes
from .model import MapLayer, TiledMap
from .wang import Brush

_SOLID_FLAGS = ("collides", "collide", "collidable", "collision", "solid", "blocked", "blocking")
_OPEN_FLAGS = ("walkable", "passable")
_TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
DECORATION = "pcg_decoration"
"""A layer with this property says nothing by its name, such as "Wall tops"."""

Meaning = Terrain | str | None
"""A terrain, a type of entity, "ignore", or nothing."""


class _Recorded(msgspec.Struct):
    """The recipe's mapping for the user's own tileset, as an export left it on the map."""

    tileset: str = ""
    tiles: dict[str, int | list[int] | str] = {}
    wang_set: str = ""


def walkable_by(properties: Mapping[str, Any]) -> bool | None:
    """What properties such as `collides` say, if anything. One that says solid is enough."""
    said = [
        truth == (name.lower() in _OPEN_FLAGS)
        for name, value in properties.items()
        if name.lower() in (*_SOLID_FLAGS, *_OPEN_FLAGS)
        and (truth := _TRUTHS.get(str(value).strip().lower())) is not None
    ]
    return all(said) if said else None


def _is_decoration(layer: MapLayer) -> bool:
    return any(own.name == DECORATION and own.value is True for own in layer.said.properties)


def is_collision(layer: MapLayer) -> bool:
    """Whether all that is in it is solid, by its own name, class or properties or a group's."""
    if _is_decoration(layer):
        return False
    for said in (*layer.groups, layer.said):
        if any(word.startswith("colli") for word in claims(said.name) + claims(said.class_)):
            return True
        if walkable_by({own.name: own.value for own in said.properties}) is False:
            return True
    return False


def is_solid(tile: Tile) -> bool:
    """Whether a game would stop the player at it, whatever it is said to stand for."""
    return walkable_by(tile.fields()) is False or bool(collision_shapes(tile))


class Meanings:
    def __init__(self, map: TiledMap, drawing: Drawing) -> None:
        self._map, self._drawing = map, drawing
        recorded = drawing.settings.table("tile_meanings")
        with located("the property 'tile_meanings'"):
            self.recorded = convert(recorded, _Recorded)
            self._brushes = {id(own): self._brushes_of(own) for own in map.tilesets.values()}
        self.of = functools.cache(self._of)

    def brushes(self, tileset: Tileset) -> list[Brush]:
        """For those of its terrain sets that have a terrain which we know."""
        return self._brushes[id(tileset)]

    def _mapping(self, tileset: Tileset) -> dict[str, int | list[int] | str]:
        return self.recorded.tiles if tileset.name == self.recorded.tileset else {}

    def _brushes_of(self, tileset: Tileset) -> list[Brush]:
        if mapping := self._mapping(tileset):
            colours = {name: said for name, said in mapping.items() if isinstance(said, str)}
            return [Brush(tileset, self.recorded.wang_set, colours)] if colours else []
        brushes = []
        for name, wang_set in {wang_set.name: wang_set for wang_set in tileset.wangsets}.items():
            found = {c.name: self._drawing.terrain(c.name) for c in wang_set.colors}
            # Several colours may stand for one terrain, and a brush has one colour for each.
            while colours := {terrain.name: colour for colour, terrain in found.items() if terrain}:
                brushes.append(Brush(tileset, name, colours))
                found = {c: terrain for c, terrain in found.items() if c not in colours.values()}
        return brushes

    def of_layer(self, layer: MapLayer) -> Terrain | None:
        """What its name or class says, or that of a group. One that says solid is enough."""
        if _is_decoration(layer):
            return None
        names = [name for said in (*layer.groups, layer.said) for name in (said.name, said.class_)]
        found = [terrain for name in names if (terrain := self._drawing.layer_terrain(name))]
        return min(reversed(found), key=lambda terrain: terrain.walkable, default=None)

    def fields(self, gid: int) -> dict[str, Any]:
        """What an entity inherits from its tile."""
        said = self._map.tile(gid)[1].fields()
        return {key: value for key, value in said.items() if key not in ("terrain", "collides")}

    def _of(self, gid: int, usual: Terrain | None = None, *, off_grid: bool = False) -> Meaning:
        """A tile's meaning, in a layer whose tiles are `usual` unless they say otherwise."""
        own, tile = self._map.tile(gid)
        for name in self._legend_names(own, tile.id):
            if found := self._named(name, None):
                return found
        for name in self._recorded_names(own, tile.id):
            if found := self._named(name, None):
                is_open = isinstance(found, Terrain) and found.walkable
                return WALLS if is_open and is_solid(tile) else found
        painted = self._painted(own, tile.id | gid & ~ID_BITS, off_grid=off_grid)
        if off_grid and painted:
            return painted
        said = {key.lower(): value for key, value in tile.fields().items()}
        walkable = walkable_by(said)
        names = map(str, filter(None, (said.get("terrain"), tile.class_ or tile.type)))
        stated = next(filter(None, (self._named(name, walkable) for name in names)), None)
        if isinstance(stated, str):
            return stated
        if stated is None and walkable is not None:
            stated = FLOORS if walkable else WALLS
        opinions: list[Terrain | None] = [stated] if stated else [painted, usual]
        opinions.append(WALLS if collision_shapes(tile) else None)
        return min(filter(None, opinions), key=lambda terrain: terrain.walkable, default=None)

    def _painted(self, tileset: Tileset, id: int, *, off_grid: bool) -> Terrain | None:
        names = [brush.meaning(id, off_grid=off_grid) for brush in self.brushes(tileset)]
        found = filter(None, (self._drawing.terrain(name) for name in names if name))
        return min(found, key=lambda terrain: terrain.walkable, default=None)

    def _legend_names(self, tileset: Tileset, id: int) -> list[str]:
        legend = self._drawing.meanings
        return [legend[key] for key in (f"{tileset.name.lower()}:{id}", str(id)) if key in legend]

    def _recorded_names(self, tileset: Tileset, id: int) -> list[str]:
        """Those of the recipe that wrote the map, with wall and floor first."""
        mapping = self._mapping(tileset).items()
        names = [name for name, ids in mapping if id in (ids if isinstance(ids, list) else [ids])]
        return sorted(names, key=lambda name: name not in ("wall", "floor"))

    def _named(self, name: str, walkable: bool | None) -> Meaning:
        type = self._drawing.type_of(name)
        return type if type in (*ENTITY_TYPES, IGNORED) else self._drawing.terrain(name, walkable)
