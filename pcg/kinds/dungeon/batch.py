"""A population of dungeons as arrays, which generators fill and agents and metrics read."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ...core.arrays import ByteArray, FloatArray, IntArray, Point
from ...core.kind import Kind
from ...grid.directions import LETTERS
from ..grid.batch import GridBatch
from ..grid.level import Entity, Terrain, rows_of, rows_of_floor
from ..grid.mechanisms import role_of
from .archetypes import Catalog, color_name
from .level import Door, DungeonLevel, Room, Transform
from .records import Lists, as_tuples, record_type
from .settings import Hero, Settings

THING = record_type("archetype tile color wave width height setting")
"""`color` is 0 for a small key or lock, and `wave` 0 where there is none. A lock covers `width` by
`height` tiles, rightwards and downwards from its `tile`; 0 counts as 1. So does a mechanism, whose
`setting` is a one-way door's direction, the tile that a portal leads to, or 1 for an open gate.
"""
ROOM = record_type("x y width height template tags depth shape")
"""`template` is an index into the batch's `templates`, and `shape` into its `placements`. `tags`
has a bit for each of the batch's.
"""
DOOR = record_type("room to tile inward width height")
"""Two rooms that are joined have a door each. It covers `width` by `height` tiles, as a lock does.
`inward` is the offset from its `tile` to the floor of its `room`, or 0 where that is not known.
A `tile` of 0 stands for a link without a doorway, such as a portal.
"""
MAX_TAGS = 63


class Placement(NamedTuple):
    """How a template lies in a room: from the room's corner to its origin, and its transform."""

    dx: int
    dy: int
    transform: Transform


class DungeonBatch(GridBatch[DungeonLevel]):
    """Arrays are C-ordered with a row for each dungeon, and int64 unless they say otherwise.

    Places are in the bordered grid of `GridBatch`.
    """

    templates: Sequence[str] = ("",)
    placements: Sequence[Placement] = ()
    tags: Sequence[str] = ()
    color_names: Mapping[int, str] = {}
    """The colours that are items, such as "bombs". The others have their `color_name`."""
    tiles: ByteArray | None = None
    """ASCII glyphs in the shape of `floor`, where there is more than wall and floor."""
    legend: Mapping[str, Terrain] = {}

    per_dungeon: ClassVar[tuple[str, ...]] = (
        *("flaws", "path_lengths", "floor", "tiles", "starts", "exits"),
        *("things", "rooms", "doors"),
    )
    """The arrays that `take` selects from. A subclass adds its own."""

    def __init__(
        self, kind: Kind[DungeonLevel], settings: Settings, catalog: Catalog, floor: ByteArray
    ) -> None:
        """Bare floors, without ends, things or rooms. Whoever makes the batch fills those in."""
        count, height, stride = floor.shape
        super().__init__(kind, np.zeros(count))
        self.settings, self.catalog = settings, catalog
        self.floor, self.area = floor, height * stride
        self.path_lengths: FloatArray = np.full(count, np.nan)
        """Exact; NaN where there is no way."""
        self.starts, self.exits = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self.things, self.rooms, self.doors = (
            Lists.empty(count, 1, t) for t in (THING, ROOM, DOOR)
        )

    @property
    def hero(self) -> Hero:
        return self.settings.hero or Hero()

    def take(self, rows: IntArray) -> DungeonBatch:
        some = copy.copy(self)
        vars(some).pop("_shared", None)
        for name in self.per_dungeon:
            if (values := getattr(self, name)) is not None:
                setattr(some, name, values.take(rows, axis=0))
        return some

    def count(self, marks: Any, among: Any = True) -> FloatArray:
        """How many things each dungeon has of some archetypes; `marks` has a bool for each."""
        marked = np.asarray(marks).take(self.things.rows["archetype"], mode="clip")
        return np.asarray((marked & self.things.in_use() & among).sum(axis=1, dtype=float))

    def level(self, row: int) -> DungeonLevel:
        tiles = rows_of_floor(self.floor[row]) if self.tiles is None else rows_of(self.tiles[row])
        ends = (("start", self.starts.item(row)), ("exit", self.exits.item(row)))
        text = "".join(tiles)
        level = DungeonLevel(
            kind=self.kind,
            tiles=tiles,
            entities=(
                *(Entity(type, *self.point(tile)) for type, tile in ends),
                *map(self._entity, as_tuples(self.things.of(row))),
            ),
            legend={glyph: terrain for glyph, terrain in self.legend.items() if glyph in text},
            rooms=self._rooms(row),
            fights=self.settings.has_fights,
            hero=self.hero,
            agents=self.settings.agents,
        )
        level.rooms_are_current = True
        return level

    def point(self, tile: int) -> Point:
        """Where a flat tile lies in the level."""
        y, x = divmod(tile, self.floor.shape[2])
        return x, y

    def _entity(self, thing: Any) -> Entity:
        archetype = self.catalog.archetypes[thing.archetype]
        properties = dict(archetype.properties)
        role = role_of(archetype.type, properties)
        if thing.color:
            properties["color"] = self.color_names.get(thing.color) or color_name(thing.color)
        if role == "one_way":
            properties["direction"] = LETTERS[thing.setting]
        elif role == "portal":
            properties["to"] = list(self.point(thing.setting))
        elif role == "gate":
            properties["open"] = bool(thing.setting)
        if thing.wave:
            properties["wave"] = thing.wave
        for side, tiles in (("width", thing.width), ("height", thing.height)):
            if tiles > 1:
                properties[side] = tiles
        return Entity(archetype.type, *self.point(thing.tile), properties)

    def _rooms(self, row: int) -> tuple[Room, ...]:
        rooms = as_tuples(self.rooms.of(row))
        doors: list[list[Door]] = [[] for _ in rooms]
        neighbours: list[set[int]] = [set() for _ in rooms]
        for door in as_tuples(self.doors.of(row)):
            neighbours[door.room].add(door.to)
            if door.tile:
                span = max(door.width, 1), max(door.height, 1)
                doors[door.room].append(Door(*self.point(door.tile), door.to, *span))
        return tuple(map(self._room, rooms, doors, neighbours))

    def _room(self, room: Any, doors: list[Door], neighbours: set[int]) -> Room:
        placement = self.placements[room.shape] if self.placements else None
        return Room(
            bounds=(room.x, room.y, room.width, room.height),
            template=self.templates[room.template],
            tags=tuple(tag for bit, tag in enumerate(self.tags) if room.tags >> bit & 1),
            doors=tuple(doors),
            neighbours=tuple(sorted(neighbours)),
            depth=room.depth,
            origin=(room.x + placement.dx, room.y + placement.dy) if placement else None,
            transform=placement.transform if placement else None,
        )
