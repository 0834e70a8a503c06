"""What each level of a recipe needs, and whether those that are kept still meet the recipe."""

from __future__ import annotations

import dataclasses
import enum

from ... import __version__
from ...core.errors import InputError
from ...core.files import digest
from ...core.format import Format
from ...core.level import Level, Problem
from ...engine.sequence import identity_of
from ...formats.json import Json
from ...formats.png import Png
from ...output.manifest import FolderView, LevelRecord
from ...output.writer import SHEET_LEVELS, headline_of, png_among, stem_of
from ...recipe.resolver import Resolver
from ..check import Checker
from .report import UNVERIFIED, RecipeReport
from .targets import Target, companions_in

EDITED = "edited by hand"


class Need(enum.Enum):
    """The values are what `--check` says of it."""

    NOTHING = ""
    KEEPING = EDITED
    FIRST_SEARCH = "has not been built"
    SEARCH = "was built from another recipe or other input files"
    EXPORT = "has missing or outdated files"
    FOLLOWING = "has been edited since its other files were written"


class RecipeStatus:
    """A validated recipe, and questions to put to an output folder about it. It writes nothing."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.resolver = resolver = Resolver(target.recipe)
        resolver.validate()
        self.count = resolver.keys.count
        self.formats = resolver.writers()
        self.png = png_among(self.formats) if self.count > 1 else None
        self.headline = headline_of(resolver)
        self.sheet_stem = f"{resolver.name}-sheet"
        self.sheet_file = self.sheet_stem + Png.suffix
        self.output = target.output
        self._checker = Checker(target.recipe)
        readers = [f for f in resolver.registry.formats() if resolver.kind.is_among(f.reads)]
        self._readable = tuple(f.suffix for f in readers)
        self._lossy = [f for f in self.formats if type(f).amended is not Format.amended]
        self._dependent = tuple(f.suffix for f in readers if f.companions is not Format.companions)

    def stem(self, index: int) -> str:
        return stem_of(self.resolver, index)

    def stems(self) -> set[str]:
        return {*map(self.stem, range(self.count))} | ({self.sheet_stem} if self.png else set())

    def entries(self, folder: FolderView) -> list[LevelRecord]:
        """Those of its `stems` that have been made."""
        return list(filter(None, map(folder.manifest.levels.get, self.stems())))

    def inputs(self, index: int) -> str:
        data = self.target.recipe.data
        batch = {key: data[key] for key in ("plugins", "variety") if key in data}
        return self.target.fingerprint(self.resolver.resolved(index) | batch)

    def need(self, folder: FolderView, index: int) -> Need:
        record = folder.manifest.levels.get(self.stem(index))
        if record is None or folder.force:
            return Need.FIRST_SEARCH
        deviations = folder.deviations(record)
        if folder.edits(deviations):
            return Need.KEEPING
        if record.inputs != self.inputs(index):
            return Need.SEARCH
        due = deviations or record.follows or record.output != self.output
        return Need.EXPORT if due else Need.NOTHING

    def missing(self, folder: FolderView, index: int) -> list[str]:
        """The files that a kept level lacks."""
        record = folder.manifest.levels[self.stem(index)]
        names = [self.stem(index) + format.suffix for format in self.formats]
        names += [*record.companions, *(record.files if record.output == self.output else ())]
        return [name for name in names if not folder.file(name).exists()]

    def lag(self, folder: FolderView, record: LevelRecord, level: Level | None) -> Need:
        """Whether the unedited files of a kept level must be written again, to show `level`."""
        if level is None:
            return Need.NOTHING
        if record.output != self.output:
            return Need.EXPORT
        in_step = self.standing(folder, record, level) == (record.follows or record.identity)
        return Need.NOTHING if in_step else Need.FOLLOWING

    def standing(self, folder: FolderView, record: LevelRecord, level: Level) -> str:
        """A level's identity, joined with that of any unedited files that are not as first made."""
        deviations = folder.deviations(record)
        others = sorted((n, deviations[n]) for n in deviations.keys() - folder.edits(deviations))
        return digest(repr((identity_of(level), others)).encode()) if others else identity_of(level)

    def sheet(self, folder: FolderView) -> LevelRecord:
        """The contact sheet's entry as it should be, but for its file."""
        shown = (folder.manifest.levels.get(self.stem(i)) for i in self.on_the_sheet())
        contents = ((sorted(record.files.items()), record.follows) for record in shown if record)
        inputs = repr([self.headline, *contents])
        return LevelRecord(self.target.name, __version__, digest(inputs.encode()), self.output, {})

    def on_the_sheet(self) -> range:
        return range(min(self.count, SHEET_LEVELS) if self.png else 0)

    def sheet_is_due(self, folder: FolderView) -> bool:
        record = folder.manifest.levels.get(self.sheet_stem)
        if not self.png or folder.force or record is None:
            return bool(self.png)
        deviations = folder.deviations(record)
        current = (record.inputs, record.output) == (self.sheet(folder).inputs, self.output)
        return not folder.edits(deviations) and (bool(deviations) or not current)

    def saved(self, folder: FolderView, index: int) -> Level | None:
        """An unedited level, from its level file if that is there."""
        name = self.stem(index) + Json.suffix
        written = folder.manifest.levels[self.stem(index)].files.get(name)
        if written and folder.digest_of(name) == written:
            return self._checker.load(folder.file(name))
        return None

    def verify(self, folder: FolderView, index: int, report: RecipeReport) -> Level | None:
        """Check a kept level afresh. Returns it, if it can be read and is valid.

        The edited files say what the level is. If none can be read, one that is as it was made
        does: the level file if possible, since other formats can lose detail.
        """
        stem = self.stem(index)
        record = folder.manifest.levels[stem]
        deviations = folder.deviations(record)
        edited = folder.edits(deviations)
        present = [name for name in sorted(record.files) if folder.file(name).exists()]
        readable = [name for name in present if name.endswith(self._readable)]
        readable.sort(key=lambda name: name != stem + Json.suffix)
        names = (
            [name for name in readable if name in edited]
            or [name for name in readable if name not in deviations][:1]
            or readable[: bool(edited)]
        )
        report.kept[stem] = EDITED if edited else f"made by pcg {record.pcg}"
        if unread := [name for name in edited or ([] if names else present) if name not in names]:
            report.kept[stem] += f"{UNVERIFIED} {', '.join(unread)}"
        names = list(dict.fromkeys(self._main_file(stem, name) for name in names))
        untouched = [name for name in readable if name not in {*edited, *names}]
        former = self._main_file(stem, untouched[0]) if edited and untouched else None
        levels = [self._judged(folder, name, index, report, former) for name in names]
        first = next(iter(levels), None)
        for name, level in zip(names[1:], levels[1:], strict=True):
            if first and level and first.kind.difference(first, level):
                cause = f"{names[0]} was edited too, and differs; delete the one to discard"
                report.invalid[name] = [Problem("conflict", cause)]
        return None if report.invalid.keys() & set(names) else first

    def _main_file(self, stem: str, name: str) -> str:
        """The file through which this one is read: NAME.csv for NAME.objects.csv."""
        return stem + max(filter(name.endswith, self._readable), key=len)

    def verify_companions(self, folder: FolderView, report: RecipeReport) -> None:
        """Check the maps that were not written with the tileset that now lies beside them."""
        shared = [*companions_in(folder, self.entries(folder))]
        if self.png:
            shared.append(self.sheet_file)
        foreign = sorted(filter(folder.is_foreign, shared))
        report.kept |= dict.fromkeys(foreign, "made or edited by hand")
        for index in range(self.count):
            record = folder.manifest.levels.get(stem := self.stem(index))
            due = stem in report.outdated or index in report.failures
            if record and not due and report.kept.keys() & {stem, *record.companions}:
                for name in record.files.keys() - report.invalid.keys():
                    if name.endswith(self._dependent) and folder.file(name).exists():
                        self._judged(folder, name, index, report)

    def _judged(
        self,
        folder: FolderView,
        name: str,
        index: int,
        report: RecipeReport,
        former: str | None = None,
    ) -> Level | None:
        """The level in a file, measured afresh; or None, with its problems in the report.

        `former` is a file of the level as it was before the edit.
        """
        try:
            level = self._checker.load(folder.file(name))
            for format in self._lossy:
                if former and name.endswith(format.suffix):
                    level = format.amended(self._checker.load(folder.file(former)), level)
            found = self._checker.check(level, index, thorough=False)
        except InputError as error:
            report.invalid[name] = [Problem("unreadable", error.inside(folder.file(name)))]
            return None
        if found.problems:
            report.invalid[name] = found.problems
            return None
        finished: Level = level.kind.finish(level)
        return dataclasses.replace(finished, metrics=found.metrics)

    def _need_of_edited(self, folder: FolderView, index: int, report: RecipeReport) -> Need:
        record = folder.manifest.levels[self.stem(index)]
        need = self.lag(folder, record, self.verify(folder, index, report))
        if self.missing(folder, index):
            return Need.EXPORT
        # A picture that lags behind an edit is no reason to fail.
        spared = {*folder.edits(folder.deviations(record)), self.stem(index) + Png.suffix}
        return Need.NOTHING if need is Need.FOLLOWING and record.files.keys() <= spared else need

    def check(self, folder: FolderView) -> RecipeReport:
        report = RecipeReport(self.target.name, self.count)
        for index in range(self.count):
            stem, need = self.stem(index), self.need(folder, index)
            if need is Need.KEEPING:
                need = self._need_of_edited(folder, index, report)
            elif need is Need.NOTHING and folder.manifest.levels[stem].pcg != __version__:
                self.verify(folder, index, report)
            if need is not Need.NOTHING:
                report.outdated[stem] = need.value
        self.verify_companions(folder, report)
        if not report.outdated and self.sheet_is_due(folder):
            report.outdated[self.sheet_stem] = Need.EXPORT.value
        return report
