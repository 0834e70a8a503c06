"""Reading a Tiled map, through pytiled_parser."""

from __future__ import annotations

import contextlib
import io
import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
import pytiled_parser as tiled
from pytiled_parser import tiled_object as shapes

from ...arrays import BoolArray, IntArray
from ...errors import InputError, located
from ...kinds.grid.art.tileset import words
from ...kinds.grid.level import Terrain
from ...validation import convert
from ..json import read_json
from .drawing import FLOORS, IGNORED, WALLS, Drawing, ignored, window
from .things import LINKS, SOLID, Thing, require_size
from .tiled_meanings import ENTITY_TYPES, Meanings, plain
from .tiled_writer import anchor
from .tiled_xml import MAX_SIDE, read_xml

_ID_BITS = 0x0FFFFFFF
"""The bits above say how a tile is flipped."""
_BOXES = (shapes.Rectangle, shapes.Tile)

Offset = tuple[float, float]


class _Part(msgspec.Struct, kw_only=True):
    """The types of what we use in any part of a JSON map, which the library does not check."""

    name: str = ""
    type: str = ""
    class_: str = msgspec.field(default="", name="class")
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    offsetx: float = 0
    offsety: float = 0
    rotation: float = 0
    gid: Annotated[int, msgspec.Meta(ge=0, lt=2**32)] = 0
    firstgid: int = 1
    tilecount: int = 0
    objectalignment: str = ""
    properties: list[_Part] | dict[str, Any] = []
    tilesets: list[_Part] = []
    layers: list[_Part] = []
    chunks: list[_Part] = []
    objects: list[_Part] = []
    source: str = ""
    id: int = 0
    tileid: int = 0
    wangid: list[int] = []
    tiles: list[_Part] = []
    wangsets: list[_Part] = []
    wangtiles: list[_Part] = []
    colors: list[_Part] = []


class _Header(msgspec.Struct):
    orientation: str
    width: int
    height: int
    tilewidth: int
    tileheight: int


def read_tiled(path: Path, meanings: Mapping[str, str] | None = None) -> Drawing:
    """A .tmx or .tmj file. `meanings` are the user's, for tile ids, layers and objects."""
    if path.suffix.lower() == ".tmx":
        root = read_xml(path)
        if root.find(".//data/tile") is not None or root.find(".//chunk/tile") is not None:
            raise InputError(
                "its Tile Layer Format is XML; choose another in Tiled's Map Properties"
            )
        data: Any = root.attrib
    else:
        for tileset in convert(data := read_json(path), _Part).tilesets:
            if tileset.source.lower().endswith((".tsj", ".json")):
                with located(tileset.source):
                    convert(read_json(path.parent / tileset.source), _Part)
    try:
        header = msgspec.convert(data, _Header, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"it is not a Tiled map: {error}") from None
    if header.orientation != "orthogonal":
        raise InputError(
            f"its orientation is {header.orientation}, and only orthogonal maps can be read"
        )
    require_size(header.width, header.height, MAX_SIDE, "Tiled")
    if not all(0 < side < 2**31 for side in (header.tilewidth, header.tileheight)):
        raise InputError("its tiles have no size; set one in Tiled's Map Properties")
    return _Reader(parsed(path, "map"), meanings or {}).drawing


def parsed(path: Path, what: str) -> Any:
    """The library raises whatever its code happens to meet, and prints as it loads templates."""
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            return (tiled.parse_map if what == "map" else tiled.parse_tileset)(path, "utf-8-sig")
    except OSError as error:
        message = f"cannot read {error.filename}, which it needs: {error.strerror}"
        raise InputError(message if error.filename else f"its tiles are damaged: {error}") from None
    except Exception as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error.__context__ or error
        raise InputError(
            f"cannot read it as a Tiled {what} ({cause}); save it again in Tiled"
        ) from None


