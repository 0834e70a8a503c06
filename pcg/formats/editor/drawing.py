"""What was drawn in an editor, and the level that it stands for."""

from __future__ import annotations

import difflib
import functools
import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...art.tiles.tileset import named, tileset, words
from ...core.arrays import BoolArray, IntArray
from ...core.document import Document
from ...core.errors import InputError, located
from ...core.format import Reading
from ...core.validation import convert
from ...kinds.grid.kind import MAX_TERRAINS, GridKind, require_few
from ...kinds.grid.level import FLOOR, WALL, WIDE_TYPES, GridLevel, Terrain
from ...kinds.grid.mechanisms import IS_INERT, MECHANISM_TYPES, predates_rule
from ..txt import grid_kinds
from .room_notes import RoomNotes
from .settings import ORDER, MapSettings
from .shapes import MAX_SHAPE_TILES, Cover, Outline, cover_of, spanned
from .things import (
    DOORWAY,
    ENTITY_TYPES,
    IS_ENTITY,
    MAX_THINGS,
    ROOM,
    SOLID,
    TYPE_SYNONYMS,
    Thing,
    entity_of,
    false_links,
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
    """Terrain is laid on it from the lowest layer up. Where nothing is painted, it is wall."""

    width: int
    height: int
    properties: Mapping[str, Any]
    meanings: Mapping[str, str]
    """The user's, for the names and numbers in the file."""
    document: Document | None = None
    """The file that it is in, if that keeps whatever the level leaves out."""
    things: list[Thing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.meanings = {key.lower(): meaning.lower() for key, meaning in self.meanings.items()}
        self.glyphs = np.full((self.height, self.width), ord(WALL), "<u4")
        self.blocked = np.zeros(self.glyphs.shape, bool)
        """What collision layers and shapes make solid, whatever it looks like."""
        self.blockers: dict[str, IntArray] = {}
        """The numbers of the tiles that each solid object blocks, by its id. `block` fills it."""
        self._looks_open = np.zeros(self.glyphs.shape, bool)
        """Where walkable terrain was laid over solid terrain, which it does not open."""
        self._laid_solid = np.zeros(self.glyphs.shape, bool)
        self._covers: list[tuple[str, Cover]] = []
        self._shape_tiles = 0
        self.settings = MapSettings(self.properties)
        self.room_notes = RoomNotes.of(self.settings)
        """None unless the map was put together from drawn rooms."""
        legend = self.settings.table("legend")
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
        said = [word for word in claims(name) if word in (*SOLID, *_OPEN)]
        return self.terrain(said[-1]) if said else None

    def paint(self, where: BoolArray, terrain: Terrain) -> None:
        self.glyphs[where] = self._code(terrain)

    def paint_each(self, places: IntArray, terrains: Sequence[Terrain | None]) -> BoolArray:
        """Lay `terrains[place]` on each tile, and return where that was not None.

        As in a game, where each layer collides by itself, no layer opens what another makes solid.
        """
        codes = {terrain: self._code(terrain) for terrain in dict.fromkeys(terrains) if terrain}
        painted: BoolArray = np.array([bool(terrain) for terrain in terrains])[places]
        solid = np.array([bool(terrain and not terrain.walkable) for terrain in terrains])[places]
        glyphs = np.array([codes[terrain] if terrain else 0 for terrain in terrains], "<u4")
        over_solid = painted & ~solid & self._laid_solid
        np.copyto(self.glyphs, glyphs[places], where=painted & ~over_solid)
        self._looks_open = (self._looks_open | over_solid) & ~solid
        self._laid_solid |= solid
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
        unplaced = Thing(id, type, 0, 0, fields=fields)
        if type in MECHANISM_TYPES and predates_rule(type, entity_of(unplaced), self._provenance):
            fields[IS_INERT] = True
        if unplaced.role not in (*WIDE_TYPES, "door", ROOM, DOORWAY, *SOLID):
            left, top, width, height = left + width / 2, top + height / 2, 0, 0
        (x, across), (y, down) = spanned(left, width), spanned(top, height)
        thing = Thing(id, type, x, y, across, down, name, fields)
        if type in SOLID:
            self.add_solid(id, [Outline.of_box(*box)])
        elif type != IGNORED:
            self.things.append(thing)
        return thing

    @functools.cached_property
    def _provenance(self) -> dict[str, Any]:
        return self.settings.table("provenance")

    def add_solid(self, id: str, outlines: Iterable[Outline]) -> None:
        for outline in outlines:
            cover = cover_of(outline, self.width, self.height)
            self._shape_tiles += len(cover.inside) + len(cover.near)
            require_few(self._shape_tiles, MAX_SHAPE_TILES, "tiles under its solid shapes")
            self.blocked.flat[cover.inside] = True
            self._covers.append((id, cover))

    @property
    def has_solid_terrain(self) -> bool:
        return bool(self._laid_solid.any())

    def block(self) -> BoolArray:
        """Make wall of what is `blocked`, and return where that changed anything.

        Where an outline runs between two open tiles, the one that it runs through is blocked too.
        """
        was_solid = self.solid()
        solid = (was_solid | self.blocked).ravel()
        for id, cover in self._covers:
            cut = cover.near[~solid[cover.near] & ~solid[cover.far]]
            solid[cut] = True
            self.blockers[id] = np.r_[self.blockers.get(id, cut[:0]), cover.inside, cut]
        changed: BoolArray = solid.reshape(was_solid.shape) & ~was_solid
        self.paint(changed, WALLS)
        if self.room_notes:
            self.room_notes.apply(self)
            shown = {*self._declared, *map(chr, np.unique(self.glyphs).tolist())}
            self.legend = {glyph: own for glyph, own in self.legend.items() if glyph in shown}
        elif self._looks_open.any():
            self.note_at(self._looks_open, "look open, but lie over solid ones")
        if order := self.settings.text(ORDER).split():
            ranks = {id: rank for rank, id in enumerate(order)}
            self.things.sort(key=lambda thing: ranks.get(str(thing.id), len(order)))
        return changed

    def note_at(self, where: BoolArray, what: str) -> None:
        y, x = np.argwhere(where)[0].tolist()
        self.notes.append(f"tiles from ({x}, {y}) on, {np.count_nonzero(where)} in all, {what}")

    def solid(self) -> BoolArray:
        solid = [WALL, *(glyph for glyph, terrain in self.legend.items() if not terrain.walkable)]
        return np.isin(self.glyphs, [ord(glyph) for glyph in solid])

    @property
    def tiles(self) -> list[str]:
        return [row.tobytes().decode("utf-32-le") for row in self.glyphs]

    @property
    def entities(self) -> list[dict[str, Any]]:
        return [entity_of(thing) for thing in self.things if thing.is_entity]

    def placed(self, kind: Any) -> list[Thing]:
        """The things that are part of the level.

        A document may also have objects off the map, and the game's own, such as lamps, on walls.
        """
        if self.document is None:
            return self.things
        solid, ruled = self.solid(), {*ENTITY_TYPES, *kind.ruled_types()}
        within = {thing.type for thing in self.things if self._is_within(thing)}

        def belongs(thing: Thing) -> bool:
            if not self._is_within(thing):  # The only start or exit is an error, not a stray.
                return thing.type in ("start", "exit") and thing.type not in within
            if thing.type in ruled or not thing.is_entity:
                return True
            is_old = self._provenance.get("pcg") == "0.1.0"  # That release kept those on walls too.
            return bool(thing.fields.get(IS_ENTITY, is_old or not solid[thing.y, thing.x]))

        return list(filter(belongs, self.things))

    def _is_within(self, thing: Thing) -> bool:
        across = 0 <= thing.x <= self.width - thing.width
        return across and 0 <= thing.y <= self.height - thing.height

    def level(self, reading: Reading) -> GridLevel:
        level = self.level_as(self._kind(reading))
        if self.room_notes and self.document and level.kind.name == "dungeon":
            from ..rooms.art import MapArt

            level.art = MapArt(self.document)
        return level

    def _kind(self, reading: Reading) -> GridKind[Any]:
        """The one that the map names, or else the simplest that has rules for its objects."""
        names = [kind.name for kind in grid_kinds(Reading(reading.registry))]
        name = self.settings.text("kind").lower()
        # A game's own property may be called kind too, but not on a map that has our others.
        has_ours = self.settings.solution() or self.settings.table("provenance")
        if name in names or (has_ours and difflib.get_close_matches(name, names, cutoff=0.75)):
            with located("the property 'kind'"):
                reading = Reading(reading.registry, kind=reading.registry.kind(name))
        kinds = grid_kinds(reading)
        ruled = {type for kind in kinds for type in kind.ruled_types()}
        types = {thing.role for thing in self.things if self._is_within(thing)} & ruled
        return next((kind for kind in kinds if types <= kind.ruled_types()), kinds[-1])

    def level_as(self, kind: Any) -> GridLevel:
        things, data = self.placed(kind), self.settings.tables(kind) | self.settings.switches(kind)
        entities = [thing for thing in things if thing.is_entity]
        data |= {"tiles": self.tiles, "entities": list(map(entity_of, entities))}
        data |= {"legend": {glyph: vars(terrain) for glyph, terrain in self.legend.items()}}
        data |= {"rooms": rooms_of(things), "solution": self.settings.solution()}
        try:
            level: GridLevel = kind.from_json(data)
        except InputError as error:
            _name_by_place(error, entities, [thing for thing in things if thing.type == ROOM])
            raise
        level.document = self.document
        level.provenance = data.get("provenance", {})  # Not its metrics: it may have been edited.
        level.provenance.pop("note", None)
        if notes := self.notes + self._remarks(things, kind):
            level.provenance["note"] = "; ".join(notes)
        return level

    def _remarks(self, placed: list[Thing], kind: GridKind[Any]) -> list[str]:
        notes = [
            f"{lock} links to a key, but only the same color makes them a pair"
            for lock in false_links(placed)[:1]
        ]
        kept = set(map(id, placed))
        if strays := [str(thing) for thing in self.things if id(thing) not in kept]:
            notes.append(f"left out as not on the map's floor: {some_of(strays)}")
        if names := self.settings.left_out(kind):
            notes.append(f"left out as the game's own: the property {some_of(names)}")
        return notes


def _name_by_place(error: InputError, entities: list[Thing], rooms: list[Thing]) -> None:
    """A designer knows an object by its place, not by its number in a list."""
    if error.places and (found := re.match(r"(entities|rooms)\[(\d+)\]\.?", error.places[0])):
        things = rooms if found[1] == "rooms" else entities
        thing, key = str(things[int(found[2])]), error.places[0][found.end() :]
        error.places[:1] = filter(None, (thing, key))


def claims(layer_name: str) -> list[str]:
    """Its words, unless it denies them, as "No collision" does."""
    said = list(words(layer_name))
    return [] if {"no", "non"} & set(said) else said


def some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if names[3:] else "")


def ignored(meanings: Mapping[str, str]) -> set[str]:
    return {name.lower() for name, meaning in meanings.items() if meaning.lower() == IGNORED}


def window(x: int, y: int, width: int, height: int) -> tuple[slice, slice]:
    """The part of a box that can lie on a map."""
    return slice(max(0, y), max(0, y + height)), slice(max(0, x), max(0, x + width))
