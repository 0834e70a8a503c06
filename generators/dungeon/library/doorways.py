"""The geometry of doors: from the tiles that a designer marked to doorways through a wall."""

from __future__ import annotations

import itertools
import operator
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
        x, y, facing, width, _, _ = self
        dx, dy = STEPS[facing]
        if dx:
            return [(x + ahead * dx, row) for row in range(y - margin, y + width + margin)]
        return [(column, y + ahead * dy) for column in range(x - margin, x + width + margin)]

    def tiles(self, margin: int = 0) -> list[Point]:
        return [tile for back in range(self.depth) for tile in self.row(-back, margin)]

    def threshold(self) -> list[Point]:
        """The row of floor just inside it."""
        return self.row(-self.depth)

    def moved(self, along: int, width: int) -> Doorway:
        return Doorway(*self.tile(along, 0), self.facing, width, self.depth, self.socket)

    def carried_through(self, solid: Set[Point]) -> Doorway:
        """The doorway, made deeper until none of these tiles is just outside it."""
        ahead = 0
        while not solid.isdisjoint(self.row(ahead + 1)):
            ahead += 1
        if not ahead:
            return self
        x, y = self.tile(0, ahead)
        return self._replace(x=x, y=y, depth=self.depth + ahead)


class Interior:
    """What the walls of a room enclose, and which of that is floor."""

    def __init__(self, floor: Set[Point], inside: Set[Point]) -> None:
        self._floor, self._inside = floor, inside
        by_rows = sorted(inside, key=operator.itemgetter(1))
        by_columns = sorted(inside)
        self._furthest = [
            {y: x for x, y in by_columns},
            dict(by_rows),
            {y: x for x, y in reversed(by_columns)},
            dict(reversed(by_rows)),
        ]
        """For each facing, how far the inside goes that way in each row or column."""

    def doorway(self, area: DoorArea) -> Doorway | None:
        """The shallowest doorway that begins with an area, and goes on through the wall to the
        floor. It needs wall to each side, and nothing of its own room ahead.
        """
        found = []
        for facing, (dx, dy) in enumerate(STEPS):
            along, width, depth = (
                (area.y, area.height, area.width) if dx else (area.x, area.width, area.height)
            )
            furthest, sign = self._furthest[facing], dx + dy
            levels = [sign * furthest[n] for n in range(along, along + width) if n in furthest]
            x, y = area.x + (area.width - 1) * (dx > 0), area.y + (area.height - 1) * (dy > 0)
            if levels and (deep := x * dx + y * dy - max(levels)) >= depth:
                door = Doorway(x, y, facing, width, deep, area.socket)
                opens = not self._floor.isdisjoint(door.threshold())
                if opens and self._inside.isdisjoint(door.tiles(margin=1)):
                    found.append((deep - depth, facing, door))
        return min(found)[2] if found else None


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