class _Reader:
    def __init__(self, map: tiled.TiledMap, meanings: Mapping[str, str]) -> None:
        self._map = map
        self._ignored = ignored(meanings)
        layers = list(self._flattened(map.layers, (0, 0)))
        self._origin, size = self._extent(layers)
        require_size(*size, MAX_SIDE, "Tiled")
        self.drawing = drawing = Drawing(*size, plain(map.properties), meanings)
        if any(self._origin):
            drawing.notes.append(f"places count from the map's corner, {self._origin} in Tiled")
        self._meanings = Meanings(map.tilesets, drawing)
        self._has_walls = self._has_floor = False
        self._unknown = np.zeros(drawing.glyphs.shape, bool)
        self._meant = np.zeros(drawing.glyphs.shape, bool)
        for layer, offset in layers:
            with located(f"layer {layer.name!r}"):
                if isinstance(layer, tiled.TileLayer):
                    self._read_tiles(layer, offset)
                elif isinstance(layer, tiled.ObjectLayer):
                    for shape in layer.tiled_objects:
                        self._read_object(shape, layer.name, offset)
        self._settle()

    def _flattened(self, layers: list[Any], offset: Offset) -> Iterator[tuple[Any, Offset]]:
        """Layers from the lowest up, with their offsets in tiles."""
        across, down = self._map.tile_size
        for layer in layers:
            own = offset[0] + layer.offset.x / across, offset[1] + layer.offset.y / down
            if not all(abs(value) < 2**31 for value in own):
                raise InputError(f"layer {layer.name!r}: its offset is out of range")
            if layer.name.lower() in self._ignored:
                continue
            if isinstance(layer, tiled.LayerGroup):
                yield from self._flattened(layer.layers or [], own)
            else:
                yield layer, own

    def _extent(self, layers: list[tuple[Any, Offset]]) -> tuple[tuple[int, int], tuple[int, int]]:
        """An infinite map reaches from (0, 0), or from its first tile before that, to its last."""
        if not self._map.infinite:
            return (0, 0), (int(self._map.map_size.width), int(self._map.map_size.height))
        corners = [np.zeros(2, int)]
        for layer, offset in layers:
            with located(f"layer {layer.name!r}"):
                for x, y, tiles in _pieces(layer, offset):
                    if len(found := np.argwhere(tiles)[:, ::-1] + (x, y)):
                        corners += [found.min(axis=0), found.max(axis=0)]
        (left, top), (right, bottom) = np.min(corners, 0).tolist(), np.max(corners, 0).tolist()
        return (left, top), (right - left + 1, bottom - top + 1)

    def _read_tiles(self, layer: tiled.TileLayer, offset: Offset) -> None:
        drawing = self.drawing
        numbers = np.zeros(drawing.glyphs.shape, np.int64)
        for x, y, tiles in _pieces(layer, offset):
            x, y = x - self._origin[0], y - self._origin[1]
            part = numbers[window(x, y, tiles.shape[1], tiles.shape[0])]
            part[:] = tiles[max(0, -y) :, max(0, -x) :][: part.shape[0], : part.shape[1]]
        if _is_collision(layer.name):
            drawing.blocked |= numbers > 0
            return
        usual = drawing.layer_terrain(layer.name)
        off_grid = offset[0] % 1 == offset[1] % 1 == 0.5
        used, places = np.unique(numbers, return_inverse=True)
        meanings = [
            self._meanings.of(number, off_grid=off_grid) if number else IGNORED
            for number in used.tolist()
        ]
        for meaning in dict.fromkeys(meanings):
            here = np.array([other == meaning for other in meanings])[places]
            terrain = meaning or usual
            if isinstance(terrain, Terrain):
                drawing.paint(here, terrain)
                self._has_walls |= not terrain.walkable
                self._has_floor |= terrain.walkable
                self._meant |= here
                self._unknown[here] = False
            elif terrain in ENTITY_TYPES:
                for y, x in np.argwhere(here).tolist():
                    fields = self._meanings.fields(numbers.item(y, x))
                    drawing.things.append(Thing(f"{x},{y}", terrain, x, y, fields=fields))
            elif terrain is None and "decor" not in layer.name.lower():
                self._unknown |= here

    def _read_object(self, shape: shapes.TiledObject, layer: str, offset: Offset) -> None:
        drawing = self.drawing
        fields, word, within = plain(shape.properties), shape.class_ or "", (0.0, 0.0)
        if isinstance(shape, shapes.Tile):
            number = self._number_of(shape)
            (own, tile), meaning = self._meanings.tile(number), self._meanings.of(number)
            fields, within = self._meanings.fields(number) | fields, anchor(own.alignment)
            if not word and not isinstance(meaning, Terrain):
                word = meaning or tile.class_ or ""
        name, type = shape.name or "", drawing.type_of(word)
        if name.lower() in drawing.meanings or (not type and drawing.type_of(name) in ENTITY_TYPES):
            name, type = "", drawing.type_of(name)
        if not type and drawing.layer_terrain(layer) == WALLS:
            type = "wall"
        if not type or isinstance(shape, shapes.Text):
            return
        if type in SOLID and (shape.rotation % 90 or not isinstance(shape, _BOXES)):
            raise InputError(f"object {shape.id}: only upright rectangles can be walls; redraw it")
        thing = drawing.place(str(shape.id), type, self._box(shape, within, offset), name, fields)
        for key in sorted(fields, key=lambda key: (len(key), key)):
            if (link := re.sub(r"_\d+$", "", key)) in LINKS.get(type, ()) and str(
                fields[key]
            ).isdigit():
                thing.links.setdefault(link, []).append(str(fields.pop(key)))

    def _number_of(self, shape: shapes.Tile) -> int:
        """Within a layer group, the library leaves a template's tile as the template counts it."""
        number, template = shape.gid & _ID_BITS, shape.new_tileset
        if template is None:
            return number
        firsts = {own.name: first for first, own in self._map.tilesets.items()}
        return number - 1 + firsts.get(str(template.get("name")), 1)

    def _box(self, shape: shapes.TiledObject, within: Offset, offset: Offset) -> list[float]:
        """The left, top, width and height, in tiles, of an object that may be turned."""
        if not np.all(np.abs([*shape.coordinates, *shape.size, shape.rotation]) < 2**31):
            raise InputError(f"object {shape.id}: its place or size is out of range")
        corners = (np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) - within) * shape.size
        cos, sin = math.cos(math.radians(shape.rotation)), math.sin(math.radians(shape.rotation))
        pixels = corners @ [(cos, sin), (-sin, cos)] + shape.coordinates
        tiles = (pixels / self._map.tile_size + offset - self._origin).round(6)
        return [*tiles.min(axis=0), *np.ptp(tiles, axis=0)]

    def _settle(self) -> None:
        """Tiles that mean nothing are floor. So is empty space, on a map that has only walls."""
        drawing, unknown = self.drawing, self._unknown
        if not self._has_walls and not drawing.blocked.any():
            if unknown.any() or self._meant.all():
                raise InputError(
                    "nothing says which tiles are walls; name their layer 'walls', give them the "
                    "property collides, or list their ids, as in --legend 12=wall"
                )
            drawing.notes.append("no tile is marked as a wall, so only empty space is solid")
        if self._meanings.recorded.tiles and unknown.any():
            drawing.notes.append(_note(unknown, "have no meaning in the recipe's mapping"))
        bare = unknown & ~self._meant
        drawing.paint(bare if self._has_floor or bare.any() else ~self._meant, FLOORS)
        hidden = drawing.block()
        if self._has_walls and hidden.any():
            drawing.notes.append(_note(hidden, "look open, but the collision layer blocks them"))


def _pieces(layer: Any, offset: Offset) -> Iterator[tuple[int, int, IntArray]]:
    """A tile layer, or its chunks: the left, the top and the tiles of each."""
    if isinstance(layer, tiled.TileLayer):
        whole: list[Any] = [((0, 0), layer.size, layer.data)] if layer.data else []
        for (x, y), size, rows in whole or [
            (c.coordinates, c.size, c.data) for c in layer.chunks or ()
        ]:
            try:
                tiles = np.array(rows, np.uint32).reshape(int(size.height), int(size.width))
            except (ValueError, OverflowError, TypeError):
                wanted = f"{size.width}x{size.height}"
                raise InputError(f"it does not hold {wanted} tile numbers; restore it") from None
            yield math.ceil(x + offset[0] - 0.5), math.ceil(y + offset[1] - 0.5), tiles & _ID_BITS


def _is_collision(layer: str) -> bool:
    return any(word.startswith("colli") for word in words(layer))


def _note(where: BoolArray, what: str) -> str:
    y, x = np.argwhere(where)[0].tolist()
    return f"tiles from ({x}, {y}) on, {np.count_nonzero(where)} in all, {what}"
