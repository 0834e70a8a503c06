"""What the objects of a drawn room mean: places for our things, spawners, or the game's own."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pcg.core.arrays import Point
from pcg.core.errors import InputError, located, unknown
from pcg.kinds.dungeon.archetypes import ENEMY, INERT, KEY, POTION, ROLES, TREASURE
from pcg.kinds.grid.level import Entity
from pcg.kinds.grid.mechanisms import role_of

# What a place may be used for, as bits. That of an archetype's role is `1 << role`.
FOR_KEY, FOR_ENEMY = 1 << KEY, 1 << ENEMY
FOR_START, FOR_EXIT, FOR_BOSS = (1 << len(ROLES) + bit for bit in range(3))

MARK, SPAWNER = "mark", "spawner"
MAX_MARKS = 63
"""For one room, whose taken marks are the bits of one number. It may have as many spawners."""

_USES = {
    "start": FOR_START,
    "exit": FOR_EXIT,
    "key": FOR_KEY,
    "item": 1 << POTION | 1 << TREASURE | 1 << INERT,
    "potion": 1 << POTION,
    "treasure": 1 << TREASURE,
    "enemy": FOR_ENEMY,
    "boss": FOR_BOSS,
    SPAWNER: 0,
}
_LARGEST_PROP = 2
"""A shape that is more tiles across than this is a zone, such as a trigger, and may be stood in."""


class RoomObject(NamedTuple):
    """An object as its editor has it. Lengths are in tiles, from the room's top left corner."""

    type: str
    left: float
    top: float
    width: float
    height: float
    properties: Mapping[str, Any]
    """With its `name`, if it has one."""
    has_picture: bool = False

    @property
    def tile(self) -> Point:
        return math.floor(self.left + self.width / 2), math.floor(self.top + self.height / 2)


class Mark(NamedTuple):
    x: int
    y: int
    uses: int


class Marks(NamedTuple):
    places: tuple[Mark, ...]
    spawners: tuple[Entity, ...]
    taken: tuple[Point, ...]
    """The tiles under the game's own objects, spawners among them."""
    types: dict[Point, str]
    """The type of the object at each of the `places`."""


def marks_of(objects: Iterable[RoomObject], size: Point) -> Marks:
    """Sort the objects of a room of `size` tiles, its doors aside."""
    places: dict[Point, int] = {}
    types: dict[Point, str] = {}
    spawners: list[Entity] = []
    taken: set[Point] = set()
    for one in objects:
        with located(f"the {one.type or 'object'} at {one.tile}"):
            words = _words(one)
            if SPAWNER in words:
                spawners.append(_spawner(one))
        for word in words - {SPAWNER}:
            places[one.tile] = places.get(one.tile, 0) | _USES[word]
            types[one.tile] = one.type or "object"
        if one.has_picture or max(one.width, one.height) <= _LARGEST_PROP:
            across, down = (
                _under(one.left, one.width, size[0]),
                _under(one.top, one.height, size[1]),
            )
            taken.update((x, y) for x in across for y in down)
    for what, count in (("marked places", len(places)), ("spawners", len(spawners))):
        if count > MAX_MARKS:
            raise InputError(f"it has {count} {what}, and the limit is {MAX_MARKS}", "remove some")
    marks = (Mark(x, y, uses) for (x, y), uses in sorted(places.items()))
    return Marks(tuple(marks), tuple(spawners), tuple(sorted(taken)), types)


def _words(one: RoomObject) -> set[str]:
    """What an object marks: the words of its property `mark`, or else its type if that is one."""
    said = next((value for key, value in one.properties.items() if key.lower() == MARK), None)
    if said in (None, ""):
        return {one.type.strip().lower()} & _USES.keys()
    words = re.findall(r"[^\s,;\[\]'\"]+", str(said).lower())
    for word in words:
        if word not in _USES:
            with located(MARK):
                error = unknown(MARK, word, _USES)
                error.hint += " (or rename the property, if it is your game's)"
                raise error
    return set(words)


def _spawner(one: RoomObject) -> Entity:
    type = one.type.strip().lower() or SPAWNER
    if role_of(type, one.properties) == type in (*ROLES, "start", "exit"):
        raise InputError(
            f"a spawner cannot have the type {type!r}, which the rules read",
            f"give it the type {SPAWNER!r}, or one of your own",
        )
    # An entity's place and size are the level's to say.
    own = {k: v for k, v in one.properties.items() if k not in ("x", "y", "width", "height")}
    if "type" in own:
        own["subtype"] = own.pop("type")
    return Entity(type, *one.tile, own)


def _under(start: float, length: float, tiles: int) -> range:
    """The tiles of a row or column that a span touches: at least one, unless it lies outside."""
    first = math.floor(start)
    return range(max(first, 0), min(max(math.ceil(start + length), first + 1), tiles))
