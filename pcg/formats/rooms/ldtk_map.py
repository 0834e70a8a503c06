"""Putting rooms that were drawn in LDtk together as one level."""

from __future__ import annotations

import collections
import copy
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec
import numpy as np

from ...core.arrays import IntArray
from ...core.errors import InputError, located
from ...core.validation import convert
from ...kinds.dungeon.level import DungeonLevel
from ..ldtk.fields import Json
from ..ldtk.project import Project, iid, part
from ..ldtk.writer import empty_layer, put, salt_of
from ..tiled.wang import FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN
from .canvas import Layers, Piece, painted, placings
from .drawn_room import DrawnRoom, shows_open_doors
from .ldtk_room import Layer, Level, Tile, tilesets_of
from .placing import Placing

FLIP_BITS = (FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL)
"""Tiled's flip bit for each bit of an LDtk tile's `f`."""


class RoomField(NamedTuple):
    definition: Json
    instance: Json


class LdtkArt(NamedTuple):
    """A project whose level has the rooms' art and entities, before pcg's own are added."""

    project: Project
    table: Json
    files: Mapping[str, bytes]
    room_fields: Mapping[int, list[RoomField]]
    """The fields of the LDtk level that each room was drawn as, by the room's number."""


class _Stacked(NamedTuple):
    """One tile of a stack. Its own place and its cell's are in pixels from the corner of the map's
    tile.
    """

    tile: Tile
    cell: tuple[int, int]


def gid_flips(f: int) -> int:
    return sum(bit for place, bit in enumerate(FLIP_BITS) if f >> place & 1)


def ldtk_flips(gid: int) -> int:
    return sum(1 << place for place, bit in enumerate(FLIP_BITS) if gid & bit)


def add_empty_level(project: Project, level: DungeonLevel, grid: int) -> Json:
    salt = salt_of(level, "")
    project.table.update(iid=iid(salt, "project"), dummyWorldIid=iid(salt, "world"))
    own: Json = {"identifier": "Level", "iid": iid(salt, "level"), "uid": project.new_uid()}
    own |= {"pxWid": level.width * grid, "pxHei": level.height * grid, "fieldInstances": []}
    table = part("level", own)
    table["__bgColor"] = project.table.get("defaultLevelBgColor", table["__bgColor"])
    table["layerInstances"] = [empty_layer(project, one, table) for one in project.defs["layers"]]
    project.table["levels"].append(table)
    return table


def compose_ldtk(
    level: DungeonLevel, rooms: Mapping[str, DrawnRoom], shared: Json, files: Mapping[str, bytes]
) -> LdtkArt:
    project = Project(copy.deepcopy(shared) | {"levels": [], "worlds": []})
    drawn = {name: convert(room.map, Level, name) for name, room in rooms.items()}
    grid = next(iter(drawn.values())).base.grid
    composer = _Composer(project, add_empty_level(project, level, grid), grid)
    upright = []
    for name, room in rooms.items():
        with located(name):
            if (drawn[name].base.columns, drawn[name].base.rows) != room.size:
                raise InputError("its level and its tiles differ in size")
            placing = Placing(room.size, (grid, grid))
            upright.append(Piece(room, placing, composer.cells(drawn[name], placing)))
    definitions = {one["uid"]: one for one in project.defs["levelFields"]}
    project.defs["levelFields"] = []
    pieces, fields = [], {}
    for number, name, placing in placings(level, rooms, (grid, grid)):
        pieces.append(Piece(rooms[name], placing, composer.cells(drawn[name], placing)))
        own = composer.add_entities(rooms[name].map, drawn[name], placing, number)
        known = (one for one in own if one.get("defUid") in definitions)
        fields[number] = [RoomField(definitions[one["defUid"]], one) for one in known]
    composer.store(painted(level, pieces, upright, composer.layers()))
    return LdtkArt(project, composer.table, files, fields)


