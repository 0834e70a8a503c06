"""The geometry of doors: from the tiles that a designer marked to doorways through a wall."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from pcg.core.arrays import Point
from pcg.grid.directions import STEPS

MAX_SIDE = 128


class DoorArea(NamedTuple):
    """A door as an editor has it: one rectangle of tiles for one doorway."""

    x: int
    y: int
    width: int = 1
    height: int = 1
    socket: str = ""

    def tiles(self) -> list[Point]:
        columns, rows = range(self.x, self.x + self.width), range(self.y, self.y + self.height)
        return list(itertools.product(columns, rows))


class Doorway(NamedTuple):
    """A way through a wall. (x, y) is the top or left tile of its outermost row."""

    x: int
    y: int
    facing: int
    """The direction that leads out of the room."""
    width: int = 1
    """Tiles along the wall."""
    depth: int = 1
    """Tiles through the wall."""
    socket: str = ""

    def tile(self, along: int, ahead: int) -> Point:
        """The tile so far along the wall, and so far out of the room."""
        dx, dy = STEPS[self.facing]
        return self.x + along * abs(dy) + ahead * dx, self.y + along * abs(dx) + ahead * dy

    def row(self, ahead: int, margin: int = 0) -> list[Point]:
        """A row of tiles across it, with `margin` more at each end. Row 0 is the outermost."""
        return [self.tile(along, ahead) for along in range(-margin, self.width + margin)]

    def tiles(self, margin: int = 0) -> list[Point]:
        return [tile for back in range(self.depth) for tile in self.row(-back, margin)]

    def threshold(self) -> list[Point]:
        """The row of floor just inside it."""
        return self.row(-self.depth)

    def moved(self, along: int, width: int) -> Doorway:
        x, y = self.tile(along, 0)
        return self._replace(x=x, y=y, width=width)

    def carried_through(self, solid: Set[Point]) -> Doorway:
        """The doorway, made deeper until none of these tiles is just outside it."""
        ahead = 0
        while not solid.isdisjoint(self.row(ahead + 1)):
            ahead += 1
        x, y = self.tile(0, ahead)
        return self._replace(x=x, y=y, depth=self.depth + ahead)


def doorway_in(area: DoorArea, floor: Set[Point], inside: Set[Point]) -> Doorway | None:
    """The shallowest doorway that begins with an area, and goes on through the wall to the floor.

    It needs wall to each side, and nothing of its own room ahead.
    """
    starts = []
    for facing, (dx, dy) in enumerate(STEPS):
        x, y = area.x + (area.width - 1) * (dx > 0), area.y + (area.height - 1) * (dy > 0)
        width, depth = (area.height, area.width) if dx else (area.width, area.height)
        starts.append(Doorway(x, y, facing, width, depth, area.socket))
    for more in range(MAX_SIDE):
        for start in starts:
            if floor.isdisjoint(start.row(-start.depth - more)):
                continue
            door = start._replace(depth=start.depth + more)
            ahead = (door.row(n) for n in range(1, min(len(inside), MAX_SIDE)))
            if inside.isdisjoint(door.tiles(margin=1)) and all(map(inside.isdisjoint, ahead)):
                return door
    return None


def doorway_at(x: int, y: int, floor: Set[Point], inside: Set[Point]) -> Doorway | None:
    """The doorway of a single tile."""
    return doorway_in(DoorArea(x, y), floor, inside)


def stretches(lanes: Iterable[Doorway]) -> Iterator[Doorway]:
    """Doorways one tile wide, with those that are alike and side by side joined into one."""
    left = set(lanes)
    for first in sorted(left):
        width = 0
        while (lane := first.moved(width, 1)) in left:
            left.remove(lane)
            width += 1
        if width:
            yield first._replace(width=width)


def places_along(stretch: Doorway, width: int) -> list[Doorway]:
    """Every place for a door of that width. A stretch that is too short is its only place."""
    if stretch.width <= width:
        return [stretch]
    return [stretch.moved(along, width) for along in range(stretch.width - width + 1)]
