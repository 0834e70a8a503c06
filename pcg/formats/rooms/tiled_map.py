"""Putting rooms that were drawn in Tiled together as one map."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

import msgspec
import numpy as np
from PIL import Image

from ...core.arrays import IntArray
from ...core.errors import InputError, located
from ...kinds.dungeon.level import DungeonLevel
from ..png import encoded
from ..tiled.document import ID_BITS
from ..tiled.links import parts_of
from ..tiled.model import MapLayer, TiledMap
from ..tiled.properties import Table, listed
from ..tiled.render import decoded
from ..tiled.writer import tidy
from .bundle import in_memory
from .canvas import Layers, Piece, painted, placings
from .drawn_room import DrawnRoom, shows_open_doors
from .placing import Placing
from .terrain_set import TerrainSet, terrain_sets
from .tiled_objects import place_object, renumber
from .tiled_room import own_gids, tile_count, tileset_table

_CONTENT = ("id", "data", "objects", "layers", "width", "height")
_FOR_THE_EDITOR = ("locked", "color", "x", "y")
"""Layers that differ only in these are one layer."""
_USUAL = {"offsetx": 0, "offsety": 0, "opacity": 1, "visible": True, "properties": []}
_OF_THE_MAP = ("tilewidth", "tileheight", "renderorder", "backgroundcolor")


class TiledArt(NamedTuple):
    """A map with the rooms' art and objects, before pcg's own objects are added."""

    table: Table
    files: Mapping[str, bytes]
    room_properties: Mapping[int, list[Table]]
    """The properties of each room's own map, by the room's number in the level."""


@dataclass
class _Layer:
    key: bytes
    table: Table
    number: int = -1
    """Its index among the tile layers."""
    layers: list[_Layer] = field(default_factory=list)


def compose_tiled(
    level: DungeonLevel, rooms: Mapping[str, DrawnRoom], files: Mapping[str, bytes]
) -> TiledArt:
    composer, maps, upright = _Composer(files), {}, []
    for name, room in rooms.items():
        with located(name):
            maps[name] = map = TiledMap(in_memory("tiled", "", files), room.map)
            if map.size != room.size:
                raise InputError("its map and its tiles differ in size")
            grid = map.said.tilewidth, map.said.tileheight
            placing = Placing(room.size, grid)
            upright.append(Piece(room, placing, composer.add(map, placing, None)))
    pieces, properties = [], {}
    for number, name, placing in placings(level, rooms, grid):
        with located(name):
            map = maps[name]
            own = {"properties": copy.deepcopy(map.table.get("properties", []))}
            own["properties"] += listed({"class": map.said.class_} if map.said.class_ else {})
            pieces.append(Piece(rooms[name], placing, composer.add(map, placing, own)))
            properties[number] = own["properties"]
    layers = Layers(composer.tile_layers, composer.open_doors, range(composer.tile_layers))
    tiles = painted(level, pieces, upright, layers, composer.sets)
    first = next(iter(maps.values())).table
    table = {key: first[key] for key in _OF_THE_MAP if key in first}
    table["tilesets"] = composer.tilesets
    table["layers"] = list(_tables(composer.layers, tiles))
    return TiledArt(table, composer.files, properties)


def _tables(layers: list[_Layer], tiles: IntArray) -> Iterator[Table]:
    for layer in layers:
        if layer.number >= 0:
            height, width = tiles.shape[1:]
            data = tiles[layer.number].ravel().tolist()
            yield layer.table | {"width": width, "height": height, "data": data}
        elif layer.layers or layer.table.get("type") == "group":
            yield layer.table | {"layers": list(_tables(layer.layers, tiles))}
        else:
            yield layer.table


class _Composer:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = dict(files)
        self.layers: list[_Layer] = []
        self.tile_layers = 0
        self.open_doors: set[int] = set()
        self.tilesets: list[Table] = []
        self.sets: list[TerrainSet] = []
        self._firsts: dict[bytes, int] = {}
        self._next_gid = self._next_id = 1

    def add(self, map: TiledMap, placing: Placing, own: Table | None) -> dict[int, IntArray]:
        """Merge a room's layers into the map's, and return its tiles as they lie in each.

        `own` holds the room's properties, whose references are renewed with its objects' ids.
        Without it, the room is only an example, and its objects and images are left out.
        """
        layers = [layer for layer in map.layers if own is not None or not layer.table.get("image")]
        settings = {layer: self._settings(layer, placing) for layer in layers}
        objects: dict[MapLayer, list[Table]] = {layer: [] for layer in layers}
        if own is not None:
            for shape in map.objects:
                table, gid = copy.deepcopy(shape.table), shape.said.gid
                if gid:
                    table["gid"] = self._gids(map, np.array([gid])).item()
                place_object(table, shape.said, placing, map.tile(gid) if gid else None)
                objects[shape.layer].append(table)
            every = itertools.chain(*objects.values())
            self._next_id = renumber(every, [own, *settings.values()], self._next_id)
        siblings, passed, tiles = {0: self.layers}, {0: 0}, {}
        for layer in layers:
            parent = id(layer.groups[-1]) if layer.groups else 0
            passed[parent], merged = _merged(siblings[parent], passed[parent], settings[layer])
            siblings[id(layer.said)], passed[id(layer.said)] = merged.layers, 0
            if "objects" in layer.table:
                merged.table.setdefault("objects", []).extend(objects[layer])
            elif layer.has_tiles:
                if merged.number < 0:
                    merged.number, self.tile_layers = self.tile_layers, self.tile_layers + 1
                if any(shows_open_doors(said.name) for said in (*layer.groups, layer.said)):
                    self.open_doors.add(merged.number)
                gids = self._gids(map, own_gids(map, layer))
                tiles[merged.number] = placing.array(placing.flipped(gids))
        return tiles

    def _settings(self, layer: MapLayer, placing: Placing) -> Table:
        """A layer's settings, without its tiles or objects."""
        table = copy.deepcopy({k: v for k, v in layer.table.items() if k not in _CONTENT})
        offset = layer.said.offsetx, layer.said.offsety
        x, y = placing.vector(*offset)
        if table.get("image"):
            picture = decoded(table["image"], self.files)
            x, y, width, height = placing.box(*offset, *picture.size)
            if table.get("repeatx") or table.get("repeaty"):  # A backdrop, of the whole map.
                return table
            if placing.transform != "none":
                path = PurePosixPath(table["image"])
                table["image"] = f"{path.stem}-{placing.transform}.png"
                turned = Image.fromarray(placing.array(np.asarray(picture)))
                if table["image"] not in self.files:
                    self.files[table["image"]] = encoded(turned)
                table.update(imagewidth=int(width), imageheight=int(height))
        if (x, y) != offset:
            table.update(offsetx=tidy(x), offsety=tidy(y))
        if any(shows_open_doors(said.name) for said in (*layer.groups, layer.said)):
            table["visible"] = True
        return table

    def _gids(self, map: TiledMap, gids: IntArray) -> IntArray:
        """Convert a room's gids to those of the whole map."""
        uses = sorted(map.table.get("tilesets", ()), key=lambda use: use["firstgid"])
        theirs = np.array([0, *(use["firstgid"] for use in uses)])
        ours = np.array([0, *(self._first_gid(use) for use in uses)])
        return np.asarray(gids + (ours - theirs)[theirs.searchsorted(gids & ID_BITS, "right") - 1])

    def _first_gid(self, use: Table) -> int:
        key = msgspec.json.encode(use | {"firstgid": 0}, order="sorted")
        if key not in self._firsts:
            first, tileset = self._next_gid, tileset_table(use, self.files)
            self._firsts[key] = first
            self._next_gid += tile_count(tileset, self.files)
            if self._next_gid > ID_BITS:
                raise InputError(f"the tilesets have more than the limit of {ID_BITS:,} tiles")
            self.tilesets.append(copy.deepcopy(use) | {"firstgid": first})
            self.sets += terrain_sets(tileset, first)
        return self._firsts[key]


def _merged(layers: list[_Layer], passed: int, table: Table) -> tuple[int, _Layer]:
    """Find the first layer like this one after the first `passed` layers, or add one. Returns the
    number of layers up to and including it, and the layer.
    """
    telling = {k: v for k, v in table.items() if k not in _FOR_THE_EDITOR and v != _USUAL.get(k)}
    whole = {k: tidy(v) if isinstance(v, float) else v for k, v in telling.items()}
    key = msgspec.json.encode(whole, order="sorted")
    place = next((n for n in range(passed, len(layers)) if layers[n].key == key), None)
    if place is None:
        layers.insert(place := passed, _Layer(key, table))
    return place + 1, layers[place]


def layers_in(table: Table) -> list[Table]:
    """All layers of a map, including those in groups."""
    return [layer for part in parts_of(table) for layer in part.get("layers", ())]
