"""Finished dungeons, hand-made and broken ones among them, as a batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...core.arrays import IntArray, Point
from ...core.errors import InputError
from ..grid.batch import stacked
from .archetypes import Cast, Sort, ruled, stats_of
from .batch import DOOR_COLUMNS, MAX_TAGS, ROOM_COLUMNS, THING_COLUMNS, DungeonBatch
from .level import DungeonLevel
from .settings import Settings


class GivenDungeons(DungeonBatch):
    """Levels of one size and one hero. Their routes are for the kind to fill in."""

    def __init__(self, levels: Sequence[DungeonLevel]) -> None:
        self.levels = levels
        floor, starts, exits = stacked(levels)
        self._stride: int = floor.shape[2]
        self._height = levels[0].height
        self._sorts: dict[Any, tuple[int, Sort]] = {}
        every_room = [room for level in levels for room in level.rooms]
        templates = _numbered(["", *(room.template for room in every_room)])
        tags = _numbered([tag for room in every_room for tag in room.tags])
        things = _table([self._things(level) for level in levels], THING_COLUMNS)
        first = levels[0]
        settings = Settings(hero=first.hero, agents={k: dict(v) for k, v in first.agents.items()})
        cast = Cast([sort for _, sort in self._sorts.values()] or [Sort("", "inert")])
        super().__init__(first.kind, settings, cast, floor)
        self.area, self.starts, self.exits = first.width * first.height, starts, exits
        self.things, self.thing_counts = things
        self.doors, self.door_counts = _table([self._doors(v) for v in levels], DOOR_COLUMNS)
        rooms = [_rooms(level, templates, tags) for level in levels]
        self.rooms, self.room_counts = _table(rooms, ROOM_COLUMNS)
        self.templates, self.tags = list(templates), list(tags)[:MAX_TAGS]

    def level(self, row: int) -> DungeonLevel:
        return self.levels[row]

    def take(self, rows: IntArray) -> GivenDungeons:
        some: Any = super().take(rows)
        some.levels = [self.levels[row] for row in rows.tolist()]
        return some  # type: ignore[no-any-return]

    def point(self, tile: int) -> Point:
        x, y = super().point(tile)
        return x - 1, y - 1

    def _tile(self, x: int, y: int) -> int:
        if not (0 <= x < self._stride - 2 and 0 <= y < self._height):
            raise InputError(f"({x}, {y}) is outside the map", "x and y count from 0")
        return (y + 1) * self._stride + x + 1

    def _things(self, level: DungeonLevel) -> list[tuple[int, ...]]:
        colors = {"": 0}
        rows: list[tuple[int, ...]] = []
        for entity in level.things:
            found = ruled(entity.type, entity.properties)
            name = found.name or entity.type
            key = name, stats_of(entity.type, found)
            if key not in self._sorts:
                self._sorts[key] = len(self._sorts), Sort(name, entity.type, entity.properties)
            color = (getattr(found, "color", None) or "").lower()
            rows.append(
                (
                    self._sorts[key][0],
                    self._tile(entity.x, entity.y),
                    colors.setdefault(color, len(colors)),
                    getattr(found, "wave", 0),
                    getattr(found, "width", 1),
                    getattr(found, "height", 1),
                )
            )
        return rows

    def _doors(self, level: DungeonLevel) -> list[tuple[int, ...]]:
        """Neighbours without a door between them get one on tile 0, on both sides."""
        rooms = list(enumerate(level.rooms))
        rows = [
            (a, door.to, self._tile(door.x, door.y)) for a, room in rooms for door in room.doors
        ]
        listed = {(a, b) for a, b, _ in rows}
        joined = listed | {(a, b) for a, room in rooms for b in room.neighbours}
        joined |= {(b, a) for a, b in joined}
        return [*rows, *((a, b, 0) for a, b in sorted(joined - listed))]


def _rooms(
    level: DungeonLevel, templates: dict[str, int], tags: dict[str, int]
) -> list[tuple[int, ...]]:
    rows: list[tuple[int, ...]] = []
    for room in level.rooms:
        x, y, width, height = room.bounds
        bits = sum(1 << tags[tag] for tag in set(room.tags) if tags[tag] < MAX_TAGS)
        rows.append((x + 1, y + 1, width, height, templates[room.template], bits, room.depth))
    return rows


def _numbered(names: list[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def _table(parts: list[list[tuple[int, ...]]], columns: int) -> tuple[IntArray, IntArray]:
    table = np.zeros((len(parts), max(1, *map(len, parts)), columns), np.int64)
    for row, part in enumerate(parts):
        if part:
            table[row, : len(part)] = part
    return table, np.array([len(part) for part in parts], np.int64)
