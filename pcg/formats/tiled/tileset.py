"""The built-in tileset as files for Tiled, and the layers that a level fills with it."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from PIL import Image

from ...art.tiles.catalogue import catalogue
from ...art.tiles.joins import BITS, SHAPES
from ...art.tiles.layers import layers
from ...art.tiles.paint import TILE
from ...art.tiles.sprites import Sprites
from ...art.tiles.tileset import COLUMNS, KEY_ITEMS, SWITCHED, Group, atlas, tileset
from ...core.arrays import IntArray
from ...core.document import Document
from ...grid.directions import LETTERS
from ...kinds.grid.level import GridLevel
from ...kinds.grid.mechanisms import PLAIN_COLOR
from ..editor.things import require_own_tiles
from ..png import encoded
from .properties import Table, listed
from .xml import VERSIONS, as_element, as_xml

NAME = "pcg-tileset"
IMAGE = f"{NAME}.png"


@functools.cache
def image() -> bytes:
    return encoded(Image.fromarray(atlas()))


def missing_image(document: Document) -> dict[str, bytes]:
    """For a file that uses the built-in tileset, and has been parted from its image."""
    is_missing = NAME in document.text and not (document.path.parent / IMAGE).exists()
    return {IMAGE: image()} if is_missing and f"/{NAME}" not in document.text else {}


def rows() -> int:
    return -(-len(tileset()) // COLUMNS)


class Skin:
    """A tileset, and how to dress a level in it. Tiles count from 1, and 0 is none."""

    source = f"{NAME}.tsx"
    tile_size = TILE, TILE
    solid_tile = 1
    """What a collision layer is filled with."""

    @property
    def tileset(self) -> Element:
        return _tileset()

    @functools.cached_property
    def tsx(self) -> bytes:
        return as_xml(self.tileset)

    def images(self) -> Mapping[str, bytes]:
        return {IMAGE: image()}

    def layers(self, level: GridLevel) -> dict[str, IntArray]:
        require_own_tiles(level)
        shown = layers(level)
        return {"terrain": shown.terrain, "decor": shown.decor, "features": shown.features}

    def sprites(self, level: GridLevel) -> list[int]:
        sprites = Sprites(level.entities)
        return [sprites.of(entity).tile for entity in level.entities]

    def fields(self) -> dict[str, str]:
        """What a reader has to know about its tiles, as properties of the map."""
        return {}


BUILT_IN = Skin()


@functools.cache
def _tileset() -> Element:
    groups = tileset().groups.values()
    tiles = (_described(group, place) for group in groups for place in range(group.count))
    table: Table = VERSIONS | {"name": NAME, "tilewidth": TILE, "tileheight": TILE}
    table |= {"tilecount": rows() * COLUMNS, "columns": COLUMNS}
    table |= {"image": IMAGE, "imagewidth": COLUMNS * TILE, "imageheight": rows() * TILE}
    table["tiles"] = list(filter(None, tiles))
    table["wangsets"] = [_wang_set(group) for group in groups if group.joined]
    return as_element("tileset", table)


def _described(group: Group, place: int) -> Table:
    """Say what a tile is, so that it works wherever a designer puts it."""
    tile: Table = {"id": group.first - 1 + place}
    if terrain := group.terrain:
        tile["properties"] = listed({"collides": not terrain.walkable, "terrain": terrain.name})
        if not terrain.walkable:
            shape = {"id": 1, "x": 0, "y": 0, "width": TILE, "height": TILE}
            tile["objectgroup"] = {"draworder": "index", "objects": [shape]}
        return tile
    if group.name in ("key", "lock"):
        tile["properties"] = listed({"color": list(catalogue().colours)[place]})
    if said := _mission_tile(group.name, place):
        own_type, properties = said
        return (
            tile | {"type": own_type} | ({"properties": listed(properties)} if properties else {})
        )
    type = _entity_type(group.name)
    return tile | {"type": type} if type else {}


def _mission_tile(sprite: str, place: int) -> tuple[str, Table] | None:
    """The type and the properties of a tile that shows a mechanism, an item or an item's lock."""
    if sprite == "one_way":
        return sprite, {"direction": LETTERS[place]}
    if sprite in KEY_ITEMS:
        return ("key", "lock")[place], {"color": sprite}
    if sprite not in SWITCHED:
        return None
    colours = list(catalogue().colours)
    properties: Table = {"color": colours[place] if place < len(colours) else PLAIN_COLOR}
    if sprite != "switch":
        properties["open"] = sprite == "portcullis_open"
    return "switch" if sprite == "switch" else "gate", properties


def _entity_type(sprite: str) -> str | None:
    entities = catalogue().entities
    if sprite in (entities["guards"] + " " + entities["roamers"]).split():
        return "enemy"
    if sprite in ("shadow", "glow", "litter", "gate"):
        return None
    return {"coins": "treasure", "gem": "inert"}.get(sprite, sprite.removeprefix("small_"))


def _wang_set(group: Group) -> Table:
    """For Tiled's terrain brush."""
    assert group.terrain
    middle = group.first - 1
    colour = {"name": group.terrain.name, "color": "#ff0000", "tile": middle, "probability": 1}
    tiles = [
        {"tileid": id, "wangid": colours}
        for id, open_sides in enumerate(SHAPES, middle)
        if any(colours := [0 if open_sides & bit else 1 for bit in BITS])
    ]
    own = {"name": group.name, "type": "mixed", "tile": middle}
    return own | {"colors": [colour], "wangtiles": tiles}
