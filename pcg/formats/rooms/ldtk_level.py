"""Adding a level's entities, rooms and settings to an LDtk level that has only its art."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.document import Document
from ...kinds.grid.level import Entity, GridLevel
from ..editor.room_notes import add_notes
from ..editor.things import ROOM, field_name_on_room, map_fields
from ..editor.write_back import explaining, require_same, write_back
from ..ldtk.editor import LdtkEditor
from ..ldtk.fields import Json
from ..ldtk.project import Project, entities_in, list_of, part
from ..ldtk.writer import empty_layer
from .bundle import in_memory
from .ldtk_map import LdtkArt, RoomField


def with_level(art: LdtkArt, level: GridLevel, spawners: Sequence[Entity]) -> Document:
    project, table = art.project, art.table
    for name in ("Entities", "Rooms"):
        _require_layer(project, table, name, table["pxWid"] // level.width)
    editor = LdtkEditor(in_memory("ldtk", "", art.files), project)
    with explaining(editor.document):
        for name, text in map_fields(level).items():
            editor.set_property(name, text)
        add_notes(editor, level, spawners)
        write_back(level, editor)
        entities = {entity["iid"]: entity for entity in entities_in(table)}
        rooms = [entities[thing.id] for thing in editor.drawing().things if thing.type == ROOM]
        for number, fields in art.room_fields.items():
            _add_fields(project, rooms[number], fields)
        project.complete()
        list_contents(project)
        require_same(level, editor.drawing(), editor.document)
    return in_memory("ldtk", project.encoded().decode(), art.files)


def _require_layer(project: Project, table: Json, name: str, grid: int) -> None:
    present = project.definition("layers", name)
    if present is None:
        own = {"__type": "Entities", "identifier": name, "type": "Entities", "gridSize": grid}
        definition = part("layer", own | {"uid": project.new_uid()})
        project.defs["layers"].insert(0, definition)
        layer = empty_layer(project, definition, table) | {"visible": name != "Rooms"}
        table["layerInstances"].insert(0, layer)


def _add_fields(project: Project, room: Json, fields: list[RoomField]) -> None:
    declared = list_of(project.definition("entities", room["__identifier"]) or {}, "fieldDefs")
    for definition, instance in fields:
        if name := field_name_on_room(definition["identifier"], ("depth",)):
            own = next((one for one in declared if one["identifier"] == name), None)
            if own is None:
                declared.append(own := definition | {"identifier": name, "uid": project.new_uid()})
            room["fieldInstances"].append(instance | {"__identifier": name, "defUid": own["uid"]})


def list_contents(project: Project) -> None:
    """Fill in the project's table of contents, for the types of entity that ask for it."""
    listed = {one["identifier"]: one for one in project.defs["entities"] if one.get("exportToToc")}
    data: dict[str, list[Json]] = {name: [] for name in listed}
    for table in project.levels:
        where = {"levelIid": table["iid"], "worldIid": project.world_iid(table)}
        for layer in table["layerInstances"]:
            for entity in layer["entityInstances"]:
                if definition := listed.get(entity["__identifier"]):
                    entry = {"iids": {"entityIid": entity["iid"], "layerIid": layer["iid"]} | where}
                    entry |= {"worldX": entity["__worldX"], "worldY": entity["__worldY"]}
                    entry |= {"widPx": entity["width"], "heiPx": entity["height"]}
                    entry["fields"] = _listed_values(entity, definition)
                    data[entity["__identifier"]].append(entry)
    project.table["toc"] = [
        {"identifier": name, "instances": [], "instancesData": own} for name, own in data.items()
    ]


def _listed_values(entity: Json, definition: Json) -> Json:
    names = {one["identifier"] for one in definition["fieldDefs"] if one.get("exportToToc")}
    fields = entity["fieldInstances"]
    return {one["__identifier"]: one["__value"] for one in fields if one["__identifier"] in names}
