"""Where Tiled draws a map's objects and the collision shapes of its tiles."""

from __future__ import annotations

import math

import numpy as np

from ...core.arrays import FloatArray
from ...core.validation import convert
from ..editor.shapes import Outline
from .document import Object, Tile
from .model import MapObject, TiledMap
from .wang import FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN

_TURN = (np.arange(32) + 0.5) * np.pi / 16
_CIRCLE = np.stack([np.cos(_TURN), np.sin(_TURN)], axis=1) / 2
_NOT_COLLIDERS = ("navigation", "occluder", "area")
"""The classes of a tile's shapes that Godot's importer makes something else of."""


def anchor(alignment: str | None) -> tuple[float, float]:
    """Where a tile object's position lies within it, as shares of its width and height."""
    if not alignment or alignment == "unspecified":
        return 0, 1
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5


def outline_of(map: TiledMap, shape: MapObject) -> Outline:
    """In tiles from the map's corner. That of a tile object goes round its picture."""
    if shape.said.gid:
        return _on_map(map, shape, _in_tile_object(map, shape.said, Outline.of_box(0, 0, 1, 1)))
    return _on_map(map, shape, _own_outline(shape.said))


def colliders_of(map: TiledMap, shape: MapObject) -> list[Outline]:
    """The collision shapes of a solid object's tile, or else its own outline."""
    within = tile_colliders(map, shape.said.gid) if shape.said.gid else []
    placed = [_on_map(map, shape, _in_tile_object(map, shape.said, one)) for one in within]
    return placed or [outline_of(map, shape)]


def collision_shapes(tile: Tile) -> list[Object]:
    shapes = convert(tile.objectgroup.objects if tile.objectgroup else [], list[Object])
    return [
        shape
        for shape in shapes
        if not shape.point and (shape.class_ or shape.type).lower() not in _NOT_COLLIDERS
    ]


def tile_colliders(map: TiledMap, gid: int) -> list[Outline]:
    """A tile's collision shapes, flipped as it is, in shares of its width and height."""
    tileset, tile = map.tile(gid)
    outlines = []
    for shape in collision_shapes(tile):
        points, closed = _own_outline(shape)
        points = _turned(shape, points) / tileset.size_of(tile)
        points = points[:, ::-1] if gid & FLIP_DIAGONAL else points
        flips = [bool(gid & FLIP_ACROSS), bool(gid & FLIP_DOWN)]
        outlines.append(Outline(np.where(flips, 1 - points, points), closed))
    return outlines


def overhang(map: TiledMap, gid: int) -> list[Outline]:
    """The collision shapes of a tile that is larger than its place in a layer, or is drawn off it.

    They are in tiles from that place's top left corner. Tiled lines up the bottom left corners.
    """
    tileset, tile = map.tile(gid)
    grid = np.array([map.said.tilewidth, map.said.tileheight])
    size = np.array(tileset.size_of(tile))[:: -1 if gid & FLIP_DIAGONAL else 1] / grid
    corner = np.array([tileset.tileoffset.x, tileset.tileoffset.y]) / grid + (0, 1 - size[1])
    if (corner >= 0).all() and (corner + size <= 1).all():
        return []
    return [Outline(corner + one.points * size, one.closed) for one in tile_colliders(map, gid)]


def _own_outline(shape: Object) -> Outline:
    """In pixels from its position, before it is turned."""
    if points := shape.polygon or shape.polyline:
        return Outline(
            np.array([(point.x, point.y) for point in points], float), not shape.polyline
        )
    size = np.zeros(2) if shape.point else np.array([shape.width, shape.height], float)
    if shape.ellipse:
        return Outline((_CIRCLE + 0.5) * size)
    if shape.capsule:
        return Outline((_CIRCLE + 0.5) * size.min() + (_CIRCLE > 0) * (size - size.min()))
    return Outline.of_box(0, 0, *size)


def _in_tile_object(map: TiledMap, shape: Object, shares: Outline) -> Outline:
    """From shares of its picture to pixels from its position. With no size, it has its tile's."""
    tileset, tile = map.tile(shape.gid)
    natural = np.array(tileset.size_of(tile))
    size = np.array([shape.width or natural[0], shape.height or natural[1]])
    offset = np.array([tileset.tileoffset.x, tileset.tileoffset.y]) / natural
    return Outline((shares.points - anchor(tileset.objectalignment) + offset) * size, shares.closed)


def _turned(shape: Object, points: FloatArray) -> FloatArray:
    cos, sin = math.cos(math.radians(shape.rotation)), math.sin(math.radians(shape.rotation))
    turned: FloatArray = points @ np.array([[cos, sin], [-sin, cos]]) + (shape.x, shape.y)
    return turned


def _on_map(map: TiledMap, shape: MapObject, own: Outline) -> Outline:
    tiles = _turned(shape.said, own.points) / (map.said.tilewidth, map.said.tileheight)
    return Outline(tiles + shape.layer.offset - map.origin, own.closed)
