"""Templates in every orientation that they allow, packed into arrays for kernels."""

from __future__ import annotations

import collections
import functools
import string
from collections.abc import Sequence, Set
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from pcg.core.arrays import ByteArray, Point
from pcg.core.errors import ImpossibleError, InputError
from pcg.kinds.dungeon.batch import Placement
from pcg.kinds.dungeon.level import TRANSFORMS
from pcg.kinds.dungeon.records import Records, record_type
from pcg.kinds.grid.level import FLOOR, WALL, Terrain

from .doorways import MAX_SIDE, Doorway
from .joins import leading_out, on_a_screen, screen_of
from .orienting import ANY_USE, Oriented, claimed_tiles, orientations, reserved_of, spots_of
from .plain import PLAIN_HEADER
from .room_template import DATA, DOOR, Template, built_in_legend
from .sources import SETS, templates_of
from .widening import widened

Joins = Literal["corridors", "doors", "grid"]

# A tile while a dungeon is being built: untouched rock, or a glyph with a flag.
ROCK, WALKABLE = 0, 128
WALL_CODE, FLOOR_CODE, DOOR_CODE = ord(WALL), ord(FLOOR) | WALKABLE, ord(DOOR) | WALKABLE

SHAPE = record_type(
    "width height first_pixel first_door end_door first_mark first_spot end uses template limit"
)
"""A shape has the doors from `first_door` to `end_door`, and spots from `first_spot` to `end`."""
DOORWAY = record_type("x y facing width depth fit")
"""As a `Doorway`. Two doors can be joined only if they have the same `fit`."""
SPOT = record_type("x y uses")
"""Before a shape's first spot, from `first_mark` on, lie its `orienting.reserved_of`. The shape's
`uses` has the bits of them all.
"""


class Shapes(NamedTuple):
    """A shape is a template in one orientation, walls included."""

    table: Records
    pixels: ByteArray
    doors: Records
    """Each shape's are in the order of their facings, and then along the wall."""
    spots: Records
    """Where things may be put. Items take a shape's spots from the front, enemies from the back."""
    shared: int
    """How many tiles two rooms may overlap: 1 for a wall, or 0 if any room must stay as drawn."""
    headroom: int
    """The tiles above a corridor that are kept for its wall's face. With 0, it needs just one
    solid tile there, which may be another's wall.
    """
    corridors: int
    """1 if corridors join the rooms, or 0 if their doors must touch."""
    screen: Point
    """Rooms lie at multiples of this: the size of each on a grid, and otherwise (1, 1)."""


class Fit(NamedTuple):
    """What two doors must have in common."""

    width: int
    socket: str
    along: int | None
    """On a grid, where the door is along its wall."""

    def __str__(self) -> str:
        socket = f" with the socket {self.socket!r}" if self.socket else ""
        return f"{self.width} wide{socket}" + ("" if self.along is None else f" at {self.along}")


class Fitting(NamedTuple):
    """What the options ask of the rooms."""

    corridor_width: int = 1
    wall_height: int = 1
    """The least; see `Template.wall_height`."""
    joins: Joins = "corridors"
    boxed: bool = False
    """Whether corridors keep out of a room's whole rectangle, as those of a graph do."""

    @classmethod
    def of(cls, options: Any) -> Fitting:
        return cls(options.corridor_width, joins=options.joins, boxed=bool(options.graph))


