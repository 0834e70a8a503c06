"""Finished dungeons, hand-made and broken ones among them, as a batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...core.arrays import IntArray, Point
from ...core.errors import InputError
from ...grid.directions import LETTERS
from ..grid.batch import stacked
from .archetypes import Archetype, Catalog, rule_properties, stats_of
from .batch import DOOR, MAX_TAGS, ROOM, THING, DungeonBatch
from .level import DungeonLevel
from .records import Lists
from .room_graph import with_current_rooms
from .settings import Settings


def level_point(tile: int, stride: int) -> Point:
    """Where a flat tile of a `LevelBatch`, or of a board made from one, lies in the level."""
    y, x = divmod(tile, stride)
    return x - 1, y - 1


class LevelBatch(DungeonBatch):
    """Levels of one size and one hero. A border is added. The kind fills in `path_lengths`."""

    def __init__(self, levels: Sequence[DungeonLevel]) -> None:
        self.levels = levels
        levels = [with_current_rooms(level) for level in levels]
        floor, starts, exits = stacked(levels)
        self._stride: int = floor.shape[2]
        self._height = levels[0].height
        self._archetypes: dict[Any, tuple[int, Archetype]] = {}
        every_room = [room for level in levels for room in level.rooms]
        templates = _numbered(["", *(room.template for room in every_room)])
        tags = _numbered([tag for room in every_room for tag in room.tags])
        things = _lists([self._things(level) for level in levels], THING)
        first = levels[0]
        agents = {name: dict(table) for name, table in first.agents.items()}
        settings = Settings(fights=first.fights, hero=first.hero, agents=agents)
        archetypes = [archetype for _, archetype in self._archetypes.values()]
        catalog = Catalog(archetypes or [Archetype("", "inert")], first.fights)
        super().__init__(first.kind, settings, catalog, floor)
        self.area, self.starts, self.exits = first.width * first.height, starts, exits
        self.things, self.doors = things, _lists([self._doors(level) for level in levels], DOOR)
        self.rooms = _lists([_rooms(level, templates, tags) for level in levels], ROOM)
        self.templates, self.tags = list(templates), list(tags)[:MAX_TAGS]

    def level(self, row: int) -> DungeonLevel:
        return self.levels[row]

    def take(self, rows: IntArray) -> LevelBatch:
        some: Any = super().take(rows)
        some.levels = [self.levels[row] for row in rows.tolist()]
        return some  # type: ignore[no-any-return]

    def _tile(self, x: int, y: int) -> int:
        if not (0 <= x < self._stride - 2 and 0 <= y < self._height):
            raise InputError(f"({x}, {y}) is outside the map", "x and y count from 0")
        return (y + 1) * self._stride + x + 1

    def _things(self, level: DungeonLevel) -> list[tuple[int, ...]]:
        colors = {"": 0}
        rows: list[tuple[int, ...]] = []
        for entity in level.things:
            found = rule_properties(entity.type, entity.properties, level.fights)
            key = entity.type, found.name, stats_of(entity.type, found)
            if key not in self._archetypes:
                self._archetypes[key] = len(self._archetypes), Archetype.of(entity)
            color = (getattr(found, "color", None) or "").lower()
            color_number, wave = colors.setdefault(color, len(colors)), getattr(found, "wave", 0)
            archetype, tile = self._archetypes[key][0], self._tile(*entity.at)
            width, height = getattr(found, "width", 1), getattr(found, "height", 1)
            rows.append((archetype, tile, color_number, wave, width, height, self._setting(found)))
        return rows

    def _setting(self, found: Any) -> int:
        if hasattr(found, "direction"):
            return LETTERS.index(found.direction)
        return self._tile(*found.to) if hasattr(found, "to") else int(getattr(found, "open", 0))

    def _doors(self, level: DungeonLevel) -> list[tuple[int, ...]]:
        """Neighbours without a door between them get one on tile 0, on both sides."""
        rooms = list(enumerate(level.rooms))
        rows = [
            (a, door.to, self._tile(door.x, door.y), 0, door.width, door.height)
            for a, room in rooms
            for door in room.doors
        ]
        listed = {(a, b) for a, b, *_ in rows}
        joined = listed | {(a, b) for a, room in rooms for b in room.neighbours}
        joined |= {(b, a) for a, b in joined}
        return [*rows, *((a, b, 0, 0, 1, 1) for a, b in sorted(joined - listed))]


def _rooms(
    level: DungeonLevel, templates: dict[str, int], tags: dict[str, int]
) -> list[tuple[int, ...]]:
    rows: list[tuple[int, ...]] = []
    for room in level.rooms:
        x, y, width, height = room.bounds
        bits = sum(1 << tags[tag] for tag in set(room.tags) if tags[tag] < MAX_TAGS)
        rows.append((x + 1, y + 1, width, height, templates[room.template], bits, room.depth, 0))
    return rows


def _numbered(names: list[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def _lists(parts: list[list[tuple[int, ...]]], type: np.dtype[Any]) -> Lists:
    lists = Lists.empty(len(parts), max(1, *map(len, parts)), type)
    for row, part in enumerate(parts):
        lists.rows[row, : len(part)], lists.counts[row] = part, len(part)
    return lists
