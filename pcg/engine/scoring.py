"""From genomes to the violations and objectives that a search sees."""

from __future__ import annotations

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Array, FloatArray
from ..core.goals import around
from ..core.kernel import kernel
from ..core.level import Batch, Level
from ..core.measure import Measurements
from ..core.search import Scores
from ..recipe.level_setup import LevelSetup
from ..rng import Rng, uniform

# Violations fall in tiers: a broken level is worse than one that misses a cheap requirement,
# which is worse than one that got as far as the costly ones.
MISSES_CHEAP = 1e6
BROKEN = 1e8
_LARGEST_MISS = 1e4
_LARGEST_SCORE = 1e90
"""So that weighted sums and hypervolumes stay finite."""
_ROUNDING = 5e-9
"""A real value that misses by less than this share may be right to nine digits."""


class _Requirement(NamedTuple):
    low: float
    high: float
    exact: float
    scale: float
    broken: float
    """The value that a broken level counts as having."""


class _Objective(NamedTuple):
    sign: float
    """1 to minimise, -1 to maximise, 0 for a target."""
    target: float
    scale: float
    weight: float


class Scorer:
    """Scores candidates for one attempt at a level. Targets that are drawn are drawn here."""

    def __init__(self, setup: LevelSetup, rng: Rng) -> None:
        self._setup = setup
        self._trial = 0
        self._latest: Batch[Any] | None = None
        self._cheap: dict[str, _Requirement] = {}
        self._costly: dict[str, _Requirement] = {}
        for name, band in setup.brief.require.items():
            metric = setup.metrics[name]
            slack = max(metric.search_step - (band.high - band.low), 0.0) / 2
            low, high = band.low - slack, band.high + slack
            tier = self._costly if metric.costly else self._cheap
            tier[name] = _Requirement(
                low, high, band.exact, setup.scale(name), float(metric.broken)
            )
        self._objectives: dict[str, _Objective] = {}
        tolerances = []
        for name, objective in setup.objectives.items():
            whole, scale = setup.metrics[name].whole, setup.scale(name)
            low, high = objective.targets
            target = low + (high - low) * uniform(rng)
            target = float(round(target)) if whole and low != high else target
            sign = {"min": 1.0, "max": -1.0, "target": 0.0}[objective.goal]
            self._objectives[name] = _Objective(sign, target, scale, objective.weight)
            band = around(target, objective.within, whole)
            margin = band.high - target if math.isnan(band.exact) else min(band.high - target, 0.5)
            tolerances.append(margin / scale)
        only_targets = all(objective.sign == 0 for objective in self._objectives.values())
        self.tolerances = np.array(tolerances) if only_targets else None
        """If every objective is a target: how near each must be to count as hit."""
        measured = (*setup.brief.require, *setup.objectives, *setup.features)
        self.is_costly = any(setup.metrics[name].costly for name in measured)

    def __call__(self, genomes: Array) -> Scores:
        limit = self._setup.generator.batch_limit
        if len(genomes) <= limit:
            return self._score(genomes)
        chunks = [self._score(genomes[at : at + limit]) for at in range(0, len(genomes), limit)]
        return concatenated(chunks)

    def candidate(self, genomes: Array, row: int) -> Level:
        """One of the `genomes` that were scored last, not expressed again if it is at hand."""
        batch = self._latest
        if batch is None or len(batch) != len(genomes):
            batch, row = self._setup.generator.express(genomes[row : row + 1]), 0
        level: Level = batch.level(row)
        return level

    def _score(self, genomes: Array) -> Scores:
        count = len(genomes)
        self._latest = None  # Its memory is free before the next is made.
        batch = self._latest = self._setup.generator.express(genomes)
        measured = self._measurements(batch)
        objectives = np.zeros((count, len(self._objectives)))
        features = np.zeros((count, len(self._setup.features)))
        scores = Scores(np.zeros(count), objectives, np.zeros(count), features)
        for name, requirement in self._cheap.items():
            _add_misses(scores.violation, measured[name], requirement)
        passed = _rank_in_tiers(
            scores.violation, batch.flaws, MISSES_CHEAP if self._costly else 0.0
        )
        if not passed:
            return scores
        if not self.is_costly or passed == count:
            self._add_the_rest(scores, measured)
            return scores
        rows = np.flatnonzero(scores.violation == 0)
        some = Scores(*(column[rows] for column in scores))
        self._add_the_rest(some, self._measurements(batch.take(rows)))
        for column, values in zip(scores, some, strict=True):
            column[rows] = values
        return scores

    def _measurements(self, batch: Batch[Any]) -> Measurements:
        self._trial += 1
        batch.trial = self._trial
        verify = partial(batch.kind.verify, generated=True)
        return Measurements(batch, self._setup.metrics, self._setup.criteria.memo, verify)

    def _add_the_rest(self, scores: Scores, measured: Measurements) -> None:
        for name, requirement in self._costly.items():
            _add_misses(scores.violation, measured[name], requirement)
        objectives, features = [], []
        if not (self._costly and scores.violation.all()):
            objectives = [(goal, measured[name]) for name, goal in self._objectives.items()]
            features = [measured.get(name) for name in self._setup.features]
        _rank_late_flaws(scores.violation, measured.batch.flaws)
        for column, (objective, values) in enumerate(objectives):
            _add_objective(scores, column, values, objective)
        for column, feature in enumerate(features):
            if feature is not None:
                np.copyto(scores.features[:, column], feature, where=scores.violation == 0)


def concatenated(scores: list[Scores]) -> Scores:
    return Scores(*(np.concatenate(column) for column in zip(*scores, strict=True)))


@kernel(allocates=False)
def _add_misses(violation: FloatArray, values: FloatArray, requirement: _Requirement) -> None:
    low, high, exact, scale, broken = requirement
    for row in range(len(values)):
        value = values[row] if math.isfinite(values[row]) else broken
        if not math.isnan(exact) and value == np.floor(value):
            miss = abs(value - exact)
        else:
            miss = max(low - value, value - high, 0.0)
            if miss < _ROUNDING * abs(value) and value != np.floor(value):
                miss = 0.0
        violation[row] += min(miss / scale, _LARGEST_MISS)


@kernel(allocates=False)
def _rank_in_tiers(violation: FloatArray, flaws: FloatArray, tier: float) -> int:
    """Returns how many candidates are sound and meet the cheap requirements."""
    passed = 0
    for row in range(len(flaws)):
        if flaws[row] != 0:
            violation[row] += BROKEN + _LARGEST_MISS * (flaws[row] if flaws[row] > 0 else 1.0)
        elif violation[row] > 0:
            violation[row] += tier
        else:
            passed += 1
    return passed


@kernel(allocates=False)
def _rank_late_flaws(violation: FloatArray, flaws: FloatArray) -> None:
    """Measuring may find flaws that expressing did not."""
    for row in range(len(flaws)):
        if flaws[row] != 0:
            violation[row] = max(violation[row], BROKEN)


@kernel(allocates=False)
def _add_objective(scores: Scores, column: int, values: FloatArray, objective: _Objective) -> None:
    violation, objectives, cost, _ = scores
    sign, target, scale, weight = objective
    for row in range(len(values)):
        if violation[row] == 0:
            score = (sign * values[row] if sign else abs(values[row] - target)) / scale
            score = min(max(score, -_LARGEST_SCORE), _LARGEST_SCORE)
            objectives[row, column] = score
            cost[row] += weight * score
