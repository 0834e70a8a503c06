"""A Tiled map, whole: its tilesets, its layers as arrays of tiles, and its objects."""

from __future__ import annotations

import bisect
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...core.arrays import IntArray, Point
from ...core.document import Document
from ...core.errors import InputError, located
from ...core.validation import convert
from ...kinds.grid.kind import require_few
from ..editor.drawing import ignored, window
from ..editor.things import MAX_LAYERS, MAX_THINGS, require_size
from .document import (
    ID_BITS,
    MAX_SETS,
    Chunk,
    Layer,
    Map,
    Object,
    Template,
    Tile,
    Tileset,
    TilesetUse,
    parse_tileset,
    parsed,
)
from .properties import Table
from .xml import MAX_SIDE

MAX_TILES = 16 * MAX_SIDE**2
"""In all of a map's layers together."""
_CHUNK_SIDE = 16


@dataclass(frozen=True, eq=False)
class MapLayer:
    table: Table
    """All that the file says of it. This is what an edit changes."""
    said: Layer
    """The parts of that which we use, checked."""
    groups: tuple[Layer, ...]
    """Those that it lies in, from the outermost."""
    offset: tuple[float, float]
    """In tiles, with that of its groups."""

    @property
    def has_tiles(self) -> bool:
        return self.said.type == "tilelayer" or bool(self.said.pieces())

    @property
    def is_off_grid(self) -> bool:
        """Whether the corners of its tiles are the middles of the map's."""
        return self.offset[0] % 1 == self.offset[1] % 1 == 0.5


class MapObject(NamedTuple):
    table: Table
    """What the file says of it. This is what an edit changes."""
    said: Object
    """With what its template adds. Its `gid` is one of this map's, with the bits that flip it."""
    layer: MapLayer


