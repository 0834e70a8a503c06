"""A dungeon recipe's own keys: `fights`, `[hero]`, `[entities.NAME]` and `[agents.NAME]`."""

from __future__ import annotations

import functools
import tomllib
from collections.abc import Mapping
from importlib import resources
from typing import Annotated, Any

from ...core.errors import InputError, located, unknown
from ...core.validation import Table, about, convert

MAX_POINTS = 1_000_000
MAX_SIGHT = 8

_OF_FIGHTS = ("kills", "health", "caution")
"""The fields of a `Temperament` that only a fight would read."""


class Hero(Table):
    hp: Annotated[int, about("Hit points at the start, and at most", ge=1, le=MAX_POINTS)] = 40
    attack: Annotated[int, about("Damage of a blow, before armor", ge=0, le=MAX_POINTS)] = 5
    armor: Annotated[int, about("Taken off each enemy's blow", ge=0, le=MAX_POINTS)] = 0


class Temperament(Table):
    """How an agent plays. Worths are in moves: the detour that it would make for each."""

    kills: Annotated[float, about("What a kill is worth", ge=0, le=10_000)] = 0.0
    treasure: Annotated[float, about("What a treasure is worth", ge=0, le=10_000)] = 0.0
    health: Annotated[float, about("What a hit point is worth", ge=0, le=1_000)] = 0.0
    caution: Annotated[bool, about("Whether it shuns a fight that would kill it")] = True
    sight: Annotated[int, about("Tiles it sees; 0 knows the map", ge=0, le=MAX_SIGHT)] = 0
    memory: Annotated[int, about("Moves until it forgets a sight", ge=1, le=10**9)] = 10**9
    reaction: Annotated[int, about("Moves until it reacts to a sight", ge=0, le=100)] = 0
    mistakes: Annotated[float, about("The chance of a random move", ge=0, le=1)] = 0.0


class Settings(Table):
    fights: Annotated[
        bool | None,
        about("false if combat is your game's own: enemies are placed, and never block or hurt"),
    ] = None
    hero: Annotated[Hero | None, about("The player: hp = 40, attack = 5, armor = 0")] = None
    entities: Annotated[
        dict[str, dict[str, Any]],
        about("Your own enemies and items, as [entities.NAME]: role, glyph, weight, stats"),
    ] = {}
    agents: Annotated[
        dict[str, dict[str, Any]],
        about("Changes to an agent, as [agents.NAME]; or a new one that is `like` another"),
    ] = {}

    @property
    def has_fights(self) -> bool:
        return self.fights is not False

    def require_fights(self) -> None:
        """Refuse something that only fights give a meaning. The caller names it."""
        if not self.has_fights:
            raise InputError(
                "it has no meaning with fights = false, where nobody is hurt",
                "remove it, or remove fights = false",
            )

    def validate(self) -> None:
        require_effective(self.agents)
        places = ["hero"] if self.hero else []
        for name, table in self.agents.items():
            places += [f"agents.{name}.{key}" for key in table if key in _OF_FIGHTS]
        if places:
            with located(places[0]):
                self.require_fights()


@functools.cache
def defaults() -> Settings:
    text = resources.files(__package__).joinpath("defaults.toml").read_text("utf-8")
    return convert(tomllib.loads(text), Settings)


def temperaments(changes: Mapping[str, Mapping[str, Any]]) -> dict[str, Temperament]:
    """Every agent that has a temperament, after the `[agents]` of a recipe or a level."""
    known = defaults().agents
    found = {}
    for name, table in {**known, **changes}.items():
        own = dict(table)
        like = own.pop("like", name)
        with located(f"agents.{name}"):
            if not (isinstance(like, str) and like in known):
                error = unknown("agent", like, known)
                error.hint += ' (a new one needs a model, as in like = "novice")'
                raise error
            found[name] = convert(known[like] | own, Temperament)
    return found


def require_effective(changes: Mapping[str, Mapping[str, Any]]) -> None:
    """Refuse a recipe's `[agents]` if they are invalid, or if any of them would be ignored."""
    for name, temperament in temperaments(changes).items():
        if "memory" in changes.get(name, {}) and not temperament.sight:
            raise InputError(
                "it has no effect on an agent that knows the whole map",
                "give it a sight from 1 to 8, or leave its memory out",
                place=f"agents.{name}.memory",
            )
