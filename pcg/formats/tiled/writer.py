"""A level as a Tiled map."""

from __future__ import annotations

import itertools
from xml.etree.ElementTree import Element

import numpy as np

from ...core.arrays import IntArray
from ...kinds.grid.level import GridLevel, path_of
from ..editor.things import Thing, map_fields, require_size, things_of
from .tileset import Skin
from .xml import MAX_SIDE, VERSIONS, add, add_properties, node

DUAL_GRID = "corners"
"""The layer that lies half a tile down and to the right, so that its corners are tiles' middles."""


def document(level: GridLevel, skin: Skin, *, collision: bool) -> Element:
    require_size(level.width, level.height, MAX_SIDE, "Tiled")
    across, down = skin.tile_size
    root = node("map", **VERSIONS, orientation="orthogonal", renderorder="right-down", infinite=0)
    sizes = {"width": level.width, "height": level.height, "tilewidth": across, "tileheight": down}
    root.attrib |= {name: str(size) for name, size in sizes.items()}
    add_properties(root, map_fields(level) | skin.fields())
    add(root, "tileset", firstgid=1, source=skin.source)

    ids = itertools.count(1)
    for name, tiles in skin.layers(level).items():
        layer = _add_tiles(root, next(ids), name, tiles)
        if name == DUAL_GRID:
            layer.attrib |= {"offsetx": f"{across / 2:g}", "offsety": f"{down / 2:g}"}
    if collision:
        solid = np.where(level.walkable, 0, skin.solid_tile)
        _add_tiles(root, next(ids), "collision", solid).set("visible", "0")

    entities, rooms = things_of(level)
    layer = add(root, "objectgroup", id=next(ids), name="entities")
    for thing, sprite in zip(entities, skin.sprites(level), strict=True):
        _add_object(layer, thing, sprite, skin)
    if rooms:
        layer = add(root, "objectgroup", id=next(ids), name="rooms", visible=0)
        for thing in rooms:
            _add_object(layer, thing, 0, skin)
    last = len(entities) + len(rooms)
    if level.solution and level.start:
        layer, last = add(root, "objectgroup", id=next(ids), name="route", visible=0), last + 1
        x, y = level.start
        route = add(
            layer, "object", id=last, name="solution", x=(x + 0.5) * across, y=(y + 0.5) * down
        )
        points = _turns(path_of((0, 0), level.solution)) * skin.tile_size
        add(route, "polyline", points=" ".join(f"{x},{y}" for x, y in points.tolist()))
    root.attrib |= {"nextlayerid": str(next(ids)), "nextobjectid": str(last + 1)}
    return root


def _add_tiles(root: Element, id: int, name: str, tiles: IntArray) -> Element:
    layer = add(root, "layer", id=id, name=name, width=tiles.shape[1], height=tiles.shape[0])
    rows = (",".join(map(str, row.tolist())) for row in tiles)
    add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    return layer


def _add_object(layer: Element, thing: Thing, sprite: int, skin: Skin) -> None:
    across, down = skin.tile_size
    # A tile object is placed by its tileset's anchor, and any other by its top left corner.
    within = anchor(skin.tileset.get("objectalignment")) if sprite else (0, 0)
    x, y = (thing.x + thing.width * within[0]) * across, (thing.y + thing.height * within[1]) * down
    size = thing.width * across, thing.height * down
    optional = {key: value for key, value in (("name", thing.name), ("gid", sprite)) if value}
    placed = {"x": f"{x:.10g}", "y": f"{y:.10g}", "width": size[0], "height": size[1]}
    element = add(layer, "object", id=thing.id, type=thing.type, **optional, **placed)
    links = {
        f"{name}_{number}" if number > 1 else name: id
        for name, ids in thing.links.items()
        for number, id in enumerate(ids, 1)
    }
    add_properties(element, thing.fields, links)


def anchor(alignment: str | None) -> tuple[float, float]:
    """Where a tile object's position lies within it, as shares of its width and height."""
    if not alignment or alignment == "unspecified":
        return 0, 1
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5


def _turns(path: IntArray) -> IntArray:
    """A path without the points that lie within its straight runs."""
    keep = np.ones(len(path), bool)
    keep[1:-1] = np.diff(path, 2, axis=0).any(axis=1)
    return path[keep]
