"""A batch of levels, accepted in order, each different enough from those before it."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError
from ..plugin.level import Level
from ..recipe.goals import show
from .attempt import Attempt, Outcome
from .jobs import run_jobs
from .planner import Planner

MAX_ATTEMPTS = 30

Watch = Callable[[Attempt], None]


@dataclass
class LevelJob:
    planner: Planner
    index: int
    attempt: int = 0
    watch: Watch | None = None
    """Called after every batch of evaluations. It stays behind when the job goes to a worker."""

    def __call__(self) -> Outcome:
        return Attempt(self.planner.plan(self.index), self.index, self.attempt, self.watch).run()

    def __reduce__(self) -> tuple[Any, ...]:
        return LevelJob, (self.planner, self.index, self.attempt)


class Accepted:
    """The levels of a batch so far, as far as it takes to tell whether another is new."""

    def __init__(self, min_difference: float) -> None:
        self.min_difference = min_difference
        self._digests: set[bytes] = set()
        self._levels: list[Level] = []

    def difference(self, level: Level) -> float | None:
        """How unlike `level` is to the nearest of them; None if it is one of them."""
        if _digest(level) in self._digests:
            return None
        return min((level.kind.difference(level, other) for other in self._levels), default=1.0)

    def add(self, level: Level) -> None:
        self._digests.add(_digest(level))
        if self.min_difference:
            self._levels.append(level)


def _digest(level: Level) -> bytes:
    return hashlib.blake2b(level.kind.identity(level), digest_size=16).digest()


def run_batch(
    planner: Planner, workers: int | None = None, watch: Watch | None = None
) -> Generator[Outcome, None, None]:
    """An outcome for each level of the recipe, in order."""
    count = planner.keys.count
    accepted = Accepted(planner.keys.variety.min_difference)
    jobs = (LevelJob(planner, index, 0, watch) for index in range(count))
    with contextlib.closing(run_jobs(jobs, count, workers)) as firsts:
        for first in firsts:
            yield accept(first, accepted, planner, watch)


def accept(first: Outcome, accepted: Accepted, planner: Planner, watch: Watch | None) -> Outcome:
    """The first attempt at a level that differs enough from those `accepted`, which it joins."""
    if first.level is None:
        return first
    outcome, furthest = first, 0.0
    for number in range(MAX_ATTEMPTS):
        if number:
            outcome = LevelJob(planner, first.index, number, watch)()
        if outcome.level is None or (difference := accepted.difference(outcome.level)) is None:
            continue
        if difference >= accepted.min_difference:
            accepted.add(outcome.level)
            return outcome
        furthest = max(furthest, difference)
    if accepted.min_difference:
        cause = (
            f"none of {MAX_ATTEMPTS} attempts met variety.min_difference="
            f"{show(accepted.min_difference)} (closest: {furthest:.3g}). Lower it or the count"
        )
    else:
        cause = f"none of {MAX_ATTEMPTS} attempts gave a level unlike those before. Lower the count"
    return Outcome(first.index, None, f"{cause}, loosen the recipe, or raise the size")


def run_front(planner: Planner, watch: Watch | None = None) -> Generator[Outcome, None, None]:
    """An outcome for each level on the Pareto front of one search."""
    plan = planner.plan(0)
    if len(plan.brief.objectives) < 2 and not plan.features:
        raise InputError("a front needs two or more objectives; add --maximize or --minimize")

    def outcomes() -> Generator[Outcome, None, None]:
        best, levels = Attempt(plan, 0, 0, watch).run_for_front()
        for index, level in enumerate(levels or [best.level]):
            yield replace(best, index=index, level=level)

    return outcomes()