class Library:
    def __init__(self, templates: Sequence[Template], fitting: Fitting) -> None:
        self.legend = dict(built_in_legend())
        self.templates: list[Template] = []
        self.placements: list[Placement] = []
        """For each shape, what a level says of a room that has it."""
        self.fits: dict[Fit, int] = {}
        """The number of each, as a door's `fit` has it."""
        self._table: list[tuple[int, ...]] = []
        self._doors: list[tuple[int, ...]] = []
        self._spots: list[tuple[int, ...]] = []
        self._pixels = bytearray()
        self.drawings = None
        if any(template.drawing is not None for template in templates):
            from .drawn import RoomDrawings

            self.drawings = RoomDrawings(templates)
        self.most_links: list[int] = []
        """For each shape, how many of its doors can be in use at once."""
        self._fitting = fitting
        self._screen = screen_of(templates) if fitting.joins == "grid" else None
        self.left_out: dict[Template, str] = {}
        """The templates that are never placed, each with the reason."""
        too_narrow = []
        our_width = _width_for_our_rooms(templates, fitting.corridor_width)
        for template in templates:
            if not (template.header.weight and template.header.limit):
                key = "limit" if template.header.weight else "weight"
                self.left_out[template] = f"its `{key}` is 0"
                continue
            width = our_width if _is_ours(template) else fitting.corridor_width
            if not (fitted := widened(template, width)):
                self.left_out[template] = f"it is too narrow for corridors {width} wide"
                too_narrow.append(template)
                continue
            shapes_before = len(self._table)
            for room in orientations(template, self._upright(*fitted)):
                if framed := self._framed(room, template):
                    self._add(*framed, template)
            if len(self._table) > shapes_before:
                self.templates.append(template)
            else:
                self.left_out[template] = "it does not fit a screen of the grid"
        if not self._table:
            cause = "is too narrow for this corridor_width" if too_narrow else "is never used"
            raise InputError(
                f"the room {cause}, and there is no other to use",
                "change it, or add one",
                place=(too_narrow or templates)[0].place(),
            )
        self.wall_height = max(fitting.wall_height, *(t.wall_height for t in self.templates))
        corridors = fitting.joins == "corridors"
        self.shapes = Shapes(
            table=np.array(self._table, SHAPE),
            pixels=np.frombuffer(self._pixels, np.uint8),
            doors=np.array(self._doors, DOORWAY),
            spots=np.array(self._spots, SPOT),
            shared=int(corridors and all(template.drawing is None for template in self.templates)),
            headroom=self.wall_height if self.wall_height > 1 else 0,
            corridors=int(corridors),
            screen=self._screen or (1, 1),
        )

    def _upright(self, template: Template, doorways: list[Doorway]) -> Oriented:
        touching = self._fitting.joins != "corridors"
        claimed = claimed_tiles(template, doorways, touching)
        if template.drawing is not None or touching:
            doorways = [door.carried_through(claimed) for door in doorways]
        if touching or self._fitting.boxed:
            doorways = leading_out(doorways, template, claimed, touching)
        if not doorways:
            raise ImpossibleError(
                "no door of this room leads straight to its edge, as this recipe needs",
                "put one in an outermost wall",
                place=template.place(),
            )
        spots = [*reserved_of(template, doorways), *spots_of(template, doorways)]
        return Oriented(self._codes(template, claimed), doorways, spots, 0)

    def _framed(self, room: Oriented, template: Template) -> tuple[Oriented, Point] | None:
        """The room in the rectangle that it takes up, and where the template's corner lies in that.
        One without a drawing is cut to the tiles that it claims. None if it does not fit a screen.
        """
        if self._screen and template.built_in:
            return on_a_screen(room, self._screen, WALL_CODE)
        if self._screen and room.codes.shape[::-1] != self._screen:
            return None
        if template.drawing is not None or self._fitting.joins != "corridors":
            return room, (0, 0)
        rows, columns = (np.flatnonzero(room.codes.any(axis=axis)).tolist() for axis in (1, 0))
        left, top = columns[0], rows[0]
        codes = room.codes[top : rows[-1] + 1, left : columns[-1] + 1]
        if left or top:
            doors = [door._replace(x=door.x - left, y=door.y - top) for door in room.doors]
            spots = [spot._replace(x=spot.x - left, y=spot.y - top) for spot in room.spots]
            room = room._replace(doors=doors, spots=spots)
        return room._replace(codes=codes), (-left, -top)

    def _add(self, room: Oriented, origin: Point, template: Template) -> None:
        first_door, first_mark = len(self._doors), len(self._spots)
        links, free_from = 0, [0, 0, 0, 0]
        for door in sorted(room.doors, key=lambda door: (door.facing, door)):
            along = door.x if door.facing % 2 else door.y
            fit = Fit(door.width, door.socket, along if self._screen else None)
            self._doors.append((*door[:5], self.fits.setdefault(fit, len(self.fits))))
            if along >= free_from[door.facing]:
                links += 1
                free_from[door.facing] = MAX_SIDE if self._screen else along + door.width + 1
        self.most_links.append(links)
        self._spots += room.spots
        first_spot = len(self._spots) - sum(spot.uses == ANY_USE for spot in room.spots)
        uses = functools.reduce(int.__or__, (s.uses for s in room.spots if s.uses != ANY_USE), 0)
        spans = first_door, len(self._doors), first_mark, first_spot, len(self._spots), uses
        source = len(self.templates), template.header.limit
        self._table.append((*room.codes.shape[::-1], len(self._pixels), *spans, *source))
        self._pixels += room.codes.tobytes()
        self.placements.append(Placement(*origin, TRANSFORMS[room.transform]))

    def _codes(self, template: Template, claimed: Set[Point]) -> ByteArray:
        """The room with its doors shut, and ROCK for what it does not claim."""
        codes = {ord(WALL): WALL_CODE, ord(FLOOR): FLOOR_CODE}
        text = "".join(template.rows)
        for glyph in sorted(set(text) & template.legend.keys()):
            terrain = template.legend[glyph]
            code = ord(self._glyph(terrain, glyph, template)) | WALKABLE * terrain.walkable
            codes[ord(glyph)] = WALL_CODE if terrain.name == "door" else code
        drawn = np.frombuffer(text.translate(codes).encode("latin-1"), np.uint8)
        drawn = drawn.reshape(len(template.rows), -1)
        grid, (xs, ys) = np.full_like(drawn, ROCK), np.array(list(claimed)).T
        grid[ys, xs] = drawn[ys, xs]
        for x, y in template.door_area_tiles:
            grid[y, x] = WALL_CODE
        return grid

    def _glyph(self, terrain: Terrain, drawn: str, template: Template) -> str:
        """One glyph for each terrain, though two templates may draw different ones alike."""
        if self.legend.get(drawn) == terrain:
            return drawn
        choices = [glyph for glyph, known in self.legend.items() if known == terrain]
        usable = string.ascii_letters + string.digits + "()[]{}<>/_`$"
        choices += [g for g in drawn + usable if g in usable and g not in self.legend]
        if not choices:
            raise InputError("too many kinds of terrain", "reuse some", place=template.place())
        self.legend[choices[0]] = terrain
        return choices[0]


