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
from ..core.level import Level, Problem
from ..core.level_files import read
from ..core.registry import Registry
from ..recipe.criteria import Criteria
from ..recipe.recipe import Keys, Recipe, merged
from ..recipe.resolver import Resolver

__all__ = ["Checker", "check", "load"]


def check(level: Level | str | PathLike[str], recipe: Any = None, *, require: Any = None) -> Report:
    """Verify a level, or the level in a file, and measure it afresh.

    `recipe` adds its size, requirements, metrics and settings; `require` overrides requirements.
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


def size_problems(level: Level, criteria: Criteria) -> list[Problem]:
    """A recipe that leaves its size to the default takes a level of any size."""
    wanted, size = criteria.keys.size, level.kind.size_of(level)
    if wanted is None or size is None or size == wanted:
        return []
    message = "the recipe's size is {}x{}, but the level's is {}x{}".format(*wanted, *size)
    return [Problem("size", message)]


class Checker:
    """Checks any number of levels against one recipe."""

    def __init__(self, recipe: Any = None, require: Any = None) -> None:
        self._resolver = None if recipe is None else Resolver(Recipe.of(recipe))
        self.recipe = self._resolver.recipe if self._resolver else Recipe()
        self._require = requirements(require) or {}
        self.registry = self._resolver.registry if self._resolver else Registry()
        self._latest: tuple[Keys, Criteria] | None = None

    def load(
        self, source: Level | str | PathLike[str], legend: Mapping[str, str] | None = None
    ) -> Level:
        """A file that records no number in the recipe's batch has the one in its name, if any."""
        if isinstance(source, Level):
            return source
        if not isinstance(source, str | PathLike):
            raise InputError(f"expected one level or its path, got a {type(source).__name__}")
        path = Path(source)
        if self._resolver is None:
            return read(path, Reading(self.registry, legend or {}))
        kind = self._resolver.kind
        settings = self._criteria(kind, 0).brief.settings
        level = read(path, Reading(self.registry, legend or {}, kind, settings))
        numbered = re.fullmatch(rf"{re.escape(self._resolver.name)}-(\d{{3,9}})", path.stem)
        if not numbered or "index" in level.provenance:
            return level
        return dataclasses.replace(level, provenance=level.provenance | {"index": int(numbered[1])})

    def check(self, level: Level, index: int | None = None, *, thorough: bool = True) -> Report:
        """`index` is the level's number in the recipe's batch; by default, the one it records.

        On a large level, or unless `thorough`, a costly metric is measured only if the recipe or
        the level names it.
        """
        level, criteria = self.settled(level, index)
        thorough = thorough and not level.kind.is_large(level)
        brief = criteria.brief
        used = {*level.metrics, *brief.require, *brief.objectives, *criteria.keys.metrics}
        names = (n for n, m in criteria.metrics.items() if thorough or n in used or not m.costly)
        report = criteria.judge(level, names, generated=False)
        return Report(report.problems + size_problems(level, criteria), report.metrics)

    def settled(self, level: Level, index: int | None = None) -> tuple[Level, Criteria]:
        """The level under the recipe's settings, and what is demanded of it."""
        if index is None:
            recorded = level.provenance.get("index")
            index = recorded if isinstance(recorded, int) and recorded >= 0 else 0
        criteria = self._criteria(level.kind, index)
        if self._resolver:
            level = level.kind.with_settings(level, criteria.brief.settings)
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
