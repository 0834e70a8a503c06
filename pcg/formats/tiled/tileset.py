"""The built-in tileset as files for Tiled, and the layers that a level fills with it."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element

from PIL import Image

from ...art.tiles.catalogue import catalogue
from ...art.tiles.joins import BITS, SHAPES
from ...art.tiles.layers import layers
from ...art.tiles.paint import TILE
from ...art.tiles.sprites import Sprites
from ...art.tiles.tileset import COLUMNS, Group, atlas, tileset
from ...core.arrays import IntArray
from ...kinds.grid.level import GridLevel
from ..editor.things import require_own_tiles
from ..png import encoded
from .xml import VERSIONS, add, add_properties, as_table, as_xml, node

NAME = "pcg-tileset"
IMAGE = f"{NAME}.png"


@functools.cache
def image() -> bytes:
    return encoded(Image.fromarray(atlas()))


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

    @functools.cached_property
    def embedded(self) -> dict[str, Any]:
        """The tileset as it stands in a JSON map."""
        return {k: v for k, v in as_table(self.tileset).items() if k not in VERSIONS}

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
    size = {"tilewidth": TILE, "tileheight": TILE, "tilecount": rows() * COLUMNS}
    root = node("tileset", **VERSIONS, name=NAME, **size, columns=COLUMNS)
    add(root, "image", source=IMAGE, width=COLUMNS * TILE, height=rows() * TILE)
    groups = tileset().groups.values()
    for group in groups:
        for place in range(group.count):
            _describe(root, group, place)
    wang_sets = add(root, "wangsets")
    for group in groups:
        if group.joined:
            _add_wang_set(wang_sets, group)
    return root


def _describe(root: Element, group: Group, place: int) -> None:
    """Say what a tile is, so that it works wherever a designer puts it."""
    id, type = group.first - 1 + place, _entity_type(group.name)
    if group.terrain:
        tile = add(root, "tile", id=id)
        add_properties(
            tile, {"collides": not group.terrain.walkable, "terrain": group.terrain.name}
        )
        if not group.terrain.walkable:
            shapes = add(tile, "objectgroup", draworder="index")
            add(shapes, "object", id=1, x=0, y=0, width=TILE, height=TILE)
    elif type:
        tile = add(root, "tile", id=id, type=type)
        if group.name in ("key", "lock"):
            add_properties(tile, {"color": list(catalogue().colours)[place]})


def _entity_type(sprite: str) -> str | None:
    entities = catalogue().entities
    if sprite in (entities["guards"] + " " + entities["roamers"]).split():
        return "enemy"
    if sprite in ("shadow", "glow", "litter", "gate"):
        return None
    return {"coins": "treasure", "gem": "inert"}.get(sprite, sprite.removeprefix("small_"))


def _add_wang_set(parent: Element, group: Group) -> None:
    """For Tiled's terrain brush."""
    assert group.terrain
    middle = group.first - 1
    wang_set = add(parent, "wangset", name=group.name, type="mixed", tile=middle)
    add(wang_set, "wangcolor", name=group.terrain.name, color="#ff0000", tile=middle, probability=1)
    for id, open_sides in enumerate(SHAPES, middle):
        colours = ",".join("0" if open_sides & bit else "1" for bit in BITS)
        if "1" in colours:
            add(wang_set, "wangtile", tileid=id, wangid=colours)
