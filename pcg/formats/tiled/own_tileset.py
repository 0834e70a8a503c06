"""Dressing a level in the user's own Tiled tileset."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from ...art.tiles.layers import scatter
from ...core.arrays import BoolArray, FloatArray, IntArray
from ...core.errors import InputError, located
from ...kinds.grid.level import FLOOR, WALL, Entity, GridLevel
from ..editor.things import as_text
from .autotile import Autotiler, Choice, pick
from .meanings import is_solid
from .tileset import Skin
from .tileset_file import TilesetFile
from .wang import Brush
from .writer import DUAL_GRID


class OwnSkin(Skin):
    """`mapping` gives each name a tile id, several to choose among, or a Wang colour's name."""

    def __init__(self, path: Path, mapping: Mapping[str, Any], wang_set: str) -> None:
        with located(path):
            self._file = TilesetFile.read(path)
        parsed = self._file.parsed
        self.source = path.name
        self.tile_size = parsed.tilewidth, parsed.tileheight
        for name in ("wall", "floor"):
            if name not in mapping:
                raise InputError(
                    "give the tileset's ids, as in tiles = { wall = 0, floor = 1 }", place="tiles"
                )
        self._choices = {
            name: self._listed(name, v) for name, v in mapping.items() if not isinstance(v, str)
        }
        self._recorded: dict[str, Any] = {"tileset": parsed.name, "tiles": dict(mapping)}
        self._autotiler: Autotiler | None = None
        self._autotiled: set[str] = set()
        if colours := {name: said for name, said in mapping.items() if isinstance(said, str)}:
            brush = Brush(parsed, wang_set, colours)
            self._autotiler, self._autotiled = Autotiler(self._file, brush), {*brush.terrains}
            self._choices |= {name: self._autotiler.full(name) for name in brush.terrains}
            self._recorded["tiles"] |= self._autotiler.recorded_background()
            self._recorded["wang_set"] = brush.name
        elif wang_set:
            raise InputError(
                "no tile is drawn from it", 'name a terrain, as in wall = "Rock"', place="wang_set"
            )
        walls, floors = ({c.id for c in self._choices[name]} for name in ("wall", "floor"))
        if both := walls & floors:
            raise InputError(
                f"wall and floor both have the tile {min(both)}", "give each its own", place="tiles"
            )
        self.solid_tile = self._choices["wall"][0].id + 1
        self._require_open("floor")

    def _require_open(self, name: str) -> None:
        """A terrain set's own tiles are chosen among those without a collision shape."""
        described = self._file.parsed.described
        for id in (choice.id for choice in self._choices[name]):
            if name not in self._autotiled and id in described and is_solid(described[id]):
                raise InputError(
                    f"tile {id} of {self.source} collides, so a game could not walk on it",
                    "choose another, or remove its collision shape or property",
                    place=f"tiles.{name}",
                )

    def _listed(self, name: str, written: int | list[int]) -> list[Choice]:
        ids = [written] if isinstance(written, int) else written
        own = self._file.parsed
        known = range(own.tilecount) if own.image else own.described
        for id in ids:
            if id not in known:
                last = own.tilecount - 1 if own.image else max(known, default=0)
                raise InputError(
                    f"{self.source} has no tile {id}",
                    f"use the ID that Tiled shows, from 0 to {last}",
                    place=f"tiles.{name}",
                )
        return [Choice(id, self._file.probability(id)) for id in ids]

    @property
    def tileset(self) -> Element:
        return self._file.root

    def images(self) -> Mapping[str, bytes]:
        return self._file.images

    def fields(self) -> dict[str, str]:
        return {"tile_meanings": as_text(self._recorded)}

    def layers(self, level: GridLevel) -> dict[str, IntArray]:
        places, chance = self._places(level), _chances(level.glyphs.shape)
        floor, terrain = pick(self._choices["floor"], chance), np.zeros(chance.shape, np.int64)
        autotiler = self._autotiler
        for name, here in places.items():
            layer = floor if name == "floor" else terrain
            if autotiler and not autotiler.on_corners and name in self._autotiled:
                layer[here] = autotiler.on_grid(name, here, chance)
            else:
                layer[here] = pick(self._choices[name], chance[here])
        layers = {"floor": floor, "terrain": terrain}
        if autotiler and autotiler.on_corners:
            layers[DUAL_GRID] = corners = autotiler.off_grid(places, chance)
            # A square wall would show through round corners, and outlast an edit with the brush.
            drawn = corners > 0
            terrain[1:, 1:][drawn[1:, 1:] & drawn[:-1, 1:] & drawn[1:, :-1] & drawn[:-1, :-1]] = 0
        return layers

    def _places(self, level: GridLevel) -> dict[str, BoolArray]:
        """Where each terrain is. One that has no tile of its own counts as wall or as floor."""
        names = {FLOOR: "floor", WALL: "wall"}
        for glyph, terrain in level.legend.items():
            plain = "floor" if terrain.walkable else "wall"
            names[glyph] = terrain.name if terrain.name in self._choices else plain
            if terrain.walkable:
                self._require_open(names[glyph])
        places = {name: np.zeros(level.glyphs.shape, bool) for name in names.values()}
        for glyph, name in names.items():
            places[name] |= level.glyphs == ord(glyph)
        return places

    def sprites(self, level: GridLevel) -> list[int]:
        """An entity that has no tile is a plain rectangle."""
        return [
            next((self._choices[n][0].id + 1 for n in _names(e) if n in self._choices), 0)
            for e in level.entities
        ]


def _chances(shape: tuple[int, ...]) -> FloatArray:
    """From 0 up to 1 for each tile. It depends only on the place, so an edit moves no other."""
    return (scatter(shape) + scatter(shape[::-1]).T / 256) / 256


def _names(entity: Entity) -> list[str]:
    """From the most particular, such as "red_key" or "goblin", to its type."""
    said = entity.properties
    return [f"{said.get('color') or 'small'}_{entity.type}", str(said.get("name")), entity.type]
