"""One run of one arm: the search, its progress over time, and the measurement of its level."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from ...core.errors import PcgError, raised
from ...core.goals import Objective
from ...core.level import Level
from ...core.measure import Measurements
from ...engine.attempt import Attempt
from ...formats.json import Json
from ...recipe.level_setup import LevelSetup
from ...recipe.recipe import Recipe
from ...recipe.resolver import Resolver
from .design import measurable

MOST_FRONT_OBJECTIVES = 5
_CURVE_STEP = 1.08
"""Improvements that come within this ratio of evaluations are merged into the last of them."""

Status = Literal["ok", "infeasible", "error"]
Values = dict[str, float | None]


class Record(msgspec.Struct):
    """What came of a run."""

    status: Status
    message: str = ""
    evaluations: int = 0
    seconds: float = 0.0
    first_success: int = 0
    """The evaluations up to the first candidate that met the requirements."""
    metrics: Values = {}
    """None where a metric has no value on the level."""
    cost: float = 0.0
    """The weighted sum of the objectives, on the finished level. Lower is better."""
    curve: list[tuple[int, float, float]] = []
    """(evaluations, seconds, best cost), from the first level that met the requirements on."""
    front: list[list[float]] = []
    """The objectives' metrics on each level of the Pareto front."""

    def is_reusable(self, measure: list[str]) -> bool:
        """False if the run must be done again: it ended in an error, or it lacks a metric."""
        complete = self.status == "ok" and all(name in self.metrics for name in measure)
        return complete or self.status == "infeasible"


@dataclass(frozen=True)
class TrialResult:
    arm: int
    run: int
    record: Record
    level: bytes | None = None


def loss(objective: Objective, value: Any) -> Any:
    """A metric's value, or an array of them, turned so that less is better."""
    if objective.goal == "target":
        return abs(value - objective.targets[0])
    return value if objective.goal == "min" else -value


def _draws_targets(setup: LevelSetup) -> bool:
    return any(len(set(objective.targets)) > 1 for objective in setup.objectives.values())


def front_objectives(setup: LevelSetup) -> dict[str, Objective]:
    """The user's objectives, if they are ones between which runs can be said to trade off."""
    objectives = dict(setup.brief.objectives)
    open_ended = any(objective.goal != "target" for objective in objectives.values())
    suitable = 2 <= len(objectives) <= MOST_FRONT_OBJECTIVES and open_ended
    return objectives if suitable and not (setup.features or _draws_targets(setup)) else {}


@dataclass(frozen=True)
class Trial:
    """A picklable job. It raises nothing: an error is a result."""

    arm: int
    run: int
    recipe: Recipe
    seed: int
    measure: list[str]

    def __call__(self) -> TrialResult:
        record = Record("ok")
        try:
            level = self._search(record)
        except (Exception, SystemExit) as error:
            message = str(error) if isinstance(error, PcgError) else f"a plug-in {raised(error)}"
            return self.failed(message, record.evaluations, record.seconds)
        return TrialResult(self.arm, self.run, record, level)

    def failed(self, message: str, evaluations: int = 0, seconds: float = 0.0) -> TrialResult:
        return TrialResult(self.arm, self.run, Record("error", message, evaluations, seconds))

    def _search(self, record: Record) -> bytes | None:
        resolver = Resolver(self.recipe.override(seed=self.seed))
        setup = resolver.setup(0)
        # A metric of the user's that this arm does not ask for must not be able to fail it.
        used = {*setup.objectives, *setup.features, *self.measure}
        unused = setup.criteria.keys.metrics.keys() - used
        setup.stored = [n for n in setup.stored if n not in unused or setup.brief.mentions(n)]

        began = time.perf_counter()
        attempt = Attempt(setup, 0, 0, lambda attempt: _extend_curve(attempt, record, began))
        try:
            objectives = front_objectives(setup)
            outcome, front = attempt.run_for_front() if objectives else (attempt.run(), [])
        finally:
            record.evaluations, record.seconds = attempt.evaluations, time.perf_counter() - began
        if outcome.level is None:
            record.status, record.message, record.curve = "infeasible", outcome.failure, []
            return None
        record.first_success = attempt.first_success
        record.cost = attempt.best[1] if _draws_targets(setup) else _cost(outcome.level, setup)
        record.front = [[level.metrics[name] for name in objectives] for level in front]
        record.metrics = self._measured(outcome.level, resolver, setup)
        return Json(Json.Options(), self.recipe.folder).write(outcome.level, "")

    def _measured(self, level: Level, resolver: Resolver, setup: LevelSetup) -> Values:
        values: Values = {name: level.metrics.get(name) for name in setup.stored}
        if rest := [name for name in self.measure if name not in values]:
            metrics = measurable(resolver, setup, rest)
            measured = Measurements(setup.kind.batch([level]), metrics, setup.criteria.memo)
            values |= {name: measured.value(name, 0) for name in rest}
        return values


def _cost(level: Level, setup: LevelSetup) -> float:
    """Measured afresh: the search's own figure flatters a metric that plays with chance."""
    return sum(
        objective.weight * loss(objective, level.metrics[name]) / setup.scale(name)
        for name, objective in setup.objectives.items()
    )


def _extend_curve(attempt: Attempt, record: Record, began: float) -> None:
    (violation, cost), curve = attempt.best, record.curve
    if violation or (curve and cost >= curve[-1][2]):
        return
    if len(curve) > 1 and attempt.evaluations < curve[-2][0] * _CURVE_STEP:
        curve.pop()
    curve.append((attempt.evaluations, round(time.perf_counter() - began, 6), cost))
