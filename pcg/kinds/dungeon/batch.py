"""A population of dungeons as arrays, which generators fill and agents and metrics read."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from ...core.arrays import ByteArray, FloatArray, IntArray, Point
from ...core.kind import Kind
from ..grid.batch import GridBatch
from ..grid.level import FLOOR, WALL, Entity, Terrain, rows_of
from .archetypes import Cast, color_name
from .level import Door, DungeonLevel, Room
from .settings import Hero, Settings

# The columns of `things`. COLOR is 0 for a small key or lock, and WAVE 0 where there is none.
# A lock covers WIDE x HIGH tiles, rightwards and downwards from its TILE; 0 counts as 1.
SORT, TILE, COLOR, WAVE, WIDE, HIGH = range(6)
THING_COLUMNS = 6

# The columns of `rooms`. TEMPLATE is a place in `templates`, and TAGS has a bit for each of `tags`.
X, Y, WIDTH, HEIGHT, TEMPLATE, TAGS, DEPTH = range(7)
ROOM_COLUMNS = 7
MAX_TAGS = 63

# The columns of `doors`. Two rooms that are joined have a row each.
FROM, TO, DOOR_TILE = range(3)
DOOR_COLUMNS = 3

_GLYPHS = np.array([ord(WALL), ord(FLOOR)], np.uint8)


def empty_table(count: int, most: int, columns: int) -> tuple[IntArray, IntArray]:
    """A table with space for `most` rows a dungeon, and the counts of those in use."""
    return np.zeros((count, most, columns), np.int64), np.zeros(count, np.int64)


class DungeonBatch(GridBatch[DungeonLevel]):
    """Arrays are C-ordered with a row for each dungeon, and int64 unless they say otherwise.

    A table such as `things` is (count, most, columns), and `thing_counts` says how much of each
    dungeon's part is in use. Places are in the bordered grid of `GridBatch`.
    """

    templates: Sequence[str] = ("",)
    tags: Sequence[str] = ()
    tiles: ByteArray | None = None
    """ASCII glyphs in the shape of `floor`, where there is more than wall and floor."""
    legend: Mapping[str, Terrain] = {}

    per_dungeon: ClassVar[tuple[str, ...]] = (
        *("flaws", "path_lengths", "floor", "tiles", "starts", "exits"),
        *("things", "thing_counts", "rooms", "room_counts", "doors", "door_counts"),
    )
    """The arrays that `take` selects from. A subclass adds its own."""

    def __init__(
        self, kind: Kind[DungeonLevel], settings: Settings, cast: Cast, floor: ByteArray
    ) -> None:
        """Bare floors, without ends, things or rooms. Whoever makes the batch fills those in."""
        count, height, stride = floor.shape
        super().__init__(kind, np.zeros(count))
        self.settings, self.cast, self.floor, self.area = settings, cast, floor, height * stride
        self.path_lengths: FloatArray = np.full(count, np.nan)
        """Exact; NaN where there is no way."""
        self.starts, self.exits = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self.things, self.thing_counts = empty_table(count, 1, THING_COLUMNS)
        self.rooms, self.room_counts = empty_table(count, 1, ROOM_COLUMNS)
        self.doors, self.door_counts = empty_table(count, 1, DOOR_COLUMNS)

    @property
    def hero(self) -> Hero:
        return self.settings.hero or Hero()

    def take(self, rows: IntArray) -> DungeonBatch:
        some = copy.copy(self)
        vars(some).pop("_shared", None)
        for name in self.per_dungeon:
            if (values := getattr(self, name)) is not None:
                setattr(some, name, values[rows])
        return some

    def count(self, of_sort: Any, among: Any = True) -> FloatArray:
        """For each dungeon, how many of its things are of a sort that `of_sort` marks as true."""
        in_use = np.arange(self.things.shape[1]) < self.thing_counts[:, None]
        marked = np.asarray(of_sort).take(self.things[:, :, SORT], mode="clip")
        return np.asarray((marked & in_use & among).sum(axis=1, dtype=float))

    def level(self, row: int) -> DungeonLevel:
        tiles = rows_of(_GLYPHS.take(self.floor[row]) if self.tiles is None else self.tiles[row])
        ends = (("start", self.starts.item(row)), ("exit", self.exits.item(row)))
        things = self.things[row, : self.thing_counts[row]].tolist()
        text = "".join(tiles)
        return DungeonLevel(
            kind=self.kind,
            tiles=tiles,
            entities=(
                *(Entity(type, *self.point(tile)) for type, tile in ends),
                *map(self._entity, things),
            ),
            legend={glyph: terrain for glyph, terrain in self.legend.items() if glyph in text},
            rooms=self._rooms(row),
            hero=self.hero,
            agents=self.settings.agents,
        )

    def point(self, tile: int) -> Point:
        """Where a flat tile lies in the level."""
        y, x = divmod(tile, self.floor.shape[2])
        return x, y

    def _entity(self, thing: list[int]) -> Entity:
        sort = self.cast.sorts[thing[SORT]]
        properties = dict(sort.properties)
        if thing[COLOR]:
            properties["color"] = color_name(thing[COLOR])
        if thing[WAVE]:
            properties["wave"] = thing[WAVE]
        for name, column in (("width", WIDE), ("height", HIGH)):
            if thing[column] > 1:
                properties[name] = thing[column]
        return Entity(sort.type, *self.point(thing[TILE]), properties)

    def _rooms(self, row: int) -> tuple[Room, ...]:
        rooms = self.rooms[row, : self.room_counts[row]].tolist()
        doors: list[list[Door]] = [[] for _ in rooms]
        for door in self.doors[row, : self.door_counts[row]].tolist():
            doors[door[FROM]].append(Door(*self.point(door[DOOR_TILE]), door[TO]))
        return tuple(
            Room(
                bounds=(room[X], room[Y], room[WIDTH], room[HEIGHT]),
                template=self.templates[room[TEMPLATE]],
                tags=tuple(tag for bit, tag in enumerate(self.tags) if room[TAGS] >> bit & 1),
                doors=tuple(own),
                neighbours=tuple(sorted({door.to for door in own})),
                depth=room[DEPTH],
            )
            for room, own in zip(rooms, doors, strict=True)
        )
