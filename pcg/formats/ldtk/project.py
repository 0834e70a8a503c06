"""An LDtk project, whole, as the tables of its JSON: a new one, or one that a person has edited."""

from __future__ import annotations

import functools
import hashlib
import re
import tomllib
import uuid
from collections.abc import Iterator
from importlib import resources
from typing import Any

import msgspec

from ...art.tiles.paint import TILE
from ...art.tiles.tileset import COLUMNS
from ...core.document import Document, Relocation
from ...core.errors import located
from ...core.validation import convert
from ...kinds.grid.level import WIDE_TYPES
from ..editor.things import REST, ROOM, Thing, is_table
from ..json import laid_out, parse_json
from ..tiled.tileset import IMAGE, rows
from . import fields
from .fields import Json

_LINKS = {"relPath", "bgRelPath", "externalRelPath", "__tilesetRelPath"}
_WITHOUT_LINKS = {"intGridCsv", "autoLayerTiles", "gridTiles", "autoRuleGroups"}


class _Named(msgspec.Struct, rename="camel"):
    identifier: str
    uid: int


class _FieldDef(_Named):
    type: str
    shown_type: str = msgspec.field(name="__type")
    is_array: bool


class _EntityDef(_Named):
    field_defs: list[_FieldDef]


class _Rule(msgspec.Struct, rename="camel"):
    uid: int
    tile_rects_ids: list[list[int]] = []


class _RuleGroup(msgspec.Struct):
    rules: list[_Rule]


class _LayerDef(_Named):
    type: str
    auto_rule_groups: list[_RuleGroup]


class _Defs(msgspec.Struct, rename="camel"):
    layers: list[_LayerDef]
    entities: list[_EntityDef]
    tilesets: list[_Named]
    level_fields: list[_FieldDef]


class _Editable(msgspec.Struct, rename="camel"):
    """What an edit relies on, beyond what reading does."""

    next_uid: int
    defs: _Defs


@functools.cache
def _defaults() -> Json:
    return tomllib.loads(resources.files(__package__).joinpath("defaults.toml").read_text("utf-8"))


def part(name: str, own: Json) -> Json:
    """With LDtk's other settings for such a part. Its own keys come first, for a human reader."""
    usual = dict.fromkeys(_defaults()["null"].get(name, "").split()) | _defaults()[name]
    return own | {
        k: list(v) if isinstance(v, list) else v for k, v in usual.items() if k not in own
    }


def identifier_for(name: str) -> str:
    """With `_` for what LDtk does not allow."""
    return re.sub(r"^(?![A-Za-z_])|[^A-Za-z0-9_]", "_", name)


def iid(salt: bytes, name: object) -> str:
    """Unique, yet the same for the same level."""
    digest = hashlib.sha256(salt + str(name).encode(errors="replace")).digest()
    return str(uuid.UUID(bytes=digest[:16], version=4))


