"""Rooms that were drawn in Tiled or LDtk, and the art that a level gets from them."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from pcg.core.errors import InputError, located
from pcg.core.validation import convert
from pcg.formats.editor.drawing import Drawing
from pcg.formats.rooms.art import Drawings, RoomArt
from pcg.formats.rooms.drawn_room import (
    EMPTY,
    DrawnRoom,
    DrawnSpawner,
    RoomFile,
    WallHeight,
    plan_of,
    require_alike,
    wall_height_of,
)
from pcg.formats.rooms.ldtk_room import Level, read_ldtk_rooms
from pcg.formats.rooms.tiled_room import read_tiled_room
from pcg.kinds.dungeon.level import DungeonLevel
from pcg.kinds.grid.level import rows_of

from .files import from_map
from .marks import RoomObject
from .room_template import Template
from .tiled_objects import tiled_objects

CORRIDOR = "corridor"
_MOST_EXAMPLES = 8


class RoomDrawing(NamedTuple):
    """What a template keeps of its editor's file."""

    file: RoomFile
    room: DrawnRoom


def tiled_template(path: Path) -> Template:
    with located(path):
        file, reader = read_tiled_room(path)
        return _template(file, reader.drawing, tiled_objects(reader))


def ldtk_templates(path: Path) -> Iterator[Template]:
    """One for each level of the project."""
    with located(path):
        rooms = list(read_ldtk_rooms(path))
    for file, drawing, level in rooms:
        with located(file.place):
            template = _template(file, drawing, _ldtk_objects(level))
        template.validate()
        yield template


def _ldtk_objects(level: Level) -> Iterator[RoomObject]:
    base = level.base
    for layer in level.layer_instances:
        for entity in layer.entity_instances:
            left = entity.corner[0] + layer.offset_x - base.offset_x
            top = entity.corner[1] + layer.offset_y - base.offset_y
            x, y, width, height = (n / base.grid for n in (left, top, entity.width, entity.height))
            fields = (one for one in entity.field_instances if "EntityRef" not in one.type)
            said = {one.identifier: one.value for one in fields if one.value is not None}
            yield RoomObject(entity.identifier, x, y, width, height, said, bool(entity.tile))


def _template(file: RoomFile, drawing: Drawing, objects: Iterable[RoomObject]) -> Template:
    said = {name.lower(): value for name, value in drawing.properties.items()}
    template = from_map(file.name, drawing.tiles, drawing.legend, drawing.entities, said, objects)
    template = dataclasses.replace(template, file=file.place)
    marked = {glyph for glyph, terrain in template.legend.items() if terrain.name == "door"}
    rows = enumerate(template.rows)
    doors = {(x, y) for y, row in rows for x, glyph in enumerate(row) if glyph in marked}
    plan = plan_of(drawing.solid(), file.covered, doors | template.door_area_tiles)
    height = convert(said.get("wall_height", wall_height_of(plan)), WallHeight, "wall_height")

    obstacles = {"rotate": file.cannot_turn, "mirror": file.cannot_mirror}
    for key, obstacle in obstacles.items():
        if obstacle and key in said and getattr(template.header, key):
            raise InputError(obstacle, "set it to false", place=key)
    # A wall's face would lie on its side, and LDtk has no way to turn a tile.
    upright = ["rotate"] if height > 1 or file.editor == "ldtk" else []
    fixed = {
        key: False for key in obstacles if key not in said and (obstacles[key] or key in upright)
    }
    spawners = [DrawnSpawner(s.type, s.x, s.y, dict(s.properties)) for s in template.spawners]
    is_corridor = CORRIDOR in template.header.tags
    room = DrawnRoom(list(rows_of(plan)), file.map, height, is_corridor, spawners)
    return dataclasses.replace(
        template,
        header=msgspec.structs.replace(template.header, **fixed),
        drawing=RoomDrawing(file, room),
        claimed=plan != EMPTY,
        wall_height=height,
    )


class RoomDrawings:
    """The drawings of all templates, of which each level gets those that it needs."""

    def __init__(self, templates: Sequence[Template]) -> None:
        drawn = [template for template in templates if isinstance(template.drawing, RoomDrawing)]
        self._drawings: dict[str, RoomDrawing] = {one.name: one.drawing for one in drawn}
        require_alike(drawing.file for drawing in self._drawings.values())
        examples = [name for name, drawing in self._drawings.items() if drawing.room.is_corridor]
        self._examples = examples[:_MOST_EXAMPLES]

    def dressed(self, level: DungeonLevel) -> DungeonLevel:
        """A level that has art keeps it, unless these are the same rooms, repainted at most."""
        if not self._drawings:
            return level
        if isinstance(level.art, RoomArt):
            theirs = {name: room.tiles for name, room in level.art.rooms.items()}
            ours = {name: own.room.tiles for name in theirs if (own := self._drawings.get(name))}
            if not theirs or ours != theirs:
                return level
        used = {room.template for room in level.rooms}
        if not used or used - self._drawings.keys():  # Text rooms need more examples to go by.
            used.update(itertools.islice(self._drawings, _MOST_EXAMPLES))
        names = sorted(used.union(self._examples) & self._drawings.keys())
        drawings = {name: self._drawings[name] for name in names}
        files = {name: data for own in drawings.values() for name, data in own.file.files.items()}
        first = drawings[names[0]].file
        rooms = {name: drawing.room for name, drawing in drawings.items()}
        art = RoomArt(Drawings(first.editor, sorted(files), rooms, first.project), files)
        return dataclasses.replace(level, art=art)
