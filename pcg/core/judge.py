"""Holding a finished level to its kind's guarantees and to requirements."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from .errors import located, unknown
from .goals import Band, read_requirement, show
from .level import Level, Problem
from .measure import Measurements, Memo
from .metric import Metric


@dataclass(frozen=True)
class Report:
    """What `check` found. `metrics` leaves out those that have no value on this level."""

    problems: list[Problem]
    metrics: dict[str, float]

    @property
    def ok(self) -> bool:
        return not self.problems


class Judge:
    """A `[require]` table, validated against the metrics that it can name."""

    def __init__(self, kind: str, metrics: dict[str, Metric], require: Mapping[str, Any]) -> None:
        self.metrics = metrics
        self.memo: Memo = {}
        self.require: dict[str, Band] = {}
        self._kind = kind
        for name, written in require.items():
            with located("require"):
                metric = self.metric(name)
            with located(f"require.{name}"):
                self.require[name] = read_requirement(written, metric.whole)

    def metric(self, name: str) -> Metric:
        if name not in self.metrics:
            raise unknown(f"{self._kind} metric", name, self.metrics)
        return self.metrics[name]

    def judge(self, level: Level, measure: Iterable[str], *, generated: bool) -> Report:
        """Verify a level, and measure it afresh."""
        problems = list(level.kind.verify(level, generated=generated))
        batch = level.kind.batch([level])
        measurements = Measurements(batch, self.metrics, self.memo, lambda _: problems)
        values = {name: measurements.value(name, 0) for name in measure}
        metrics = {name: value for name, value in values.items() if value is not None}
        for name, band in self.require.items():
            if name not in metrics or metrics[name] not in band:
                found = (
                    f"is {show(metrics[name])}" if name in metrics else "has no value on this level"
                )
                problems.append(Problem("requirement", f"{name}{band} is required, but it {found}"))
        return Report(problems, metrics)
