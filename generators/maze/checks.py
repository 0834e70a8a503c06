"""Holding a finished maze, hand-made ones too, to its options."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pcg.core.arrays import Point
from pcg.core.level import Problem
from pcg.core.option_problem import OptionProblem, Remedy
from pcg.core.wording import counted
from pcg.grid.regions import label_regions, tiles_of
from pcg.kinds.grid.level import Entity, GridLevel


def fixed_end_problems(level: GridLevel, end: str, wanted: Point | None) -> list[Problem]:
    """`end` is "start" or "exit"."""
    at = getattr(level, end)
    if wanted is None or at == wanted:
        return []
    found = f"it is at {at}" if at else "there is none"
    remedy = Remedy(entity=Entity(end, *wanted)) if _is_on_the_map(level, wanted) else None
    return [OptionProblem(end, f"the {end} at {wanted}", found, at, remedy)]


def checkpoint_problems(level: GridLevel, checkpoints: Sequence[Point]) -> list[Problem]:
    """That all floor can be reached is a guarantee of every maze, so each need only be floor."""
    problems: list[Problem] = []
    for at in checkpoints:
        wanted = f"a way to {at}"
        if not _is_on_the_map(level, at):
            problems.append(OptionProblem("checkpoints", wanted, "that is outside the map"))
        elif not level.walkable[at[1], at[0]]:
            remedy = Remedy(flip=[at])
            problems.append(OptionProblem("checkpoints", wanted, "that is a wall", at, remedy))
    return problems


def loop_problems(level: GridLevel) -> list[Problem]:
    """A loop goes round each wall that stands free of the outer one."""
    walls = label_regions(np.pad(~level.walkable, 1, constant_values=True), diagonal=True)
    loops = int(walls.max()) - 1
    if not loops:
        return []
    free = walls > 1
    beside = free[:-2, 1:-1] | free[2:, 1:-1] | free[1:-1, :-2] | free[1:-1, 2:]
    tiles = tiles_of(beside & level.walkable)
    remedy = Remedy(distance=loops, block=tiles)
    found = f"the maze has {counted(loops, 'loop')}"
    return [OptionProblem("perfect", "no loops", found, tiles[0], remedy)]


def _is_on_the_map(level: GridLevel, at: Point) -> bool:
    return 0 <= at[0] < level.width and 0 <= at[1] < level.height
