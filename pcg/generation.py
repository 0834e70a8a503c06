"""`pcg.generate`: a recipe goes in, and verified levels come out."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from typing import Any

from .errors import GenerationError
from .plugin.level import Level
from .recipe.recipe import Recipe
from .run.attempt import Outcome
from .run.batch import Watch, run_batch, run_front
from .run.planner import Planner

_FAILURES_SHOWN = 5


def generate(
    recipe: Any = None, /, *, workers: int | None = None, front: bool = False, **keys: Any
) -> list[Any]:
    """Search for the levels that a recipe asks for.

    `recipe` is a generator, a `Recipe` or the path of one; the keywords override its keys. With
    `front`, the result is the Pareto front of one search. `workers` changes only the speed.

    Raises `GenerationError`, which carries the levels that were found, if any was not.
    """
    levels: list[Level] = []
    failures = {}
    for outcome in Run(Recipe.of(recipe).override(**keys), front=front).outcomes(workers):
        if outcome.level is None:
            failures[outcome.index] = outcome.failure
        else:
            levels.append(outcome.level)
    if failures:
        raise GenerationError(describe_failures(failures), levels, failures)
    return levels


class Run:
    """A validated recipe, ready to search."""

    def __init__(self, recipe: Recipe, *, front: bool = False) -> None:
        search = recipe.data.get("search", {})
        if front and isinstance(search, dict) and "algorithm" not in search:
            recipe = recipe.override(search={"algorithm": "nsga2"})
        self.front = front
        recipe = recipe.override(count=1) if front else recipe
        self.planner = Planner(recipe)
        self.planner.validate()

    def outcomes(
        self, workers: int | None = None, watch: Watch | None = None
    ) -> Generator[Outcome, None, None]:
        if self.front:
            return run_front(self.planner, watch)
        return run_batch(self.planner, workers, watch)


def describe_failures(failures: Mapping[int, str]) -> str:
    """A line for each cause, after the levels that it stopped."""
    by_cause: dict[str, list[int]] = {}
    for index, cause in failures.items():
        by_cause.setdefault(cause, []).append(index)
    lines = [f"{_levels(indices)}: {cause}" for cause, indices in by_cause.items()]
    rest = [index for indices in list(by_cause.values())[_FAILURES_SHOWN:] for index in indices]
    return "\n".join(lines[:_FAILURES_SHOWN] + [f"{_levels(sorted(rest))}: likewise"] * bool(rest))


def _levels(indices: list[int]) -> str:
    return f"level{'s' * (len(indices) > 1)} {', '.join(map(str, indices))}"
