"""What one level's recipe demands of a level, and the verdict on a finished one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..core.brief import Brief
from ..core.errors import InputError, located, unknown
from ..core.goals import Objective, read_objective, read_requirement, show
from ..core.kind import Kind
from ..core.level import Level, Problem
from ..core.measure import Measurements, Memo
from ..core.metric import Metric
from ..core.registry import Registry
from ..core.validation import convert
from .recipe import Keys, LevelKeys, SequenceKeys, split
from .user_metrics import names_in_formulas, with_user_metrics


@dataclass(frozen=True)
class Report:
    """What `check` found. `metrics` leaves out those that have no value on this level."""

    problems: list[Problem]
    metrics: dict[str, float]

    @property
    def ok(self) -> bool:
        return not self.problems


class Criteria:
    """A recipe's metrics, requirements and objectives, validated against a kind."""

    def __init__(self, data: Keys, kind: Kind[Any], registry: Registry, folder: Path) -> None:
        self.keys, settings, self.metrics = declarations(data, kind, registry, folder)
        keys = self.keys
        require = {}
        for name, written in keys.require.items():
            with located("require"):
                metric = self._metric(name)
            with located(f"require.{name}"):
                require[name] = read_requirement(written, metric.whole)
        self.brief = Brief(
            kind=kind,
            size=keys.size or kind.default_size,
            settings=settings,
            require=require,
            objectives=self.objectives(keys.objectives or {}),
            declared=frozenset(name for name, m in self.metrics.items() if not m.is_variant),
            folder=folder,
        )
        self.memo: Memo = {}

    def objectives(self, table: Mapping[str, Any]) -> dict[str, Objective]:
        objectives = {}
        for name, written in table.items():
            with located("objectives"):
                self._metric(name)
            with located(f"objectives.{name}"):
                objectives[name] = read_objective(written)
        return objectives

    def _metric(self, name: str) -> Metric:
        if name not in self.metrics:
            raise unknown(f"{self.keys.generator.partition('.')[0]} metric", name, self.metrics)
        return self.metrics[name]

    def judge(self, level: Level, measure: Iterable[str], *, generated: bool) -> Report:
        """Verify a level, and measure it afresh."""
        kind = level.kind
        problems = list(kind.verify(level, generated=generated))
        batch = kind.batch([level])
        measurements = Measurements(batch, self.metrics, self.memo, lambda _: problems)
        values = {name: measurements.value(name, 0) for name in measure}
        metrics = {name: value for name, value in values.items() if value is not None}
        for name, band in self.brief.require.items():
            if name not in metrics:
                message = f"{name}{band} is required, but it has no value on this level"
                problems.append(Problem("requirement", message))
            elif metrics[name] not in band:
                message = f"{name}{band} is required, but it is {show(metrics[name])}"
                problems.append(Problem("requirement", message))
        return Report(problems, metrics)


def declarations(
    data: Keys, kind: Kind[Any], registry: Registry, folder: Path
) -> tuple[LevelKeys, Any, dict[str, Metric]]:
    """One level's keys, its kind's `Settings`, and every metric that it can name."""
    common, rest = split(data, LevelKeys)
    own, strays = split(rest, kind.Settings)
    for stray in strays:
        tables = (LevelKeys, SequenceKeys, kind.Settings)
        raise unknown("key", stray, (key for t in tables for key in t.__struct_encode_fields__))
    keys, settings = convert(common, LevelKeys), convert(own, kind.Settings)
    brought = {metric.name: metric for metric in kind.own_metrics(settings)}
    known = registry.metrics(kind)
    named = {*keys.require, *(keys.objectives or ()), *names_in_formulas(keys.metrics)}
    if keys.metrics or not named <= {*known, *brought}:
        known = registry.metrics(kind, installed=True)
    for name in (*sorted(brought.keys() & known.keys()), *registry.hidden_metrics(kind)):
        raise InputError(f"{name!r} is the name of a {kind.name} metric already; choose another")
    known |= brought
    known |= variants(known, named - keys.metrics.keys())
    return keys, settings, with_user_metrics(known, keys.metrics, folder) if keys.metrics else known


def variants(known: Mapping[str, Metric], names: Iterable[str]) -> dict[str, Metric]:
    """Those of `names` that are not `known`, but that a known metric has a variant for."""
    makers = [metric.variant for metric in known.values() if metric.variant]
    made = (make(name) for name in sorted(names) if name not in known for make in makers)
    return {metric.name: replace(metric, is_variant=True) for metric in made if metric}
