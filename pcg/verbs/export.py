"""`pcg export`: converting saved levels."""

from __future__ import annotations

import dataclasses
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..core.errors import GenerationError, InputError, located
from ..core.format import Format
from ..core.level import Level, Problem
from ..core.level_files import files_of, writers
from ..core.validation import convert
from ..output.folder import OutputFolder
from .check import Checker

__all__ = ["Exporter", "OutputFolder", "require_distinct"]

_Table = dict[str, Any]


class Exporter:
    """`formats` replace those of the recipe, and `options`, lines of TOML, override its own."""

    def __init__(
        self,
        formats: Sequence[str],
        options: Sequence[str],
        recipe: Path | None,
        legend: Mapping[str, str],
    ) -> None:
        self._checker = Checker(recipe)
        self._legend = legend
        self._output = convert(self._checker.recipe.data.get("output", {}), _Table, "output")
        for name, table in _tables(options).items():
            self._output[name] = (
                convert(self._output.get(name, {}), _Table, f"output.{name}") | table
            )
        self._output |= {"formats": formats} if formats else {}
        self._writers: dict[str, list[Format]] = {}

    def export(self, source: Path, folder: OutputFolder) -> tuple[list[Path], list[Problem]]:
        """The level's own files, as written, and the guarantees that it breaks.

        A level that breaks any is refused, unless the folder is forced.
        """
        level = self._checker.load(source, self._legend)
        with located(source):
            formats = self._formats(level)
            problems = level.kind.verify(level)
            if problems and not folder.force:
                fix = "see pcg check and pcg repair, or convert it as it is with --force"
                raise GenerationError(f"{problems[0]}", fix)
            files = files_of(self._refreshed(level), source.stem, formats)
        names = [source.stem + format.suffix for format in formats]
        readable = (n for n, f in zip(names, formats, strict=True) if level.kind.is_among(f.reads))
        folder.write_from(source, files, next(readable, names[0]))
        return [folder.path / name for name in names], problems

    def _formats(self, level: Level) -> list[Format]:
        kind, folder = level.kind, self._checker.recipe.folder
        if kind.name not in self._writers:
            self._writers[kind.name] = writers(self._output, kind, self._checker.registry, folder)
        return self._writers[kind.name]

    def _refreshed(self, level: Level) -> Level:
        """It may have been edited, so its solution is found again. Its metrics are kept only
        if those that can be measured here still hold."""
        settled, criteria = self._checker.settled(level)
        known = {name: value for name, value in level.metrics.items() if name in criteria.metrics}
        unchanged = known and criteria.judge(settled, known, generated=False).metrics == known
        metrics = (level if unchanged else self._checker.check(level, thorough=False)).metrics
        provenance = {key: value for key, value in level.provenance.items() if key != "note"}
        finished: Level = level.kind.finish(level)
        return dataclasses.replace(finished, metrics=metrics, provenance=provenance)


def _tables(options: Sequence[str]) -> dict[str, _Table]:
    with located("--option"):
        try:
            return convert(tomllib.loads("\n".join(options)), dict[str, _Table])
        except (ValueError, RecursionError) as error:
            raise InputError(f"{error}", "write FORMAT.KEY=VALUE, with text in quotes") from None


def require_distinct(sources: Iterable[Path]) -> list[Path]:
    """Each source once. Those that differ only in folder, suffix or case would collide."""
    by_stem: dict[str, Path] = {}
    for source in sources:
        other = by_stem.setdefault(source.stem.lower(), source)
        if other.resolve() != source.resolve():
            raise InputError(
                f"{other} and {source} would get the same name", "export them to different folders"
            )
    return list(by_stem.values())
