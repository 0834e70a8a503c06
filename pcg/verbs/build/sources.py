"""The one file that says what a kept level is, and whether that level still meets its recipe."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ...core.errors import GenerationError, InputError, PcgError
from ...core.format import Format
from ...core.level import Level, Problem
from ...core.level_files import LEVEL_FILE, formats_named_by, moved, reader_of
from ...output.manifest import FolderView
from ...recipe.resolver import Resolver
from ..check import Checker

Invalid = dict[str, list[Problem]]


class Source(NamedTuple):
    name: str
    level: Level
    """As it is written under the recipe."""


def derived_problem(cause: str, source: str) -> Problem:
    """The problem of an edited file that cannot be its level's source."""
    return Problem("derived", f"{cause}; edit {source}, and move this file away or delete it")


class Sources:
    """Reads the files of one recipe's levels."""

    def __init__(self, resolver: Resolver, formats: list[Format]) -> None:
        self.checker = Checker(resolver.recipe)
        kind, known = resolver.kind, resolver.registry.formats()
        self._kind, self._recipe = kind, resolver.recipe.source
        self._known = [format for format in known if kind.is_among(format.writes)]
        self._configured = {type(format): format for format in formats}

    def among(self, folder: FolderView, stem: str, names: list[str]) -> list[str]:
        """The files that hold the whole level, out of these. Its level file comes first.

        A part stands for the file through which it is read: NAME.objects.csv for NAME.csv.
        """
        found = set()
        for name in names:
            format = self.format_of(name)
            if format and self._kind.is_among(format.reads) and self._holds(format, folder, stem):
                found.add(stem + format.suffix)
        return sorted(found, key=lambda name: (name != stem + LEVEL_FILE, name))

    def edited(self, folder: FolderView, stem: str) -> list[str]:
        record = folder.manifest.levels[stem]
        edits = folder.edits(record)
        sources = self.among(folder, stem, edits)
        if record.follows and edits and not sources:
            # Release 0.1.0 laid an edited text map over the level, and put the result in its other
            # files. So one of those carries the edit.
            present = [name for name in record.files if folder.file(name).exists()]
            sources = self.among(folder, stem, present)[:1]
            for name in sources:
                folder.manifest.files.pop(name, None)
        return sources

    def parts_of(self, source: str, names: Iterable[str]) -> list[str]:
        """A source, and those of a level's other files that are read with it."""
        return [name for name in names if self.format_of(name) is self.format_of(source)]

    def formats_of(self, names: Iterable[str]) -> list[Format]:
        return list(dict.fromkeys(filter(None, map(self.format_of, names))))

    def format_of(self, name: str) -> Format | None:
        if not (named := formats_named_by(name, self._known)):
            return None
        if (format := named[0]) not in self._configured:
            self._configured[format] = format(format.Options(), self.checker.recipe.folder)
        return self._configured[format]

    def _holds(self, format: Format, folder: FolderView, stem: str) -> bool:
        if type(format).holds is not Format.holds:
            for name in (stem + LEVEL_FILE, stem + format.suffix):
                with contextlib.suppress(InputError):
                    return format.holds(self.checker.load(folder.file(name)))
        return True

    def read(
        self, folder: FolderView, names: list[str], index: int, invalid: Invalid
    ) -> Source | None:
        """The one of these files that has all that the others have. Problems go to `invalid`."""
        judged = [self.judged(folder, name, index, invalid) for name in names]
        sources = list(filter(None, judged))
        if not sources or len(sources) < len(names):
            return None
        for source in sources:
            others = (other for other in sources if other is not source)
            if all(self._contains(folder, source, other) for other in others):
                return source
        cause = f"{names[0]} was edited too, and they differ; delete the one to discard"
        invalid |= {name: [Problem("conflict", cause)] for name in names[1:]}
        return None

    def judged(self, folder: FolderView, name: str, index: int, invalid: Invalid) -> Source | None:
        path = folder.file(name)
        try:
            stored = self.checker.load(path)
            level, problems = self.checker.as_written(stored, index)
        except InputError as error:
            problems = [Problem("unreadable", error.inside(path))]
        if problems:
            invalid[name] = problems
            return None
        if stale := self._stale_settings(stored, index):
            invalid[name] = [self._settings_problem(path, f"its {stale} and the recipe's differ")]
        return Source(name, level)

    def verify_output(self, folder: FolderView, source: Source, invalid: Invalid) -> None:
        """An edited file is not rewritten, so it must agree with its format's options as it is."""
        format = self.format_of(source.name)
        if format is None or format.options == format.Options() or not format.family:
            return
        plain = type(format)(format.Options(), format.folder)
        level, table = moved(source.level, folder.path, []), f"[output.{format.name}]"
        try:
            if format.write(level, "") != plain.write(level, ""):
                problem = self._settings_problem(folder.file(source.name), f"it lacks {table}")
                invalid.setdefault(source.name, [problem])
        except GenerationError as error:
            invalid.setdefault(source.name, [Problem("settings", f"{table}: {error}")])

    def _settings_problem(self, path: Path, cause: str) -> Problem:
        format = reader_of(path, self.checker.registry).name
        export = f"pcg export {path} --recipe {self._recipe} --format {format} -o {path.parent}"
        return Problem("settings", f"{cause}; to put the recipe's in it, run: {export} --force")

    def has(self, folder: FolderView, name: str, level: Level) -> bool:
        """Whether a file has this level and its settings. Its stored solution may be another."""
        with contextlib.suppress(InputError):
            stored = self.checker.load(folder.file(name))
            first, second = (each.kind.to_json(each) | {"solution": ""} for each in (stored, level))
            return first == second
        return False

    def _stale_settings(self, stored: Level, index: int) -> str:
        """What a game that loads the file would get in place of the recipe's settings."""
        kind, settled = stored.kind, self.checker.settled(stored, index)[0]
        has, wanted = kind.to_json(stored), kind.to_json(settled)
        keys = sorted(key for key in has | wanted if has.get(key) != wanted.get(key))
        # The recipe may fill in what an entity leaves unsaid, if the file is sound without that.
        if keys == ["entities"] and not kind.verify(stored):
            return ""
        return ", ".join(keys)

    def _contains(self, folder: FolderView, source: Source, other: Source) -> bool:
        """Whether writing `other` from `source` would lose nothing."""
        format = reader_of(folder.file(other.name), self.checker.registry)
        levels = (dataclasses.replace(s.level, metrics={}, provenance={}) for s in (source, other))
        try:
            first, second = ((format.write(level, ""), format.parts(level)) for level in levels)
        except PcgError:
            return False
        return first == second