def _is_ours(template: Template) -> bool:
    """Whether it is from a built-in set, and so neither the user's nor a part of a sketch."""
    return template.header is PLAIN_HEADER or (template.built_in and bool(template.file))


def _width_for_our_rooms(templates: Sequence[Template], corridor_width: int) -> int:
    """The width that built-in rooms give their doors: `corridor_width`, unless none of the user's
    doors would match that. Then it is the commonest width among those.
    """
    if not any(map(_is_ours, templates)):
        return corridor_width
    widths = collections.Counter(
        max(door.width, corridor_width)
        for template in templates
        if not template.built_in and template.header.weight and template.header.limit
        for door in template.places_for_doors(corridor_width)
        if not door.socket
    )
    if not widths or corridor_width in widths:
        return corridor_width
    return widths.most_common(1)[0][0]


def library_of(
    sources: Sequence[str], folder: Path, fitting: Fitting, pinned: Sequence[Template] = ()
) -> Library:
    """The library of `options.templates`. That of the same text rooms again is made only once."""
    sources = tuple(dict.fromkeys(sources))
    if set(sources) <= set(SETS) and not pinned:
        return _built_in_library(sources, fitting)
    templates = (*templates_of(sources, folder), *pinned)
    if pinned or any(template.drawing is not None for template in templates):
        return Library(templates, fitting)
    return _library_of_text(templates, fitting)


@functools.cache
def _built_in_library(sources: tuple[str, ...], fitting: Fitting) -> Library:
    return Library(templates_of(sources, DATA), fitting)


@functools.lru_cache(maxsize=2)
def _library_of_text(templates: tuple[Template, ...], fitting: Fitting) -> Library:
    return Library(templates, fitting)
