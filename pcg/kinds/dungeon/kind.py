"""The dungeon as a kind: its file, its settings and its limits."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any

import msgspec
import numpy as np

from ...core.arrays import FloatArray, IntArray, Point
from ...core.brief import Brief, Limit
from ...core.errors import located
from ...core.level import Problem
from ...core.metric import Metric
from ...core.validation import convert
from ...grid.directions import from_letters
from ..grid.kind import GridKind, require_size
from ..grid.level import Entity
from ..grid.mechanisms import MECHANISM_TYPES
from . import text
from .archetypes import Archetype, declared_archetypes
from .batch import DungeonBatch
from .board import HERO_TILE
from .danger import danger_map
from .game import Game
from .level import DungeonLevel, Room
from .level_batch import LevelBatch, level_point
from .room_graph import with_current_rooms
from .rules import tiles_along
from .settings import Hero, Settings, temperaments
from .solver import QUICK_STATES, solver_of

MAX_ROOMS = 10_000
_LARGE_FLOOR = 5_000


class _DungeonFile(msgspec.Struct):
    rooms: Annotated[tuple[Room, ...], msgspec.Meta(max_length=MAX_ROOMS)] | None = None
    fights: bool = True
    hero: Hero | None = None
    agents: dict[str, dict[str, Any]] | None = None


class Dungeon(GridKind[DungeonLevel]):
    """Rooms with keys, locks, enemies, potions and treasure."""

    name = "dungeon"
    level_type = DungeonLevel
    default_generator = "dungeon.rooms"
    default_size = (64, 48)
    headline = ("path_length", "rooms", "keys", "loops", "enemies")
    example_require = {
        "rooms": {"min": 14, "max": 18},
        "keys": 3,
        "loops": {"min": 2},
        "path_length": {"min": 180, "max": 220},
    }
    Settings = Settings
    glyphs = {**GridKind.glyphs, "k": "key", "L": "lock", "m": "enemy", "p": "potion"}
    glyphs |= {"$": "treasure", "?": "inert", **text.COLORED, **text.MECHANISMS}

    def to_json(self, level: DungeonLevel) -> dict[str, Any]:
        data = super().to_json(level)
        if level.rooms:
            rooms = msgspec.json.decode(msgspec.json.encode(level.rooms))
            data["rooms"] = [{k: v for k, v in room.items() if v is not None} for room in rooms]
        if not level.fights:
            data["fights"] = False
        if level.fights or level.hero != Hero():
            data["hero"] = msgspec.to_builtins(level.hero)
        if level.agents:
            data["agents"] = dict(level.agents)
        return data

    def from_json(self, data: dict[str, Any]) -> DungeonLevel:
        file = convert(data, _DungeonFile)
        level = DungeonLevel(
            kind=self,
            **self.grid_fields(data),
            rooms=file.rooms or (),
            fights=file.fights,
            hero=file.hero or Hero(),
            agents=file.agents or {},
        )
        level.validate()
        temperaments(level.agents)
        return level

    def file_types(self) -> list[Any]:
        return [*super().file_types(), _DungeonFile]

    def meanings(self, settings: Any) -> dict[str, dict[str, Any]]:
        return super().meanings(settings) | text.meanings(settings or Settings())

    def from_text(self, tiles: list[str], entities: list[dict[str, Any]]) -> DungeonLevel:
        return super().from_text(tiles, text.with_wide_locks(tiles, entities))

    def covered(self, entity: Entity) -> list[Point]:
        width, height = entity.span
        return [(entity.x + dx, entity.y + dy) for dy in range(height) for dx in range(width)]

    def glyph_of(self, entity: Entity) -> str | None:
        own = entity.properties.get("glyph")
        if isinstance(own, str) and len(own) == 1 and own.isprintable():
            return own
        return super().glyph_of(dataclasses.replace(entity, type=text.meaning_of(entity)))

    def ruled_types(self) -> set[str]:
        return super().ruled_types() | set(MECHANISM_TYPES)

    def path(self, level: DungeonLevel, moves: str) -> IntArray:
        if not level.with_role("portal") or level.misplacements():
            return super().path(level, moves)
        game = Game(level)
        tiles = tiles_along(game.board, game.state.item(HERO_TILE), from_letters(moves))
        return np.array([level_point(tile, game.board.stride) for tile in tiles.tolist()])

    def frames(
        self, level: DungeonLevel, moves: str, every: int = 1
    ) -> Iterator[tuple[list[Entity], str]]:
        game = Game(level)
        for made in range(0, len(moves) + every, every):
            game.move(moves[len(game.moves) : made])
            status = [f"{game.hp} hp"] if level.fights else []
            if game.keys:
                status.append(f"keys: {', '.join(game.keys)}")
            yield [*game.entities, Entity("hero", *game.at)], "   ".join(status)

    def danger(self, level: DungeonLevel) -> FloatArray:
        with located("danger"):
            Settings(fights=level.fights).require_fights()
        board = Game(level).board
        return danger_map(board).reshape(-1, board.stride)[1:-1, 1:-1]

    def identity(self, level: DungeonLevel) -> bytes:
        own = msgspec.json.encode((level.rooms, level.hero, level.agents), order="sorted")
        return super().identity(level) + own + (b"" if level.fights else b"no fights")

    def own_metrics(self, settings: Any) -> Iterable[Metric]:
        settings.validate()
        return [_count_of(archetype) for archetype in declared_archetypes(settings)]

    def with_settings(self, level: DungeonLevel, settings: Any) -> DungeonLevel:
        """What the recipe says of fights, the hero and agents replaces what the level says. Its
        entities fill in what is unsaid.
        """
        archetypes = {archetype.name: archetype for archetype in declared_archetypes(settings)}

        def completed(entity: Entity) -> Entity:
            name = Archetype.of(entity).name
            if name == "key":  # An item is known by its colour too.
                name = str(entity.properties.get("color"))
            archetype = archetypes.get(name)
            if archetype is None or entity.type not in (archetype.type, archetype.name):
                return entity
            return Entity(
                archetype.type, entity.x, entity.y, {**archetype.properties, **entity.properties}
            )

        says_nothing = settings.fights is None and settings.hero is None
        settled = dataclasses.replace(
            level,
            entities=tuple(map(completed, level.entities)),
            fights=level.fights if says_nothing else settings.has_fights,
            hero=settings.hero or level.hero,
            agents={**level.agents, **settings.agents},
        )
        if settled.fights and not level.fights:  # Its stats have not been read before.
            settled.validate()
        return settled

    def batch(self, levels: Sequence[DungeonLevel]) -> DungeonBatch:
        solver = solver_of(levels[0])
        if len(levels) == 1 and not solver.unplayable:  # It has the tables already.
            batch = solver.as_batch.take(np.zeros(1, np.int64))
            batch.levels = levels
        else:
            batch = LevelBatch(levels)
        for row, level in enumerate(levels):
            length = (solver_of(level) if row else solver).length
            batch.flaws[row], batch.path_lengths[row] = length is None, length or math.nan
        return batch

    def finish(self, level: DungeonLevel) -> DungeonLevel:
        """Lists the rooms that the tiles have. Keeps a solution that wins, or looks briefly."""
        level = with_current_rooms(level)
        solver = solver_of(level)
        if level.solution and solver.route and solver.wins(level.solution):
            return level
        solved = dataclasses.replace(level, solution=solver.winning_moves(limit=QUICK_STATES))
        solved.rooms_are_current = True
        return solved

    def verify(self, level: DungeonLevel, *, generated: bool = False) -> list[Problem]:
        return solver_of(level).problems(level.solution, generated=generated)

    def verify_draft(self, level: DungeonLevel) -> list[Problem]:
        return solver_of(level).problems(level.solution, generated=False, limit=QUICK_STATES)

    def is_large(self, level: DungeonLevel) -> bool:
        return bool(level.walkable.sum() > _LARGE_FLOOR)

    def limits(self, brief: Brief) -> Mapping[str, Limit]:
        require_size(brief.size, self.name)
        width, height = brief.size
        free = (width - 2) * (height - 2) - 2
        reason = f"a {width}x{height} dungeon has room for no more. Lower it, or raise the size"
        counts = ("keys", "locks", "enemies", "potions", "treasures", *brief.settings.entities)
        return {name: Limit(reason, high=free) for name in counts}


def _count_of(declared: Archetype) -> Metric:
    name, types = declared.name, (declared.type, declared.name)

    def count(batch: DungeonBatch) -> FloatArray:
        return batch.count([a.name == name and a.type in types for a in batch.catalog.archetypes])

    summary = f"How many of the entity {name} there are."
    return Metric(name=name, function=count, takes="batch", summary=summary, whole=True, low=0)