class _Composer:
    """Each layer of the project becomes two layers of the canvas: one for its IntGrid values, and
    one for its stacks of tiles.
    """

    def __init__(self, project: Project, table: Json, grid: int) -> None:
        self._project, self.table, self._grid = project, table, grid
        self._layers: list[Json] = table["layerInstances"]
        self._places = {layer["layerDefUid"]: n for n, layer in enumerate(self._layers)}
        self._tilesets, self._tileset_of = tilesets_of(project), dict[int, int | None]()
        self._stacks: dict[tuple[_Stacked, ...], int] = {(): 0}
        for layer, definition in zip(self._layers, project.defs["layers"], strict=True):
            layer["__pxTotalOffsetX"] = convert(definition.get("pxOffsetX", 0), int)
            layer["__pxTotalOffsetY"] = convert(definition.get("pxOffsetY", 0), int)
            layer["__opacity"] = definition.get("displayOpacity", 1)
            layer["visible"] = shows_open_doors(layer["__identifier"])

    def layers(self) -> Layers:
        named = [n for n, one in enumerate(self._layers) if shows_open_doors(one["__identifier"])]
        open_doors = {2 * place + half for place in named for half in (0, 1)}
        return Layers(2 * len(self._layers), open_doors, range(0, 2 * len(self._layers), 2))

    def cells(self, level: Level, placing: Placing) -> dict[int, IntArray]:
        shape, cells = placing.size[::-1], {}
        for layer in level.layer_instances:
            place = self._place_of(layer)
            self._adopt_settings(place, layer)
            if len(layer.int_grid_csv) == shape[0] * shape[1]:
                cells[2 * place] = placing.array(np.reshape(layer.int_grid_csv, shape))
            if layer.tiles:
                cells[2 * place + 1] = placing.array(self._stacks_of(layer, placing))
        return cells

    def _place_of(self, layer: Layer) -> int:
        if layer.layer_def_uid not in self._places:
            raise InputError(f"the project does not define the layer {layer.identifier!r}")
        return self._places[layer.layer_def_uid]

    def _adopt_settings(self, place: int, layer: Layer) -> None:
        ours = self._layers[place]
        ours["visible"] |= layer.visible
        ours["optionalRules"] = sorted({*ours["optionalRules"], *layer.optional_rules})
        if not layer.tiles:
            return
        if self._tileset_of.setdefault(place, layer.tileset) != layer.tileset:
            cause = f"its layer {layer.identifier!r} has another tileset than in other rooms"
            raise InputError(cause, "give each tileset a layer of its own")
        if layer.tileset != ours["__tilesetDefUid"] and layer.tileset in self._tilesets:
            ours["__tilesetRelPath"] = self._tilesets[layer.tileset].rel_path
            ours["__tilesetDefUid"] = ours["overrideTilesetUid"] = layer.tileset

    def _stacks_of(self, layer: Layer, placing: Placing) -> IntArray:
        within, ours = (
            placing._replace(size=(1, 1), origin=(0, 0)),
            self._layers[self._place_of(layer)],
        )
        tileset = self._tilesets.get(layer.tileset or 0)
        side = tileset.tile_grid_size if tileset else layer.grid
        flips = [ldtk_flips(placing.flipped(np.array(1 | gid_flips(f))).item()) for f in range(8)]
        stacks = collections.defaultdict(list)
        for tile in layer.tiles:
            owner = layer.owner_of(tile)
            (column, cell_x), (row, cell_y) = (divmod(pixels, self._grid) for pixels in owner)
            x = tile.px[0] + layer.offset_x - column * self._grid
            y = tile.px[1] + layer.offset_y - row * self._grid
            left, top, _, _ = within.box(x, y, side, side)
            px = int(left) - ours["__pxTotalOffsetX"], int(top) - ours["__pxTotalOffsetY"]
            moved = Tile(px, tile.src, flips[tile.f], tile.t, tile.d[:-1], tile.a)
            cell = within.box(cell_x, cell_y, layer.grid, layer.grid)
            stacks[row, column].append(_Stacked(moved, (int(cell[0]), int(cell[1]))))
        numbers = np.zeros(placing.size[::-1], np.int64)
        for (row, column), stack in stacks.items():
            if 0 <= row < placing.size[1] and 0 <= column < placing.size[0]:
                numbers[row, column] = self._stacks.setdefault(tuple(stack), len(self._stacks))
        return numbers

    def store(self, canvas: IntArray) -> None:
        for place, (layer, definition) in enumerate(
            zip(self._layers, self._project.defs["layers"], strict=True)
        ):
            if layer["__type"] == "IntGrid" and len(layer["intGridCsv"]) == canvas[0].size:
                layer["intGridCsv"] = canvas[2 * place].ravel().tolist()
            rules = (rule for group in definition["autoRuleGroups"] for rule in group["rules"])
            ranks: dict[tuple[int, ...], int] = {
                (rule["uid"],): -rank for rank, rule in enumerate(rules)
            }
            tiles = self._tiles(canvas[2 * place + 1], layer)
            tiles.sort(key=lambda tile: ranks.get(tile.d[:-1], 0))  # The first rule is on top.
            key = "gridTiles" if layer["__type"] == "Tiles" else "autoLayerTiles"
            layer[key] = msgspec.json.decode(msgspec.json.encode(tiles))

    def _tiles(self, numbers: IntArray, layer: Json) -> list[Tile]:
        """The lowest tile of every stack comes first, since one above may overhang its cell."""
        stacks, grid = list(self._stacks), layer["__gridSize"]
        tiles = collections.defaultdict(list)
        for top, left in (np.argwhere(numbers) * self._grid).tolist():
            stack = stacks[numbers[top // self._grid, left // self._grid]]
            for depth, (tile, (x, y)) in enumerate(stack):
                cell = (top + y) // grid * layer["__cWid"] + (left + x) // grid
                px = left + tile.px[0], top + tile.px[1]
                tiles[depth].append(Tile(px, tile.src, tile.f, tile.t, (*tile.d, cell), tile.a))
        return [tile for depth in sorted(tiles) for tile in tiles[depth]]

    def add_entities(self, table: Json, level: Level, placing: Placing, number: int) -> list[Json]:
        """Add a room's entities to the level. Returns the room's own fields, with their points
        moved and their references updated.
        """
        where = {"levelIid": self.table["iid"], "worldIid": self._project.world_iid(self.table)}
        references, added = {}, list[tuple[list[Json], int]]()
        for own, layer in zip(table["layerInstances"], level.layer_instances, strict=True):
            ours = self._layers[self._place_of(layer)]
            copies = copy.deepcopy(own.get("entityInstances", []))
            for entity, said in zip(copies, layer.entity_instances, strict=True):
                x, y = said.corner[0] + layer.offset_x, said.corner[1] + layer.offset_y
                left, top, width, height = placing.box(x, y, said.width, said.height)
                new = iid(self.table["iid"].encode(), (number, len(added)))
                entity.update(iid=new, width=int(width), height=int(height))
                left, top = left - ours["__pxTotalOffsetX"], top - ours["__pxTotalOffsetY"]
                put(entity, left, top, layer.grid, self.table)
                references[said.iid] = {"entityIid": new, "layerIid": ours["iid"]} | where
                ours["entityInstances"].append(entity)
                added.append((entity.get("fieldInstances", []), layer.grid))
        fields: list[Json] = copy.deepcopy(table.get("fieldInstances", []))
        for instances, grid in (*added, (fields, self._grid)):
            _renew(instances, references, placing, grid)
        return fields


class _Point(msgspec.Struct):
    cx: int
    cy: int


def _renew(
    fields: Iterable[Json], references: Mapping[str, Json], placing: Placing, grid: int
) -> None:
    for field in fields:
        type = str(field.get("__type")).removeprefix("Array<").removesuffix(">")
        if type not in ("Point", "EntityRef") or not field.get("__value"):
            continue
        many = isinstance(field["__value"], list)
        values, edited = [], []
        for item in field["__value"] if many else [field["__value"]]:
            value, text = None, ""
            if item and type == "Point":
                point = convert(item, _Point, field["__identifier"])
                x, y, _, _ = placing.box(point.cx * grid, point.cy * grid, grid, grid)
                value = {"cx": int(x // grid), "cy": int(y // grid)}
                text = "{cx},{cy}".format(**value)
            elif item and (value := references.get(str(convert(item, Json).get("entityIid")))):
                text = str(value["entityIid"])
            values.append(value)
            edited.append({"id": "V_String", "params": [text]} if value else None)
        field.update({"__value": values if many else values[0], "realEditorValues": edited})
