"""`pcg.repair`."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np

from ...core.arrays import BoolArray
from ...core.errors import GenerationError, InputError
from ...core.level import Level, Problem
from ...core.option_problem import OptionProblem
from ...core.validation import convert
from ...formats.sketch import SketchOptions, read_sketch
from ...kinds.grid.level import GridLevel
from ...recipe.criteria import Criteria
from ...recipe.recipe import SearchKeys, split
from ..check import Checker
from .draft import Change, Draft
from .search import RepairSearch

DEFAULT_BUDGET = 20_000
_DEFAULT_TILES = 100_000_000
"""By default, a large map gets no more drafts than add up to this many tiles."""
_LEAST_BUDGET = 24


@dataclass(frozen=True)
class Repair:
    """`level` is `original` with the `changes`; it has none of the original's `problems`."""

    original: GridLevel
    level: GridLevel
    problems: list[Problem]
    changes: list[Change]


def repair(
    level: Level | str | PathLike[str],
    recipe: Any = None,
    *,
    require: Any = None,
    budget: int | None = None,
) -> Repair:
    """Find a small edit after which a maze or dungeon passes `check` with these arguments.

    The same level and arguments give the same edit. Raises `GenerationError` if none is found
    among `budget` drafts.
    """
    checker = Checker(recipe, require)
    return repair_with(checker, checker.load(level), budget)


def repair_with(checker: Checker, level: Level, budget: int | None) -> Repair:
    level, criteria = checker.settled(level)
    if not isinstance(level, GridLevel):
        raise InputError(f"only maps of tiles can be repaired, and this is a {level.kind.name}")
    if wrong := criteria.size_problems(level):
        raise GenerationError(f"{wrong[0].message}, and a repair cannot resize it", "change either")
    for problem in criteria.option_problems(level):
        if isinstance(problem, OptionProblem) and problem.remedy is None:
            cause = f"{problem.message}, and a repair cannot mend that"
            raise GenerationError(cause, "mend it by hand, or change the option")
    if budget is None:
        affordable = _DEFAULT_TILES // (level.width * level.height)
        budget = max(_LEAST_BUDGET, min(DEFAULT_BUDGET, affordable))
    convert({"budget": budget}, SearchKeys)
    draft, before = Draft(level), checker.check(level, thorough=False)
    if not before.ok:
        draft = RepairSearch(level, _pinned(level, criteria), criteria, budget).run().draft
    mended, problems = checker.as_written(draft.level)
    if problems:
        left = "; ".join(problem.message for problem in problems[:3])
        raise GenerationError(
            f"none of {budget:,} edits repairs it; after the best, {left}. "
            "Loosen the requirements, raise the budget, or mend part of it by hand"
        )
    return Repair(level, mended, before.problems, draft.changes())


def _pinned(level: GridLevel, criteria: Criteria) -> BoolArray:
    """The tiles that the recipe's sketch pins, and on which the level still agrees with it."""
    options = convert(split(criteria.keys.options, SketchOptions)[0], SketchOptions, "options")
    sketch = read_sketch(options, criteria.brief)
    if sketch is None:
        return np.zeros_like(level.walkable)
    return np.where(level.walkable, sketch.floor, sketch.wall)
