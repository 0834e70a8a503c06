"""The strategy kind: its file and its guarantees."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import numpy as np

from ...core.brief import Brief, Limit
from ...core.errors import InputError
from ...core.level import Problem
from ...core.validation import convert
from ...grid import distance_field
from ..grid.kind import GridKind, floor_problems, require_size, wall_problems
from ..grid.level import Entity, GridLevel
from .batch import (
    BASE,
    MAX_PLAYERS,
    MIN_PLAYERS,
    RESOURCES,
    YARD,
    StrategyBatch,
    StrategyMap,
    bases_of,
    batch_of,
    deposits_of,
)

if TYPE_CHECKING:
    from PIL.Image import Image

MIN_SIDE, MAX_SIDE = 32, 512
MAX_DEPOSITS = 4096

_Player = Annotated[int, msgspec.Meta(ge=1, le=MAX_PLAYERS)]


class Strategy(GridKind[GridLevel]):
    """A map for a real-time strategy game: 2 to 8 bases, minerals, gas and rock."""

    name = "strategy"
    level_type = StrategyMap
    default_generator = "strategy.turtles"
    default_size = (64, 64)
    headline = ("fairness", "base_distance", "choke_points", "contested_resources")
    example_require = {"resource_gap": {"max": 0.04}, "choke_points": {"min": 3}}
    glyphs = {"H": BASE, "*": "minerals", "%": "gas"}

    def from_json(self, data: dict[str, Any]) -> GridLevel:
        level = super().from_json(data)
        if max(level.width, level.height) > MAX_SIDE:
            raise InputError(f"a strategy map is at most {MAX_SIDE}x{MAX_SIDE} tiles")
        if len(level.find(BASE)) > MAX_PLAYERS or len(deposits_of(level)) > MAX_DEPOSITS:
            raise InputError(f"a map has at most {MAX_PLAYERS} bases and {MAX_DEPOSITS} deposits")
        return dataclasses.replace(level, entities=_numbered(level.entities))

    def batch(self, levels: Sequence[GridLevel]) -> StrategyBatch:
        return batch_of(self, levels)

    def verify(self, level: GridLevel, *, generated: bool = False) -> list[Problem]:
        bases, deposits = bases_of(level), deposits_of(level)
        if not MIN_PLAYERS <= len(bases) <= MAX_PLAYERS:
            message = f"a map needs {MIN_PLAYERS} to {MAX_PLAYERS} bases, and has {len(bases)}"
            return [Problem("missing", message)]
        absent = [resource for resource in RESOURCES if not level.find(resource)]
        problems = [Problem("missing", f"the map has no {resource}") for resource in absent]
        things = [*bases, *deposits]
        crowd = np.zeros(level.walkable.shape, np.int32)
        for thing in things:
            crowd[thing.y, thing.x] += 1
            if crowd[thing.y, thing.x] == 2:
                problems.append(Problem("overlap", "two things share a tile", thing.at))
        side = 2 * YARD + 1
        for base in bases:
            yard = tuple(slice(max(at - YARD, 0), at + YARD + 1) for at in (base.y, base.x))
            if level.walkable[yard].sum() < side * side or crowd[yard].sum() > 1:
                message = f"the base has no room to build: clear the {side}x{side} tiles around it"
                problems.append(Problem("cramped", message, base.at))
        first = next((base for base in bases if level.walkable[base.y, base.x]), bases[0])
        reached = distance_field(level.walkable, first.at) >= 0
        for thing in things:
            if not reached[thing.y, thing.x]:
                message = f"the {thing.type} cannot be reached from the base at {first.at}"
                problems.append(Problem("unreachable", message, thing.at))
        if generated:
            problems += floor_problems(level, reached) + wall_problems(level)
        return problems

    def limits(self, brief: Brief) -> Mapping[str, Limit]:
        width, height = brief.size
        require_size(brief.size, "strategy map", MIN_SIDE, MAX_SIDE)
        reason = f"a {width}x{height} map has room for no more. Lower it, or raise the size"
        return {"base_distance": Limit(reason, high=width * height)}

    def picture(self, level: GridLevel, *, width: int | None = None, route: bool = False) -> Image:
        from .picture import draw

        return draw(level, self.batch([level]), width, route=route)


def _numbered(entities: Sequence[Entity]) -> tuple[Entity, ...]:
    """With a player for every base. Those that name none take the free numbers, in order."""
    taken: dict[int, int] = {}
    for number, entity in enumerate(entities):
        if entity.type == BASE and "player" in entity.properties:
            place = f"entities[{number}].player"
            player = convert(entity.properties["player"], _Player, place)
            if taken.setdefault(player, number) != number:
                raise InputError(f"player {player} has a base already", "renumber one", place=place)
    free = (player for player in range(1, MAX_PLAYERS + 1) if player not in taken)
    return tuple(
        dataclasses.replace(entity, properties={**entity.properties, "player": next(free)})
        if entity.type == BASE and "player" not in entity.properties
        else entity
        for entity in entities
    )
