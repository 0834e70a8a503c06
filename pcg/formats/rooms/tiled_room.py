"""Reading a Tiled map as a room: its terrain and objects, and a copy that needs only `files`."""

from __future__ import annotations

import copy
import dataclasses
import functools
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ...core.arrays import IntArray
from ...core.document import Document
from ...core.errors import InputError, located
from ...core.validation import convert
from ..editor.drawing import IGNORED
from ..tiled.document import ID_BITS, TilesetUse, parsed
from ..tiled.links import links_of
from ..tiled.model import MapLayer, TiledMap
from ..tiled.properties import Table
from ..tiled.reader import Reader
from ..tiled.render import decoded
from ..tiled.xml import DEFAULTS
from .bundle import Bundle
from .drawn_room import RoomFile, shows_open_doors

_PACKING = ("encoding", "compression", "chunks", "startx", "starty")
_FAR = 1 << 20
"""The gap between the first gids of tilesets that only object templates use."""


def read_tiled_room(path: Path) -> tuple[RoomFile, Reader]:
    """The room, and a reader that has its terrain and objects as they are with its doors shut."""
    document = Document.read("tiled", path)
    map = TiledMap(document)
    hidden = {layer.said.name: IGNORED for layer in map.layers if shows_open_doors(layer.said.name)}
    shut = TiledMap(dataclasses.replace(document, meanings=hidden), map.table) if hidden else map
    reader = Reader(shut)
    covered = np.zeros(map.size[::-1], bool)
    for layer in shut.layers:
        if layer.has_tiles:
            covered |= (shut.gids(layer) | own_gids(shut, layer)) & ID_BITS > 0
    for shape in reader.drawing.blockers.values():
        covered.flat[shape] = True
    grid, askew = (map.said.tilewidth, map.said.tileheight), next(_tiles_off_the_grid(map), "")
    oblong = "" if grid[0] == grid[1] else "its tiles are not square"
    table, files = self_contained(map)
    file = RoomFile(path.stem, str(path), "tiled", grid, table, covered, files)
    return file._replace(cannot_turn=askew or oblong, cannot_mirror=askew), reader


def own_gids(map: TiledMap, layer: MapLayer) -> IntArray:
    """A layer's tiles where it has them, whatever its offset."""
    return map.gids(dataclasses.replace(layer, offset=(0, 0)))


def _tiles_off_the_grid(map: TiledMap) -> Iterator[str]:
    """Why tiles of this map cannot be turned or mirrored. Tiled places an oversized or offset tile
    by its bottom left corner, however it is flipped.
    """
    for layer in map.layers:
        for gid in np.unique(own_gids(map, layer) & ID_BITS).tolist() if layer.has_tiles else ():
            if gid:
                with located(f"layer {layer.said.name!r}"):
                    tileset, tile = map.tile(gid)
                fits = tileset.size_of(tile) == (map.said.tilewidth, map.said.tileheight)
                if not fits or tileset.tileoffset.x or tileset.tileoffset.y:
                    yield f"its layer {layer.said.name!r} has tiles that do not fit the grid"


def self_contained(map: TiledMap) -> tuple[Table, dict[str, bytes]]:
    """A finite, unpacked copy of the map's table, and the files that it links to by name.

    Each instance of an object template says all that its template does, and keeps its link.
    """
    map = TiledMap(map.document, _copied(map.table))
    table, bundle = map.table, Bundle()
    bundle.gather(links_of(table), map.document.path.parent)
    left, top = map.origin[0] * map.said.tilewidth, map.origin[1] * map.said.tileheight
    for layer in map.layers:
        if layer.has_tiles:
            gids = own_gids(map, layer)
            for key in _PACKING:
                layer.table.pop(key, None)
            layer.table.update(width=map.size[0], height=map.size[1], data=gids.ravel().tolist())
        elif layer.table.get("image"):
            x, y = layer.said.offsetx - left, layer.said.offsety - top
            layer.table.update(offsetx=x, offsety=y)
    for shape in map.objects:
        if shape.said.template:
            _fill_in(shape.table, table, bundle.files)
        if left or top:
            shape.table.update(x=shape.said.x - left, y=shape.said.y - top)
    table.update(width=map.size[0], height=map.size[1], infinite=False)
    table.pop("editorsettings", None)  # It may hold the path of the last export.
    return table, bundle.files


def _copied(part: Any) -> Any:
    """A deep copy, in which a whole number that was written as 1.0 is an integer."""
    if isinstance(part, dict):
        return {k: copy.deepcopy(v) if k == "value" else _copied(v) for k, v in part.items()}
    if isinstance(part, list):
        return [_copied(item) for item in part]
    return int(part) if isinstance(part, float) and part.is_integer() else part


def _fill_in(instance: Table, map: Table, files: Mapping[str, bytes]) -> None:
    template = parsed(files[instance["template"]].decode())
    base = {key: value for key, value in template["object"].items() if key != "id"}
    if base.get("gid") and "gid" not in instance and template.get("tileset"):
        theirs = convert(template["tileset"], TilesetUse)
        uses = map.setdefault("tilesets", [])
        ours = next((use for use in uses if use.get("source") == theirs.source), None)
        if ours is None:
            last = max((use["firstgid"] for use in uses), default=0)
            uses.append(ours := {"firstgid": last + _FAR, "source": theirs.source})
        base["gid"] += ours["firstgid"] - theirs.firstgid
    properties = {own["name"]: own for one in (base, instance) for own in one.get("properties", ())}
    instance.update({k: v for k, v in (DEFAULTS["object"] | base).items() if k not in instance})
    if properties:
        instance["properties"] = list(properties.values())


def tileset_table(use: Table, files: Mapping[str, bytes]) -> Table:
    """All that a tileset says, whether it is embedded or linked. It must not be changed."""
    if not use.get("source"):
        return use
    if use["source"] not in files:
        raise InputError(f"its tileset {use['source']} is not among its files")
    return _parsed_tileset(files[use["source"]])


@functools.lru_cache(maxsize=32)
def _parsed_tileset(data: bytes) -> Table:
    return convert(parsed(data.decode(errors="replace")), Table)


def tile_count(tileset: Table, files: Mapping[str, bytes]) -> int:
    """How many gids a tileset takes up."""
    ids = (int(tile["id"]) + 1 for tile in tileset.get("tiles", ()))
    count = int(tileset.get("tilecount", 0))
    if not count and tileset.get("image"):
        picture = decoded(tileset["image"], files)
        count = (picture.width // tileset["tilewidth"]) * (picture.height // tileset["tileheight"])
    return max(1, count, *ids)
