"""The maze: walls, floor, a start and an exit."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..core.arrays import BoolArray, ByteArray, FloatArray, IntArray
from ..core.brief import Brief, Limit
from ..core.errors import InputError
from ..core.kernel import kernel
from ..core.kind import Kind
from ..core.level import Problem
from ..grid import directions, distance_field
from ..grid.directions import DOWN, DX, DY, LEFT, RIGHT, UP
from ..grid.flood import UNREACHED, distances
from .grid.batch import GridBatch, stacked
from .grid.kind import GridKind, end_problems, floor_problems, require_size, wall_problems
from .grid.level import Entity, GridLevel, rows_of_floor
from .grid.mechanisms import MECHANISM_TYPES

_NEEDS_RULES = ("key", "lock", "enemy", *MECHANISM_TYPES)


@dataclasses.dataclass(eq=False)
class MazeBatch(GridBatch[GridLevel]):
    """Generated mazes. Their floor is what the start reaches; the rest counts as filled in."""

    kind: Kind[GridLevel]
    flaws: FloatArray
    distance: IntArray
    """(count, rows, stride): moves from the start, and -1 where there is no way."""
    starts: IntArray
    exits: IntArray
    checkpoints: IntArray
    """The same tiles in every maze of the batch."""

    def __post_init__(self) -> None:
        count, rows, self.stride = self.distance.shape
        self.area = rows * self.stride
        self.flat_distance = self.distance.reshape(count, -1)

    @cached_property
    def floor(self) -> ByteArray:  # type: ignore[override]
        return (self.distance >= 0).view(np.uint8)

    def level(self, row: int) -> GridLevel:
        places = [("start", self.starts.item(row)), ("exit", self.exits.item(row))]
        places += [("checkpoint", tile) for tile in self.checkpoints.tolist()]
        entities = tuple(
            Entity(type, tile % self.stride, tile // self.stride) for type, tile in places
        )
        floor = self.floor[row]
        if self.flaws[row]:  # So that a place that is cut off is not said to be in a wall.
            floor = floor.copy()
            floor.put([tile for _, tile in places], 1)
        return GridLevel(kind=self.kind, tiles=rows_of_floor(floor), entities=entities)


class _LoadedMazes(MazeBatch):
    """A batch made from finished levels. Their cut-off floor is kept."""

    def __init__(self, kind: Kind[GridLevel], levels: Sequence[GridLevel]) -> None:
        self.levels = levels
        self.floor, starts, exits = stacked(levels)
        stride = self.floor.shape[2]
        distance, flaws = np.empty(self.floor.shape, np.int32), np.empty(len(levels))
        for row, level in enumerate(levels):
            distance[row] = _from_start(level)
            flaws[row] = distance[row].item(exits.item(row)) <= 0
        checkpoints = [(e.y + 1) * stride + e.x + 1 for e in levels[0].find("checkpoint")]
        super().__init__(kind, flaws, distance, starts, exits, np.array(checkpoints, np.int64))
        self.area = levels[0].width * levels[0].height

    def level(self, row: int) -> GridLevel:
        return self.levels[row]


class Maze(GridKind[GridLevel]):
    """Walls and floor, with one start and one exit."""

    name = "maze"
    level_type = GridLevel
    default_generator = "maze.tree"
    default_size = (41, 31)
    headline = ("path_length", "dead_ends", "decisions", "loops")
    example_require = {"path_length": {"min": 150, "max": 250}, "dead_ends": {"max": 50}}
    glyphs = {**GridKind.glyphs, "C": "checkpoint"}

    def from_json(self, data: dict[str, Any]) -> GridLevel:
        level = super().from_json(data)
        for entity in level.entities:
            if entity.role in _NEEDS_RULES:
                raise InputError(
                    f"a maze has no rules for the {entity.type} at {entity.at}", "make it a dungeon"
                )
        return level

    def batch(self, levels: Sequence[GridLevel]) -> MazeBatch:
        return _LoadedMazes(self, levels)

    def finish(self, level: GridLevel) -> GridLevel:
        """The solution is the route that the metrics are counted on."""
        distance, (x, y) = _from_start(level), level.exit or (-1, -1)
        stride = distance.shape[1]
        moves = np.empty(max(distance.item(y + 1, x + 1), 0), np.uint8)
        _trace_route(distance.ravel(), stride, (y + 1) * stride + x + 1, moves)
        solved = dataclasses.replace(level, solution=directions.to_letters(moves) or None)
        solved.walkable = level.walkable  # It is cached, and `verify` comes next.
        return solved

    def verify(self, level: GridLevel, *, generated: bool = False) -> list[Problem]:
        problems = end_problems(level)
        start, exit = level.start, level.exit
        if problems or start is None or exit is None:
            return problems
        reached = distance_field(level.walkable, start) >= 0
        moves = directions.from_letters(level.solution or "")
        if not reached[exit[1], exit[0]]:
            problems.append(
                Problem("unsolvable", "there is no way from the start to the exit", exit)
            )
        elif generated and not _leads_to(moves, level.walkable, *start, *exit):
            problems.append(Problem("unsolvable", "the solution does not win", start))
        for entity in level.entities:
            if entity.type != "exit" and not reached[entity.y, entity.x]:
                message = f"the {entity.type} cannot be reached"
                problems.append(Problem("unreachable", message, entity.at))
        problems += floor_problems(level, reached)
        return problems + wall_problems(level) if generated else problems

    def limits(self, brief: Brief) -> Mapping[str, Limit]:
        require_size(brief.size, self.name)
        width, height = brief.size
        inner = (width - 2) * (height - 2)
        # A shortest route never fills a 2x2 block, so it leaves a tile out of each.
        longest = inner - ((width - 2) // 2) * ((height - 2) // 2) - 1
        reason = f"a {width}x{height} maze has room for no more. Lower it, or raise the size"
        cramped = {
            name: Limit(reason, high=longest) for name in ("path_length", "turns", "decisions")
        }
        return cramped | {
            "dead_ends": Limit(reason, high=(2 * inner + 2) // 3),
            "junctions": Limit(reason, high=inner),
            "loops": Limit(reason, high=((width - 3) // 2) * ((height - 3) // 2)),
            "floor_share": Limit(reason, high=inner / (width * height)),
        }


def _from_start(level: GridLevel) -> IntArray:
    """The moves to each [y, x] of the level with a border round it."""
    shape, start = (level.height + 2, level.width + 2), level.start
    if start is None:
        return np.full(shape, UNREACHED, np.int32)
    return distances(level.walkable.view(np.uint8), *start).reshape(shape)


@kernel(allocates=False)
def step_back(distance: IntArray, stride: int, tile: int) -> int:
    """What to add to a flat tile to get one move nearer to the start, in `TIE_BREAK` order."""
    for step in (-1, 1, -stride):
        if distance[tile + step] == distance[tile] - 1:
            return step
    return stride


@kernel(allocates=False)
def _trace_route(distance: IntArray, stride: int, exit: int, moves: ByteArray) -> None:
    """Walks back from the exit, straight on wherever it can, so that the route has few turns."""
    tile, back = exit, 0
    for move in range(len(moves) - 1, -1, -1):
        if distance[tile + back] != move:
            back = step_back(distance, stride, tile)
        tile += back
        moves[move] = RIGHT if back == -1 else LEFT if back == 1 else DOWN if back < 0 else UP


@kernel(allocates=False)
def _leads_to(moves: ByteArray, floor: BoolArray, x: int, y: int, exit_x: int, exit_y: int) -> bool:
    """Whether moves keep to the floor, and step on the exit with the last one only."""
    height, width = floor.shape
    for made, move in enumerate(moves):
        if move >= len(DX):
            return False
        x, y = x + DX[move], y + DY[move]
        if not (0 <= x < width and 0 <= y < height and floor[y, x]):
            return False
        if x == exit_x and y == exit_y:
            return made == len(moves) - 1
    return False
