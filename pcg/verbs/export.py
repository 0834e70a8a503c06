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
from ..core.level_files import files_of, main_file, moved, writers
from ..core.validation import convert
from ..output.folder import OutputFolder
from ..output.writer import Overview, overviews_of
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
        self._options = _tables(options)
        for name, table in self._options.items():
            own = convert(self._output.get(name, {}), _Table, f"output.{name}")
            self._output[name] = own | table
        if formats:
            self._output["formats"] = formats
            self._output.pop("route", None)
        self._writers: dict[str, list[Format]] = {}
        self._exported: dict[str, Level] = {}

    def export(self, source: Path, folder: OutputFolder) -> tuple[list[Path], list[Problem]]:
        """The own files of each level in `source`, as written, and what those levels break.

        A level that breaks anything is refused, unless the folder is forced.
        """
        paths, all_problems = [], []
        for stem, stored in self._checker.load_all(source, self._legend).items():
            with located(source):
                formats = self._formats(stored)
                level, problems = self._checker.as_written(stored)
                if problems and not folder.force:
                    fix = "see pcg check and pcg repair, or convert it as it is with --force"
                    raise GenerationError(f"{problems[0]}", fix)
                level = self._with_stored_metrics(level, stored)
                files = files_of(level, stem, formats, folder.path)
            paths += folder.write_from(source, stem, files, main_file(level, stem, formats))
            all_problems += problems
            if self._projects(1) and stem not in folder.manifest.levels:  # A build has its own.
                self._exported[stem] = moved(level, folder.path, list(files.own))
        return paths, all_problems

    def write_projects(self, folder: OutputFolder) -> list[Path]:
        """The files that an editor's options ask for, with all the exported levels in each."""
        projects = self._projects(len(self._exported)) if self._exported else []
        files = {p.name: p.format.write_batch(self._exported, ()) for p in projects if p.format}
        return [folder.write(name, data) for name, data in files.items()]

    def _projects(self, count: int) -> list[Overview]:
        recipe = self._checker.recipe.source
        editors = {f.name: f for formats in self._writers.values() for f in formats if f.reads}
        return overviews_of(recipe.stem if recipe else "levels", list(editors.values()), count)

    def _formats(self, level: Level) -> list[Format]:
        kind, folder = level.kind, self._checker.recipe.folder
        if kind.name not in self._writers:
            formats = writers(self._output, kind, self._checker.registry, folder)
            if idle := sorted(self._options.keys() - {format.name for format in formats}):
                cause = f"{idle[0]} is not among the formats"
                raise InputError(cause, "add it to --format", place="--option")
            self._writers[kind.name] = formats
        return self._writers[kind.name]

    def _with_stored_metrics(self, level: Level, stored: Level) -> Level:
        """Without its recipe, some of a level's metrics cannot be measured. If those that can be
        are as the file has them, it was not edited, and all of them stay."""
        measured = stored.metrics.keys() & level.metrics.keys()
        if measured and all(level.metrics[name] == stored.metrics[name] for name in measured):
            return dataclasses.replace(level, metrics=stored.metrics)
        return level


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
