"""Lines of descent that climb side by side, each with an aim of its own, inside one recipe."""

from __future__ import annotations

import collections
import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from pcg.core.arrays import Array, BoolArray, FloatArray
from pcg.engine.scoring import Scorer
from pcg.recipe.level_setup import LevelSetup
from pcg.rng import Rng

from .preference import KNOTS, Preference

_BROOD, _COSTLY_BROOD = 12, 2
_RUNNERS_UP = 6
_COSTS_SAMPLED = 256
_NOTICEABLE = 0.05


def differ(rows: FloatArray, values: FloatArray) -> BoolArray:
    """For each row of metrics, whether one of them is noticeably unlike its place in `values`."""
    return np.asarray((~np.isclose(rows, values, _NOTICEABLE, 0.01)).any(axis=1))


@dataclass(eq=False)
class Line:
    """A (1+λ) climb: to the requirements first, and then along its aim."""

    origin: str
    genome: Array | None = None
    """None until a fresh line has been sampled."""
    curves: FloatArray | None = None
    """Its aim, as `Preference.curves` gives it."""
    style: float = 0.0
    """What one deviation of the recipe's objectives is worth beside that aim."""
    steps: float = math.inf
    """How many more mutations it may take. A line with a limit drifts, and has no aim."""
    violation: float = math.inf
    values: FloatArray = field(default_factory=lambda: np.empty(0))
    cost: float = 0.0
    trail: collections.deque[Array] = field(
        default_factory=lambda: collections.deque(maxlen=_RUNNERS_UP)
    )
    """Its latest genomes that met the requirements."""


class Climb:
    """Moves lines on, with all of their children in one batch. It measures the metrics `names`."""

    def __init__(self, setup: LevelSetup, names: Sequence[str], rng: Rng) -> None:
        setup = copy.copy(setup)
        setup.features = self.names = list(names)
        self._genome, self._rng = setup.generator.genome, rng
        self._score = Scorer(setup, rng)
        self.is_costly = self._score.is_costly
        self._brood = _COSTLY_BROOD if self.is_costly else _BROOD
        self._costs: list[float] = []
        self.evaluations = 0

    def step(self, lines: Sequence[Line], preference: Preference | None) -> None:
        children = np.concatenate([self._children(line) for line in lines])
        scores = self._score(children)
        self.evaluations += len(children)
        sound, values = scores.violation == 0, scores.features
        self._costs += scores.cost[sound][: _COSTS_SAMPLED - len(self._costs)].tolist()
        unit = float(np.std(self._costs or [0])) or 1.0
        for number, line in enumerate(lines):
            rows = np.arange(self._brood) + number * self._brood
            rows = rows[scores.violation[rows] == scores.violation[rows].min()]
            line.steps -= 1 if sound[rows[0]] else 0.25
            if scores.violation[rows[0]] > line.violation:
                continue
            if sound[rows[0]]:
                # The parent stands last, so a child wins a tie and the line crosses plateaus.
                rivals, costs = values[rows], scores.cost[rows]
                if line.violation == 0:
                    rivals, costs = np.vstack([rivals, line.values]), np.append(costs, line.cost)
                merits = self._liking(line, rivals, preference) - line.style * costs / unit
                if (best := int(merits.argmax())) == len(rows):
                    continue
                rows = rows[best:]
                line.trail.append(children[rows[0]].copy())
            row = rows[0]
            line.genome, line.values = children[row].copy(), values[row]
            line.violation, line.cost = scores.violation[row], scores.cost[row]

    def _children(self, line: Line) -> Array:
        if line.genome is None:
            return self._genome.sample(self._brood, self._rng)
        children = np.repeat(line.genome[None], self._brood, axis=0)
        self._genome.mutate(children, self._rng)
        return children

    def _liking(self, line: Line, values: FloatArray, preference: Preference | None) -> FloatArray:
        if math.isfinite(line.steps) and line.violation == 0:
            return differ(values, line.values).astype(float)  # Many mutations change nothing.
        liking = np.zeros(len(values))
        if preference is not None and line.curves is not None:
            columns = [self.names.index(name) for name in preference.names]
            deviations = preference.deviations(values[:, columns])
            for column in np.flatnonzero(line.curves.any(axis=1)):
                liking += np.interp(deviations[:, column], KNOTS, line.curves[column])
        return liking
