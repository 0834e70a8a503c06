"""Bringing one recipe's levels up to date. They end up as a build from nothing would make them."""

from __future__ import annotations

from collections.abc import Set

from msgspec.structs import replace

from ... import __version__
from ...core.errors import GenerationError, InputError
from ...core.files import digest
from ...core.level import Level
from ...core.level_files import files_of
from ...engine.attempt import Outcome
from ...engine.sequence import LevelJob, LevelSequence, identity_of
from ...output.fingerprint import input_files
from ...output.folder import OutputFolder
from ...output.manifest import LevelRecord, Manifest, RecipeRecord
from ...output.writer import LevelWriter, ProgressBar, sheet_of
from .report import RecipeReport
from .status import Need, RecipeStatus
from .targets import companions_in

_SEARCHES = (Need.FIRST_SEARCH, Need.SEARCH)


class Update(LevelWriter):
    def __init__(self, status: RecipeStatus, folder: OutputFolder, outputs: dict[str, str]) -> None:
        """`outputs` has the fingerprint of `[output]` for each recipe of the build."""
        super().__init__(status.resolver)
        self.status, self.target = status, status.target
        self.folder, self.records = folder, folder.manifest.levels
        self.report = RecipeReport(self.target.name, status.count, failures=self.failures)
        self.removed: list[str] = []
        self.former_companions = set(companions_in(folder, status.entries(folder)))
        self._outputs = outputs
        self._placed: set[str] = set()
        self._verified: dict[str, str | None] = {}
        """Companions, and kept files that are not as they were made, as they were when verified."""
        self._shown: dict[int, Level | None] = {}
        self._needs: dict[int, Need] = {}

    def run(self, workers: int | None, progress: ProgressBar | None) -> RecipeReport:
        self.folder.note(Manifest(recipes={self.target.name: RecipeRecord(self.target.source)}))
        self.write_all(workers, progress)
        self._verified |= companions_in(self.folder, self.status.entries(self.folder))
        self._draw_sheet()
        self.status.verify_companions(self.folder, self.report)
        return self.report

    def conclude(self) -> None:
        """Note that there is nothing to do until something changes."""
        if self.report.ok:
            record = RecipeRecord(
                self.target.source, self.target.state(self._verified), self.report.kept
            )
            self.folder.manifest.recipes[self.target.name] = record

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
        if need is Need.KEEPING:
            sequence.add(record.identity, self._keep(index))
            return True
        level = None
        if record.pcg != __version__:
            verified = self.status.verify(self.folder, index, self.report)
            level = verified and (self.status.saved(self.folder, index) or verified)
            if self.report.invalid.keys() & record.files.keys():
                return True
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
        files, companions = self._export(stem, level)
        digests = {name: digest(data) for name, data in files.items()}
        output = self.status.output
        record = replace(record, output=output, files=digests, companions=companions, follows="")
        self._note(stem, record)
        # They may have been edited during the search, or have been here before any build.
        if not self.folder.force and self._edits(stem):
            self._keep(index)
            return
        for name, data in files.items():
            self.folder.write(name, data)
        self.report.written.append(stem)
        self._show(index, level)

    def _keep(self, index: int) -> Level | None:
        """Verify an edited level, and bring its unedited files into step with it."""
        stem = self.status.stem(index)
        record = self.records[stem]
        before = self.folder.deviations(record)
        edits = {name: before[name] for name in self.folder.edits(before)}
        level = self.status.verify(self.folder, index, self.report)
        missing = self.status.missing(self.folder, index)
        lag = self.status.lag(self.folder, record, level)
        if level is not None and (missing or lag is not Need.NOTHING):
            try:
                record = self._follow(stem, level, edits.keys())
            except GenerationError as error:
                self.report.failures[index] = str(error)
        elif missing and not self.report.invalid.keys() & record.files.keys():
            cause = f"{missing[0]} is missing, and pcg cannot read the edited files to write it"
            self.report.failures[index] = f"{cause}; restore it, or use --force"
        self._verified |= self.folder.deviations(record) | edits
        self._show(index, level)
        return level

    def _follow(self, stem: str, level: Level, edited: Set[str]) -> LevelRecord:
        """Write a level's files from its edit, except for the edited ones themselves."""
        record, output = self.records[stem], self.status.output
        files, companions = self._export(stem, level)
        # Files that are as they were made are ours, even if the manifest was lost since.
        intact = {
            name: was for name, was in record.files.items() if self.folder.digest_of(name) == was
        }
        self.folder.note(Manifest(files=intact))
        self.folder.manifest.files |= intact
        # A file without a digest is redone if the edit is undone.
        digests = dict.fromkeys([*files, *edited], "")
        digests |= {name: record.files[name] for name in edited if record.output == output}
        companions = tuple(dict.fromkeys([*record.companions, *companions]))
        record = replace(record, output=output, files=digests, companions=companions, follows="")
        self._note(stem, record)
        for name in sorted(files.keys() - self._edits(stem)):
            self.folder.write(name, files[name])
        self._note(
            stem,
            record := replace(record, follows=self.status.standing(self.folder, record, level)),
        )
        if files.keys() - edited:
            self.report.written.append(stem)
        return record

    def _export(self, stem: str, level: Level) -> tuple[dict[str, bytes], tuple[str, ...]]:
        """A level's own files, and the names of its companions, which this puts in place."""
        files = files_of(level, stem, self.status.formats)
        companions = tuple(name for name in files if not name.startswith(stem))
        for name in companions:
            data = files.pop(name)
            if name not in self._placed:
                self._place(name, data)
                self._placed.add(name)
        return files, companions

    def _place(self, name: str, companion: bytes) -> None:
        folder, recipe = self.folder, self.target.recipe
        if folder.is_foreign(name):
            # The user's own tileset may lie in the output folder: it never becomes ours.
            inputs = input_files(recipe.data, recipe.folder)
            if not folder.force or any(map(folder.file(name).samefile, inputs)):
                return
        elif folder.digest_of(name) not in (None, digest(companion)):
            for record in self.records.values():
                current = (record.pcg, record.output) == (
                    __version__,
                    self._outputs.get(record.recipe),
                )
                if current and record.recipe != self.target.name and name in record.companions:
                    raise InputError(
                        f"{record.recipe} and {self.target.name} each have their own {name}",
                        "rename one, or build them into separate folders",
                    )
        folder.write(name, companion)

    def _edits(self, stem: str) -> list[str]:
        return self.folder.edits(self.folder.deviations(self.records[stem]))

    def _note(self, stem: str, record: LevelRecord) -> None:
        """Replace an entry, and remove the files in formats that it no longer has."""
        for name in (
            self.records[stem].files.keys() - record.files.keys() if stem in self.records else ()
        ):
            if self.folder.remove(name):
                self.removed.append(name)
        if self.records.get(stem) != record:
            self.folder.note(Manifest(levels={stem: record}))

    def _show(self, index: int, level: Level | None) -> None:
        if index in self.status.on_the_sheet():
            self._shown[index] = level

    def _draw_sheet(self) -> None:
        status, stem, name = self.status, self.status.sheet_stem, self.status.sheet_file
        if status.png and status.sheet_is_due(self.folder):
            indices = [i for i in status.on_the_sheet() if i not in self.report.failures]
            levels = {
                i: self._shown[i] if i in self._shown else self._recovered(i) for i in indices
            }
            if shown := [(status.stem(i), level) for i, level in levels.items() if level]:
                sheet = sheet_of(shown, status.headline, status.png)
                # With a level missing from it, it is drawn again next time.
                partial = {"inputs": ""} if self.report.failures else {}
                self._note(
                    stem, replace(status.sheet(self.folder), files={name: digest(sheet)}, **partial)
                )
                if self.folder.force or not self._edits(stem):
                    self.folder.write(name, sheet)
        if status.png and stem in self.records:
            self._verified |= self.folder.deviations(self.records[stem])
