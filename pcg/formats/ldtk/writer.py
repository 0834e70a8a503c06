"""Adding a level to an LDtk project, drawn with the built-in tileset."""

from __future__ import annotations

import functools
import hashlib
import itertools
import math
import re
from collections.abc import Mapping

import msgspec
import numpy as np

from ...art.tiles.joins import BITS, OFFSETS, SHAPES, matters
from ...art.tiles.layers import layers, wall_group
from ...art.tiles.paint import TILE
from ...art.tiles.sprites import Sprites
from ...art.tiles.tileset import COLUMNS, Group, tileset
from ...core.arrays import IntArray
from ...kinds.grid.level import GridLevel
from ..editor.things import Thing, map_fields, require_own_tiles, require_size, things_of
from .fields import NAME, Json
from .project import Project, identifier_for, iid, list_of, part

MAX_SIDE = 512

_GAP = 4 * TILE
"""Between the levels of a world."""
_LAYERS = {"Entities": "Entities", "Rooms": "Entities", "Features": "IntGrid", "Walls": "IntGrid"}
_LAYERS |= {"Decor": "Tiles", "Floor": "Tiles"}
"""The type of each, from the top down."""
_VALUE_GROUPS = [
    {"uid": 1, "identifier": "solid", "color": "#E5413F"},
    {"uid": 2, "identifier": "walkable", "color": "#45B04C"},
]


def salt_of(level: GridLevel, name: str) -> bytes:
    return hashlib.sha256(level.kind.identity(level) + name.encode(errors="replace")).digest()


def drawn(level: GridLevel) -> dict[str, IntArray]:
    """The built-in tiles of each layer."""
    require_own_tiles(level)
    shown = layers(level)
    return {
        "Features": shown.features,
        "Walls": shown.walls,
        "Decor": shown.decor,
        "Floor": shown.floors,
    }


def add_levels(project: Project, levels: Mapping[str, GridLevel], *, named: bool) -> None:
    """In rows. If they are `named`, a field keeps each one's exact name."""
    columns = math.isqrt(len(levels) - 1) + 1
    across = max(level.width for level in levels.values()) * TILE + _GAP
    down = max(level.height for level in levels.values()) * TILE + _GAP
    taken: set[str] = set()
    types: dict[tuple[str, str], type] = {}
    for number, (name, level) in enumerate(levels.items()):
        require_size(level.width, level.height, MAX_SIDE, "LDtk")
        plain = identifier_for(name)
        choices = itertools.chain([plain], (f"{plain}_{n}" for n in itertools.count(2)))
        identifier = next(choice for choice in choices if choice.lower() not in taken)
        taken.add(identifier.lower())
        salt, (row, column) = salt_of(level, name), divmod(number, columns)
        own = {"identifier": identifier, "iid": iid(salt, "level"), "uid": project.new_uid()}
        own |= {"worldX": column * across, "worldY": row * down}
        own |= {"pxWid": level.width * TILE, "pxHei": level.height * TILE}
        table: Json = part("level", own) | {"fieldInstances": [], "layerInstances": []}
        project.table["levels"].append(table)
        for key, text in map_fields(level).items():
            project.set_field(table, key, text)
        if named and "\\" not in name:
            project.set_field(table, NAME, name)
        _LevelWriter(project, table, level, salt).write(*things_of(level, types))


