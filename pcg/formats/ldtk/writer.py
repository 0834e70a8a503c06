"""A level as an LDtk project of one level."""

from __future__ import annotations

import functools
import hashlib
import itertools
import re
import tomllib
import uuid
from collections.abc import Mapping
from importlib import resources
from typing import Any

import msgspec
import numpy as np

from ...art.tiles.joins import BITS, OFFSETS, SHAPES, matters
from ...art.tiles.layers import layers, wall_group
from ...art.tiles.paint import TILE
from ...art.tiles.sprites import Sprites
from ...art.tiles.tileset import COLUMNS, Group, tileset
from ...core.arrays import IntArray
from ...kinds.grid.level import GridLevel
from ..editor.things import ROOM, Thing, map_fields, require_own_tiles, require_size, things_of
from ..tiled.tileset import IMAGE, rows

MAX_SIDE = 512
SPRITE = "sprite"
"""The field that gives each entity its own tile."""

_TILESET = 1
_FIELD_TYPES = {bool: "Bool", int: "Int", float: "Float", str: "String"}
_VALUE_GROUPS = [
    {"uid": 1, "identifier": "solid", "color": "#E5413F"},
    {"uid": 2, "identifier": "walkable", "color": "#45B04C"},
]

Json = dict[str, Any]


@functools.cache
def _defaults() -> Json:
    return tomllib.loads(resources.files(__package__).joinpath("defaults.toml").read_text("utf-8"))


@functools.cache
def _usual(name: str) -> Json:
    nulls: Json = dict.fromkeys(_defaults()["null"].get(name, "").split())
    return nulls | dict(_defaults()[name])


def _part(name: str, own: Json) -> Json:
    """Its own keys come first, for whoever reads the file."""
    return own | _usual(name) | own


def _rectangle(number: int) -> Json:
    row, column = divmod(number - 1, COLUMNS)
    return {"tilesetUid": _TILESET, "x": column * TILE, "y": row * TILE, "w": TILE, "h": TILE}


