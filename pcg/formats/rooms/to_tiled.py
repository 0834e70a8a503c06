"""The art and entities of an LDtk level as a Tiled map."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image, ImageColor

from ...core.arrays import IntArray
from ...core.errors import InputError
from ...core.validation import convert
from ...kinds.grid.level import GridLevel
from ..editor.things import as_text
from ..ldtk.fields import SPRITE, Json
from ..png import encoded
from ..tiled.meanings import DECORATION
from ..tiled.properties import Table, listed
from ..tiled.writer import object_layer, tidy, tile_layer
from ..tiled.xml import DEFAULTS
from .ldtk_map import LdtkArt, gid_flips
from .ldtk_room import Entity, Field, Layer, Level, Tileset, tilesets_of
from .tiled_map import TiledArt

_TYPES = {"Color": "color", "FilePath": "file"}
_FLOOR, _WALL = 1, 2


def as_tiled(art: LdtkArt, level: GridLevel) -> TiledArt:
    return _Converter(art).map(level)


class _Converter:
    def __init__(self, art: LdtkArt) -> None:
        self._art, self._level = art, convert(art.table, Level)
        self._grid, self._sheets = self._level.base.grid, tilesets_of(art.project)
        self._shape = self._level.base.rows, self._level.base.columns
        entities = (one for layer in self._level.layer_instances for one in layer.entity_instances)
        self._ids = {entity.iid: id for id, entity in enumerate(entities, 1)}
        self._tilesets: dict[int, Table] = {}
        self._next_gid = 1

    def map(self, level: GridLevel) -> TiledArt:
        """Only the unseen layer `terrain` says what is solid, as only the IntGrids do in LDtk."""
        values, image, gids = self._values_tileset()
        layers = [tile_layer("terrain", np.where(level.walkable, _FLOOR, _WALL)) | {"opacity": 0}]
        has_art = any(layer.tiles for layer in self._level.layer_instances)
        for layer in reversed(self._level.layer_instances):
            look = {"visible": layer.visible, "opacity": tidy(layer.opacity)}
            own = list(self._tile_layers(layer))
            if len(layer.int_grid_csv) == level.walkable.size:
                numbers = [gids.get((layer.layer_def_uid, n), 0) for n in layer.int_grid_csv]
                name = f"{layer.identifier}_values" if own else layer.identifier
                own.insert(0, tile_layer(name, np.reshape(numbers, self._shape)))
                own[0]["visible"] = not has_art
            if layer.type == "Entities":
                objects = [self._object(one, layer) for one in layer.entity_instances]
                own = [object_layer(layer.identifier, objects) | {"draworder": "index"}]
            for table in own:
                table["visible"] = table["visible"] and look["visible"]
                table["opacity"] = tidy(table["opacity"] * look["opacity"])
                layers.append(table | {"properties": listed({DECORATION: True})})
        table = {"tilewidth": self._grid, "tileheight": self._grid, "layers": layers}
        table |= {"tilesets": [values, *self._tilesets.values()]}
        if colour := self._art.table.get("__bgColor"):
            table["backgroundcolor"] = colour
        rooms = {
            number: list(self._properties(convert([one.instance for one in own], list[Field])))
            for number, own in self._art.room_fields.items()
        }
        return TiledArt(table, {**self._art.files, values["image"]: image}, rooms)

    def _values_tileset(self) -> tuple[Table, bytes, dict[tuple[int, int], int]]:
        """A tileset with floor, wall and a plain tile for each IntGrid value. Returns the tileset,
        its image, and the gid of each value.
        """
        shape = {"id": 1, "x": 0, "y": 0, "width": self._grid, "height": self._grid}
        tiles: list[Table] = [
            {"id": _FLOOR - 1, "properties": listed({"terrain": "floor", "collides": False})},
            {"id": _WALL - 1, "properties": listed({"terrain": "wall", "collides": True})},
        ]
        tiles[-1]["objectgroup"] = {"draworder": "index", "objects": [shape]}
        colours, gids = ["#c8c8c8", "#323232"], {}
        for definition in self._art.project.defs["layers"]:
            for value in convert(definition.get("intGridValues", []), list[Json]):
                said = {"value": value.get("value"), "identifier": value.get("identifier") or ""}
                tiles.append({"id": len(tiles), "properties": listed(said)})
                colours.append(str(value.get("color")))
                gids[definition["uid"], convert(said["value"], int, "intGridValues")] = len(tiles)
        size = len(tiles) * self._grid, self._grid
        strip = Image.fromarray(np.array([list(map(_rgb, colours))], np.uint8))
        digest = hashlib.sha256(repr((colours, size)).encode()).hexdigest()[:8]
        table = DEFAULTS["tileset"] | {"firstgid": 1, "name": "ldtk-values", "tiles": tiles}
        table |= {"tilewidth": self._grid, "tileheight": self._grid}
        table |= {"tilecount": len(tiles), "columns": len(tiles)}
        table |= {
            "image": f"ldtk-values-{digest}.png",
            "imagewidth": size[0],
            "imageheight": size[1],
        }
        self._next_gid += len(tiles)
        return table, encoded(strip.resize(size, Image.Resampling.NEAREST)), gids

    def _gid(self, sheet: Tileset, x: int, y: int) -> int:
        """The gid of the tile whose picture starts at these pixels."""
        if sheet.uid not in self._tilesets:
            self._tilesets[sheet.uid] = table = _tileset(sheet) | {"firstgid": self._next_gid}
            self._next_gid += table["tilecount"]
        table, step = self._tilesets[sheet.uid], sheet.tile_grid_size + sheet.spacing
        id = (y - sheet.padding) // step * table["columns"] + (x - sheet.padding) // step
        return int(table["firstgid"] + id)

    def _tile_layers(self, layer: Layer) -> Iterator[Table]:
        """Tiled has one tile at a place, so those that are stacked, shifted or faded need more."""
        sheet = self._sheets.get(layer.tileset or 0)
        if not layer.tiles:
            return
        if sheet is None or not sheet.rel_path:
            cause = f"the layer {layer.identifier!r} is drawn with no image of the project's own"
            raise InputError(cause, "give it a tileset")
        looks: list[tuple[int, int, float]] = []
        grids: list[IntArray] = []
        used = np.zeros(self._shape, np.int64)
        for tile in layer.tiles:
            x, y = tile.px[0], tile.px[1] + sheet.tile_grid_size - self._grid
            column = min(max(x // self._grid, 0), self._shape[1] - 1)
            row = min(max(y // self._grid, 0), self._shape[0] - 1)
            look = x - column * self._grid, y - row * self._grid, tile.a
            if look not in looks[(above := used.item(row, column)) :]:
                looks.append(look)
                grids.append(np.zeros(self._shape, np.uint32))
            depth = looks.index(look, above)
            grids[depth][row, column] = self._gid(sheet, *tile.src) | gid_flips(tile.f)
            used[row, column] = depth + 1
        for number, ((x, y, alpha), gids) in enumerate(zip(looks, grids, strict=True), 1):
            table = tile_layer(layer.identifier + (f"_{number}" if number > 1 else ""), gids)
            offset = {"offsetx": x + layer.offset_x, "offsety": y + layer.offset_y}
            yield table | {"opacity": alpha} | (offset if any(offset.values()) else {})

    def _object(self, entity: Entity, layer: Layer) -> Table:
        table = {"id": self._ids[entity.iid]} | DEFAULTS["object"] | {"type": entity.identifier}
        x, y = entity.corner[0] + layer.offset_x, entity.corner[1] + layer.offset_y
        table |= {"x": tidy(x), "y": tidy(y), "width": entity.width, "height": entity.height}
        own: Json = {"iid": entity.iid}
        if (tile := entity.tile) and (sheet := self._sheets.get(tile.tileset_uid)):
            if sheet.rel_path and tile.w == tile.h == sheet.tile_grid_size:
                table |= {"gid": self._gid(sheet, tile.x, tile.y), "y": tidy(y + entity.height)}
            else:
                own["ldtk_tile"] = f"{sheet.identifier} {tile.x},{tile.y},{tile.w},{tile.h}"
        fields = [field for field in entity.field_instances if field.identifier != SPRITE]
        return table | {"properties": [*self._properties(fields), *listed(own)]}

    def _properties(self, fields: Iterable[Field]) -> Iterator[Table]:
        """A point, a tile or an array is JSON text. References are `name`, `name_2` and so on."""
        for field in fields:
            name = field.identifier
            name = f"ldtk_{name}" if name in (*DEFAULTS["object"], "id", "x", "y") else name
            if "EntityRef" in field.type:
                for number, item in enumerate(field.items, 1):
                    id = self._ids.get(str(convert(item, Json).get("entityIid")), 0)
                    own = f"{name}_{number}" if number > 1 else name
                    yield {"name": own, "type": "object", "value": id}
            elif isinstance(field.value, list | dict):
                yield from listed({name: as_text(field.value)})
            elif field.value is not None:
                [entry] = listed({name: field.value})
                yield entry | {"type": _TYPES.get(field.type, entry["type"])}


def _rgb(colour: str) -> tuple[int, ...]:
    try:
        return ImageColor.getrgb(colour)[:3]
    except ValueError:
        raise InputError(f"{colour!r} is not a colour", place="intGridValues") from None


def _tileset(sheet: Tileset) -> Table:
    side, gap = sheet.tile_grid_size, sheet.spacing
    columns, rows = (
        (px - sheet.padding + gap) // (side + gap) for px in (sheet.px_wid, sheet.px_hei)
    )
    table: Table = {"name": sheet.identifier, "tilewidth": side, "tileheight": side}
    table |= {"margin": sheet.padding, "spacing": gap, "columns": columns}
    table |= {"tilecount": columns * rows, "image": sheet.rel_path}
    table |= {"imagewidth": sheet.px_wid, "imageheight": sheet.px_hei}
    said: dict[int, Json] = {own.tile_id: {"data": own.data} for own in sheet.custom_data}
    for tag in sheet.enum_tags:
        for id in tag.tile_ids:
            own = said.setdefault(id, {})
            own["tags"] = ", ".join(filter(None, (own.get("tags"), tag.enum_value_id)))
    places = ((divmod(id, sheet.columns or 1), own) for id, own in sorted(said.items()))
    tiles = [{"id": y * columns + x, "properties": listed(own)} for (y, x), own in places]
    return table | ({"tiles": tiles} if tiles else {})
