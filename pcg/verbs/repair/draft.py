"""A level with some edits, and what they cost."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ...core.arrays import Point
from ...kinds.grid.level import FLOOR, WALL, WIDE_TYPES, Entity, GridLevel

# What a designer would least mind: a tile costs 1.
_MOVING = {"start": 6, "exit": 5} | dict.fromkeys(WIDE_TYPES, 5)
_MOVING_OTHERS = 2
_ADDING_OR_REMOVING = 2
"""Times the cost of moving."""


@dataclass(frozen=True)
class Change:
    """One edit. `what` is "wall", "floor" or a type of entity; `origin` is where it moved from."""

    action: Literal["tile", "move", "add", "remove"]
    what: str
    at: Point
    origin: Point | None = None

    def __str__(self) -> str:
        if self.action == "tile":
            return f"make {self.at} {self.what}"
        place = f"from {self.origin} to" if self.origin else "at"
        article = "a new" if self.action == "add" else "the"
        return f"{self.action} {article} {self.what} {place} {self.at}"


@dataclass(frozen=True)
class Draft:
    original: GridLevel
    flipped: frozenset[Point] = frozenset()
    """The tiles that have turned from walkable to wall, or from blocked to floor."""
    placed: Mapping[int, Entity | None] = field(default_factory=dict)
    """What has become of entities, by number. Numbers past the original's are new ones."""

    def flip(self, tiles: Iterable[Point]) -> Draft:
        return Draft(self.original, self.flipped.symmetric_difference(tiles), self.placed)

    def place(self, number: int, entity: Entity | None) -> Draft:
        placed = {**self.placed, number: entity}
        if entity == self.was(number):
            del placed[number]
        return Draft(self.original, self.flipped, placed)

    def add(self, entity: Entity) -> Draft:
        return self.place(max([len(self.original.entities) - 1, *self.placed]) + 1, entity)

    def edits(self) -> list[Point | int]:
        return [*sorted(self.placed), *sorted(self.flipped)]

    def undo(self, edit: Point | int) -> Draft:
        return self.place(edit, self.was(edit)) if isinstance(edit, int) else self.flip([edit])

    def was(self, number: int) -> Entity | None:
        return self.original.entities[number] if number < len(self.original.entities) else None

    @cached_property
    def entities(self) -> dict[int, Entity]:
        every = {**dict(enumerate(self.original.entities)), **self.placed}
        return {number: entity for number, entity in every.items() if entity}

    @cached_property
    def level(self) -> GridLevel:
        rows = list(self.original.tiles)
        for x, y in self.flipped:
            glyph = WALL if self.original.walkable[y, x] else FLOOR
            rows[y] = rows[y][:x] + glyph + rows[y][x + 1 :]
        entities = tuple(self.entities.values())
        return dataclasses.replace(
            self.original, tiles=tuple(rows), entities=entities, solution=None
        )

    def changes(self) -> list[Change]:
        changes = []
        for number, now in sorted(self.placed.items()):
            if (was := self.was(number)) and now:
                changes.append(Change("move", now.type, now.at, was.at))
            elif either := was or now:
                changes.append(Change("remove" if was else "add", either.type, either.at))
        walkable = self.original.walkable
        for x, y in sorted(self.flipped):
            changes.append(Change("tile", "wall" if walkable[y, x] else "floor", (x, y)))
        return changes

    @cached_property
    def cost(self) -> int:
        cost = len(self.flipped)
        for number, now in self.placed.items():
            was = self.was(number)
            if either := was or now:
                moving = _MOVING.get(either.role, _MOVING_OTHERS)
                cost += moving * (1 if was and now else _ADDING_OR_REMOVING)
        return cost

    @property
    def travel(self) -> int:
        """How far entities have moved, which breaks ties."""
        pairs = ((self.was(number), now) for number, now in self.placed.items())
        return sum(abs(a.x - b.x) + abs(a.y - b.y) for a, b in pairs if a and b)
