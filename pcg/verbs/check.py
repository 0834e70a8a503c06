"""`pcg.check`: holding any level, hand-made ones too, to its guarantees and to requirements."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.errors import InputError, located
from ..core.format import Reading
from ..core.goals import requirements
from ..core.judge import Report
from ..core.level import L, Level, Problem
from ..core.level_files import read, read_batch, stem_of_file
from ..core.registry import Registry
from ..recipe.criteria import Criteria
from ..recipe.recipe import Keys, Recipe, merged
from ..recipe.resolver import Resolver

__all__ = ["Checker", "check", "load"]


def check(level: Level | str | PathLike[str], recipe: Any = None, *, require: Any = None) -> Report:
    """Verify a level, or the level in a file, and measure it afresh.

    `recipe` adds its size, options, requirements, metrics and settings. `require` overrides its
    requirements.
    """
    checker = Checker(recipe, require)
    return checker.check(checker.load(level))


def load(
    path: str | PathLike[str], *, legend: Mapping[str, str] | None = None, recipe: Any = None
) -> Level:
    """Read a level. `legend` gives meanings to a text map's glyphs, as in `{"X": "exit"}`.

    With a `recipe`, its plug-ins and settings apply. No code that the file names is ever run.
    """
    return Checker(recipe).load(path, legend)


class Checker:
    """Checks any number of levels against one recipe."""

    def __init__(self, recipe: Any = None, require: Any = None) -> None:
        self._resolver: Resolver | None = None
        if recipe is not None:
            self._resolver = recipe if isinstance(recipe, Resolver) else Resolver(Recipe.of(recipe))
        self.recipe = self._resolver.recipe if self._resolver else Recipe()
        self._require = requirements(require) or {}
        self.registry = self._resolver.registry if self._resolver else Registry()
        self._latest: tuple[Keys, Criteria] | None = None

    def load(
        self, source: Level | str | PathLike[str], legend: Mapping[str, str] | None = None
    ) -> Level:
        if isinstance(source, Level):
            return source
        if not isinstance(source, str | PathLike):
            raise InputError(f"expected one level or its path, got a {type(source).__name__}")
        path = Path(source)
        level = read(path, self._reading(legend))
        return self._numbered(level, stem_of_file(path, self.registry))

    def load_all(self, path: Path, legend: Mapping[str, str] | None = None) -> dict[str, Level]:
        """The levels of a file that may hold several, such as an LDtk project, by their stems."""
        levels = read_batch(path, self._reading(legend))
        return {stem: self._numbered(level, stem) for stem, level in levels.items()}

    def _reading(self, legend: Mapping[str, str] | None) -> Reading:
        if self._resolver is None:
            return Reading(self.registry, legend or {})
        kind = self._resolver.kind
        return Reading(self.registry, legend or {}, kind, self._criteria(kind, 0).brief.settings)

    def _numbered(self, level: Level, stem: str) -> Level:
        """A file that is named as one of the recipe's levels is that one, whatever it records."""
        if self._resolver is None:
            return level
        numbered = re.fullmatch(rf"{re.escape(self._resolver.name)}-(\d{{3,9}})", stem)
        if not numbered:
            return level
        index = int(numbered[1])
        if index >= self._resolver.keys.count and "index" in level.provenance:
            return level
        return dataclasses.replace(level, provenance=level.provenance | {"index": index})

    def check(self, level: Level, index: int | None = None, *, thorough: bool = True) -> Report:
        """`index` is the level's number in the recipe's batch; by default, the one it records.

        On a large level, or unless `thorough`, a costly metric is measured only if the recipe or
        the level names it.
        """
        level, criteria = self.settled(level, index)
        thorough = thorough and not level.kind.is_large(level)
        brief = criteria.brief
        used = {*level.metrics, *brief.require, *brief.objectives, *criteria.keys.metrics}
        usual = (n for n, m in criteria.metrics.items() if thorough or not m.costly)
        used |= {name for name in usual if not criteria.metrics[name].on_request}
        names = (name for name in criteria.metrics if name in used)
        return criteria.judge(level, names, generated=False)

    def as_written(self, level: L, index: int | None = None) -> tuple[L, list[Problem]]:
        """The level as every command writes it, and what it breaks.

        It has the recipe's settings, and its solution and metrics are found afresh.
        """
        settled, _ = self.settled(level, index)
        finished = level.kind.finish(settled)
        report = self.check(finished, index, thorough=False)
        provenance = {key: value for key, value in level.provenance.items() if key != "note"}
        written = dataclasses.replace(finished, metrics=report.metrics, provenance=provenance)
        return written, report.problems

    def settled(self, level: Level, index: int | None = None) -> tuple[Level, Criteria]:
        """The level under the recipe's settings, and what is demanded of it."""
        if index is None:
            recorded = level.provenance.get("index")
            index = recorded if isinstance(recorded, int) and recorded >= 0 else 0
        criteria = self._criteria(level.kind, index)
        if self._resolver:
            level = level.kind.with_settings(level, criteria.brief.settings)
            if level.art and level.document and level.document.family == "json":
                level = criteria.generator.with_art(level)
        return level, criteria

    def _criteria(self, kind: Any, index: int) -> Criteria:
        changes = {"require": self._require}
        if self._resolver is None:
            return self._reused({"generator": kind.name} | changes, kind, Path.cwd())
        with located(self.recipe.source):
            if kind.name != self._resolver.kind.name:
                wanted = self._resolver.kind.name
                raise InputError(f"this recipe is for a {wanted}, but the level is a {kind.name}")
            data = merged(self._resolver.resolved(index), changes)
            return self._reused(data, kind, self.recipe.folder)

    def _reused(self, data: Keys, kind: Any, folder: Path) -> Criteria:
        if self._latest is None or self._latest[0] != data:
            self._latest = data, Criteria(data, kind, self.registry, folder)
        return self._latest[1]