class Project:
    def __init__(self, table: Json) -> None:
        self.table = table
        self.was_split = False
        """Whether its levels were in files of their own."""

    @classmethod
    def new(cls, salt: bytes) -> Project:
        image = {"identifier": "pcg", "uid": 1, "relPath": IMAGE, "__cWid": COLUMNS}
        image |= {"__cHei": rows(), "pxWid": COLUMNS * TILE, "pxHei": rows() * TILE}
        defs: Json = {"layers": [], "entities": [], "tilesets": [part("tileset", image)]}
        defs |= {"levelFields": [], "enums": [], "externalEnums": []}
        own = {"iid": iid(salt, "project"), "dummyWorldIid": iid(salt, "world"), "nextUid": 2}
        return cls(part("project", own) | {"defs": defs, "levels": []})

    @classmethod
    def of(cls, document: Document) -> Project:
        """Levels that are in files of their own are taken into it."""
        project = cls(parse_json(document.text))
        for level in project.levels:
            if level.get("layerInstances") is None and (link := level.get("externalRelPath")):
                with located(link):
                    level |= convert(parse_json(document.linked(link)), Json)
                level.pop("__header__", None)
                level["externalRelPath"], project.table["externalLevels"] = None, False
                project.was_split = True
        return project

    def encoded(self) -> bytes:
        """LDtkToUnity looks for its place in the project line by line, as LDtk spaces it."""
        return laid_out(self.table, 4) + b"\n"

    @functools.cached_property
    def defs(self) -> Json:
        convert(self.table, _Editable)
        defs: Json = self.table["defs"]
        return defs

    @property
    def levels(self) -> list[Json]:
        return [level for world in self._worlds() for level in world["levels"]]

    def world_iid(self, level: Json) -> str:
        [world] = [w for w in self._worlds() if any(one is level for one in w["levels"])]
        return str(world.get("dummyWorldIid" if world is self.table else "iid"))

    def _worlds(self) -> list[Json]:
        return [self.table, *self.table.get("worlds", ())]

    def definition(self, sort: str, identifier: str) -> Json | None:
        return next((one for one in self.defs[sort] if one["identifier"] == identifier), None)

    def new_uid(self) -> int:
        assert self.defs
        self.table["nextUid"] += 1
        return int(self.table["nextUid"]) - 1

    @functools.cached_property
    def built_in_tileset(self) -> int | None:
        """Its uid, if the project has it."""
        ours = (one for one in self.defs["tilesets"] if str(one.get("relPath")).endswith(IMAGE))
        return next((one["uid"] for one in ours), None)

    def rectangle(self, number: int) -> Json:
        """That of a built-in tile."""
        row, column = divmod(number - 1, COLUMNS)
        place = {"x": column * TILE, "y": row * TILE, "w": TILE, "h": TILE}
        return {"tilesetUid": self.built_in_tileset} | place

    def new_entity(self, thing: Thing, identifier: str, tags: list[str], sprite: int) -> Json:
        """An instance without an iid, a place or a size. Its type is defined if it is new."""
        tile = self.rectangle(sprite) if sprite else None
        if (definition := self.definition("entities", identifier)) is None:
            spans = thing.role in (*WIDE_TYPES, ROOM)
            own: Json = {"identifier": identifier, "uid": self.new_uid(), "tags": tags}
            own |= {"resizableX": spans, "resizableY": spans, "hollow": not tile, "fieldDefs": []}
            own |= {"renderMode": "Tile" if tile else "Rectangle"}
            own |= {"tilesetId": self.built_in_tileset, "tileRect": tile} if tile else {}
            self.defs["entities"].append(definition := part("entity", own))
        entity = {"__identifier": identifier, "defUid": definition["uid"], "fieldInstances": []}
        entity |= {"__pivot": [definition.get("pivotX", 0), definition.get("pivotY", 0)]}
        entity |= {"__tags": definition.get("tags", []), "__smartColor": definition.get("color")}
        if tile:
            self.set_field(entity, fields.SPRITE, tile)
        return entity | {"__tile": tile or definition.get("tileRect")}

    def set_field(self, owner: Json, name: str, value: Any) -> bool:
        """Of an entity or a level, declared if it is new. Returns whether it can hold that."""
        declared = self._field_defs(owner)
        definition = next((one for one in declared if one["identifier"] == name), None)
        if definition is None:
            if value is None:
                return True
            declared.append(definition := self.new_field_def(name, fields.type_of(value)))
        if not fields.can_hold(definition, value):
            return False
        if is_table(value) and (name == REST or "layerInstances" in owner):
            value = fields.escaped(value)
        instances, new = owner.setdefault("fieldInstances", []), fields.instance(definition, value)
        if present := next((one for one in instances if one["__identifier"] == name), None):
            present |= new
        else:
            instances.append(new)
        return True

    def _field_defs(self, owner: Json) -> list[Json]:
        if "layerInstances" in owner:
            return list_of(self.defs, "levelFields")
        return list_of(self.definition("entities", owner["__identifier"]) or {}, "fieldDefs")

    def new_field_def(self, name: str, type: str) -> Json:
        many = type == "EntityRef"
        shown = {"EntityRef": "RefLinkBetweenCenters", "Tile": "EntityTile"}.get(type, "Hidden")
        own = {"identifier": name, "uid": self.new_uid(), "type": f"F_{type}", "isArray": many}
        own |= {"__type": f"Array<{type}>" if many else type, "editorDisplayMode": shown}
        return part(
            "field", own | {"tilesetUid": self.built_in_tileset if type == "Tile" else None}
        )

    def complete(self) -> None:
        """Give each level and entity all its declared fields, in order, as loaders expect."""
        for level in self.levels:
            for owner in (level, *entities_in(level)):
                present = {one["__identifier"]: one for one in owner.get("fieldInstances", ())}
                declared = [
                    present.pop(definition["identifier"], None) or fields.instance(definition, None)
                    for definition in self._field_defs(owner)
                ]
                owner["fieldInstances"] = [*declared, *present.values()]

    def relink(self, document: Document) -> tuple[bool, dict[str, bytes]]:
        """Make its links resolve where it is going.

        Returns whether any had to change, and the files that go along.
        """
        relocation, changed = Relocation(document, lambda _: ()), False
        for owner, key in links_in(self.table):
            link = relocation.link(owner[key])
            changed |= link != owner[key]
            owner[key] = link
        return changed, relocation.companions


def list_of(table: Json, key: str) -> list[Json]:
    found: list[Json] = table.setdefault(key, [])
    return found


def entities_in(level: Json) -> Iterator[Json]:
    for layer in level.get("layerInstances") or ():
        yield from layer.get("entityInstances", ())


def links_in(data: Any, *, in_path_field: bool = False) -> Iterator[tuple[Any, Any]]:
    """The table or list that holds each link, with its key."""
    if isinstance(data, dict):
        in_path_field |= data.get("__type") in ("FilePath", "Array<FilePath>")
    entries = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in entries:
        if isinstance(value, str):
            is_value = key == "__value" or isinstance(key, int)
            if key in _LINKS or (in_path_field and is_value):
                yield data, key
        elif isinstance(value, dict | list) and key not in _WITHOUT_LINKS:
            yield from links_in(value, in_path_field=in_path_field)
