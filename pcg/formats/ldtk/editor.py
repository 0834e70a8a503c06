"""The edits that writing a level back makes to its level in an LDtk project."""

from __future__ import annotations

import copy
import itertools
from typing import Any

from ...art.tiles.sprites import Sprites
from ...core.document import Document
from ...core.errors import InputError
from ...kinds.grid.level import GridLevel
from ..editor.drawing import Drawing
from ..editor.things import LINKS, Id, Thing
from .fields import Json
from .painter import paint_layers
from .project import Project, entities_in, iid, list_of, part
from .reader import Reader, reader_of
from .writer import empty_layer, put


class LdtkEditor:
    """It changes the `project`, which is a copy of the document."""

    def __init__(self, document: Document, project: Project) -> None:
        self.document, self._project = document, project
        self._level = project.levels[document.part]
        self._reader: Reader

    def drawing(self) -> Drawing:
        self._reader = reader_of(self._project.table, self._level, self.document)
        self._entities = {
            entity.get("iid", ""): (entity, layer)
            for layer in self._level["layerInstances"]
            for entity in layer.get("entityInstances", ())
        }
        return self._reader.drawing

    def set_property(self, name: str, text: str | None) -> None:
        if not self._project.set_field(self._level, name, text):
            raise InputError(f"its field {name!r} is not for text")

    def add(self, new: Thing, level: GridLevel, like: Thing | None) -> Id:
        if like:
            model, layer = self._entities[like.id]
            entity = copy.deepcopy(model)
            for link in LINKS.get(like.type, ()):
                self._project.set_field(entity, link, None)
        else:
            layer = self._home("Entities" if new.is_entity else "Rooms")
            entity = self._new_entity(new, level, layer)
        salt = str(self._level.get("iid")).encode() + level.kind.identity(level)
        ids = (iid(salt, (new.id, attempt)) for attempt in itertools.count())
        entity["iid"] = id = next(id for id in ids if id not in self._entities)
        base = self._reader.base
        entity |= {"width": new.width * base.grid_size, "height": new.height * base.grid_size}
        left = new.x * base.grid_size + base.px_total_offset_x - layer.get("__pxTotalOffsetX", 0)
        top = new.y * base.grid_size + base.px_total_offset_y - layer.get("__pxTotalOffsetY", 0)
        put(entity, left, top, layer["__gridSize"], self._level)
        list_of(layer, "entityInstances").append(entity)
        return id

    def _new_entity(self, new: Thing, level: GridLevel, layer: Json) -> Json:
        """Of the project's own type of entity, if it has one that means this."""
        project, type_of = self._project, self._reader.drawing.type_of
        identifiers = (definition["identifier"] for definition in project.defs["entities"])
        identifier = next((one for one in identifiers if type_of(one) == new.type), new.type)
        sprite = 0
        if new.is_entity and project.built_in_tileset is not None:
            sprite = Sprites(level.entities).of(level.entities[int(new.id) - 1]).tile
        tags = (project.definition("layers", layer["__identifier"]) or {}).get("requiredTags", [])
        return project.new_entity(new, identifier, tags[:1], sprite)

    def _home(self, name: str) -> Json:
        """The layer for entities that has this name, or else the top one, or else a new one."""
        layers: list[Json] = [
            layer for layer in self._level["layerInstances"] if layer["__type"] == "Entities"
        ]
        if not layers:
            own: Json = {"__type": "Entities", "identifier": name, "type": "Entities"}
            own |= {"uid": self._project.new_uid(), "gridSize": self._reader.base.grid_size}
            self._project.defs["layers"].insert(0, definition := part("layer", own))
            for level in self._project.levels:
                list_of(level, "layerInstances").insert(
                    0, empty_layer(self._project, definition, level)
                )
            layers = self._level["layerInstances"]
        return next((layer for layer in layers if layer["__identifier"] == name), layers[0])

    def keep(self, thing: Thing, new: Thing, *, altered: bool) -> Id:
        (entity, layer), grid = self._entities[thing.id], self._reader.base.grid_size
        right, down = (new.x - thing.x) * grid, (new.y - thing.y) * grid
        if right or down:
            entity["px"] = [entity["px"][0] + right, entity["px"][1] + down]
            entity["__grid"] = [pixels // layer["__gridSize"] for pixels in entity["px"]]
            listed = [one for one in self._contents() if _iid_in(one.get("iids")) == thing.id]
            for table, prefix in ((entity, "__"), *((one, "") for one in listed)):
                for key, step in ((f"{prefix}worldX", right), (f"{prefix}worldY", down)):
                    if isinstance(table.get(key), int):
                        table[key] += step
        return thing.id

    def _contents(self) -> list[Json]:
        """The entities in the project's table of contents."""
        entries = self._project.table.get("toc") or ()
        return [one for entry in entries for one in entry.get("instancesData", ())]

    def remove(self, things: list[Thing]) -> None:
        self._remove({thing.id for thing in things})

    def _remove(self, gone: set[Id]) -> None:
        if not gone:
            return
        for layer in self._level["layerInstances"]:
            kept = [one for one in layer.get("entityInstances", ()) if one.get("iid") not in gone]
            layer["entityInstances"] = kept
        for level in self._project.levels:
            for owner in (level, *entities_in(level)):
                for field in owner.get("fieldInstances", ()):
                    value = field.get("__value")
                    references = value if isinstance(value, list) else [value]
                    kept = [one for one in references if _iid_in(one) not in gone]
                    if len(kept) < len(references):
                        kept = list(filter(None, kept))
                        self._project.set_field(owner, field["__identifier"], kept)
        for entry in self._project.table.get("toc") or ():
            entry["instances"] = [r for r in entry.get("instances", ()) if _iid_in(r) not in gone]
            listed = entry.get("instancesData", ())
            entry["instancesData"] = [one for one in listed if _iid_in(one.get("iids")) not in gone]

    def set_field(self, thing: Thing, name: str, value: Any) -> bool:
        return self._project.set_field(self._entities[thing.id][0], name, value)

    def set_links(self, thing: Thing, name: str, ids: list[Id]) -> None:
        where = {
            "levelIid": self._level.get("iid"),
            "worldIid": self._project.world_iid(self._level),
        }
        references = [
            {"entityIid": id, "layerIid": self._entities[id][1].get("iid")} | where for id in ids
        ]
        self.set_field(thing, name, references)

    def paint(self, was: GridLevel, level: GridLevel) -> None:
        """A solid entity that is in the way goes, and the IntGrid takes over the rest of it."""
        blockers = self.drawing().blockers
        self._remove({id for id, tiles in blockers.items() if level.walkable.flat[tiles].any()})
        self.drawing()
        paint_layers(self._project, self._level, self._reader, was, level)


def _iid_in(reference: Any) -> Any:
    return reference.get("entityIid") if isinstance(reference, dict) else None
