"""A room template: a drawing, whatever file it came from, and what makes one usable."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from pcg.core.arrays import BoolArray, Point
from pcg.core.errors import InputError
from pcg.core.validation import Table, read_toml
from pcg.grid.directions import AROUND, STEPS
from pcg.kinds.grid.level import FLOOR, WALL, Entity, Terrain

from .doorways import MAX_SIDE, DoorArea, Doorway, Interior, places_along, stretches
from .marks import Mark

DATA = Path(__file__).parents[1] / "data"
DOOR = "+"

_IN_WALLS = ("torch", "banner", "door")

Tag = Annotated[str, msgspec.Meta(min_length=1, max_length=64)]


class Header(Table):
    """The `key: value` lines above a room's drawing, or the properties of its map."""

    tags: tuple[Tag, ...] = ()
    weight: Annotated[float, msgspec.Meta(ge=0, le=1e6)] = 1.0
    limit: Annotated[int, msgspec.Meta(ge=0, le=10**6)] = 10**6
    rotate: bool = True
    mirror: bool = True
    door_width: Annotated[int, msgspec.Meta(ge=1, le=MAX_SIDE)] | Literal["drawn"] | None = None
    """How wide a door in a run of door tiles is: by default, as wide as `corridor_width`."""


@functools.cache
def built_in_legend() -> dict[str, Terrain]:
    return {
        glyph: Terrain(name, group == "walkable")
        for group, names in read_toml(DATA / "terrain.toml").items()
        for glyph, name in names.items()
    }


