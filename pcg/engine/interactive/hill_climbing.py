"""Hill climbers that run side by side, each with an aim of its own, inside one recipe."""

from __future__ import annotations

import copy
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...core.arrays import Array, BoolArray, FloatArray
from ...recipe.level_setup import LevelSetup
from ...rng import Rng
from ..scoring import Scorer
from .preference import KNOTS, Preference

_CHILDREN, _COSTLY_CHILDREN = 12, 2
_RUNNERS_UP = 6
_COSTS_SAMPLED = 256
_NOTICEABLE = 0.05


def differ(rows: FloatArray, values: FloatArray) -> BoolArray:
    """For each row of metrics, whether one of them is noticeably unlike its place in `values`."""
    return np.asarray((~np.isclose(rows, values, _NOTICEABLE, 0.01)).any(axis=1))


@dataclass(eq=False)
class Climber:
    """One (1+λ) hill climber. It first meets the requirements, and then follows its `curves`."""

    origin: str
    genome: Array | None = None
    """None until a fresh climber has been sampled."""
    curves: FloatArray | None = None
    """The taste that it aims to please, as `Preference.curves` gives it."""
    style_weight: float = 0.0
    """What one deviation of the recipe's objectives is worth beside that aim."""
    steps_left: float = math.inf
    """How many more mutations it may take. Infinite, unless it `drifts`."""
    violation: float = math.inf
    values: FloatArray = field(default_factory=lambda: np.empty(0))
    cost: float = 0.0
    recent: deque[Array] = field(default_factory=lambda: deque(maxlen=_RUNNERS_UP))
    """Its latest genomes that met the requirements."""

    @property
    def drifts(self) -> bool:
        """Whether it has no aim, and only moves some steps away from where it began."""
        return math.isfinite(self.steps_left)


class HillClimbing:
    """Scores the children of all climbers as one batch, and measures the metrics `names`."""

    def __init__(self, setup: LevelSetup, names: Sequence[str], rng: Rng) -> None:
        setup = copy.copy(setup)
        setup.features = self.names = list(names)
        self._genome, self._rng = setup.generator.genome, rng
        self._score = Scorer(setup, rng)
        self.is_costly = self._score.is_costly
        self._child_count = _COSTLY_CHILDREN if self.is_costly else _CHILDREN
        self._costs: list[float] = []
        self.evaluations = 0

    def step(self, climbers: Sequence[Climber], preference: Preference | None) -> None:
        children = np.concatenate([self._children(climber) for climber in climbers])
        scores = self._score(children)
        self.evaluations += len(children)
        feasible, values = scores.violation == 0, scores.features
        self._costs += scores.cost[feasible][: _COSTS_SAMPLED - len(self._costs)].tolist()
        unit = float(np.std(self._costs or [0])) or 1.0
        for number, climber in enumerate(climbers):
            rows = np.arange(self._child_count) + number * self._child_count
            rows = rows[scores.violation[rows] == scores.violation[rows].min()]
            climber.steps_left -= 1 if feasible[rows[0]] else 0.25
            if scores.violation[rows[0]] > climber.violation:
                continue
            if feasible[rows[0]]:
                # The parent stands last, so a child wins a tie and the climber crosses plateaus.
                rivals, costs = values[rows], scores.cost[rows]
                if climber.violation == 0:
                    rivals = np.vstack([rivals, climber.values])
                    costs = np.append(costs, climber.cost)
                liking = self._liking(climber, rivals, preference)
                merits = liking - climber.style_weight * costs / unit
                if (best := int(merits.argmax())) == len(rows):
                    continue
                rows = rows[best:]
                climber.recent.append(children[rows[0]].copy())
            row = rows[0]
            climber.genome, climber.values = children[row].copy(), values[row]
            climber.violation, climber.cost = scores.violation[row], scores.cost[row]

    def _children(self, climber: Climber) -> Array:
        if climber.genome is None:
            return self._genome.sample(self._child_count, self._rng)
        children = np.repeat(climber.genome[None], self._child_count, axis=0)
        self._genome.mutate(children, self._rng)
        return children

    def _liking(
        self, climber: Climber, values: FloatArray, preference: Preference | None
    ) -> FloatArray:
        if climber.drifts and climber.violation == 0:
            return differ(values, climber.values).astype(float)  # Many mutations change nothing.
        liking = np.zeros(len(values))
        if preference is not None and climber.curves is not None:
            columns = [self.names.index(name) for name in preference.names]
            deviations = preference.deviations(values[:, columns])
            for column in np.flatnonzero(climber.curves.any(axis=1)):
                liking += np.interp(deviations[:, column], KNOTS, climber.curves[column])
        return liking