class Project:
    def __init__(self, level: GridLevel, stem: str) -> None:
        require_size(level.width, level.height, MAX_SIDE, "LDtk")
        require_own_tiles(level)
        self._level, self._stem = level, stem
        self._salt = hashlib.sha256(
            level.kind.identity(level) + stem.encode(errors="replace")
        ).digest()
        self._uids = itertools.count(_TILESET + 1)
        self._level_uid = next(self._uids)
        self._iid = functools.cache(self._new_iid)
        self._layer_defs: list[Json] = []
        self._entity_defs: dict[str, Json] = {}

    def _new_iid(self, name: object) -> str:
        """Unique, yet the same for the same level."""
        digest = hashlib.sha256(self._salt + str(name).encode()).digest()
        return str(uuid.UUID(bytes=digest[:16], version=4))

    def encoded(self) -> bytes:
        level, shown = self._level, layers(self._level)
        sprites, (entities, rooms) = Sprites(level.entities), things_of(level)
        instances = [
            self._entity_layer("Entities", entities, [sprites.of(e).tile for e in level.entities]),
            self._entity_layer("Rooms", rooms, [0] * len(rooms)) | {"visible": False},
            self._grid_layer(
                "Features", shown.features, list(tileset().terrain_groups(level.legend).values())
            ),
            self._grid_layer("Walls", shown.walls, [wall_group(level)]),
            self._layer("Decor", "Tiles", {}, {"gridTiles": _tiles(shown.decor)}),
            self._layer("Floor", "Tiles", {}, {"gridTiles": _tiles(shown.floors)}),
        ]
        fields = map_fields(level)
        field_defs = [self._field_def(name, "String") for name in fields]
        own = {
            "identifier": re.sub(r"^(?![A-Za-z_])|[^A-Za-z0-9_]", "_", self._stem),
            "iid": self._iid("level"),
            "uid": self._level_uid,
            "pxWid": level.width * TILE,
            "pxHei": level.height * TILE,
            "fieldInstances": [self._field(one, fields, "") for one in field_defs],
            "layerInstances": instances,
        }
        image = {"identifier": "pcg", "uid": _TILESET, "relPath": IMAGE, "__cWid": COLUMNS}
        image |= {"__cHei": rows(), "pxWid": COLUMNS * TILE, "pxHei": rows() * TILE}
        defs = {"layers": self._layer_defs, "entities": list(self._entity_defs.values())}
        defs |= {"tilesets": [_part("tileset", image)], "levelFields": field_defs}
        project = {"iid": self._iid("project"), "dummyWorldIid": self._iid("world")}
        whole = project | {
            "nextUid": next(self._uids),
            "defs": defs | {"enums": [], "externalEnums": []},
        }
        return (
            msgspec.json.encode(_part("project", whole | {"levels": [_part("level", own)]})) + b"\n"
        )

    def _layer(self, name: str, type: str, definition: Json, content: Json) -> Json:
        uid = next(self._uids)
        if type != "Entities":
            definition |= {"tilesetDefUid": _TILESET}
            content |= {"__tilesetDefUid": _TILESET, "__tilesetRelPath": IMAGE}
        head = {"__type": type, "identifier": name, "type": type, "uid": uid}
        self._layer_defs.append(_part("layer", head | definition))
        own = {"__identifier": name, "__type": type, "iid": self._iid(name), "layerDefUid": uid}
        own |= {"__cWid": self._level.width, "__cHei": self._level.height}
        return _part("layer_instance", own | {"levelId": self._level_uid} | content)

    def _grid_layer(self, name: str, tiles: IntArray, groups: list[Group]) -> Json:
        """An IntGrid, with the rules that draw it, so that the art follows a designer's edits."""
        values: list[Json] = []
        rule_groups: list[Json] = []
        value_of, rule_of = np.zeros((2, len(tileset()) + 1), np.int64)
        for group in groups:
            assert group.terrain
            rules = []
            for place in range(1 if group.joined else group.count):
                first, value = group.first + place, len(values) + 1
                sort = _VALUE_GROUPS[group.terrain.walkable]
                values.append(
                    {
                        "value": value,
                        "identifier": group.terrain.name + (f"_{place + 1}" if place else ""),
                    }
                )
                values[-1] |= {
                    "color": sort["color"],
                    "tile": _rectangle(first),
                    "groupUid": sort["uid"],
                }
                value_of[first : group.first + group.count] = value
                for numbers, pattern in _patterns(group, first, value):
                    rule_of[numbers] = uid = next(self._uids)
                    rule: Json = {"uid": uid, "size": 3 if group.joined else 1, "pattern": pattern}
                    rule |= {"tileRectsIds": [[n - 1] for n in numbers], "outOfBoundsValue": value}
                    rules.append(_part("rule", rule))
            rule_groups.append(
                _part("rule_group", {"uid": next(self._uids), "name": group.name, "rules": rules})
            )
        definition = {"intGridValues": values, "intGridValuesGroups": _VALUE_GROUPS}
        content = {
            "intGridCsv": value_of[tiles].ravel().tolist(),
            "autoLayerTiles": _tiles(tiles, rule_of),
        }
        return self._layer(name, "IntGrid", definition | {"autoRuleGroups": rule_groups}, content)

    def _entity_layer(self, name: str, things: list[Thing], sprites: list[int]) -> Json:
        values = [
            {"name": thing.name or None, SPRITE: _rectangle(sprite) if sprite else None}
            | thing.fields
            | thing.links
            for thing, sprite in zip(things, sprites, strict=True)
        ]
        for thing, own in zip(things, values, strict=True):
            self._declare(thing, own, name)
        instances = []
        for thing, own in zip(things, values, strict=True):
            definition = self._entity_defs[thing.type]
            x, y = thing.x * TILE, thing.y * TILE
            instances.append(
                {"__identifier": thing.type, "__grid": [thing.x, thing.y], "__pivot": [0, 0]}
                | {"__tags": [name], "__tile": own[SPRITE], "__smartColor": definition["color"]}
                | {"iid": self._iid(thing.id), "defUid": definition["uid"], "px": [x, y]}
                | {"width": thing.width * TILE, "height": thing.height * TILE}
                | {"__worldX": x, "__worldY": y}
                | {
                    "fieldInstances": [
                        self._field(one, own, name) for one in definition["fieldDefs"]
                    ]
                }
            )
        return self._layer(
            name, "Entities", {"requiredTags": [name]}, {"entityInstances": instances}
        )

    def _declare(self, thing: Thing, values: Json, layer: str) -> None:
        """Make sure that the thing's type is defined, with each of the fields that it has."""
        if thing.type not in self._entity_defs:
            sprite, spans = values[SPRITE], thing.type in ("lock", ROOM)
            own = {
                "identifier": thing.type,
                "uid": next(self._uids),
                "tags": [layer],
                "fieldDefs": [],
            }
            own |= {"resizableX": spans, "resizableY": spans, "hollow": not sprite}
            own |= {"renderMode": "Tile" if sprite else "Rectangle"}
            own |= {"tilesetId": _TILESET, "tileRect": sprite} if sprite else {}
            self._entity_defs[thing.type] = _part("entity", own)
        fields = self._entity_defs[thing.type]["fieldDefs"]
        declared = {field["identifier"] for field in fields}
        for name, value in values.items():
            if value is not None and name not in declared:
                other = "Tile" if name == SPRITE else "EntityRef"
                fields.append(self._field_def(name, _FIELD_TYPES.get(type(value), other)))

    def _field_def(self, name: str, type: str) -> Json:
        many = type == "EntityRef"
        shown = {"EntityRef": "RefLinkBetweenCenters", "Tile": "EntityTile"}.get(type, "Hidden")
        own = {"identifier": name, "uid": next(self._uids), "type": f"F_{type}", "isArray": many}
        own |= {"__type": f"Array<{type}>" if many else type, "editorDisplayMode": shown}
        return _part("field", own | {"tilesetUid": _TILESET if type == "Tile" else None})

    def _field(self, definition: Json, values: Mapping[str, Any], layer: str) -> Json:
        """Loaders read `__value`, and the editor reads `realEditorValues`."""
        name, type = definition["identifier"], definition["type"].removeprefix("F_")
        value = values.get(name)
        edited = [] if value is None else [value]
        if type == "EntityRef":
            edited = [self._iid(id) for id in value or ()]
            where = {f"{part}Iid": self._iid(part) for part in ("level", "world")}
            value = [{"entityIid": iid, "layerIid": self._iid(layer)} | where for iid in edited]
        elif type == "Tile":
            edited = ["{x},{y},{w},{h}".format(**rectangle) for rectangle in edited]
        stored = f"V_{type}" if type in _FIELD_TYPES.values() else "V_String"
        return {
            "__identifier": name,
            "__type": definition["__type"],
            "__value": value,
            "__tile": value if type == "Tile" else None,
            "defUid": definition["uid"],
            "realEditorValues": [{"id": stored, "params": [one]} for one in edited],
        }


