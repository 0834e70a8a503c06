"""A level as a new Tiled map, and the layers and objects that we add to any map."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...core.arrays import IntArray, Point
from ...kinds.grid.level import GridLevel
from ..editor.things import GODOT_TYPE, Id, Thing, map_fields, require_size, things_of
from .geometry import anchor
from .properties import Table, listed
from .tileset import Skin
from .xml import DEFAULTS, MAX_SIDE, VERSIONS

DUAL_GRID = "corners"
"""The layer that lies half a tile down and to the right, so that its corners are tiles' middles."""

_NOT_FOR_ENGINES = {"visible": False, "properties": listed({"no_import": True})}
_LAYER_SETTINGS: dict[str, Table] = {
    "collision": {"opacity": 0, "properties": listed({"unity:ignore": "Visual"})},
    "entities": {"properties": listed({"unity:IsTrigger": True})},
    "rooms": _NOT_FOR_ENGINES,
    "route": _NOT_FOR_ENGINES,
}
"""Both importers make a solid body of any plain shape. Unity's, SuperTiled2Unity, skips a hidden
layer even if it is there to collide, and Godot's, YATI, skips only one that says `no_import`."""


def new_map(level: GridLevel, skin: Skin, *, collision: bool) -> Table:
    require_size(level.width, level.height, MAX_SIDE, "Tiled")
    across, down = skin.tile_size
    layers = []
    for name, tiles in skin.layers(level).items():
        layers.append(tile_layer(name, tiles))
        if name == DUAL_GRID:
            layers[-1] |= {"offsetx": across / 2, "offsety": down / 2}
    if collision:
        layers.append(tile_layer("collision", np.where(level.walkable, 0, skin.solid_tile)))

    entities, rooms = things_of(level)
    alignment = skin.tileset.get("objectalignment")
    objects = [
        new_object(thing, skin.tile_size, sprite, alignment)
        for thing, sprite in zip(entities, skin.sprites(level), strict=True)
    ]
    layers.append(object_layer("entities", objects))
    if rooms:
        layers.append(object_layer("rooms", [new_object(room, skin.tile_size) for room in rooms]))
    ids = itertools.count(len(entities) + len(rooms) + 1)
    if route := route_of(level, skin.tile_size):
        line = DEFAULTS["object"] | {"id": next(ids), "name": "solution"} | route
        layers.append(object_layer("route", [line]))

    table = DEFAULTS["map"] | VERSIONS | {"orientation": "orthogonal", "renderorder": "right-down"}
    table |= {"width": level.width, "height": level.height, "infinite": False}
    table |= {"tilewidth": across, "tileheight": down}
    table |= {"nextlayerid": len(layers) + 1, "nextobjectid": next(ids)}
    table["properties"] = listed(map_fields(level) | skin.fields())
    table["tilesets"] = [{"firstgid": 1, "source": skin.source}]
    return table | {"layers": [{"id": id} | layer for id, layer in enumerate(layers, 1)]}


def tile_layer(name: str, gids: IntArray) -> Table:
    size = {"width": gids.shape[1], "height": gids.shape[0]}
    return _layer("layer", name) | size | {"data": gids.ravel().tolist()}


def object_layer(name: str, objects: list[Table]) -> Table:
    return _layer("objectgroup", name) | {"objects": objects}


def _layer(tag: str, name: str) -> Table:
    return DEFAULTS[tag] | {"name": name} | copy.deepcopy(_LAYER_SETTINGS.get(name, {}))


def new_object(thing: Thing, grid: Point, gid: int = 0, alignment: str | None = None) -> Table:
    """`grid` is the size of the map's tiles, and `alignment` that of the tileset of `gid`."""
    # A tile object is placed by its tileset's anchor, and any other by its top left corner.
    within = anchor(alignment) if gid else (0, 0)
    table: Table = {"id": thing.id} | DEFAULTS["object"] | {"name": thing.name, "type": thing.type}
    table |= {"gid": gid} if gid else {}
    table["x"] = tidy((thing.x + thing.width * within[0]) * grid[0])
    table["y"] = tidy((thing.y + thing.height * within[1]) * grid[1])
    table |= {"width": thing.width * grid[0], "height": thing.height * grid[1]}
    properties = listed(thing.fields | ({GODOT_TYPE: "area"} if thing.is_entity else {}))
    for name, id in link_properties(thing.links).items():
        properties.append({"name": name, "type": "object", "value": id})
    return table | {"properties": properties}


def link_properties(links: Mapping[str, Sequence[Id]]) -> dict[str, int]:
    return {
        f"{name}_{number}" if number > 1 else name: int(id)
        for name, ids in links.items()
        for number, id in enumerate(ids, 1)
    }


def route_of(level: GridLevel, grid: Point) -> dict[str, Any]:
    """The place and the points of the solution's polyline, if there is a solution."""
    if not (level.solution and level.start):
        return {}
    kind: Any = level.kind
    path = kind.path(level, level.solution) - level.start
    turns = np.ones(len(path), bool)
    turns[1:-1] = np.diff(path, 2, axis=0).any(axis=1)
    x, y = (tidy((tile + 0.5) * side) for tile, side in zip(level.start, grid, strict=True))
    return {
        "x": x,
        "y": y,
        "polyline": [{"x": x, "y": y} for x, y in (path[turns] * grid).tolist()],
    }


def tidy(pixels: float) -> float:
    """Without the noise of arithmetic, and whole if it can be."""
    rounded = round(float(pixels), 6)
    return int(rounded) if rounded.is_integer() else rounded
