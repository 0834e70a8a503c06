"""What the arms are compared on, and which of them differ."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from ...core.arrays import FloatArray
from ...core.goals import Objective
from . import statistics
from .sample import Sample
from .trial import loss

SUCCESS, EFFORT, SCORE = "success rate", "evaluations to a first level", "weighted score"


@dataclass(frozen=True)
class Comparison:
    """`first` is the arm that is ahead: the better one, or else the one with larger values."""

    first: Sample
    second: Sample
    effect: float
    p: float
    corrected: float

    @property
    def differs(self) -> bool:
        return self.corrected <= statistics.SIGNIFICANCE


@dataclass
class Quantity:
    """A number for each run of some arms, which is NaN where the run has none."""

    name: str
    values: dict[Sample, FloatArray]
    goal: Literal["max", "min"] | None = None
    comparisons: list[Comparison] = field(default_factory=list)

    def estimate(self, sample: Sample) -> statistics.Estimate:
        summarise = statistics.share_interval if self.name == SUCCESS else statistics.mean_interval
        return summarise(self.values[sample])

    def merit(self, sample: Sample) -> FloatArray:
        """The values to rank. Infeasible runs rank last if there is a goal, or else are left out.

        A run that ended in an error counts against the success rate, and is left out elsewhere.
        """
        values = self.values[sample][slice(None) if self.name == SUCCESS else sample.finished]
        if self.goal is None:
            return np.asarray(values[~np.isnan(values)])
        return np.where(np.isnan(values), -np.inf, values if self.goal == "max" else -values)

    def varies(self) -> bool:
        return len(np.unique(np.concatenate([self.merit(sample) for sample in self.values]))) > 1

    @cached_property
    def leaders(self) -> set[Sample]:
        """The arms that no other is shown to beat. Empty without a goal, or if no arms differ."""
        beaten = {comparison.second for comparison in self.comparisons if comparison.differs}
        return set(self.standings) - beaten if beaten and self.goal else set()

    @cached_property
    def standings(self) -> list[Sample]:
        """The arms that have values, the one that is ahead of most others first."""
        wins = {sample: 0.0 for sample in self.values if not np.isnan(self.values[sample]).all()}
        for comparison in self.comparisons:
            for sample, sign in ((comparison.first, 1), (comparison.second, -1)):
                if sample in wins:
                    wins[sample] += sign * (comparison.effect - 0.5)
        return sorted(wins, key=lambda sample: -round(wins[sample], 9))


class Fronts:
    """The Pareto fronts of arms that have the same objectives, against one reference point."""

    def __init__(self, samples: Sequence[Sample], name: str) -> None:
        self.samples = samples
        self.objectives: dict[str, Objective] = samples[0].objectives
        self.points = {
            sample: {run: self._aligned(sample, front) for run, front in sample.fronts.items()}
            for sample in samples
        }
        every = [self._losses(front) for runs in self.points.values() for front in runs.values()]
        best, self.reference = statistics.reference_box(np.concatenate(every))
        self.hypervolume = Quantity(name, {}, "max")
        for sample, fronts in self.points.items():
            volumes = self.hypervolume.values[sample] = np.zeros(len(sample.ok))
            for run, front in fronts.items():
                volumes[run] = statistics.hypervolume(self._losses(front), best, self.reference)

    def _aligned(self, sample: Sample, front: FloatArray) -> FloatArray:
        return front[:, [list(sample.objectives).index(name) for name in self.objectives]]

    def _losses(self, front: FloatArray) -> FloatArray:
        return np.column_stack(list(map(loss, self.objectives.values(), front.T)))


def grouped(samples: Sequence[Sample], key: Callable[[Sample], Hashable]) -> list[list[Sample]]:
    groups: dict[Hashable, list[Sample]] = {}
    for sample in samples:
        groups.setdefault(key(sample), []).append(sample)
    return list(groups.values())


def fitness_of(sample: Sample) -> Hashable:
    """Equal for arms whose costs can be compared."""
    setup = sample.arm.setup
    return frozenset((name, wish, setup.scale(name)) for name, wish in setup.objectives.items())


def _trade_off_of(sample: Sample) -> Hashable:
    return frozenset((name, wish.goal, wish.targets) for name, wish in sample.objectives.items())


class Analysis:
    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        groups = grouped([sample for sample in samples if sample.objectives], _trade_off_of)
        groups = [group for group in groups if any(sample.fronts for sample in group)]
        self.fronts = [
            Fronts(group, f"hypervolume {number}" if len(groups) > 1 else "hypervolume")
            for number, group in enumerate(groups, 1)
        ]
        self.success = Quantity(SUCCESS, {s: s.ok.astype(float) for s in samples}, "max")
        self.metrics = [
            Quantity(name, {s: s.metrics[name] for s in samples}, self._goal_for(name))
            for name in samples[0].metrics
        ]
        self.quantities = self._in_order_of_interest()
        self._compare()

    def _goal_for(self, metric: str) -> Literal["max", "min"] | None:
        """A metric has a goal if the arms that are bred for it agree on one."""
        objectives = (sample.arm.setup.brief.objectives.get(metric) for sample in self.samples)
        goals = {objective.goal for objective in objectives if objective}
        return "max" if goals == {"max"} else "min" if goals == {"min"} else None

    def _in_order_of_interest(self) -> list[Quantity]:
        samples, setups = self.samples, [sample.arm.setup for sample in self.samples]
        feasibility = [self.success]
        if any(setup.brief.require for setup in setups):
            feasibility.insert(0, Quantity(EFFORT, {s: s.effort for s in samples}, "min"))
        bred = [metric for metric in self.metrics if metric.goal]
        volumes = [f.hypervolume for f in self.fronts if len(f.samples) > 1 or len(samples) == 1]
        score, objectives = [], list(setups[0].objectives)
        repeats_a_metric = len(bred) == 1 and objectives == [bred[0].name]
        if objectives and len(grouped(samples, fitness_of)) == 1 and not repeats_a_metric:
            score = [Quantity(SCORE, {s: -s.cost for s in samples}, "max")]
        rest = [metric for metric in self.metrics if not metric.goal]
        if any(setup.brief.objectives for setup in setups):
            if score or bred or volumes:
                return [*volumes, *score, *bred, *feasibility, *rest]
            return [*rest, *feasibility]
        return [*feasibility, *score, *rest]

    def _compare(self) -> None:
        """Every pair of arms on every quantity, corrected together as one family."""
        tests = [(quantity, *test) for quantity in self.quantities for test in _tests_of(quantity)]
        corrected = statistics.holm([difference.p for *_, difference in tests]).tolist()
        for (quantity, first, second, (p, effect)), holm_p in zip(tests, corrected, strict=True):
            pair = (first, second) if effect >= 0.5 else (second, first)
            quantity.comparisons.append(Comparison(*pair, max(effect, 1 - effect), p, holm_p))


def _tests_of(quantity: Quantity) -> Iterator[tuple[Sample, Sample, statistics.Difference]]:
    if not quantity.varies():
        return
    test = statistics.share_test if quantity.name == SUCCESS else statistics.rank_test
    merits = {sample: merit for sample in quantity.values if len(merit := quantity.merit(sample))}
    for first, second in itertools.combinations(merits, 2):
        yield first, second, test(merits[first], merits[second])
