"""The parts of a Tiled map that we use, typed and within limits, from its XML or its JSON.

Tiled's libraries for Python put no bound on what they inflate or open, which is why none is used.
"""

from __future__ import annotations

import base64
import functools
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
import zstandard

from ...core.arrays import IntArray
from ...core.errors import InputError, located
from ...core.files import read_text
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


class _Described(msgspec.Struct, kw_only=True):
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


class Object(_Described):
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
    polygon: Any = None
    polyline: Any = None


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

    def _inflated(self, data: bytes, most: int) -> bytes:
        if self.compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(data)).read(most)
        zlib_or_gzip = 32 + zlib.MAX_WBITS
        return zlib.decompressobj(zlib_or_gzip).decompress(data, most) if self.compression else data


class Tile(_Described):
    id: _Count
    objectgroup: Layer | None = None
    """Its collision shapes."""


class _WangTile(msgspec.Struct):
    tileid: _Count
    wangid: list[int]


class WangSet(_Described):
    colors: Annotated[list[_Described], _FEW] = []
    wangtiles: list[_WangTile] = []


class Tileset(msgspec.Struct, dict=True):
    name: str
    tilewidth: _Side
    tileheight: _Side
    tilecount: _Count
    image: str = ""
    objectalignment: str = ""
    tiles: list[Tile] = []
    wangsets: Annotated[list[WangSet], _FEW] = []

    @functools.cached_property
    def described(self) -> dict[int, Tile]:
        return {tile.id: tile for tile in self.tiles}

    def has(self, id: int) -> bool:
        return id < self.tilecount or id in self.described


class _Use(msgspec.Struct):
    firstgid: _Side
    source: str = ""


class _Template(msgspec.Struct):
    object: _Table
    tileset: _Use | None = None


class Map(_Described):
    orientation: str
    width: int
    height: int
    tilewidth: _Side
    tileheight: _Side
    infinite: bool = False
    tilesets: Annotated[list[_Table], _FEW] = []
    layers: list[Layer] = []


class Document:
    """A map with the files that it names. `tilesets` go by the number of their first tile."""

    def __init__(self, path: Path) -> None:
        self.map = convert(_parsed(read_text(path)), Map)
        self._folder = path.parent
        self._templates: dict[str, Object] = {}
        self.tilesets: dict[int, Tileset] = {}
        for number, table in enumerate(self.map.tilesets):
            use = convert(table, _Use, place := f"tilesets[{number}]")
            self.tilesets[use.firstgid] = (
                _tileset_at(self._folder / use.source)
                if use.source
                else convert(table, Tileset, place)
            )

    def objects(self, layer: Layer) -> Iterator[Object]:
        """Each with what its template adds, and with a `gid` that does not flip."""
        for table in layer.objects:
            with located(f"object {table.get('id', 'without an id')}"):
                own = convert(table, Object)
                own.gid &= ID_BITS
                if own.template:
                    base = self._template(own.template)
                    for key in {*Object.__struct_fields__} - table.keys() - {"class_"}:
                        setattr(own, key, getattr(base, key))
                    own.type = own.class_ or table.get("type") or base.class_ or base.type
                    own.properties = base.properties + own.properties
            yield own

    def _template(self, name: str) -> Object:
        if name not in self._templates:
            with located(path := self._folder / name):
                template = convert(_parsed(read_text(path)), _Template)
                base = self._templates[name] = convert(template.object, Object, "object")
                if base.gid and (use := template.tileset):
                    first = self._first_of(_tileset_at(path.parent / use.source))
                    base.gid = (base.gid & ID_BITS) - use.firstgid + first
        return self._templates[name]

    def _first_of(self, tileset: Tileset) -> int:
        """One that only templates use is numbered beyond any tile of the map."""
        alike = (first for first, own in self.tilesets.items() if own.name == tileset.name)
        first = next(alike, len(self.tilesets) + 1 << 32)
        self.tilesets.setdefault(first, tileset)
        return first


def _parsed(text: str) -> Any:
    return as_table(parse_xml(text)) if text.lstrip().startswith("<") else parse_json(text)


def _tileset_at(path: Path) -> Tileset:
    with located(path):
        return parse_tileset(read_text(path))


@functools.lru_cache(maxsize=8)
def parse_tileset(text: str) -> Tileset:
    """Cached, since the maps of a game share a tileset that is larger than any of them."""
    table = _parsed(text)
    if isinstance(table, dict) and "source" in table:
        raise InputError("it only points to another tileset", "save the tileset again in Tiled")
    return convert(table, Tileset)
