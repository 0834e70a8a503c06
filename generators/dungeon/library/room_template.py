"""A room template: a drawing, whatever file it came from, and what makes one usable."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from pcg.core.arrays import Point
from pcg.core.errors import InputError
from pcg.core.validation import Table, read_toml
from pcg.grid.directions import STEPS
from pcg.kinds.grid.level import FLOOR, WALL, Terrain

DATA = Path(__file__).parents[1] / "data"
DOOR = "+"
MAX_SIDE = 128

_IN_WALLS = ("torch", "banner", "door")

Tag = Annotated[str, msgspec.Meta(min_length=1, max_length=64)]


class Header(Table):
    """The `key: value` lines above a room's drawing, or the properties of its map."""

    tags: tuple[Tag, ...] = ()
    weight: Annotated[float, msgspec.Meta(ge=0, le=1e6)] = 1.0
    limit: Annotated[int, msgspec.Meta(ge=0, le=10**6)] = 10**6
    rotate: bool = True
    mirror: bool = True


class Doorway(NamedTuple):
    x: int
    y: int
    facing: int
    """The direction that leads out of the room."""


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
    taken: tuple[Point, ...] = ()
    """Places where nothing may be put."""
    file: str = ""
    first_line: int = 0
    """The line of the top row, or 0 if the file is not text."""

    def place(self, y: int = 0) -> str:
        """Where a row is, for a message."""
        row = f"line {self.first_line + y}" if self.first_line else f"row {y}"
        return f"{self.file}: {row}" if self.file else self.name

    def _tiles(self, glyphs: Set[str]) -> set[Point]:
        rows = enumerate(self.rows)
        return {(x, y) for y, row in rows for x, glyph in enumerate(row) if glyph in glyphs}

    @functools.cached_property
    def inside(self) -> set[Point]:
        """Everything that the walls enclose: floor, pools and furniture."""
        return self._tiles({FLOOR, *(g for g, t in self.legend.items() if t.name not in _IN_WALLS)})

    @functools.cached_property
    def floor(self) -> set[Point]:
        walkable = {glyph for glyph, terrain in self.legend.items() if terrain.walkable}
        return self._tiles({FLOOR, *walkable}) & self.inside

    @functools.cached_property
    def doorways(self) -> list[Doorway]:
        marks = self._tiles({g for g, terrain in self.legend.items() if terrain.name == "door"})
        doorways = []
        for y, x in sorted((y, x) for x, y in marks):
            if not (doorway := doorway_at(x, y, self.floor, self.inside)):
                raise InputError(
                    f"the door at x = {x} leads nowhere",
                    "put it in an outer wall, away from a corner, with floor behind it",
                    place=self.place(y),
                )
            doorways.append(doorway)
        return doorways

    def validate(self) -> None:
        width, height = len(self.rows[0]), len(self.rows)
        if not self.floor:
            raise InputError("the room has no floor", f"draw some with {FLOOR}", place=self.place())
        for x, y in sorted(self.inside):
            if not (0 < x < width - 1 and 0 < y < height - 1):
                raise InputError(
                    f"the wall has a gap at x = {x}",
                    f"close it with {WALL}, or make it a door with {DOOR}",
                    place=self.place(y),
                )
        if not self.doorways:
            raise InputError(
                "the room has no door", f"put a {DOOR} in its outer wall", place=self.place()
            )
        largest = max(regions(self.floor), key=len)
        if cut_off := self.floor - largest:
            x, y = min(cut_off)
            raise InputError(
                f"the floor at x = {x} is cut off",
                "open a way to it, or fill it",
                place=self.place(y),
            )
        if misplaced := {*self.prizes, *self.posts} - self.floor:
            x, y = min(misplaced)
            raise InputError(
                f"the object at x = {x} is not on floor", "move it", place=self.place(y)
            )


def require_room_size(rows: Sequence[str]) -> None:
    if max(len(rows), *map(len, rows)) > MAX_SIDE:
        raise InputError(f"a room is at most {MAX_SIDE} tiles a side")


def doorway_at(x: int, y: int, floor: Set[Point], inside: Set[Point]) -> Doorway | None:
    """A door needs floor behind it, wall to each side, and nothing of its own room ahead."""
    for facing, (dx, dy) in enumerate(STEPS):
        if (x - dx, y - dy) in floor and inside.isdisjoint([(x + dy, y + dx), (x - dy, y - dx)]):
            ahead = range(1, min(len(inside), MAX_SIDE))
            if inside.isdisjoint((x + n * dx, y + n * dy) for n in ahead):
                return Doorway(x, y, facing)
    return None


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