@dataclass(frozen=True, eq=False, kw_only=True)
class Template:
    """Rows of equal length, whose glyphs are wall, floor or in the legend."""

    name: str
    rows: tuple[str, ...]
    legend: Mapping[str, Terrain] = field(default_factory=built_in_legend)
    header: Header = field(default_factory=Header)
    prizes: tuple[Point, ...] = ()
    """The best places for a start, an exit, a key or an item."""
    posts: tuple[Point, ...] = ()
    """The best places for an enemy."""
    marks: tuple[Mark, ...] = ()
    """Places that are kept for certain things, which then go nowhere else in this room."""
    mark_types: Mapping[Point, str] = field(default_factory=dict)
    """The type of the object that makes each mark, for messages."""
    spawners: tuple[Entity, ...] = ()
    """The game's own objects that get a budget."""
    taken: tuple[Point, ...] = ()
    """Places where nothing may be put, unless a mark says so."""
    door_areas: tuple[DoorArea, ...] = ()
    """One for each doorway that is an object. Tiles of the terrain `door` give further ones."""
    sockets: Mapping[str, str] = field(default_factory=dict)
    """The socket of each glyph of the terrain `door` that has one."""
    drawing: Any = None
    """The room's art, if it was drawn in an editor. Such a room is never altered or overlapped,
    and each orientation that its header allows is a shape of its own.
    """
    claimed: BoolArray | None = None
    """The tiles that the drawing covers, as `[y, x]`. By default it covers all of them."""
    wall_height: int = 1
    """The solid tiles that a corridor needs above it, to match this room's tall wall faces."""
    file: str = ""
    first_line: int = 0
    """The line of the top row, or 0 if the file is not text."""

    def place(self, y: int = 0) -> str:
        """The file, for a message; and if that is text, the line of a row."""
        if self.file and self.first_line:
            return f"{self.file}: line {self.first_line + y}"
        return self.file or self.name

    def at(self, x: int, y: int) -> str:
        """Where a tile is, for a message whose `place` is that of its row."""
        return f"at x = {x}" if self.first_line else f"at ({x}, {y})"

    @property
    def built_in(self) -> bool:
        return not self.file or self.file.startswith(str(DATA))

    @functools.cached_property
    def door_area_tiles(self) -> set[Point]:
        return {tile for area in self.door_areas for tile in area.tiles()}

    def _tiles(self, glyphs: Set[str]) -> set[Point]:
        rows = enumerate(self.rows)
        return {(x, y) for y, row in rows for x, glyph in enumerate(row) if glyph in glyphs}

    @functools.cached_property
    def inside(self) -> set[Point]:
        """Everything that the walls enclose: floor, pools and furniture."""
        glyphs = {FLOOR, *(g for g, t in self.legend.items() if t.name not in _IN_WALLS)}
        return self._tiles(glyphs) - self.door_area_tiles

    @functools.cached_property
    def floor(self) -> set[Point]:
        walkable = {glyph for glyph, terrain in self.legend.items() if terrain.walkable}
        return self._tiles({FLOOR, *walkable}) & self.inside

    @functools.cached_property
    def _stretches(self) -> list[Doorway]:
        """The runs of door tiles, each as one doorway."""
        marks = self._tiles({g for g, terrain in self.legend.items() if terrain.name == "door"})
        marks -= self.door_area_tiles
        areas = [
            DoorArea(x, y, socket=self.sockets.get(self.rows[y][x], ""))
            for y, x in sorted((y, x) for x, y in marks)
        ]
        return list(stretches(self._doorway(area).carried_through(marks) for area in areas))

    @functools.cached_property
    def doorways(self) -> list[Doorway]:
        return self.places_for_doors(1)

    def places_for_doors(self, corridor_width: int) -> list[Doorway]:
        """A door area is one place. A run of door tiles has one wherever a door fits along it."""
        width = self.header.door_width or 1
        places = [self._doorway(area) for area in self.door_areas]
        if width == "drawn":
            return places + self._stretches
        for stretch in self._stretches:
            if stretch.width < width:
                raise InputError(
                    f"the door {self.at(stretch.x, stretch.y)} is narrower than the door_width "
                    f"of {width}",
                    "draw it wider, or write `door_width: drawn`",
                    place=self.place(stretch.y),
                )
            places += places_along(stretch, max(width, corridor_width))
        return places

    @functools.cached_property
    def _interior(self) -> Interior:
        return Interior(self.floor, self.inside)

    def _doorway(self, area: DoorArea) -> Doorway:
        within = 0 <= area.x <= len(self.rows[0]) - area.width
        within &= 0 <= area.y <= len(self.rows) - area.height
        if not (within and (doorway := self._interior.doorway(area))):
            raise InputError(
                f"the door {self.at(area.x, area.y)} leads nowhere",
                "put it in an outer wall, away from a corner, with floor behind it",
                place=self.place(area.y),
            )
        return doorway

    @functools.cached_property
    def validated(self) -> Template:
        self.validate()
        return self

    def validate(self) -> None:
        width, height = len(self.rows[0]), len(self.rows)
        if not self.floor:
            raise InputError("the room has no floor", f"draw some with {FLOOR}", place=self.place())
        for x, y in sorted(self.inside):
            if not (0 < x < width - 1 and 0 < y < height - 1):
                raise InputError(
                    f"the wall has a gap {self.at(x, y)}",
                    f"close it with {WALL}, or make it a door with {DOOR}",
                    place=self.place(y),
                )
        if not self.doorways:
            door = DOOR if self.drawing is None else "door object"
            raise InputError(
                "the room has no door", f"put a {door} in its outer wall", place=self.place()
            )
        largest = max(regions(self.floor), key=len)
        if cut_off := self.floor - largest:
            x, y = min(cut_off)
            raise InputError(
                f"the floor {self.at(x, y)} is cut off",
                "open a way to it, or fill it",
                place=self.place(y),
            )
        for spawner in self.spawners:
            near = ((spawner.x + dx, spawner.y + dy) for dx, dy in ((0, 0), *AROUND))
            within = 0 <= spawner.x < width and 0 <= spawner.y < height
            if not (within and self.drawing is not None) and self.inside.isdisjoint(near):
                raise InputError(
                    f"the {spawner.type} {self.at(*spawner.at)} is outside the room",
                    "move it",
                    place=self.place(spawner.y),
                )
        marked = ((mark.x, mark.y) for mark in self.marks)
        if misplaced := {*self.prizes, *self.posts, *marked} - self.floor:
            x, y = min(misplaced)
            what = self.mark_types.get((x, y), "object")
            raise InputError(
                f"the {what} {self.at(x, y)} is not on floor",
                "move it",
                place=self.place(y),
            )


def require_room_size(rows: Sequence[str]) -> None:
    if max(len(rows), *map(len, rows)) > MAX_SIDE:
        raise InputError(f"a room is at most {MAX_SIDE} tiles a side")


def regions(tiles: Set[Point]) -> Iterator[set[Point]]:
    """The connected parts of a set of tiles."""
    left = set(tiles)
    for first in sorted(tiles):
        if first not in left:
            continue
        region = [first]
        left.remove(first)
        for x, y in region:
            for dx, dy in STEPS:
                if (neighbour := (x + dx, y + dy)) in left:
                    left.remove(neighbour)
                    region.append(neighbour)
        yield set(region)
