"""Bringing one recipe's levels up to date. They end up as a build from nothing would make them."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Set
from pathlib import Path

from msgspec.structs import replace

from ... import __version__
from ...core.errors import GenerationError, InputError
from ...core.files import digest
from ...core.level import Level
from ...core.level_files import LEVEL_FILE, files_of
from ...engine.attempt import Outcome
from ...engine.sequence import LevelJob, LevelSequence, identity_of
from ...output.fingerprint import input_files
from ...output.folder import OutputFolder
from ...output.manifest import LevelRecord, Manifest, RecipeRecord
from ...output.writer import LevelWriter, Overview, ProgressBar
from ...recipe.recipe import Recipe
from .report import RecipeReport
from .status import Need, RecipeStatus
from .targets import companions_in

_SEARCHES = (Need.FIRST_SEARCH, Need.SEARCH)


class Update(LevelWriter):
    def __init__(self, status: RecipeStatus, folder: OutputFolder) -> None:
        super().__init__(status.resolver)
        self.status, self.target = status, status.target
        self.folder, self.records = folder, folder.manifest.levels
        self.report = RecipeReport(self.target.name, status.count, failures=self.failures)
        self.removed: list[str] = []
        self.left: list[str] = []
        self.former_companions = set(companions_in(folder, status.records(folder)))
        self._placed: set[str] = set()
        self._verified: dict[str, str | None] = {}
        """Companions, and kept files that are not as they were made, as they were when verified."""
        self._shown: dict[int, Level | None] = {}
        self._needs: dict[int, Need] = {}

    def run(self, workers: int | None, progress: ProgressBar | None) -> RecipeReport:
        self.folder.note(Manifest(recipes={self.target.name: RecipeRecord(self.target.source)}))
        self.write_all(workers, progress)
        self._verified |= companions_in(self.folder, self.status.records(self.folder))
        self._write_overviews()
        self.status.verify_the_rest(self.folder, self.report)
        return self.report

    def conclude(self) -> None:
        """Note that there is nothing to do until something changes."""
        if self.report.ok:
            self.folder.manifest.recipes[self.target.name] = RecipeRecord(
                self.target.source,
                self.target.state(self._verified),
                self.report.kept,
                self.status.packages,
            )

    def needs_search(self, index: int) -> bool:
        self._needs[index] = self.status.need(self.folder, index)
        return self._needs[index] in _SEARCHES

    def store(self, outcome: Outcome, level: Level) -> None:
        record = LevelRecord(
            self.target.name, __version__, self.status.inputs(outcome.index), "", {}
        )
        record.identity, record.attempt, record.after = (
            identity_of(level),
            outcome.attempt,
            outcome.after,
        )
        self._store(outcome.index, level, record)

    def keep(self, index: int, sequence: LevelSequence) -> bool:
        record, need = self.records[self.status.stem(index)], self._needs[index]
        if need is Need.KEEP_EDIT:
            sequence.add(record.identity, self._keep(index))
            return True
        level = None
        if record.pcg != __version__:
            source = self.status.verify_old(self.folder, index, self.report)
            level = source and (self.status.saved(self.folder, index) or source.level)
            if self.report.invalid.keys() & record.files.keys():
                return True
            if level and self.status.lacks_level_file(record, index, level):
                need = Need.EXPORT
            if level and source and not source.name.endswith(LEVEL_FILE):
                level = dataclasses.replace(level, document=None)  # It has nobody's work in it.
        elif record.attempt and record.after != sequence.history:
            return False
        elif need is Need.EXPORT or sequence.min_difference:
            level = self._recovered(index)
        displaced = sequence.difference(record.identity, level) < sequence.min_difference
        if displaced or (need is Need.EXPORT and level is None):
            self.report.kept.pop(self.status.stem(index), None)
            return False
        sequence.add(record.identity, level)
        if need is Need.EXPORT and level is not None:
            try:
                self._store(index, level, record)
            except GenerationError as error:
                self.failures[index] = str(error)
        elif level is not None or record.pcg != __version__:
            self._show(index, level)
        return True

    def _recovered(self, index: int) -> Level | None:
        """An unedited level of this version: from its level file, or else by the same search."""
        again = LevelJob(self.resolver, index, self.records[self.status.stem(index)].attempt)
        return self.status.saved(self.folder, index) or again().level

    def _store(self, index: int, level: Level, record: LevelRecord) -> None:
        stem = self.status.stem(index)
        files = files_of(level, stem, self.status.formats)
        digests = {name: digest(data) for name, data in files.own.items()}
        record = replace(record, output=self.target.output, files=digests, follows="")
        record.metrics = self.status.overviews.metrics_to_record(level)
        self._place_all(files.companions)
        self._note(stem, replace(record, companions=tuple(files.companions)))
        # They may have been edited during the search, or have been here before any build.
        if not self.folder.force and self.status.sources.edited(self.folder, stem):
            self._keep(index)
            return
        self._write(stem, files.own)
        self.report.written.append(stem)
        self._show(index, level)

    def _keep(self, index: int) -> Level | None:
        """Verify an edited level, and bring its other files into step with it."""
        stem = self.status.stem(index)
        self._restore_companions(index)
        sources = self.status.source_files(self.folder, stem)
        as_verified = {name: self.folder.digest_of(name) for name in sources}
        source = self.status.verify_edit(self.folder, index, self.report)
        if source:
            try:
                self._write_from_edit(index, source.level, sources)
            except GenerationError as error:
                self.failures[index] = str(error)
        deviations = self.folder.deviations(self.records[stem])
        self._verified |= {name: as_verified.get(name, now) for name, now in deviations.items()}
        self._show(index, source and source.level)
        return source and source.level

    def _restore_companions(self, index: int) -> None:
        """An edited map cannot be read without its tileset, so the recipe's level gives that."""
        record = self.records[self.status.stem(index)]
        missing = {name for name in record.companions if not self.folder.file(name).exists()}
        if missing and (level := self._recovered(index)):
            for format in self.status.sources.formats_of(record.files):
                found = format.companions(level)
                self._place_all({name: found[name] for name in missing & found.keys()})

    def _write_from_edit(self, index: int, level: Level, sources: Set[str]) -> None:
        stem, folder = self.status.stem(index), self.folder
        record, derived = self.records[stem], self.status.derived(folder, index, level)
        # Files that are as they were made are ours, even if the manifest was lost since.
        intact = {name: was for name, was in record.files.items() if folder.digest_of(name) == was}
        folder.note(Manifest(files=intact))
        folder.manifest.files |= intact
        # A file without a digest is redone if the edit is undone.
        digests = dict.fromkeys([*derived.own, *sorted(sources)], "")
        if record.output == self.target.output:
            digests |= {name: record.files[name] for name in sources}
        companions = tuple(dict.fromkeys([*record.companions, *derived.companions]))
        self._place_all(derived.companions)
        record = replace(record, output=self.target.output, files=digests, companions=companions)
        self._note(stem, replace(record, metrics=self.status.overviews.metrics_to_record(level)))
        if self._write(stem, derived.own):
            self.report.written.append(stem)

    def _write(self, stem: str, files: Mapping[str, bytes]) -> bool:
        """Write those that no person has edited. Returns whether that changed any."""
        edits = () if self.folder.force else self.folder.edits(self.records[stem])
        changed = False
        for name, data in files.items():
            differs = self.folder.digest_of(name) != digest(data)
            if not (differs and name in edits):
                self.folder.write(name, data)
                changed |= differs
        return changed

    def _place_all(self, companions: Mapping[str, bytes]) -> None:
        for name in companions.keys() - self._placed:
            self._place(name, companions[name])
            self._placed.add(name)

    def _place(self, name: str, companion: bytes) -> None:
        folder = self.folder
        if folder.is_foreign(name):
            # The user's own tileset may lie in the output folder: it never becomes ours.
            is_the_original = folder.file(name).resolve() in _inputs_named(name, self.target.recipe)
            if not folder.force or is_the_original:
                return
        elif folder.digest_of(name) not in (None, digest(companion)):
            self._require_same_original(name)
        folder.write(name, companion)

    def _require_same_original(self, name: str) -> None:
        """Recipes can share a copy only if it is of one file, whether built together or not."""
        own = _inputs_named(name, self.target.recipe)
        users = {record.recipe for record in self.records.values() if name in record.companions}
        for other in sorted(users & self.folder.manifest.recipes.keys() - {self.target.name}):
            file = self.folder.path.resolve() / self.folder.manifest.recipes[other].source
            theirs = _inputs_named(name, Recipe.load(file)) if file.is_file() else own
            if theirs != own:
                raise InputError(
                    f"{other} and {self.target.name} each have their own {name}",
                    "rename one, or build them into separate folders",
                )

    def _note(self, stem: str, record: LevelRecord) -> None:
        """Replace a record, and remove the files in formats that it no longer has."""
        former = self.records.get(stem, record)
        for name in sorted(former.files.keys() - record.files.keys()):
            (self.removed if self.folder.remove(name) else self.left).append(name)
        if self.records.get(stem) != record:
            self.folder.note(Manifest(levels={stem: record}))

    def _show(self, index: int, level: Level | None) -> None:
        if any(index in overview.shows for overview in self.status.overviews.all):
            self._shown[index] = level

    def _write_overviews(self) -> None:
        overviews = self.status.overviews
        for overview in overviews.due(self.folder, self.report):
            if data := self._drawn(overview):
                record = overviews.record(self.folder, overview, self.report)
                if self.failures:  # With a level missing from it, it is written again next time.
                    record.inputs = ""
                self._note(overview.stem, replace(record, files={overview.name: digest(data)}))
                self._write(overview.stem, {overview.name: data})
        for record in filter(None, (self.records.get(each.stem) for each in overviews.all)):
            self._verified |= self.folder.deviations(record)

    def _drawn(self, overview: Overview) -> bytes | None:
        if overview.format is None:
            return self.status.overviews.index(self.folder, self.report)
        indices = [index for index in overview.shows if index not in self.failures]
        self._shown |= {i: self._recovered(i) for i in indices if i not in self._shown}
        levels = {self.status.stem(i): level for i in indices if (level := self._shown[i])}
        return (
            overview.format.write_batch(levels, self.status.overviews.headline) if levels else None
        )


def _inputs_named(name: str, recipe: Recipe) -> set[Path]:
    return {file.resolve() for file in input_files(recipe.data, recipe.folder) if file.name == name}
