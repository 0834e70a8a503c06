"""Adding a level's entities, rooms, route and settings to a map that has only its art."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...core.arrays import IntArray, Point
from ...core.document import Document
from ...kinds.grid.level import Entity, GridLevel
from ..editor.room_notes import add_notes
from ..editor.things import ROOM, field_name_on_room
from ..tiled.editor import TiledEditor
from ..tiled.links import spelled
from ..tiled.painter import Painter
from ..tiled.properties import Table
from ..tiled.tileset import Skin
from ..tiled.writer import new_map
from .bundle import in_memory
from .tiled_map import TiledArt, layers_in
from .tiled_objects import renumber


class _Bare(Skin):
    """No tiles, and plain rectangles for the entities."""

    def __init__(self, grid: Point) -> None:
        self.tile_size = grid

    def layers(self, level: GridLevel) -> dict[str, IntArray]:
        return {}

    def sprites(self, level: GridLevel) -> list[int]:
        return [0] * len(level.entities)


def with_level(composed: TiledArt, level: GridLevel, spawners: Sequence[Entity]) -> Document:
    grid = composed.table["tilewidth"], composed.table["tileheight"]
    table = new_map(level, _Bare(grid), collision=False)
    ours, table = table["layers"], table | composed.table
    _number(table)
    editor = TiledEditor(in_memory("tiled", "", composed.files), table)
    if (editor.drawing().solid() == level.walkable).any():
        Painter(editor, level, level).mend_shapes()
    if spawners:
        _give_spawners_types(editor)
    in_rooms = add_notes(editor, level, spawners)
    pairs = zip(ours[0]["objects"], level.entities, strict=True)
    ours[0]["objects"] = [shape for shape, entity in pairs if entity.type not in in_rooms]

    objects = [shape for layer in ours for shape in layer["objects"]]
    renumber(objects, (), table["nextobjectid"])
    for number, room in enumerate(shape for shape in objects if shape["type"] == ROOM):
        taken = {entry["name"] for entry in room["properties"]}
        for entry in composed.room_properties.get(number, ()):
            if name := field_name_on_room(entry["name"], taken):
                room["properties"].append(entry | {"name": name})
    names = {layer.get("name") for layer in layers_in(table)}
    for layer in ours:
        if layer["name"] in names and layer["name"] != "route":
            layer["name"] = f"pcg_{layer['name']}"
    table["layers"] += ours
    _number(table)
    return in_memory("tiled", spelled(table, xml=True).decode(), composed.files)


def _give_spawners_types(editor: TiledEditor) -> None:
    """A spawner that has only a name or a mark gets its entity's type, since an object without a
    type is not read as an entity.
    """
    for shape in editor.objects.values():
        said = shape.said
        if not (said.type or said.class_ or said.gid or said.text):
            mark = {key.lower(): value for key, value in said.fields().items()}.get("mark")
            words = re.findall(r"\w+", str(mark).lower()) if mark else [said.name.strip().lower()]
            if "spawner" in words:
                shape.table["type"] = said.name.strip().lower() or "spawner"


def _number(table: Table) -> None:
    layers = layers_in(table)
    for id, layer in enumerate(layers, 1):
        layer["id"] = id
    ids = (shape["id"] for layer in layers for shape in layer.get("objects", ()))
    table.update(nextlayerid=len(layers) + 1, nextobjectid=max(ids, default=0) + 1)
