"""What a recipe asks of one level, whichever generator or person made it."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.brief import Brief
from ..core.errors import InputError, located, unknown
from ..core.generator import Generator, OptionCheck
from ..core.goals import Objective, read_objective
from ..core.judge import Judge, Report
from ..core.kind import Kind
from ..core.level import Level, Problem
from ..core.metric import Metric
from ..core.registry import Registry
from ..core.validation import convert
from .recipe import Keys, LevelKeys, SequenceKeys, split
from .user_metrics import names_in_formulas, with_user_metrics


class Criteria(Judge):
    """One level's size, options, metrics, requirements and objectives, validated against a kind."""

    def __init__(self, data: Keys, kind: Kind[Any], registry: Registry, folder: Path) -> None:
        self.keys, settings, metrics = declarations(data, kind, registry, folder)
        super().__init__(kind.name, metrics, self.keys.require)
        self.brief = Brief(
            kind=kind,
            size=self.keys.size or kind.default_size,
            settings=settings,
            require=self.require,
            objectives=self.objectives(self.keys.objectives or {}),
            declared=frozenset(name for name, m in metrics.items() if not m.is_variant),
            folder=folder,
            has_size=self.keys.size is not None,
        )
        self._registry = registry

    @functools.cached_property
    def generator(self) -> Generator:
        generator_type, options = self._generator_and_options()
        return generator_type(self.brief, options)

    def judge(self, level: Level, measure: Iterable[str], *, generated: bool) -> Report:
        """Hold a level to the whole recipe. Everything that calls a level verified calls this."""
        report = super().judge(level, measure, generated=generated)
        # The options come first: they know the cause of what the kind sees only the effect of.
        problems = self.size_problems(level) or self.option_problems(level, generated=generated)
        return Report(problems + report.problems, report.metrics)

    def size_problems(self, level: Level) -> list[Problem]:
        """A recipe that leaves its size to the default takes a level of any size."""
        return level.kind.size_problems(level, self.keys.size) if self.keys.size else []

    def option_problems(self, level: Level, *, generated: bool = False) -> list[Problem]:
        problems = list(self.generator.structure_problems(level)) if generated else []
        problems += [problem for check in self._option_checks for problem in check(level)]
        if generated or (self.keys.options and self._generator_verifies):
            problems += self.generator.verify(level)
        return problems

    @functools.cached_property
    def _option_checks(self) -> list[OptionCheck]:
        if not self.keys.options:
            return []
        generator_type, options = self._generator_and_options()
        checks = generator_type.option_checks(self.brief, options)
        return list(dict.fromkeys(checks[name] for name in self.keys.options if name in checks))

    @property
    def _generator_verifies(self) -> bool:
        return self._registry.generator(self.keys.generator).verify is not Generator.verify

    def _generator_and_options(self) -> tuple[type[Generator], Any]:
        generator_type = self._registry.generator(self.keys.generator)
        return generator_type, convert(self.keys.options, generator_type.Options, "options")

    def objectives(self, table: Mapping[str, Any]) -> dict[str, Objective]:
        objectives = {}
        for name, written in table.items():
            with located("objectives"):
                self.metric(name)
            with located(f"objectives.{name}"):
                objectives[name] = read_objective(written)
        return objectives


def declarations(
    data: Keys, kind: Kind[Any], registry: Registry, folder: Path
) -> tuple[LevelKeys, Any, dict[str, Metric]]:
    """One level's keys, its kind's `Settings`, and every metric that it can name."""
    common, rest = split(data, LevelKeys)
    own, strays = split(rest, kind.Settings)
    if strays:
        homes = (LevelKeys, SequenceKeys, kind.Settings)
        raise unknown(
            "key", next(iter(strays)), (key for t in homes for key in t.__struct_encode_fields__)
        )
    keys, settings = convert(common, LevelKeys), convert(own, kind.Settings)
    brought = {metric.name: metric for metric in kind.own_metrics(settings)}
    known = registry.metrics(kind)
    named = {*keys.require, *(keys.objectives or ()), *names_in_formulas(keys.metrics)}
    if keys.metrics or not named <= {*known, *brought}:
        known = registry.metrics(kind, installed=True)
    # A metric that is measured only on request yields its name to a recipe's own.
    clashing = (name for name in brought if name in known and not known[name].on_request)
    if taken := [*sorted(clashing), *registry.hidden_metrics(kind)]:
        raise InputError(
            f"{taken[0]!r} is the name of a {kind.name} metric already", "choose another"
        )
    known |= brought
    tables = {"require": keys.require, "objectives": keys.objectives or ()}
    for table, names in (*tables.items(), ("metrics", names_in_formulas(keys.metrics))):
        require_meaning(sorted(names), known, settings, table)
    known |= variants(known, named - keys.metrics.keys())
    return keys, settings, with_user_metrics(known, keys.metrics, folder) if keys.metrics else known


def require_meaning(
    names: Iterable[str], metrics: Mapping[str, Metric], settings: Any, place: str
) -> None:
    """Refuse a metric, named at `place`, that can have no value under a recipe's settings."""
    for name in names:
        if name in metrics and (needs := metrics[name].needs):
            with located(place), located(name):
                needs(settings)


def variants(known: Mapping[str, Metric], names: Iterable[str]) -> dict[str, Metric]:
    """Those of `names` that are not `known`, but that a known metric has a variant for."""
    makers = [metric.variant for metric in known.values() if metric.variant]
    made = (make(name) for name in sorted(names) if name not in known for make in makers)
    return {metric.name: replace(metric, is_variant=True) for metric in made if metric}
