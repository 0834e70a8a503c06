"""Templates in every orientation that they allow, packed into arrays for kernels."""

from __future__ import annotations

import functools
import string
from collections.abc import Sequence, Set
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pcg.core.arrays import ByteArray, Point
from pcg.core.errors import InputError
from pcg.kinds.dungeon.batch import Placement
from pcg.kinds.dungeon.level import TRANSFORMS
from pcg.kinds.dungeon.records import Records, record_type
from pcg.kinds.grid.level import FLOOR, WALL, Terrain

from .doorways import Doorway
from .orienting import ANY_USE, Oriented, claimed_tiles, orientations, reserved_of, spots_of
from .room_template import DATA, DOOR, Template, built_in_legend
from .sources import SETS, templates_of
from .widening import widened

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


class Fit(NamedTuple):
    """What two doors must have in common."""

    width: int
    socket: str

    def __str__(self) -> str:
        return f"{self.width} wide" + (f" with the socket {self.socket!r}" if self.socket else "")


class Fitting(NamedTuple):
    """What the options ask of the rooms."""

    corridor_width: int = 1
    wall_height: int = 1
    """The least; see `Template.wall_height`."""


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
        too_narrow = []
        for template in templates:
            if not (template.header.weight and template.header.limit):
                continue
            if not (fitted := widened(template, fitting.corridor_width)):
                too_narrow.append(template)
                continue
            for room in orientations(template, self._upright(*fitted)):
                self._add(room, template)
            self.templates.append(template)
        if not self._table:
            cause = "is too narrow for this corridor_width" if too_narrow else "is never used"
            raise InputError(
                f"the room {cause}, and there is no other to use",
                "change it, or add one",
                place=(too_narrow or templates)[0].place(),
            )
        self.wall_height = max(fitting.wall_height, *(t.wall_height for t in self.templates))
        self.shapes = Shapes(
            table=np.array(self._table, SHAPE),
            pixels=np.frombuffer(self._pixels, np.uint8),
            doors=np.array(self._doors, DOORWAY),
            spots=np.array(self._spots, SPOT),
            shared=int(all(template.drawing is None for template in self.templates)),
            headroom=self.wall_height if self.wall_height > 1 else 0,
        )

    def _upright(self, template: Template, doorways: list[Doorway]) -> Oriented:
        claimed = claimed_tiles(template, doorways, False)
        if template.drawing is not None:
            doorways = [door.carried_through(claimed) for door in doorways]
        spots = [*reserved_of(template, doorways), *spots_of(template, doorways)]
        return Oriented(self._codes(template, claimed), doorways, spots, 0)

    def _add(self, room: Oriented, template: Template) -> None:
        """Add a shape. One without a drawing is cut to the tiles that it claims."""
        codes, left, top = room.codes, 0, 0
        if template.drawing is None:
            rows, columns = np.flatnonzero(codes.any(axis=1)), np.flatnonzero(codes.any(axis=0))
            left, top = columns.item(0), rows.item(0)
            codes = codes[top : rows[-1] + 1, left : columns[-1] + 1]
        first_door, first_mark = len(self._doors), len(self._spots)
        for door in sorted(room.doors, key=lambda door: (door.facing, door)):
            fit = self.fits.setdefault(Fit(door.width, door.socket), len(self.fits))
            x, y = door.x - left, door.y - top
            self._doors.append((x, y, door.facing, door.width, door.depth, fit))
        self._spots += [(x - left, y - top, uses) for x, y, uses in room.spots]
        first_spot = len(self._spots) - sum(spot.uses == ANY_USE for spot in room.spots)
        uses = functools.reduce(int.__or__, (s.uses for s in room.spots if s.uses != ANY_USE), 0)
        spans = first_door, len(self._doors), first_mark, first_spot, len(self._spots), uses
        source = len(self.templates), template.header.limit
        self._table.append((*codes.shape[::-1], len(self._pixels), *spans, *source))
        self._pixels += codes.tobytes()
        self.placements.append(Placement(-left, -top, TRANSFORMS[room.transform]))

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


def library_of(
    sources: Sequence[str], folder: Path, fitting: Fitting, pinned: Sequence[Template] = ()
) -> Library:
    """The library of `options.templates`. Those of built-in rooms alone are made once."""
    sources = tuple(dict.fromkeys(sources))
    if set(sources) <= set(SETS) and not pinned:
        return _built_in_library(sources, fitting)
    return Library([*templates_of(sources, folder), *pinned], fitting)


@functools.cache
def _built_in_library(sources: tuple[str, ...], fitting: Fitting) -> Library:
    return Library(templates_of(sources, DATA), fitting)
