"""What was drawn in an editor, and the level that it stands for."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...art.tiles.tileset import named, tileset, words
from ...core.arrays import BoolArray, IntArray
from ...core.errors import InputError, located
from ...core.format import Reading
from ...core.validation import convert
from ...kinds.grid.kind import MAX_TERRAINS, require_few
from ...kinds.grid.level import FLOOR, WALL, GridLevel, Terrain
from ..txt import grid_kinds
from .things import (
    DOORWAY,
    MAX_THINGS,
    ROOM,
    SOLID,
    TYPE_SYNONYMS,
    Thing,
    entity_of,
    false_links,
    from_text,
    rooms_of,
)

WALLS, FLOORS = Terrain("wall", False), Terrain("floor", True)
IGNORED = "ignore"
"""The meaning that leaves a layer, a tile or a type of object out."""
_SPARE_GLYPHS = "~^=+&%*!@:;,_|<>()0123456789"
_OPEN = ("floor", "floors", "ground", "walkable")


@dataclass(frozen=True)
class _Declared(Terrain):
    tile: str = ""
    """The name of the built-in tiles that show it."""


@dataclass
class Drawing:
    """Terrain is painted on it from the lowest layer up. Where nothing is painted, it is wall."""

    width: int
    height: int
    properties: Mapping[str, Any]
    meanings: Mapping[str, str]
    """The user's, for the names and numbers in the file."""
    things: list[Thing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.meanings = {key.lower(): meaning.lower() for key, meaning in self.meanings.items()}
        self.glyphs = np.full((self.height, self.width), ord(WALL), "<u4")
        self.blocked = np.zeros(self.glyphs.shape, bool)
        """What collision layers and shapes make solid, whatever it looks like."""
        legend = from_text(self.properties, "legend")
        with located("the property 'legend'"):
            self._declared = convert(legend, dict[str, _Declared])
            require_few(len(legend), MAX_TERRAINS, "terrains")
            for glyph in self._declared:
                if len(glyph) != 1:
                    raise InputError(f"{glyph!r} is not one character")
        self.legend = {g: Terrain(said.name, said.walkable) for g, said in self._declared.items()}
        self._glyphs = {terrain: glyph for glyph, terrain in self.legend.items()}
        self._glyphs |= {WALLS: WALL, FLOORS: FLOOR}

    def terrain(self, name: str, walkable: bool | None = None) -> Terrain | None:
        """What a word stands for, if it is known or if the file says whether it is walkable."""
        name = self.meanings.get(name.lower(), name)
        for said in self._declared.values():
            if walkable in (None, said.walkable) and name == said.tile:
                return Terrain(said.name, said.walkable)
        for terrain in self.legend.values():
            if walkable in (None, terrain.walkable) and name == terrain.name:
                return terrain
        if name.lower() in (*SOLID, *_OPEN):
            return FLOORS if (name.lower() in _OPEN if walkable is None else walkable) else WALLS
        if walkable is not None:
            return Terrain(name, walkable)
        groups = tileset().groups
        known = named(name, [own for own, group in groups.items() if group.terrain])
        return groups[known].terrain if known else None

    def layer_terrain(self, name: str) -> Terrain | None:
        """What a layer's name says about the tiles in it."""
        if name.lower() in self.meanings:
            return self.terrain(name)
        said = [word for word in words(name) if word in (*SOLID, *_OPEN)]
        return self.terrain(said[-1]) if said else None

    def paint(self, where: BoolArray, terrain: Terrain) -> None:
        self.glyphs[where] = self._code(terrain)

    def paint_each(self, places: IntArray, terrains: Sequence[Terrain | None]) -> BoolArray:
        """Paint each tile with `terrains[place]`, and return where that was not None."""
        codes = {terrain: self._code(terrain) for terrain in dict.fromkeys(terrains) if terrain}
        painted: BoolArray = np.array([bool(terrain) for terrain in terrains])[places]
        glyphs = np.array([codes[terrain] if terrain else 0 for terrain in terrains], "<u4")
        np.copyto(self.glyphs, glyphs[places], where=painted)
        return painted

    def _code(self, terrain: Terrain) -> int:
        if terrain not in self._glyphs:
            require_few(len(self.legend) + 1, MAX_TERRAINS, "terrains")
            choices = itertools.chain(_SPARE_GLYPHS, map(chr, itertools.count(0x4E00)))
            self._glyphs[terrain] = next(glyph for glyph in choices if glyph not in self.legend)
            self.legend[self._glyphs[terrain]] = terrain
        return ord(self._glyphs[terrain])

    def type_of(self, word: str) -> str:
        word = word.strip().lower()
        return self.meanings.get(word) or TYPE_SYNONYMS.get(word, word)

    def place(
        self, id: str, type: str, box: Sequence[float], name: str, fields: dict[str, Any]
    ) -> Thing:
        """`box` is the left, top, width and height, in tiles. Most things stand on one tile."""
        require_few(len(self.things) + 1, MAX_THINGS, "objects")
        left, top, width, height = box
        if type not in ("lock", "door", ROOM, *SOLID):
            left, top, width, height = left + width / 2, top + height / 2, 0, 0
        (x, across), (y, down) = _covered(left, width), _covered(top, height)
        thing = Thing(id, type, x, y, across, down, name, fields)
        if type in SOLID:
            self.blocked[window(x, y, across, down)] = True
        else:
            self.things.append(thing)
        return thing

    def block(self) -> BoolArray:
        """Make wall of what is `blocked`, and return where that changed anything."""
        solid = [WALL, *(glyph for glyph, terrain in self.legend.items() if not terrain.walkable)]
        changed: BoolArray = self.blocked & ~np.isin(self.glyphs, [ord(glyph) for glyph in solid])
        self.paint(changed, WALLS)
        return changed

    @property
    def tiles(self) -> list[str]:
        return [row.tobytes().decode("utf-32-le") for row in self.glyphs]

    @property
    def entities(self) -> list[dict[str, Any]]:
        return [entity_of(thing) for thing in self._entities()]

    def _entities(self) -> list[Thing]:
        return [thing for thing in self.things if thing.type not in (ROOM, DOORWAY, IGNORED)]

    def level(self, reading: Reading) -> GridLevel:
        said = {key.lower(): value for key, value in self.properties.items()}
        data: dict[str, Any] = {
            key: from_text(said, key) for key, value in said.items() if _is_table(value)
        }
        data |= {"tiles": self.tiles, "entities": self.entities, "rooms": rooms_of(self.things)}
        data |= {"legend": {glyph: vars(terrain) for glyph, terrain in self.legend.items()}}
        data |= {"solution": said.get("solution") or None}
        kinds = grid_kinds(reading)
        if said.get("kind"):
            with located("the property 'kind'"):
                kinds = grid_kinds(
                    Reading(reading.registry, kind=reading.registry.kind(str(said["kind"]).lower()))
                )
        ruled = {type for kind in kinds for type in kind.glyphs.values()}
        types = {thing.type for thing in self.things} & ruled
        kind = next((kind for kind in kinds if types <= set(kind.glyphs.values())), kinds[-1])
        try:
            level: GridLevel = kind.from_json(data)
        except InputError as error:
            self._name_by_place(error)
            raise
        level.provenance = data.get("provenance", {})  # Not its metrics: it may have been edited.
        level.provenance.pop("note", None)
        if lock := next(iter(false_links(self.things)), None):
            self.notes.append(f"{lock} links to a key, but only the same color makes them a pair")
        if self.notes:
            level.provenance["note"] = "; ".join(self.notes)
        return level

    def _name_by_place(self, error: InputError) -> None:
        """A designer knows an object by its place, not by its number in a list."""
        lists = {"entities": self._entities(), "rooms": [t for t in self.things if t.type == ROOM]}
        if error.places and (found := re.match(r"(entities|rooms)\[(\d+)\]\.?", error.places[0])):
            thing, key = str(lists[found[1]][int(found[2])]), error.places[0][found.end() :]
            names = [key] if error.cause.startswith(thing) else [thing, key]
            error.places[:1] = filter(None, names)


def ignored(meanings: Mapping[str, str]) -> set[str]:
    return {name.lower() for name, meaning in meanings.items() if meaning.lower() == IGNORED}


def _is_table(value: object) -> bool:
    return isinstance(value, str) and value.lstrip().startswith("{")


def _covered(start: float, length: float) -> tuple[int, int]:
    """The first and the count of the tiles whose middles a span covers; at least one."""
    first, end = math.ceil(start - 0.5), math.ceil(start + length - 0.5)
    return (first, end - first) if end > first else (int((start + length / 2) // 1), 1)


def window(x: int, y: int, width: int, height: int) -> tuple[slice, slice]:
    """The part of a box that can lie on a map."""
    return slice(max(0, y), max(0, y + height)), slice(max(0, x), max(0, x + width))
