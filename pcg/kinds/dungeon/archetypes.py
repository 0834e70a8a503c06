"""Archetypes, such as a goblin or a key: as properties for files, and as numbers for kernels."""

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
from ...grid.directions import LETTERS
from ..grid.level import Entity
from ..grid.mechanisms import MECHANISM_TYPES, role_of
from .records import record_type
from .settings import MAX_POINTS, MAX_SIGHT, Hero, Settings, defaults

ROLES = ("key", "lock", "enemy", "potion", "treasure", "inert", *MECHANISM_TYPES)
KEY, LOCK, ENEMY, POTION, TREASURE, INERT, ONE_WAY, SECRET, PORTAL, SWITCH, GATE = range(11)
"""The roles after INERT are mechanisms. With locks, they are the fixtures: what is built in."""

BEHAVIORS = ("guard", "patrol", "wander", "chase")
GUARD, PATROL, WANDER, CHASE = range(4)

_STATS = record_type("role hp attack armor behavior sight heal")

COLORS = ("red", "blue", "green", "yellow", "violet", "orange", "teal", "white")
MAX_ARCHETYPES = 1_000

_Points = Annotated[int, msgspec.Meta(ge=0, le=MAX_POINTS)]
_Count = Annotated[int, msgspec.Meta(ge=1, le=MAX_POINTS)]


class _Named(msgspec.Struct):
    name: str = ""


class _Key(_Named):
    color: str | None = None


class _Wide(_Named):
    width: _Count = 1
    height: _Count = 1


class _Lock(_Wide):
    color: str | None = None


class _Gate(_Lock):
    open: bool = False


class _OneWay(_Wide):
    direction: str = ""


class _Portal(_Wide):
    to: tuple[int, int] | None = None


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
    role: Literal["enemy", "potion", "treasure", "inert", "key", "lock"]
    glyph: Annotated[str, msgspec.Meta(min_length=1, max_length=1)] | None = None
    weight: Annotated[float, msgspec.Meta(ge=0, le=1e9)] = 1.0


_READ_BY_RULES: dict[str, Any] = {
    "key": _Key,
    "lock": _Lock,
    "enemy": _Enemy,
    "potion": _Potion,
    "treasure": _Named,
    "one_way": _OneWay,
    "secret": _Wide,
    "portal": _Portal,
    "switch": _Lock,
    "gate": _Gate,
}
_READ_WITHOUT_FIGHTS = _READ_BY_RULES | {"enemy": _Named, "potion": _Named}
_DIRECTIONS = dict(zip(("RIGHT", "DOWN", "LEFT", "UP"), LETTERS, strict=True))
_ALWAYS_WRITTEN = ("hp", "attack", "armor", "behavior", "heal")


def color_name(number: int) -> str:
    """The colour of generated keys number 1, 2 ...: the ninth is "red-2"."""
    lap, place = divmod(number - 1, len(COLORS))
    return f"{COLORS[place]}-{lap + 1}" if lap else COLORS[place]


def rule_properties(type: str, properties: Mapping[str, Any], fights: bool) -> Any:
    """The properties that the rules read, validated, with defaults for those left out.

    Without `fights` they read no stats, so a game may use those names as it likes.
    """
    if role_of(type, properties) not in _READ_BY_RULES:
        return _Named(str(properties.get("name", "")))
    found: Any = convert(properties, (_READ_BY_RULES if fights else _READ_WITHOUT_FIGHTS)[type])
    if isinstance(found, _Enemy):
        found.behavior = found.behavior.lower()
        if found.behavior not in BEHAVIORS:
            raise unknown("behavior", found.behavior, BEHAVIORS)
    if isinstance(found, _OneWay):
        found.direction = _DIRECTIONS.get(found.direction.upper(), found.direction.upper())
    return found


def checked_properties(type: str, properties: Mapping[str, Any], fights: bool) -> Any:
    """`rule_properties`, which also refuses a misspelled stat in what a person wrote."""
    try:
        found = rule_properties(type, properties, fights)
    except InputError as error:
        if fights and type == "enemy":
            advice = "if combat is your game's own, set fights = false"
            error.hint = f"{error.hint}; or, {advice}" if error.hint else advice
        raise
    if role_of(type, properties) not in _READ_BY_RULES:
        return found
    for key in properties:
        meant = key.lower().replace("our", "or")
        if meant in found.__struct_fields__ and meant not in properties:
            raise InputError(f"the rules would not read {key!r}", f"write it as {meant!r}")
    return found


