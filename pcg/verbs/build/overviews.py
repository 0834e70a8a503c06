"""A build's files of all a recipe's levels together: a contact sheet, a project, an index."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path

from ... import __version__
from ...core.errors import InputError
from ...core.files import digest
from ...core.format import Format
from ...core.level import Level
from ...output.index import entry_of, index_of
from ...output.manifest import FolderView, LevelRecord
from ...output.writer import Overview, all_overviews, headline_of
from ...recipe.resolver import Resolver
from ..check import Checker
from .report import RecipeReport
from .sources import derived_problem
from .targets import Target


class Overviews:
    def __init__(
        self, target: Target, resolver: Resolver, formats: list[Format], checker: Checker
    ) -> None:
        self.all = all_overviews(resolver, formats, resolver.keys.count)
        self.headline = headline_of(resolver)
        self._target, self._resolver, self._checker = target, resolver, checker

    def metrics_to_record(self, level: Level) -> dict[str, float]:
        """The index is written from the levels' records, so that no level need be read for it."""
        has_index = any(overview.format is None for overview in self.all)
        return dict(level.metrics) if has_index else {}

    def index(self, folder: FolderView, report: RecipeReport) -> bytes:
        """A level that failed or is invalid is left out, so that no game picks it."""
        entries = []
        for index in range(self._resolver.keys.count):
            record = folder.manifest.levels.get(self._resolver.stem(index))
            if record and index not in report.failures and not report.invalid.keys() & record.files:
                entries.append(entry_of(self._resolver, index, record.files, record.metrics))
        return index_of(self._resolver, entries)

    def record(self, folder: FolderView, overview: Overview, report: RecipeReport) -> LevelRecord:
        """The record that the overview should have now, without its file's digest."""
        if overview.format is None:
            inputs = self.index(folder, report)
        else:
            stems = map(self._resolver.stem, overview.shows)
            shown = filter(None, map(folder.manifest.levels.get, stems))
            contents = (sorted((r.files | folder.deviations(r)).items()) for r in shown)
            # Stored manifests have digests of exactly this form, with its empty strings.
            inputs = repr([self.headline, *((files, "") for files in contents)]).encode()
        return LevelRecord(self._target.name, __version__, digest(inputs), self._target.output, {})

    def due(self, folder: FolderView, report: RecipeReport) -> Iterator[Overview]:
        """Those that are missing or out of date, unless a person has edited them."""
        for overview in self.all:
            record = folder.manifest.levels.get(overview.stem)
            if folder.force or record is None:
                yield overview
            elif not folder.edits(record):
                wanted = self.record(folder, overview, report)
                is_current = (record.inputs, record.output) == (wanted.inputs, wanted.output)
                if folder.deviations(record) or not is_current:
                    yield overview

    def verify_edits(self, folder: FolderView, report: RecipeReport) -> None:
        """An editor may save a project, so long as its levels are still those of the build."""
        for overview in self.all:
            record = folder.manifest.levels.get(overview.stem)
            if record and folder.edits(record):
                if self._has_the_levels(folder, overview):
                    report.kept[overview.name] = "saved by an editor; art in it stays in it alone"
                else:
                    cause = "it was edited, and is only a copy of the levels"
                    report.invalid[overview.name] = [derived_problem(cause, "their own files")]

    def _has_the_levels(self, folder: FolderView, overview: Overview) -> bool:
        suffix, stems = Path(overview.name).suffix, map(self._resolver.stem, overview.shows)
        with contextlib.suppress(InputError):
            own = {stem: self._checker.load(folder.file(stem + suffix)) for stem in stems}
            return bool(own) and own == self._checker.load_all(folder.file(overview.name))
        return False
