"""The files that a Tiled map links to, and the two ways to spell a map."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...core.document import Relocation
from ...core.errors import InputError
from ...core.files import read_text
from ..json import laid_out
from .document import parsed
from .model import TiledMap
from .properties import Table, values_of_type
from .xml import VERSIONS, as_element, as_xml

_PARTS = (
    "tilesets",
    "tileset",
    "tiles",
    "wangsets",
    "colors",
    "layers",
    "objectgroup",
    "objects",
    "object",
)


def spelled(table: Table, *, xml: bool) -> bytes:
    return as_xml(as_element("map", table)) if xml else laid_out(table, 2) + b"\n"


def parts_of(table: Any) -> Iterator[Table]:
    """A map, tileset or template, and everything within it that can have properties."""
    if isinstance(table, dict):
        yield table
        for key in _PARTS:
            yield from parts_of(table.get(key))
    elif isinstance(table, list):
        for item in table:
            yield from parts_of(item)


def links_of(table: Any) -> Iterator[tuple[Table, str]]:
    """The table and the key of each link."""
    for part in parts_of(table):
        own = [(part, key) for key in ("source", "image", "template")]
        for owner, key in (*own, *values_of_type(part.get("properties"), "file")):
            if owner.get(key) and isinstance(owner[key], str):
                yield owner, key


def relink(map: TiledMap) -> tuple[bool, dict[str, bytes]]:
    """Make a map's links resolve where it is going.

    Returns whether any had to change, and the files that go along.
    """
    relocation, changed = Relocation(map.document, _links_in), False
    for owner, key in links_of(map.table):
        link = relocation.link(owner[key])
        changed |= link != owner[key]
        owner[key] = link
    return changed, relocation.companions


def _links_in(path: Path) -> list[str]:
    suffix = path.suffix.lower()
    if suffix in (".tmx", ".tmj", ".world"):
        raise InputError("another map is a level of its own")
    if suffix not in (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"):
        return []
    return [owner[key] for owner, key in links_of(parsed(read_text(path)))]


def embedded(tileset: Table, first_gid: int) -> Table:
    """A tileset's file as it stands within a map."""
    own = {key: value for key, value in tileset.items() if key not in (*VERSIONS, "type")}
    return own | {"firstgid": first_gid}


def make_self_contained(map: TiledMap) -> None:
    """Embed its tilesets and unpack its layers, as Phaser needs them in JSON."""
    for number, use in enumerate(map.table.get("tilesets", ())):
        if source := use.pop("source", ""):
            tileset = parsed(map.document.linked(source))
            for owner, key in links_of(tileset):
                owner[key] = posixpath.normpath(
                    posixpath.join(posixpath.dirname(source), owner[key])
                )
            map.table["tilesets"][number] = use | embedded(tileset, use["firstgid"])
    for layer in map.layers:
        said, table = layer.said, layer.table
        tables = table.get("chunks", []) if said.data is None else [table]
        for piece, own in zip(said.pieces(), tables, strict=True):
            own["data"] = said.numbers(piece).ravel().tolist()
        if layer.has_tiles:
            table.pop("encoding", None)
            table.pop("compression", None)
        if said.chunks:
            left, top = min(c.x for c in said.chunks), min(c.y for c in said.chunks)
            table |= {"startx": left, "width": max(c.x + c.width for c in said.chunks) - left}
            table |= {"starty": top, "height": max(c.y + c.height for c in said.chunks) - top}
