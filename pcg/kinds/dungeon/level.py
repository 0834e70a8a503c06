"""A dungeon as a finished level."""

from __future__ import annotations

import collections
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

import msgspec
import numpy as np

from ...core.arrays import Point
from ...core.errors import InputError, located
from ...core.level import Problem
from ..grid.kind import end_problems
from ..grid.level import WIDE_TYPES, Entity, GridLevel
from ..grid.mechanisms import MECHANISM_TYPES
from .archetypes import checked_properties
from .settings import Hero

MAX_KEYS_AND_LOCKS = 10_000
MAX_ROOM_TILES = 2**28
LINKING = "linking"
"""The tag of a room that serves as a link between two others. It does not count among `rooms`."""
IS_SHORTCUT = "shortcut"
"""A property of a generated lock that is meant to have a way round it."""

Transform = Literal[
    "none", "r90", "r180", "r270", "flip-none", "flip-r90", "flip-r180", "flip-r270"
]
"""Clockwise turns. `flip-` swaps left and right before the turn."""
TRANSFORMS: tuple[Transform, ...] = get_args(Transform)


def linked_rooms(rooms: Sequence[Room], number: int) -> set[int]:
    """A room's neighbours, with a linking room replaced by those that it leads to."""
    linked = set()
    for other in rooms[number].neighbours:
        linked |= set(rooms[other].neighbours) if LINKING in rooms[other].tags else {other}
    return linked - {number}


def room_names(rooms: Sequence[Room]) -> list[str]:
    """Each room's first tag, with a number where several share it."""
    tags = [room.tags[0] if room.tags else "room" for room in rooms]
    totals, seen = collections.Counter(tags), collections.Counter[str]()
    names = []
    for tag in tags:
        seen[tag] += 1
        names.append(f"{tag} {seen[tag]}" if totals[tag] > 1 else tag)
    return names


def display_name(thing: Entity) -> str:
    name, color = thing.properties.get("name"), thing.properties.get("color")
    if name:
        return str(name)
    if thing.type in ("key", "lock"):
        return f"{color or 'small'} {thing.type}"
    if thing.type in ("switch", "gate") and color:
        return f"{color} {thing.type}"
    return "one-way door" if thing.type == "one_way" else thing.type


class Door(msgspec.Struct, frozen=True, omit_defaults=True):
    """A doorway: `width` by `height` tiles, rightwards and downwards from (x, y)."""

    x: int
    y: int
    to: int
    """The room that it leads to, by its place in `rooms`."""
    width: int = 1
    height: int = 1


class Room(msgspec.Struct, frozen=True):
    bounds: tuple[int, int, int, int]
    """x, y, width and height with its walls, which neighbours may share."""
    template: str = ""
    tags: tuple[str, ...] = ()
    doors: tuple[Door, ...] = ()
    neighbours: tuple[int, ...] = ()
    depth: int = 0
    """The fewest doors between the start's room and this one."""
    origin: tuple[int, int] | None = None
    """The top left tile of the template, as it lies after its `transform`."""
    transform: Transform | None = None

    @property
    def middle(self) -> Point:
        x, y, width, height = self.bounds
        return x + width // 2, y + height // 2

    def holds(self, at: Sequence[int]) -> bool:
        x, y, width, height = self.bounds
        return x <= at[0] < x + width and y <= at[1] < y + height


@dataclass(eq=False, kw_only=True)
class DungeonLevel(GridLevel):
    rooms: tuple[Room, ...] = ()
    fights: bool = True
    """If not, enemies neither block nor hurt, and nothing is proved about them."""
    hero: Hero = field(default_factory=Hero)
    agents: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The recipe's `[agents]`, so that the level is measured alike wherever it goes."""
    rooms_are_current = False
    """True once `rooms` is known to match the tiles. It is no field, so a copy starts without."""

    @property
    def things(self) -> list[Entity]:
        """The entities other than the start and the exit. The rules number them in this order."""
        return [entity for entity in self.entities if entity.type not in ("start", "exit")]

    def misplacements(self) -> list[Problem]:
        """What stops it from being played at all."""
        if problems := end_problems(self):
            return problems
        taken = np.zeros((self.height, self.width), bool)
        for entity in (*self.find("start"), *self.with_role(*WIDE_TYPES)):
            width, height = entity.span
            covered = taken[entity.y : entity.y + height, entity.x : entity.x + width]
            if covered.any():
                under = "the start or on another lock, door, portal, switch or gate"
                return [Problem("overlap", f"a {entity.type} lies on {under}", entity.at)]
            covered[:] = True
        for portal in self.with_role("portal"):
            x, y = portal.properties["to"]
            if not self.walkable[y, x]:
                return [
                    Problem("unsolvable", f"the portal at {portal.at} leads into a wall", (x, y))
                ]
        return []

    def validate(self) -> None:
        """Raise `InputError` for whatever the rules could not read."""
        if len(self.find("key") + self.find("lock")) > MAX_KEYS_AND_LOCKS:
            raise InputError(f"it has more than the limit of {MAX_KEYS_AND_LOCKS:,} keys and locks")
        if len(self.with_role(*MECHANISM_TYPES)) > MAX_KEYS_AND_LOCKS:
            what = "one-way doors, secrets, portals, switches and gates"
            raise InputError(f"it has more than the limit of {MAX_KEYS_AND_LOCKS:,} {what}")
        for number, entity in enumerate(self.entities):
            with located(f"entities[{number}]"):
                checked_properties(entity.type, entity.properties, self.fights)
                self._require_inside(f"the {entity.type}", *entity.at, *entity.span)
                if entity.role == "portal":
                    x, y = entity.properties["to"]
                    self._require_inside("the portal's destination", x, y, 1, 1)
        for number, room in enumerate(self.rooms):
            with located(f"rooms[{number}]"):
                self._require_inside("the room", *room.bounds)
                for door in room.doors:
                    self._require_inside("the door", door.x, door.y, door.width, door.height)
                for other in (*room.neighbours, *(door.to for door in room.doors)):
                    if not 0 <= other < len(self.rooms):
                        raise InputError(f"there is no room {other}", "rooms count from 0")
                if room.origin and max(map(abs, room.origin)) >= 2**31:
                    raise InputError(f"{list(room.origin)} is far from the map", place="origin")
                if not 0 <= room.depth < 2**31:
                    raise InputError(f"{room.depth} is not a count of doors", place="depth")
        if sum(room.bounds[2] * room.bounds[3] for room in self.rooms) > MAX_ROOM_TILES:
            raise InputError(
                f"they cover more than the limit of {MAX_ROOM_TILES:,} tiles", place="rooms"
            )

    def _require_inside(self, what: str, x: int, y: int, width: int, height: int) -> None:
        if not (0 <= x < x + width <= self.width and 0 <= y < y + height <= self.height):
            raise InputError(
                f"{what} at ({x}, {y}), of {width}x{height} tiles, does not lie within the "
                f"{self.width}x{self.height} map"
            )