class _LevelWriter:
    def __init__(self, project: Project, table: Json, level: GridLevel, salt: bytes) -> None:
        self._project, self._table, self._level = project, table, level
        self._iid = functools.cache(functools.partial(iid, salt))
        self._world = project.world_iid(table)

    def write(self, entities: list[Thing], rooms: list[Thing]) -> None:
        level, sprites = self._level, Sprites(self._level.entities)
        tiles = drawn(level)
        groups = {"Walls": [wall_group(level)]}
        groups["Features"] = list(tileset().terrain_groups(level.legend).values())
        content: dict[str, Json] = {}
        for name, type in _LAYERS.items():
            definition = self._layer_def(name, type)
            if type == "IntGrid":
                content[name] = self._grid(definition, tiles[name], groups[name])
            elif type == "Tiles":
                content[name] = {"gridTiles": _tiles(tiles[name])}
        shown = [sprites.of(entity).tile for entity in level.entities]
        content["Entities"] = self._entities("Entities", entities, shown)
        content["Rooms"] = self._entities("Rooms", rooms, [0] * len(rooms)) | {"visible": False}
        for definition in self._project.defs["layers"]:
            layer = empty_layer(self._project, definition, self._table)
            self._table["layerInstances"].append(layer | content.get(definition["identifier"], {}))

    def _layer_def(self, name: str, type: str) -> Json:
        if (definition := self._project.definition("layers", name)) is None:
            own: Json = {"__type": type, "identifier": name, "type": type}
            own["uid"] = self._project.new_uid()
            if type == "Entities":
                own["requiredTags"] = [name]
            else:
                own["tilesetDefUid"] = self._project.built_in_tileset
            if type == "IntGrid":
                own["intGridValuesGroups"] = _VALUE_GROUPS
            self._project.defs["layers"].append(definition := part("layer", own))
        return definition

    def _grid(self, definition: Json, tiles: IntArray, groups: list[Group]) -> Json:
        """An IntGrid, with the rules that draw it, so that the art follows a designer's edits."""
        value_of = np.zeros(len(tileset()) + 1, np.int64)
        for group in groups:
            for first in range(group.first, group.first + (1 if group.joined else group.count)):
                value_of[first : group.first + group.count] = self._value(definition, group, first)
        csv = value_of[tiles].ravel().tolist()
        return {"intGridCsv": csv, "autoLayerTiles": _tiles(tiles, rules_by_tile(definition))}

    def _value(self, definition: Json, group: Group, first: int) -> int:
        """The IntGrid value that is shown by the tiles from `first`. It is defined if it is new."""
        assert group.terrain
        project, values = self._project, list_of(definition, "intGridValues")
        if known := next((v for v in values if v.get("tile") == project.rectangle(first)), None):
            return int(known["value"])
        value = max((one["value"] for one in values), default=0) + 1
        name, sort = group.terrain.name, _VALUE_GROUPS[group.terrain.walkable]
        namesakes = sum(re.sub(r"_\d$", "", str(one.get("identifier"))) == name for one in values)
        own = {"value": value, "identifier": f"{name}_{namesakes + 1}" if namesakes else name}
        own |= {"color": sort["color"], "tile": project.rectangle(first), "groupUid": sort["uid"]}
        values.append(own)
        rule_groups = definition["autoRuleGroups"]
        if first == group.first or not rule_groups:
            head = {"uid": project.new_uid(), "name": group.name, "rules": []}
            rule_groups.append(part("rule_group", head))
        for numbers, pattern in _patterns(group, first, value):
            rule: Json = {"uid": project.new_uid(), "size": 3 if group.joined else 1}
            rule |= {"pattern": pattern, "tileRectsIds": [[n - 1] for n in numbers]}
            rule_groups[-1]["rules"].append(part("rule", rule | {"outOfBoundsValue": value}))
        return value

    def _entities(self, layer: str, things: list[Thing], sprites: list[int]) -> Json:
        where = {"layerIid": layer_iid(self._table, layer), "levelIid": self._table["iid"]}
        where["worldIid"] = self._world
        instances = []
        for thing, sprite in zip(things, sprites, strict=True):
            entity = self._project.new_entity(thing, thing.type, [layer], sprite)
            entity |= {"iid": self._iid(thing.id), "width": thing.width * TILE}
            entity["height"] = thing.height * TILE
            put(entity, thing.x * TILE, thing.y * TILE, TILE, self._table)
            links = {
                name: [{"entityIid": self._iid(id)} | where for id in ids]
                for name, ids in thing.links.items()
            }
            for name, value in ({"name": thing.name or None} | thing.fields | links).items():
                self._project.set_field(entity, name, value)
            instances.append(entity)
        return {"entityInstances": instances}


def put(entity: Json, left: float, top: float, grid: int, level: Json) -> None:
    """Place an entity by its top left corner, in the pixels of a layer with cells of `grid`."""
    x = round(left + entity["width"] * entity["__pivot"][0])
    y = round(top + entity["height"] * entity["__pivot"][1])
    entity |= {"px": [x, y], "__grid": [x // grid, y // grid]}
    entity |= {"__worldX": level.get("worldX", 0) + x, "__worldY": level.get("worldY", 0) + y}


def layer_iid(level: Json, name: str) -> str:
    return iid(str(level.get("iid")).encode(), name)


def empty_layer(project: Project, definition: Json, level: Json) -> Json:
    name, grid = definition["identifier"], definition.get("gridSize", TILE)
    width, height = (math.ceil(level.get(key, 0) / grid) for key in ("pxWid", "pxHei"))
    own = {"__identifier": name, "__type": definition["type"], "iid": layer_iid(level, name)}
    own |= {"layerDefUid": definition["uid"], "levelId": level.get("uid")}
    own |= {"__cWid": width, "__cHei": height, "__gridSize": grid}
    for own_tiles in project.defs["tilesets"]:
        if own_tiles["uid"] == definition.get("tilesetDefUid"):
            own |= {
                "__tilesetDefUid": own_tiles["uid"],
                "__tilesetRelPath": own_tiles.get("relPath"),
            }
    if definition["type"] == "IntGrid":
        own["intGridCsv"] = [0] * (width * height)
    return part("layer_instance", own)


def rules_by_tile(definition: Json) -> dict[int, int]:
    """The uid of the rule of a layer that draws each built-in tile."""
    rules = (rule for group in definition["autoRuleGroups"] for rule in group["rules"])
    return {
        ids[0] + 1: rule["uid"] for rule in rules for ids in rule.get("tileRectsIds", ()) if ids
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


def _tiles(numbers: IntArray, rule_of: Mapping[int, int] | None = None) -> msgspec.Raw:
    """As text, a row at a time: a table for each tile would take ten times the memory."""
    middles = {}
    for number in np.unique(numbers).tolist():
        row, column = divmod(number - 1, COLUMNS)
        rule = "" if rule_of is None else f"{rule_of.get(number, 0)},"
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
