"""From drawings to a whole level, in the editor that they were drawn in or in the other."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping

import msgspec

from ...core.document import Document
from ...core.errors import InputError
from ...kinds.dungeon.level import DungeonLevel
from ...kinds.grid.level import Entity
from ..editor.things import ROOM, require_size, things_of
from ..ldtk import saving as ldtk_saving
from ..ldtk.editor import LdtkEditor
from ..ldtk.project import Project, entities_in, list_of
from ..ldtk.writer import MAX_SIDE
from ..tiled import saving as tiled_saving
from ..tiled.editor import TiledEditor
from ..tiled.model import TiledMap
from . import ldtk_level, ldtk_room, tiled_level, tiled_room
from .art import Drawings, Map
from .bundle import in_memory
from .canvas import placings
from .ldtk_map import LdtkArt, RoomField, compose_ldtk
from .tiled_map import TiledArt, compose_tiled
from .to_ldtk import as_ldtk
from .to_tiled import as_tiled

_DIAGONAL = 4


def composed(
    level: DungeonLevel, drawings: Drawings, files: Mapping[str, bytes], family: str
) -> Map:
    """The level as a map for one editor. `family` is "tiled" or "ldtk"."""
    art: TiledArt | LdtkArt
    if drawings.map:
        text = msgspec.json.encode(drawings.map).decode()
        document = dataclasses.replace(in_memory(drawings.editor, text, files), part=drawings.part)
        map = _brought_up_to_date(Map(document, files), level)
        if family == drawings.editor:
            return map
        art = _tiled_art_of(map, level) if family == "ldtk" else _ldtk_art_of(map, level)
    elif drawings.editor == "tiled":
        art = compose_tiled(level, drawings.rooms, files)
    else:
        require_size(level.width, level.height, MAX_SIDE, "LDtk")
        art = compose_ldtk(level, drawings.rooms, drawings.project or {}, files)
    spawners = [] if drawings.map else list(_spawners_as_drawn(level, drawings))
    if family == "tiled":
        art = art if isinstance(art, TiledArt) else as_tiled(art, level)
        document = tiled_level.with_level(art, level, spawners)
        return _brought_up_to_date(Map(document, art.files), level)
    art = art if isinstance(art, LdtkArt) else as_ldtk(art, level)
    _require_no_turned_tiles(art, level)
    return Map(ldtk_level.with_level(art, level, spawners), art.files)


def _spawners_as_drawn(level: DungeonLevel, drawings: Drawings) -> Iterator[Entity]:
    for _, template, placing in placings(level, drawings.rooms, (1, 1)):
        for spawner in drawings.rooms[template].spawners:
            x, y, _, _ = placing.box(spawner.x, spawner.y, 1, 1)
            yield Entity(spawner.type, int(x), int(y), spawner.properties)


def _brought_up_to_date(map: Map, level: DungeonLevel) -> Map:
    """The map, with the level's edits written into it. It is then read back, and refused unless it
    gives exactly the level.
    """
    document = map.document
    if document.family == "tiled":
        data = tiled_saving.saved_into(document, level, collision=None, xml=True)
    else:
        data = ldtk_saving.saved({"": dataclasses.replace(level, document=document)}, batch=False)
    return Map(dataclasses.replace(document, text=data.decode()), map.files)


def _require_no_turned_tiles(art: LdtkArt, level: DungeonLevel) -> None:
    grid = art.table["pxWid"] // level.width
    for layer in art.table["layerInstances"]:
        for tile in (*layer["gridTiles"], *layer["autoLayerTiles"]):
            if tile["f"] & _DIAGONAL:
                x, y = (pixels // grid for pixels in tile["px"])
                boxes = ((room.template, *room.bounds) for room in level.rooms)
                rooms = [n for n, a, b, w, h in boxes if a <= x < a + w and b <= y < b + h]
                where = f"the room {rooms[0]!r}" if rooms else "a corridor"
                raise InputError(
                    f"LDtk cannot turn a tile by a quarter, as {where} has at ({x}, {y})",
                    "leave out the field rotate, or write tmx or tmj",
                    place=f"layer {layer['__identifier']!r}",
                )


def _our_fields(level: DungeonLevel) -> set[str]:
    rooms = [thing for thing in things_of(level)[1] if thing.type == ROOM]
    return {"name", "neighbour", *(name for room in rooms for name in room.fields)}


def _tiled_art_of(map: Map, level: DungeonLevel) -> TiledArt:
    """A whole map without the level's objects."""
    editor, ours = TiledEditor(map.document), _our_fields(level)
    things = editor.drawing().placed(level.kind)
    rooms = [editor.objects[str(thing.id)].table for thing in things if thing.type == ROOM]
    properties = {
        number: [own for own in room.get("properties", ()) if own["name"] not in ours]
        for number, room in enumerate(rooms)
    }
    for own in properties.values():
        own[:] = [entry for entry in own if not entry["name"].startswith("neighbour_")]
    editor.remove(things)
    editor.set_route(dataclasses.replace(level, solution=None))
    layers = [one for one in editor.table["layers"] if one.get("objects") != []]
    return TiledArt(editor.table | {"layers": layers}, map.files, properties)


def _ldtk_art_of(map: Map, level: DungeonLevel) -> LdtkArt:
    """A whole level without the level's entities."""
    project, ours = Project.of(map.document), _our_fields(level)
    editor, table = LdtkEditor(map.document, project), project.levels[map.document.part]
    things = editor.drawing().placed(level.kind)
    entities = {entity.get("iid"): entity for entity in entities_in(table)}
    rooms = [list_of(entities[one.id], "fieldInstances") for one in things if one.type == ROOM]
    fields = {
        number: [RoomField({}, own) for own in room if own["__identifier"] not in ours]
        for number, room in enumerate(rooms)
    }
    editor.remove(things)
    return LdtkArt(project, table, map.files, fields)


def whole_map(document: Document) -> tuple[Drawings, Mapping[str, bytes]]:
    """An editor's file as drawings, with the files that it links to."""
    if document.family == "tiled":
        table, files = tiled_room.self_contained(TiledMap(document))
        return Drawings("tiled", sorted(files), map=table), files
    project, files = ldtk_room.self_contained(document)
    return Drawings("ldtk", sorted(files), map=project.table, part=document.part), files