def stats_of(type: str, found: Any) -> tuple[int, ...]:
    """A row of `Catalog.stats`, from what `rule_properties` found."""
    if isinstance(found, _Enemy):
        behavior = BEHAVIORS.index(found.behavior)
        return ENEMY, found.hp, found.attack, found.armor, behavior, found.sight, 0
    is_own = type not in ROLES or (type in MECHANISM_TYPES and not isinstance(found, _Wide))
    role = INERT if is_own else ROLES.index(type)
    return role, 0, 0, 0, GUARD, 0, found.heal if isinstance(found, _Potion) else 0


@dataclass(frozen=True)
class Archetype:
    """What all entities of one name have in common."""

    name: str
    type: str
    properties: Mapping[str, Any] = field(default_factory=dict)
    """What each of them carries in a level file."""
    weight: float = 0.0

    @classmethod
    def of(cls, entity: Entity) -> Archetype:
        name = rule_properties(entity.type, entity.properties, fights=False).name or entity.type
        return cls(name, entity.type, entity.properties)


class Catalog:
    """Archetypes by number. Those of a recipe begin with `KEY` and `LOCK`."""

    def __init__(self, archetypes: Sequence[Archetype], fights: bool) -> None:
        self.archetypes, self.fights = archetypes, fights
        rows = [stats_of(a.type, rule_properties(a.type, a.properties, fights)) for a in archetypes]
        self.stats = np.array(rows, _STATS)
        self.roles = self.stats["role"].copy()
        self.weights = np.array([archetype.weight for archetype in archetypes])
        """How often a generator picks each, among those of its role. 0: only where asked for."""
        self.numbers = {archetype.name: number for number, archetype in enumerate(archetypes)}

    def costs(self, hero: Hero) -> IntArray:
        """The hit points that a fight with each archetype costs. The hero strikes first."""
        blows = -(-self.stats["hp"] // np.maximum(1, hero.attack - self.stats["armor"]))
        costs = (blows - 1) * np.maximum(1, self.stats["attack"] - hero.armor)
        return np.where((self.roles == ENEMY) & self.fights, costs, 0)

    @classmethod
    def of(cls, settings: Settings) -> Catalog:
        """A recipe's entities, and the built-in ones of each role for which it declares none."""
        own = declared_archetypes(settings)
        roles = {archetype.type for archetype in own}
        built_in = [
            archetype
            for archetype in declared_archetypes(defaults())
            if archetype.type not in roles and archetype.name not in settings.entities
        ]
        every = [Archetype("key", "key"), Archetype("lock", "lock"), *built_in, *own]
        return cls(every, settings.has_fights)


def declared_archetypes(settings: Settings) -> list[Archetype]:
    """The archetypes of `[entities]`, validated."""
    if len(settings.entities) > MAX_ARCHETYPES:
        raise InputError(f"there are more than the limit of {MAX_ARCHETYPES:,}", place="entities")
    archetypes: list[Archetype] = []
    glyphs = {"#": "wall", ".": "floor", "S": "the start", "E": "the exit"}
    for name, table in settings.entities.items():
        with located(f"entities.{name}"):
            archetypes.append(_archetype(name, table, settings.has_fights))
            if (glyph := table.get("glyph")) and glyphs.setdefault(glyph, name) != name:
                raise InputError(
                    f"the glyph {glyph!r} stands for {glyphs[glyph]}", "choose another"
                )
    return archetypes


def _archetype(name: str, table: Mapping[str, Any], fights: bool) -> Archetype:
    if not name.isidentifier() or name in ("key", "lock", "start", "exit", "wall", "floor"):
        raise InputError("choose a name of letters, digits and _ that is not one of the grid's own")
    head = convert(table, _Declared)
    if reserved := table.keys() & {"type", "x", "y", "name"}:
        cause = f"a level file has its own use for {min(reserved)!r}"
        raise InputError(cause, "rename this property")
    free = {key: value for key, value in table.items() if key not in ("role", "weight")}
    for key, value in free.items():
        if key == "glyph" and not (value.isprintable() and value.strip()):
            raise InputError("give a character that can be seen", place="glyph")
        if not _is_plain(value):
            raise InputError(
                "give text, a finite number, true or false, or a list of those", place=key
            )
    if head.role in ("key", "lock"):
        if head.role == "lock" and "color" not in free:
            raise InputError("say which item opens it", 'as in color = "bombs"')
        if "weight" in table:
            raise InputError("keys and locks are not picked at random", "remove it", place="weight")
        free, head.weight = {"color": name} | free, 0.0
    found = checked_properties(head.role, free, fights)
    stated = {key: getattr(found, key) for key in _ALWAYS_WRITTEN if hasattr(found, key)}
    named = {} if name == head.role else {"name": name}
    return Archetype(name, head.role, named | stated | free | stated, head.weight)


def _is_plain(value: object) -> bool:
    """Whether JSON keeps it as it is."""
    if isinstance(value, dict | list | tuple):
        return all(map(_is_plain, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
