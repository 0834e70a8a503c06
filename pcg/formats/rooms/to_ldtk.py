"""The art and objects of a Tiled map as an LDtk level. What would look different is refused.

What LDtk has no place for, such as a polygon's points, is carried as JSON text: in an entity's
field `tiled`, a tile's custom data, or a layer's documentation.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

import numpy as np
from PIL import Image

from ...core.arrays import IntArray
from ...core.errors import InputError, located
from ...kinds.dungeon.level import DungeonLevel
from ..editor.things import SOLID, Thing, as_text, require_size
from ..ldtk import fields
from ..ldtk.fields import Json
from ..ldtk.project import Project, identifier_for, iid, part
from ..ldtk.writer import MAX_SIDE, empty_layer, put
from ..png import encoded
from ..tiled.document import ID_BITS
from ..tiled.geometry import outline_of
from ..tiled.model import MapLayer, MapObject, TiledMap
from ..tiled.properties import Table
from ..tiled.render import decoded
from ..tiled.tileset import BUILT_IN
from ..tiled.wang import FLIP_DIAGONAL
from .bundle import in_memory
from .ldtk_map import LdtkArt, RoomField, add_empty_level, ldtk_flips
from .tiled_map import TiledArt
from .tiled_room import own_gids, tileset_table

_REST = "tiled"
_USE_TILED = "change that, or write this level as tmx or tmj"
_PLAIN = ("id", "name", "type", "class", "x", "y", "width", "height", "properties", "visible")
"""The keys of a Tiled object that an LDtk entity can hold without the field `tiled`."""


def as_ldtk(art: TiledArt, level: DungeonLevel) -> LdtkArt:
    require_size(level.width, level.height, MAX_SIDE, "LDtk")
    size = {"orientation": "orthogonal", "width": level.width, "height": level.height}
    map = TiledMap(in_memory("tiled", "", art.files), art.table | size)
    if map.said.tilewidth != map.said.tileheight:
        raise InputError("LDtk cannot hold tiles that are not square", _USE_TILED)
    converter = _Converter(map, art.files, level)
    rooms = {number: converter.room_fields(own) for number, own in art.room_properties.items()}
    return LdtkArt(
        converter.project, converter.table, {**BUILT_IN.images(), **converter.files}, rooms
    )


class _Converter:
    def __init__(self, map: TiledMap, files: Mapping[str, bytes], level: DungeonLevel) -> None:
        self._map, self.files, self._grid = map, dict(files), map.said.tilewidth
        self.project = Project.new(b"")
        self.project.table["defaultGridSize"] = self._grid
        if colour := map.table.get("backgroundcolor"):
            self.project.table["defaultLevelBgColor"] = f"#{colour[-6:]}"
        self.table = add_empty_level(self.project, level, self._grid)
        self._sheets: dict[int, Json] = {}
        self._references: dict[int, Json] = {}
        entities = []
        for layer in map.layers:
            with located(f"layer {layer.said.name!r}"):
                if layer.table.get("image"):
                    raise InputError("LDtk cannot hold an image layer", _USE_TILED)
                if layer.has_tiles:
                    self._add_tiles(layer)
                elif "objects" in layer.table:
                    ours = self._add_layer(layer, "Entities")
                    shapes = (shape for shape in map.objects if shape.layer is layer)
                    entities += [(self._add_entity(shape, ours), shape) for shape in shapes]
        for entity, shape in entities:
            self._describe(entity, shape)
        wall = {"value": 1, "identifier": "wall", "color": "#E5413F", "tile": None, "groupUid": 0}
        walls = self._new_layer("Collision", "IntGrid", {"intGridValues": [wall]})
        walls |= {"visible": False, "intGridCsv": (~level.walkable).ravel().astype(int).tolist()}

    def _new_layer(self, name: str, type: str, settings: Json) -> Json:
        taken = {one["identifier"].lower() for one in self.project.defs["layers"]}
        choices = itertools.chain([name], (f"{name}_{n}" for n in itertools.count(2)))
        own = {"identifier": next(one for one in choices if one.lower() not in taken)}
        own |= {"__type": type, "type": type}
        settings = settings | {"uid": self.project.new_uid(), "gridSize": self._grid}
        self.project.defs["layers"].insert(0, definition := part("layer", own | settings))
        self.table["layerInstances"].insert(
            0, layer := empty_layer(self.project, definition, self.table)
        )
        return layer

    def _add_layer(self, layer: MapLayer, type: str, tileset: int | None = None) -> Json:
        by_said = {id(one.said): one.table for one in self._map.layers}
        nested = [by_said[id(said)] for said in (*layer.groups, layer.said)]
        if any(table.get("tintcolor") for table in nested):
            raise InputError("LDtk cannot tint a layer", _USE_TILED)
        x, y = (0, 0) if type == "Entities" else (round(n * self._grid) for n in layer.offset)
        opacity = float(np.prod([table.get("opacity", 1) for table in nested]))
        settings = {"tilesetDefUid": tileset, "pxOffsetX": x, "pxOffsetY": y}
        kept = ("class", "properties", "parallaxx", "parallaxy")
        rest = [own for table in nested if (own := {k: table[k] for k in kept if table.get(k)})]
        doc = fields.escaped(as_text(rest)) if rest else None
        name = identifier_for("_".join(table.get("name", "") for table in nested))
        ours = self._new_layer(name, type, settings | {"displayOpacity": opacity, "doc": doc})
        ours |= {"__opacity": opacity, "__pxTotalOffsetX": x, "__pxTotalOffsetY": y}
        ours["visible"] = all(table.get("visible", True) for table in nested)
        return ours

    def _firsts(self, gids: IntArray) -> IntArray:
        firsts = np.array([0, *sorted(self._map.tilesets)])
        return np.asarray(firsts[firsts.searchsorted(gids & ID_BITS, "right") - 1])

    def _add_tiles(self, layer: MapLayer) -> None:
        """A layer of LDtk has one tileset, and cannot flip a tile along its diagonal. Such tiles
        go into a further layer, whose tileset is flipped so as a whole."""
        gids = own_gids(self._map, layer)
        sets = self._firsts(gids) | gids & FLIP_DIAGONAL
        for number in np.unique(sets[gids & ID_BITS > 0]).tolist():
            first, sheet = number & ID_BITS, self._sheet(number & ID_BITS)
            if sheet["tileGridSize"] != self._grid:
                cause = f"LDtk cannot hold the tiles of {sheet['identifier']}, which fit no cell"
                raise InputError(cause, _USE_TILED)
            shown = self._turned(first) if number & FLIP_DIAGONAL else sheet
            tiles = self._add_layer(layer, "Tiles", shown["uid"])["gridTiles"]
            for y, x in np.argwhere(sets == number).tolist():
                gid, px = gids.item(y, x), [x * self._grid, y * self._grid]
                id, src = _in_sheet(sheet, (gid & ID_BITS) - first)
                if shown is not sheet:
                    id, src = _turned_id(sheet, id), src[::-1]
                flips, cell = ldtk_flips(gid & ~FLIP_DIAGONAL), y * gids.shape[1] + x
                tiles.append({"px": px, "src": src, "f": flips, "t": id, "d": [cell], "a": 1})

    def _turned(self, first: int) -> Json:
        if first | FLIP_DIAGONAL not in self._sheets:
            sheet = self._sheet(first)
            picture = decoded(sheet["relPath"], self.files).transpose(Image.Transpose.TRANSPOSE)
            name = f"{PurePosixPath(sheet['relPath']).stem}-turned.png"
            self.files[name] = encoded(picture)
            own = {"identifier": f"{sheet['identifier']}_turned", "uid": self.project.new_uid()}
            own |= {"relPath": name, "pxWid": picture.width, "pxHei": picture.height}
            own |= {"__cWid": sheet["__cHei"], "__cHei": sheet["__cWid"]}
            data = sheet["customData"]
            own["customData"] = [one | {"tileId": _turned_id(sheet, one["tileId"])} for one in data]
            self._sheets[first | FLIP_DIAGONAL] = sheet | own
            self.project.defs["tilesets"].append(sheet | own)
        return self._sheets[first | FLIP_DIAGONAL]

    def _sheet(self, first: int) -> Json:
        if first in self._sheets:
            return self._sheets[first]
        use = next(use for use in self._map.table["tilesets"] if use["firstgid"] == first)
        table, said = tileset_table(use, self.files), self._map.tilesets[first]
        faults = {
            "a collection of images": not said.image,
            "tiles that are not square": said.tilewidth != said.tileheight,
            "a drawing offset": said.tileoffset.x or said.tileoffset.y,
            "a transparent colour": table.get("transparentcolor"),
        }
        if fault := next((name for name, found in faults.items() if found), ""):
            raise InputError(f"LDtk cannot hold {fault}", _USE_TILED, place=said.name)
        width, height = decoded(said.image, self.files).size
        margin, gap = int(table.get("margin", 0)), int(table.get("spacing", 0))
        uid, step = self.project.new_uid(), said.tilewidth + gap
        name = identifier_for(said.name)
        own: Json = {
            "identifier": f"{name}_{uid}" if self.project.definition("tilesets", name) else name
        }
        own |= {"uid": uid, "relPath": said.image, "pxWid": width, "pxHei": height}
        own |= {
            "__cWid": -((2 * margin - width) // step),
            "__cHei": -((2 * margin - height) // step),
        }
        own |= {"tileGridSize": said.tilewidth, "spacing": gap, "padding": margin}
        self._sheets[first] = sheet = part("tileset", own)
        for tile in table.get("tiles", ()):
            data = fields.escaped(as_text({k: v for k, v in tile.items() if k != "id"}))
            sheet["customData"].append({"tileId": _in_sheet(sheet, tile["id"])[0], "data": data})
        self.project.defs["tilesets"].append(sheet)
        return sheet

    def _add_entity(self, shape: MapObject, layer: Json) -> Json:
        said = shape.said
        name = identifier_for(said.class_ or said.type or "object")
        name += "_shape" if name.lower() in SOLID else ""  # The IntGrid has what it blocks.
        entity = self.project.new_entity(Thing(0, "", 0, 0), name, [], 0)
        (self.project.definition("entities", name) or {}).update(resizableX=True, resizableY=True)
        left, top, width, height = (n * self._grid for n in outline_of(self._map, shape).box)
        entity |= {"width": max(1, round(width)), "height": max(1, round(height))}
        entity["iid"] = iid(self.table["iid"].encode(), said.id)
        put(entity, left, top, self._grid, self.table)
        if said.gid:
            first = self._firsts(np.array(said.gid)).item()
            sheet = self._sheet(first)
            (x, y), side = _in_sheet(sheet, (said.gid & ID_BITS) - first)[1], sheet["tileGridSize"]
            entity["__tile"] = {"tilesetUid": sheet["uid"], "x": x, "y": y, "w": side, "h": side}
            self.project.set_field(entity, fields.SPRITE, entity["__tile"])
        where = {"levelIid": self.table["iid"], "worldIid": self.project.world_iid(self.table)}
        self._references[said.id] = {"entityIid": entity["iid"], "layerIid": layer["iid"]} | where
        layer["entityInstances"].append(entity)
        return entity

    def _describe(self, entity: Json, shape: MapObject) -> None:
        rest = {key: value for key, value in shape.table.items() if value and key not in _PLAIN}
        if rest:
            rest |= {key: shape.table.get(key, 0) for key in ("x", "y", "width", "height")}
        if shape.table.get("visible") is False:
            rest["visible"] = False
        named = [{"name": "name", "value": shape.said.name}] if shape.said.name else []
        properties = shape.table.get("properties", [])
        left = [own for own in properties if own["name"] in ("name", _REST, fields.SPRITE)]
        for own, value in self._values([*named, *(own for own in properties if own not in left)]):
            if value is None or not self.project.set_field(entity, own["name"], value):
                left.append(own)
        if rest := rest | ({"properties": left} if left else {}):
            self.project.set_field(entity, _REST, fields.escaped(as_text(rest)))

    def _values(self, properties: Iterable[Table]) -> Iterator[tuple[Table, Any]]:
        """Each property with its value for a field, or with None if no field can hold it."""
        for own in properties:
            value = own.get("value")
            if own.get("type") == "object":
                value = [self._references[value]] if value in self._references else []
            elif isinstance(value, dict | list) or not (
                str(value).isprintable() and "\\" not in str(value)
            ):
                value = None
            elif own.get("type") == "float":
                value = float(value) if isinstance(value, int) else value
            yield own, value if own["name"] == identifier_for(own["name"]) else None

    def room_fields(self, properties: list[Table]) -> list[RoomField]:
        values = list(self._values(properties))
        held = {own["name"]: value for own, value in values if value is not None}
        if left := [own for own, value in values if value is None]:
            held[_REST] = fields.escaped(as_text({"properties": left}))
        definitions = [self.project.new_field_def(k, fields.type_of(v)) for k, v in held.items()]
        return [
            RoomField(one, fields.instance(one, held[one["identifier"]])) for one in definitions
        ]


def _in_sheet(sheet: Json, id: int) -> tuple[int, list[int]]:
    """From Tiled's number of a tile to LDtk's, and the corner of its picture."""
    margin, step = sheet["padding"], sheet["tileGridSize"] + sheet["spacing"]
    row, column = divmod(id, max(1, (sheet["pxWid"] - margin + sheet["spacing"]) // step))
    return row * sheet["__cWid"] + column, [margin + column * step, margin + row * step]


def _turned_id(sheet: Json, id: int) -> int:
    """A tile's number once its tileset's rows are columns."""
    row, column = divmod(id, sheet["__cWid"])
    return int(column * sheet["__cHei"] + row)
