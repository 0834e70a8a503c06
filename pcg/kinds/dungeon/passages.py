"""Dividing a dungeon's floor into its rooms and the passages between them."""

from __future__ import annotations

import collections
from typing import NamedTuple

import numpy as np

from ...core.arrays import BoolArray, IntArray, Point
from ...grid.directions import AROUND, STEPS
from ...grid.regions import label_regions
from .level import DungeonLevel

_NO_ROOM = -1


class Opening(NamedTuple):
    """An unbroken run of a passage's tiles that touch one room's floor."""

    room: int
    passage: int
    tiles: list[Point]

    def distance(self, to: Point) -> int:
        return min(abs(x - to[0]) + abs(y - to[1]) for x, y in self.tiles)


class FloorPlan:
    """A room's floor is the largest connected piece inside the walls of its bounds. Corridors may
    cut the corners of those bounds, so all other floor is passages, wherever it lies.
    """

    def __init__(self, level: DungeonLevel) -> None:
        owners = _owners(level)
        count = len(level.rooms)
        areas = np.bincount(owners[owners != _NO_ROOM], minlength=count)
        self.has_inside: list[bool] = (areas > 0).tolist()
        """False for a room whose bounds are all wall, or all covered by other rooms."""
        self.room_at = _room_floors(np.where(level.walkable, owners, _NO_ROOM))
        """The room of each [y, x], or -1."""
        floors = np.bincount(self.room_at[self.room_at != _NO_ROOM], minlength=count)
        self.has_floor: list[bool] = (floors > 0).tolist()
        self.passage_at = label_regions(level.walkable & (self.room_at == _NO_ROOM))
        """The passage of each [y, x], or 0."""
        self.openings = self._openings()

    def rooms_near(self, at: Point) -> list[int]:
        """The room that a tile is in, or else those that its passage opens into."""
        x, y = at
        if self.room_at[y, x] != _NO_ROOM:
            return [self.room_at.item(y, x)]
        return [one.room for one in self.openings if one.passage == self.passage_at[y, x]]

    def _openings(self) -> list[Opening]:
        height, width = self.room_at.shape
        bordered = np.pad(self.room_at, 1, constant_values=_NO_ROOM)
        touching: dict[tuple[int, int], set[Point]] = collections.defaultdict(set)
        for dx, dy in STEPS:
            beside = bordered[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]
            for y, x in np.argwhere((self.passage_at > 0) & (beside != _NO_ROOM)).tolist():
                touching[beside.item(y, x), self.passage_at.item(y, x)].add((x, y))
        return [
            Opening(room, passage, run)
            for (room, passage), tiles in sorted(touching.items())
            for run in _runs(tiles)
        ]


def _owners(level: DungeonLevel) -> IntArray:
    """The room inside whose walls each [y, x] lies. Where bounds overlap, the smaller has it."""
    owners = np.full((level.height, level.width), _NO_ROOM, np.int32)
    areas = [room.bounds[2] * room.bounds[3] for room in level.rooms]
    for number in sorted(range(len(areas)), key=lambda number: -areas[number]):
        x, y, width, height = level.rooms[number].bounds
        if _leaves_out_walls(level.walkable[y : y + height, x : x + width]):
            owners[y : y + height, x : x + width] = number
        elif min(width, height) > 2:
            owners[y : y + height, x : x + width] = _NO_ROOM
            owners[y + 1 : y + height - 1, x + 1 : x + width - 1] = number
    return owners


def _leaves_out_walls(floor: BoolArray) -> bool:
    """Whether a person drew these bounds round the floor alone: a corner and most of the rim are
    then floor, which no doors in a wall can make them."""
    inner = floor[1:-1, 1:-1]
    rim_is_floor = 2 * (floor.sum() - inner.sum()) > floor.size - inner.size
    return bool(rim_is_floor and floor[[0, 0, -1, -1], [0, -1, 0, -1]].any())


def _room_floors(owners: IntArray) -> IntArray:
    """`owners`, with only the largest connected piece of each room left."""
    pieces = label_regions(owners + 1)
    sizes = np.bincount(pieces.ravel())
    owner_of = np.full(len(sizes), _NO_ROOM, np.int32)
    owner_of[pieces] = owners
    by_size = np.argsort(sizes, kind="stable")
    largest = dict(zip(owner_of[by_size].tolist(), by_size.tolist(), strict=True))
    room_of = np.full(len(sizes), _NO_ROOM, np.int32)
    room_of[list(largest.values())] = list(largest)
    return np.asarray(room_of[pieces])


def _runs(tiles: set[Point]) -> list[list[Point]]:
    """The groups of tiles that touch, if only by a corner."""
    runs, left = [], set(tiles)
    for first in sorted(tiles):
        if first not in left:
            continue
        left.remove(first)
        run = [first]
        for x, y in run:
            near = left.intersection((x + dx, y + dy) for dx, dy in AROUND)
            left -= near
            run += near
        runs.append(sorted(run))
    return runs