class TiledMap:
    """A view of `table`, which is the map as Tiled's JSON has it, whichever way it was saved.

    To edit the map, change the tables; then make another view of them. Layers that the user's
    legend ignores are in the table only.
    """

    def __init__(self, document: Document, table: Table | None = None) -> None:
        self.document = document
        self.table: Table = parsed(document.text) if table is None else table
        self.said = said = convert(self.table, Map)
        if said.orientation != "orthogonal":
            raise InputError(
                f"its orientation is {said.orientation}, and only orthogonal maps can be read"
            )
        self.tilesets: dict[int, Tileset] = {}
        """By the gid of their first tile."""
        for number, entry in enumerate(said.tilesets):
            use = convert(entry, TilesetUse, place := f"tilesets[{number}]")
            self.tilesets[use.firstgid] = (
                self._tileset_at(use.source) if use.source else convert(entry, Tileset, place)
            )
        self._ignored = ignored(document.meanings)
        self.layers = list(self._flattened(self.table, said.layers, (), (0, 0)))
        """From the lowest up. A group comes before its layers."""
        require_few(len(self.layers), MAX_LAYERS, "layers")
        require_few(sum(len(layer.said.objects) for layer in self.layers), MAX_THINGS, "objects")
        self.origin, self.size = self._extent()
        require_size(*self.size, MAX_SIDE, "Tiled")
        self._require_few_tiles(least=math.prod(self.size))
        for layer in self.layers:
            if layer.has_tiles and not layer.said.pieces() and not said.infinite:
                raise InputError(
                    "it holds no tiles", "restore it", place=f"layer {layer.said.name!r}"
                )
        self._templates: dict[str, Object] = {}
        self.objects = [found for layer in self.layers for found in self._objects(layer)]
        self._firsts = sorted(self.tilesets)

    def tile(self, gid: int) -> tuple[Tileset, Tile]:
        number = gid & ID_BITS
        if place := bisect.bisect(self._firsts, number):
            own, id = self.tilesets[self._firsts[place - 1]], number - self._firsts[place - 1]
            if own.has(id):
                return own, own.described.get(id) or Tile(id=id)
        raise InputError(f"no tileset has the tile {number}", "paint over it in Tiled")

    def gids(self, layer: MapLayer) -> IntArray:
        """A layer's tiles as [y, x] of the map, with the bits that flip them. 0 is none."""
        gids = np.zeros(self.size[::-1], np.int64)
        for piece in layer.said.pieces():
            here, there = self._overlap(layer, piece, gids, layer.said.numbers(piece))
            here[:] = there
        return gids

    def set_gids(self, layer: MapLayer, gids: IntArray) -> None:
        """In the encoding that the layer has. An infinite map gets the chunks that it needs."""
        said, left = layer.said, gids.copy()
        tables = layer.table.get("chunks", []) if said.data is None else [layer.table]
        for piece, table in zip(said.pieces(), tables, strict=True):
            tiles = said.numbers(piece).copy()
            here, there = self._overlap(layer, piece, left, tiles)
            if (here != there).any():
                there[:] = here
                piece.data = table["data"] = said.encoded(piece, tiles)
            here[:] = 0
        while self.said.infinite and said.data is None and left.any():
            place = np.argwhere(left)[0, ::-1] - self._corner(layer, Chunk())
            x, y = (place // _CHUNK_SIDE * _CHUNK_SIDE).tolist()
            box = {"x": x, "y": y, "width": _CHUNK_SIDE, "height": _CHUNK_SIDE}
            piece = Chunk(**box, data="" if layer.table.get("encoding") == "base64" else [])
            tiles = np.zeros((_CHUNK_SIDE, _CHUNK_SIDE), np.int64)
            here, there = self._overlap(layer, piece, gids, tiles)
            there[:] = here
            self._overlap(layer, piece, left, tiles)[0][:] = 0
            piece.data = said.encoded(piece, tiles)
            said.chunks.append(piece)
            layer.table.setdefault("chunks", []).append(box | {"data": piece.data})

    def _corner(self, layer: MapLayer, piece: Chunk, origin: Point | None = None) -> Point:
        left, top = self.origin if origin is None else origin
        x, y = piece.x + layer.offset[0], piece.y + layer.offset[1]
        return math.ceil(x - 0.5) - left, math.ceil(y - 0.5) - top

    def _overlap(
        self, layer: MapLayer, piece: Chunk, whole: IntArray, tiles: IntArray
    ) -> tuple[IntArray, IntArray]:
        """Views of the same places in an array of the whole map, and in one of a piece."""
        x, y = self._corner(layer, piece)
        here = whole[window(x, y, piece.width, piece.height)]
        return here, tiles[max(0, -y) :, max(0, -x) :][: here.shape[0], : here.shape[1]]

    def _flattened(
        self,
        parent: Table,
        layers: list[Layer],
        groups: tuple[Layer, ...],
        offset: tuple[float, float],
    ) -> Iterator[MapLayer]:
        across, down = self.said.tilewidth, self.said.tileheight
        for table, said in zip(parent.get("layers", ()), layers, strict=True):
            if said.name.lower() not in self._ignored:
                own = offset[0] + said.offsetx / across, offset[1] + said.offsety / down
                yield MapLayer(table, said, groups, own)
                yield from self._flattened(table, said.layers, (*groups, said), own)

    def _extent(self) -> tuple[Point, Point]:
        """An infinite map reaches from (0, 0), or from its first tile before that, to its last."""
        if not self.said.infinite:
            return (0, 0), (self.said.width, self.said.height)
        self._require_few_tiles(least=0)
        corners = [np.zeros(2, int)]
        for layer in self.layers:
            with located(f"layer {layer.said.name!r}"):
                for piece in layer.said.pieces():
                    found = np.argwhere(layer.said.numbers(piece) & ID_BITS)[:, ::-1]
                    if len(found := found + self._corner(layer, piece, (0, 0))):
                        corners += [found.min(axis=0), found.max(axis=0)]
        (left, top), (right, bottom) = np.min(corners, 0).tolist(), np.max(corners, 0).tolist()
        return (left, top), (right - left + 1, bottom - top + 1)

    def _require_few_tiles(self, least: int) -> None:
        """Before any is inflated. A layer is laid on the whole map, so it counts as `least`."""
        layers = [layer.said for layer in self.layers if layer.has_tiles]
        total = sum(max(least, sum(p.width * p.height for p in own.pieces())) for own in layers)
        require_few(total, MAX_TILES, "tiles in its layers")

    def _objects(self, layer: MapLayer) -> Iterator[MapObject]:
        for table in layer.table.get("objects", ()):
            with (
                located(f"layer {layer.said.name!r}"),
                located(f"object {table.get('id', 'without an id')}"),
            ):
                own = convert(table, Object)
                if own.template:
                    base = self._template(own.template)
                    for key in {*Object.__struct_fields__} - table.keys() - {"class_", "id"}:
                        setattr(own, key, getattr(base, key))
                    own.type = own.class_ or table.get("type") or base.class_ or base.type
                    own.properties = base.properties + own.properties
            yield MapObject(table, own, layer)

    def _template(self, link: str) -> Object:
        if link not in self._templates:
            with located(link):
                template = convert(parsed(self.document.linked(link)), Template)
                base = self._templates[link] = convert(template.object, Object, "object")
                if base.gid and (use := template.tileset):
                    tileset = self._tileset_at(Path(link).parent / use.source)
                    base.gid += self._first_of(tileset) - use.firstgid
        return self._templates[link]

    def _first_of(self, tileset: Tileset) -> int:
        """One that only templates use is numbered from the far end."""
        alike = (first for first, own in self.tilesets.items() if own.name == tileset.name)
        first = next(alike, ID_BITS - (len(self.tilesets) + 1 << 19))
        self.tilesets.setdefault(first, tileset)
        require_few(len(self.tilesets), MAX_SETS, "tilesets")
        return first

    def _tileset_at(self, link: str | Path) -> Tileset:
        with located(link):
            return parse_tileset(self.document.linked(link))
