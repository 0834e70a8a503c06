"""Moving, mirroring and turning Tiled's objects, and giving them new ids."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ..tiled.document import Object, Tile, Tileset
from ..tiled.geometry import anchor
from ..tiled.properties import Table, values_of_type
from ..tiled.wang import FLIP_ACROSS
from ..tiled.writer import tidy
from .placing import Placing, Vector


def place_object(
    table: Table, said: Object, placing: Placing, tile: tuple[Tileset, Tile] | None
) -> None:
    """A plain shape keeps its angle and gets new sides or points, since engines tend to overlook
    a rotation. A tile or a text is rotated. A text is never mirrored, though its box is."""
    angle = -said.rotation if placing.is_mirrored else said.rotation
    shift: Vector = (0, 0)
    if tile or said.text:
        angle += 90 * placing.turns
        if placing.is_mirrored:
            shift = _mirrored_anchor(said, tile), 0
            if tile:
                table["gid"] ^= FLIP_ACROSS
    elif points := said.polygon or said.polyline:
        moved = (placing.vector(point.x, point.y) for point in points)
        key = "polygon" if said.polygon else "polyline"
        table[key] = [{"x": tidy(x), "y": tidy(y)} for x, y in moved]
    elif not said.point:
        width, height = placing.vector(said.width, said.height)
        table.update(width=tidy(abs(width)), height=tidy(abs(height)))
        shift = min(width, 0), min(height, 0)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    x, y = placing.point(said.x, said.y)
    table["x"] = tidy(x + shift[0] * cos - shift[1] * sin)
    table["y"] = tidy(y + shift[0] * sin + shift[1] * cos)
    if angle != said.rotation:
        table["rotation"] = tidy(angle % 360)


def _mirrored_anchor(said: Object, tile: tuple[Tileset, Tile] | None) -> float:
    """How far along its own width an object's position must move, for its picture to cover the
    mirror image of where it was."""
    if tile is None:
        return -said.width
    tileset, natural = tile[0], tile[0].size_of(tile[1])[0]
    left = tileset.tileoffset.x / natural - anchor(tileset.objectalignment)[0]
    return -(2 * left + 1) * (said.width or natural)


def renumber(objects: Iterable[Table], others: Iterable[Table], first: int) -> int:
    """Give objects the ids from `first`, and return the next. References follow, in them and in
    `others`; one that leads to none of them is cleared."""
    objects, ids = list(objects), dict[int, int]()
    for id, table in enumerate(objects, first):
        if isinstance(old := table.get("id"), int) and old:
            ids.setdefault(old, id)
        table["id"] = id
    for table in (*objects, *others):
        for owner, key in values_of_type(table.get("properties"), "object"):
            owner[key] = ids.get(owner[key], 0)
    return first + len(objects)
