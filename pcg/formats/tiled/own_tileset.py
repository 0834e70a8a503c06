"""Dressing a level in the user's own Tiled tileset."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from ...art.tiles.layers import scatter
from ...core.arrays import IntArray
from ...core.errors import InputError, located
from ...core.files import read_bytes, read_text
from ...kinds.grid.level import FLOOR, WALL, Entity, GridLevel
from ..editor.things import as_text
from .document import parse_tileset
from .tileset import Skin
from .wang import Brush
from .writer import DUAL_GRID
from .xml import parse_xml


class OwnSkin(Skin):
    """`mapping` gives each name a tile id, several to choose among, or a Wang colour's name."""

    def __init__(self, path: Path, mapping: Mapping[str, Any], wang_set: str) -> None:
        self._path, self._mapping = path, mapping
        with located(path):
            if path.suffix.lower() != ".tsx":
                raise InputError("a tileset must be a .tsx file", "in Tiled, export it as one")
            self._root = parse_xml(text := read_text(path))
            self._parsed = parse_tileset(text)
            self._images = self._flatten()
        self.source = path.name
        self.tile_size = self._parsed.tilewidth, self._parsed.tileheight
        for name in ("wall", "floor"):
            if name not in mapping:
                raise InputError(
                    "give the tileset's ids, as in tiles = { wall = 0, floor = 1 }", place="tiles"
                )
        self._ids = {
            name: self._checked(name, v) for name, v in mapping.items() if not isinstance(v, str)
        }
        colours = {name: colour for name, colour in mapping.items() if isinstance(colour, str)}
        self._brush = Brush(self._parsed, wang_set, colours) if colours else None
        if self._brush:
            self._ids |= {name: self._brush.full(name) for name in colours}
        if both := set(self._ids["wall"]) & set(self._ids["floor"]):
            raise InputError(
                f"wall and floor both have the tile {min(both)}", "give each its own", place="tiles"
            )
        self.solid_tile = self._ids["wall"][0] + 1

    def _flatten(self) -> dict[str, bytes]:
        """Its images, which go beside it under plain names so that the folder can be moved."""
        names: dict[Path, str] = {}
        for image in self._root.iter("image"):
            source = self._path.parent / image.get("source", "")
            taken = source.name.lower() in map(str.lower, names.values())
            plain = f"{source.stem}-{len(names)}{source.suffix}" if taken else source.name
            image.set("source", names.setdefault(source, plain))
        images = {}
        for source, name in names.items():
            with located(f"its image {source}"):
                images[name] = read_bytes(source)
        return images

    def _checked(self, name: str, given: int | list[int]) -> list[int]:
        ids = [given] if isinstance(given, int) else given
        own = self._parsed
        known = range(own.tilecount) if own.image else own.described
        for id in ids:
            if id not in known:
                last = own.tilecount - 1 if own.image else max(known, default=0)
                raise InputError(
                    f"{self.source} has no tile {id}",
                    f"use the ID that Tiled shows, from 0 to {last}",
                    place=f"tiles.{name}",
                )
        return ids

    @property
    def tileset(self) -> Element:
        return self._root

    def images(self) -> Mapping[str, bytes]:
        return self._images

    def fields(self) -> dict[str, str]:
        chosen = {"wang_set": self._brush.name} if self._brush else {}
        return {
            "tile_meanings": as_text(
                {"tileset": self._parsed.name, "tiles": self._mapping} | chosen
            )
        }

    def layers(self, level: GridLevel) -> dict[str, IntArray]:
        """Terrain that has no tile of its own is drawn as wall or as floor."""
        names = {FLOOR: "floor", WALL: "wall"}
        for glyph, terrain in level.legend.items():
            plain = "floor" if terrain.walkable else "wall"
            names[glyph] = terrain.name if terrain.name in self._ids else plain
        places = {name: np.zeros(level.glyphs.shape, bool) for name in names.values()}
        for glyph, name in names.items():
            places[name] |= level.glyphs == ord(glyph)
        chance = scatter(level.glyphs.shape)

        def any_of(name: str) -> IntArray:
            return np.take(np.add(self._ids[name], 1), chance, mode="wrap")

        layers = {"floor": any_of("floor"), "terrain": np.zeros(chance.shape, np.int64)}
        for name, here in places.items():
            if name != "floor":
                layers["terrain"][here] = any_of(name)[here]
        if self._brush:
            painted = self._brush.paint(places, chance)
            if self._brush.on_corners:
                layers[DUAL_GRID] = painted
            else:
                layers["terrain"] = np.where(painted, painted, layers["terrain"])
        return layers

    def sprites(self, level: GridLevel) -> list[int]:
        """An entity that has no tile is a plain rectangle."""
        return [
            next((self._ids[n][0] + 1 for n in _names(e) if n in self._ids), 0)
            for e in level.entities
        ]


def _names(entity: Entity) -> list[str]:
    """From the most particular, such as "red_key" or "goblin", to its type."""
    said = entity.properties
    return [f"{said.get('color') or 'small'}_{entity.type}", str(said.get("name")), entity.type]