@functools.cache
def _patterns(group: Group, first: int, value: int) -> list[tuple[list[int], list[int]]]:
    """The tiles to choose among, and the values that must (+) and must not (-) be around them."""
    if not group.joined:
        return [([first], [value])]
    found = []
    for number, open_sides in enumerate(SHAPES, first):
        pattern = [0, 0, 0, 0, value, 0, 0, 0, 0]
        for bit, (dx, dy) in zip(BITS, OFFSETS, strict=True):
            if matters(bit, open_sides):
                pattern[4 + dx + 3 * dy] = -value if open_sides & bit else value
        variants = () if open_sides else range(first + len(SHAPES), first + group.count)
        found.append(([number, *variants], pattern))
    return found


def _tiles(numbers: IntArray, rule_of: IntArray | None = None) -> msgspec.Raw:
    """As text, a row at a time: a table for each tile would take ten times the memory."""
    middles = {}
    for number in np.unique(numbers).tolist():
        row, column = divmod(number - 1, COLUMNS)
        rule = "" if rule_of is None else f"{rule_of[number]},"
        middles[number] = f'"src":[{column * TILE},{row * TILE}],"f":0,"t":{number - 1},"d":[{rule}'
    width = numbers.shape[1]
    lines = (
        ",".join(
            [
                f'{{"px":[{x * TILE},{y * TILE}],{middles[number]}{y * width + x}],"a":1}}'
                for x, number in enumerate(line.tolist())
                if number
            ]
        )
        for y, line in enumerate(numbers)
    )
    return msgspec.Raw(f"[{','.join(filter(None, lines))}]")
