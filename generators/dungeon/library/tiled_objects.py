"""The objects of a room in Tiled, under the types that their designer gave them.

A level's reader takes a `chest` for treasure and a `spawn` for the start. In a room they stay the
game's own.
"""

from __future__ import annotations

from collections.abc import Iterator

from pcg.formats.tiled.document import ID_BITS
from pcg.formats.tiled.geometry import outline_of
from pcg.formats.tiled.reader import Reader

from .marks import RoomObject


def tiled_objects(reader: Reader) -> Iterator[RoomObject]:
    """One without a type goes by its tile's, or else by its name."""
    for thing in reader.drawing.things:
        if thing.id in reader.tile_entities:
            yield RoomObject(thing.type, thing.x, thing.y, 1, 1, thing.fields)
    for shape in reader.map.objects:
        said = shape.said
        type, properties = said.class_ or said.type, said.fields()
        if has_picture := bool(said.gid & ID_BITS):
            tile = reader.map.tile(said.gid)[1]
            type = type or tile.class_ or tile.type
            properties = reader.meanings.fields(said.gid) | properties
        if said.name and type:
            properties = {"name": said.name} | properties
        if not said.text:
            left, top, width, height = outline_of(reader.map, shape).box
            yield RoomObject(type or said.name, left, top, width, height, properties, has_picture)
