"""The sorts of thing that a dungeon holds, as properties for files and as numbers for kernels."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from ...core.arrays import IntArray
from ...core.errors import InputError, located, unknown
from ...core.validation import convert
from .settings import MAX_POINTS, MAX_SIGHT, Hero, Settings, defaults

ROLES = ("key", "lock", "enemy", "potion", "treasure", "inert")
KEY, LOCK, ENEMY, POTION, TREASURE, INERT = range(6)

BEHAVIORS = ("guard", "patrol", "wander", "chase")
GUARD, PATROL, WANDER, CHASE = range(4)

# The columns of `Cast.stats`.
ROLE, HP, ATTACK, ARMOR, BEHAVIOR, SIGHT, HEAL = range(7)

COLORS = ("red", "blue", "green", "yellow", "violet", "orange", "teal", "white")
MAX_SORTS = 1_000

_Points = Annotated[int, msgspec.Meta(ge=0, le=MAX_POINTS)]
_Count = Annotated[int, msgspec.Meta(ge=1, le=MAX_POINTS)]


class _Named(msgspec.Struct):
    name: str = ""


class _Key(_Named):
    color: str | None = None


class _Lock(_Key):
    width: _Count = 1
    height: _Count = 1


class _Enemy(_Named):
    hp: _Count = 10
    attack: _Points = 10
    armor: _Points = 0
    behavior: str = "guard"
    sight: Annotated[int, msgspec.Meta(ge=0, le=MAX_SIGHT)] = 4
    wave: _Points = 1


class _Potion(_Named):
    heal: _Points = 10


class _Declared(msgspec.Struct):
    role: Literal["enemy", "potion", "treasure", "inert"]
    glyph: Annotated[str, msgspec.Meta(min_length=1, max_length=1)] | None = None
    weight: Annotated[float, msgspec.Meta(ge=0, le=1e9)] = 1.0


_RULED: dict[str, Any] = {
    "key": _Key,
    "lock": _Lock,
    "enemy": _Enemy,
    "potion": _Potion,
    "treasure": _Named,
}
_STATED = {"enemy": ("hp", "attack", "armor", "behavior"), "potion": ("heal",)}


def color_name(number: int) -> str:
    """The colour of generated keys number 1, 2 ...: the ninth is "red-2"."""
    lap, place = divmod(number - 1, len(COLORS))
    return f"{COLORS[place]}-{lap + 1}" if lap else COLORS[place]


def ruled(type: str, properties: Mapping[str, Any]) -> Any:
    """The properties that the rules read, validated, with defaults for those left out."""
    if type not in _RULED:
        return _Named(str(properties.get("name", "")))
    found: Any = convert(properties, _RULED[type])
    if isinstance(found, _Enemy):
        found.behavior = found.behavior.lower()
        if found.behavior not in BEHAVIORS:
            raise unknown("behavior", found.behavior, BEHAVIORS)
    return found


def checked(type: str, properties: Mapping[str, Any]) -> Any:
    """`ruled`, for what a person wrote: a misspelled stat must not pass as a free property."""
    found = ruled(type, properties)
    for key in properties if type in _RULED else ():
        meant = key.lower().replace("our", "or")
        if meant in found.__struct_fields__ and meant not in properties:
            raise InputError(f"the rules would not read {key!r}", f"write it as {meant!r}")
    return found


def stats_of(type: str, found: Any) -> tuple[int, ...]:
    """A row of `Cast.stats`, from what `ruled` found."""
    if type == "enemy":
        behavior = BEHAVIORS.index(found.behavior)
        return ENEMY, found.hp, found.attack, found.armor, behavior, found.sight, 0
    role = ROLES.index(type) if type in ROLES else INERT
    return role, 0, 0, 0, GUARD, 0, found.heal if role == POTION else 0


@dataclass(frozen=True)
class Sort:
    """What all entities of one name have in common."""

    name: str
    type: str
    properties: Mapping[str, Any] = field(default_factory=dict)
    """What each of them carries in a level file."""
    weight: float = 0.0


class Cast:
    """Sorts by number. Those of a recipe begin with `KEY` and `LOCK`."""

    def __init__(self, sorts: Sequence[Sort]) -> None:
        self.sorts = sorts
        rows = [stats_of(sort.type, ruled(sort.type, sort.properties)) for sort in sorts]
        self.stats = np.array(rows, np.int64).reshape(len(sorts), HEAL + 1)
        self.weights = np.array([sort.weight for sort in sorts])
        """How often a generator picks each, among those of its role. 0: only where asked for."""
        self.numbers = {sort.name: number for number, sort in enumerate(sorts)}

    def costs(self, hero: Hero) -> IntArray:
        """The hit points that a fight with each sort takes from the hero, who strikes first."""
        blows = -(-self.stats[:, HP] // np.maximum(1, hero.attack - self.stats[:, ARMOR]))
        costs = (blows - 1) * np.maximum(1, self.stats[:, ATTACK] - hero.armor)
        return np.where(self.stats[:, ROLE] == ENEMY, costs, 0)

    @classmethod
    def of(cls, settings: Settings) -> Cast:
        """A recipe's entities, and the built-in ones of each role for which it declares none."""
        own = declared(settings)
        roles = {sort.type for sort in own}
        built_in = [
            sort
            for sort in declared(defaults())
            if sort.type not in roles and sort.name not in settings.entities
        ]
        return cls([Sort("key", "key"), Sort("lock", "lock"), *built_in, *own])


def declared(settings: Settings) -> list[Sort]:
    """The sorts of `[entities]`, validated."""
    if len(settings.entities) > MAX_SORTS:
        raise InputError(f"there are more than the limit of {MAX_SORTS:,}", place="entities")
    sorts: list[Sort] = []
    glyphs = {"#": "wall", ".": "floor", "S": "the start", "E": "the exit"}
    for name, table in settings.entities.items():
        with located(f"entities.{name}"):
            sorts.append(_sort(name, table))
            if (glyph := table.get("glyph")) and glyphs.setdefault(glyph, name) != name:
                raise InputError(
                    f"the glyph {glyph!r} stands for {glyphs[glyph]}", "choose another"
                )
    return sorts


def _sort(name: str, table: Mapping[str, Any]) -> Sort:
    if not name.isidentifier() or name in ("key", "lock", "start", "exit", "wall", "floor"):
        raise InputError("choose a name of letters, digits and _ that is not one of the grid's own")
    head = convert(table, _Declared)
    for key in sorted(table.keys() & {"type", "x", "y", "name"}):
        raise InputError(f"a level file has its own use for {key!r}", "rename this property")
    free = {key: value for key, value in table.items() if key not in ("role", "weight")}
    for key, value in free.items():
        if key == "glyph" and not (value.isprintable() and value.strip()):
            raise InputError("give a character that can be seen", place="glyph")
        if not _is_plain(value):
            raise InputError(
                "give text, a finite number, true or false, or a list of those", place=key
            )
    found = checked(head.role, free)
    stated = {key: getattr(found, key) for key in _STATED.get(head.role, ())}
    named = {} if name == head.role else {"name": name}
    return Sort(name, head.role, named | stated | free | stated, head.weight)


def _is_plain(value: object) -> bool:
    """Whether JSON keeps it as it is."""
    if isinstance(value, dict | list | tuple):
        return all(map(_is_plain, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
