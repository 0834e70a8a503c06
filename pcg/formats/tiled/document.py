"""The parts of a Tiled map that we use, typed and within limits, from its XML or its JSON.

Tiled's libraries for Python put no bound on what they inflate or open, which is why none is used.
"""

from __future__ import annotations

import base64
import functools
import gzip
import io
import zlib
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
import numpy as np
import zstandard

from ...core.arrays import IntArray
from ...core.errors import InputError
from ...core.validation import convert
from ..editor.things import Real, Whole
from ..json import parse_json
from .xml import MAX_SIDE, as_table, parse_xml

ID_BITS = 0x0FFFFFFF
"""The bits above say how a tile is flipped."""
MAX_SETS = 255
"""Of tilesets in a map, of terrain sets in a tileset, and of colours in a terrain set."""

_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
_Side = Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
_Tiles = Annotated[int, msgspec.Meta(ge=0, le=MAX_SIDE)]
_FEW = msgspec.Meta(max_length=MAX_SETS)
_Table = dict[str, Any]


class _Property(msgspec.Struct):
    name: str
    type: str = "string"
    value: Any = None


class Described(msgspec.Struct, kw_only=True):
    name: str = ""
    type: str = ""
    class_: str = msgspec.field(default="", name="class")
    """Tiled 1.9's name for `type`."""
    properties: list[_Property] = []

    def fields(self) -> _Table:
        """Its properties. A colour loses the opacity that Tiled puts in front of it."""
        return {
            own.name: f"#{own.value[-6:].lower()}"
            if own.type == "color" and own.value and isinstance(own.value, str)
            else own.value
            for own in self.properties
        }


class Vector(msgspec.Struct):
    x: Real = 0
    y: Real = 0


class Object(Described):
    id: int = 0
    x: Real = 0
    y: Real = 0
    width: Real = 0
    height: Real = 0
    rotation: Real = 0
    gid: Annotated[int, msgspec.Meta(ge=0, lt=2**32)] = 0
    template: str = ""
    text: Any = None
    ellipse: bool = False
    point: bool = False
    capsule: bool = False
    polygon: list[Vector] = []
    polyline: list[Vector] = []


class Chunk(msgspec.Struct, kw_only=True):
    x: Whole = 0
    y: Whole = 0
    width: _Tiles = 0
    height: _Tiles = 0
    data: Any = None
    """Tile numbers, as a list or in base64."""


class Layer(Chunk):
    name: str = ""
    type: str = ""
    class_: str = msgspec.field(default="", name="class")
    properties: list[_Property] = []
    offsetx: Real = 0
    offsety: Real = 0
    compression: str = ""
    chunks: list[Chunk] = []
    objects: list[_Table] = []
    """Untyped until each has been joined with its template."""
    layers: list[Layer] = []

    def pieces(self) -> list[Chunk]:
        return self.chunks if self.data is None else [self]

    def numbers(self, piece: Chunk) -> IntArray:
        """The tiles of one of its `pieces`, as [y, x]."""
        try:
            if isinstance(piece.data, str):
                most = 4 * piece.width * piece.height + 1
                tiles = np.frombuffer(self._inflated(base64.b64decode(piece.data), most), "<u4")
            else:
                tiles = np.array(msgspec.convert(piece.data, list[int], strict=False), "<u4")
            return tiles.reshape(piece.height, piece.width)
        except (ValueError, OverflowError, msgspec.MsgspecError, zlib.error, zstandard.ZstdError):
            wanted = f"{piece.width}x{piece.height}"
            raise InputError(f"it does not hold {wanted} tile numbers", "restore it") from None

    def encoded(self, piece: Chunk, tiles: IntArray) -> str | list[int]:
        """The reverse of `numbers`: new tiles in the form that the piece has."""
        if not isinstance(piece.data, str):
            return list(tiles.ravel().tolist())
        packers: dict[str, Callable[[bytes], bytes]] = {
            "": bytes,
            "gzip": functools.partial(gzip.compress, mtime=0),
            "zstd": zstandard.compress,
        }
        pack = packers.get(self.compression, zlib.compress)
        return base64.b64encode(pack(tiles.astype("<u4").tobytes())).decode()

    def _inflated(self, data: bytes, most: int) -> bytes:
        if self.compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(data)).read(most)
        zlib_or_gzip = 32 + zlib.MAX_WBITS
        return zlib.decompressobj(zlib_or_gzip).decompress(data, most) if self.compression else data


class Tile(Described):
    id: _Count
    objectgroup: Layer | None = None
    """Its collision shapes."""
    imagewidth: _Count = 0
    imageheight: _Count = 0
    width: _Count = 0
    height: _Count = 0


class _WangTile(msgspec.Struct):
    tileid: _Count
    wangid: list[int]


class WangSet(Described):
    colors: Annotated[list[Described], _FEW] = []
    wangtiles: list[_WangTile] = []


class Tileset(msgspec.Struct, dict=True):
    name: str
    tilewidth: _Side
    tileheight: _Side
    tilecount: _Count = 0
    image: str = ""
    objectalignment: str = ""
    tileoffset: Vector = msgspec.field(default_factory=Vector)
    tiles: list[Tile] = []
    wangsets: Annotated[list[WangSet], _FEW] = []

    @functools.cached_property
    def described(self) -> dict[int, Tile]:
        return {tile.id: tile for tile in self.tiles}

    def has(self, id: int) -> bool:
        """Without a `tilecount`, only the image could tell where the tiles end."""
        return (
            id < self.tilecount or id in self.described or bool(self.image and not self.tilecount)
        )

    def size_of(self, tile: Tile) -> tuple[int, int]:
        """In pixels. In a collection of images, each tile has its own."""
        return (
            tile.width or tile.imagewidth or self.tilewidth,
            tile.height or tile.imageheight or self.tileheight,
        )


class TilesetUse(msgspec.Struct):
    firstgid: _Side
    source: str = ""


class Template(msgspec.Struct):
    object: _Table
    tileset: TilesetUse | None = None


class Map(Described):
    orientation: str
    width: int
    height: int
    tilewidth: _Side
    tileheight: _Side
    infinite: bool = False
    nextlayerid: Whole = 1
    nextobjectid: Whole = 1
    tilesets: Annotated[list[_Table], _FEW] = []
    layers: list[Layer] = []


def parsed(text: str) -> Any:
    """A map, a tileset or a template as Tiled's JSON would have it."""
    return as_table(parse_xml(text, comments=True)) if is_xml(text) else parse_json(text)


def is_xml(text: str) -> bool:
    return text.lstrip().startswith("<")


@functools.lru_cache(maxsize=8)
def parse_tileset(text: str) -> Tileset:
    """Cached, since the maps of a game share a tileset that is larger than any of them."""
    table = parsed(text)
    if isinstance(table, dict) and "source" in table:
        raise InputError("it only points to another tileset", "save the tileset again in Tiled")
    return convert(table, Tileset)
