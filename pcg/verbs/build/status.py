"""What each level of a recipe needs, and whether those that are kept still meet the recipe."""

from __future__ import annotations

import enum

from ... import __version__
from ...core.files import digest
from ...core.format import Format
from ...core.level import Level
from ...core.level_files import LEVEL_FILE, LevelFiles, files_of
from ...formats.png import Png
from ...output.manifest import FolderView, LevelRecord, files_with
from ...recipe.resolver import Resolver
from .overviews import Overviews
from .report import UNVERIFIED, RecipeReport
from .sources import Source, Sources, derived_problem
from .targets import Target, companions_in


class Need(enum.Enum):
    """The values are what `--check` says of it."""

    NOTHING = ""
    KEEP_EDIT = "edited by hand"
    FIRST_SEARCH = "has not been built"
    SEARCH = "was built from another recipe or other input files"
    EXPORT = "has missing or outdated files"
    REWRITE_FROM_EDIT = "has been edited since its other files were written"


class RecipeStatus:
    """A validated recipe, and questions to put to an output folder about it. It writes no file."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.resolver = resolver = Resolver(target.recipe)
        resolver.validate()
        self.count, self.stem = resolver.keys.count, resolver.stem
        self.formats = resolver.writers()
        self.packages = resolver.registry.packages()
        self.sources = Sources(resolver, self.formats)
        self.overviews = Overviews(target, resolver, self.formats, self.sources.checker)

    def stems(self) -> set[str]:
        return {
            *map(self.stem, range(self.count)),
            *(overview.stem for overview in self.overviews.all),
        }

    def records(self, folder: FolderView) -> list[LevelRecord]:
        """Those of its `stems` that have been made."""
        return list(filter(None, map(folder.manifest.levels.get, self.stems())))

    def inputs(self, index: int) -> str:
        data = self.target.recipe.data
        shared: dict[str, object] = {
            key: data[key] for key in ("plugins", "variety") if key in data
        }
        if self.packages:
            shared["packages"] = self.packages
        return self.target.fingerprint(self.resolver.resolved(index) | shared)

    def need(self, folder: FolderView, index: int) -> Need:
        record = folder.manifest.levels.get(self.stem(index))
        if record is None or folder.force:
            return Need.FIRST_SEARCH
        deviates = folder.deviations(record)
        if deviates and self.sources.edited(folder, self.stem(index)):
            return Need.KEEP_EDIT
        if record.inputs != self.inputs(index):
            return Need.SEARCH
        due = deviates and deviates.keys() - folder.edits(record)
        return Need.EXPORT if due or record.output != self.target.output else Need.NOTHING

    def saved(self, folder: FolderView, index: int) -> Level | None:
        """An unedited level, from its level file if that is there."""
        name = self.stem(index) + LEVEL_FILE
        written = folder.manifest.levels[self.stem(index)].files.get(name)
        if written and folder.digest_of(name) == written:
            level = self.sources.checker.load(folder.file(name))
            return self.sources.checker.settled(level, index)[0] if level.art else level
        return None

    def verify_edit(self, folder: FolderView, index: int, report: RecipeReport) -> Source | None:
        stem = self.stem(index)
        report.kept[stem] = Need.KEEP_EDIT.value
        source = self.sources.read(folder, self.sources.edited(folder, stem), index, report.invalid)
        if source:
            self.sources.verify_output(folder, source, report.invalid)
        return source

    def verify_old(self, folder: FolderView, index: int, report: RecipeReport) -> Source | None:
        """Check a level that another version made, from a file that is as it was made."""
        record = folder.manifest.levels[stem := self.stem(index)]
        deviations = folder.deviations(record)
        intact = [n for n in record.files if not deviations.keys() & files_with(n, record.files)]
        names = self.sources.among(folder, stem, intact)[:1]
        report.kept[stem] = f"made by pcg {record.pcg}" + ("" if names else UNVERIFIED)
        return self.sources.read(folder, names, index, report.invalid)

    def lacks_level_file(self, record: LevelRecord, index: int, level: Level) -> bool:
        """Whether it was written without the JSON that a format such as a dungeon's text needs."""
        has_json = self.stem(index) + LEVEL_FILE in record.files
        return not (has_json or all(format.holds(level) for format in self.formats))

    def derived(self, folder: FolderView, index: int, level: Level) -> LevelFiles:
        """The files of an edited level that are written from its source."""
        record = folder.manifest.levels[stem := self.stem(index)]
        sources = self.source_files(folder, stem)
        formats = [format for format in self.formats if stem + format.suffix not in sources]
        files = files_of(level, stem, formats, folder.path)
        for name in sources:
            files.own.pop(name, None)
        if record.pcg != __version__ and record.output == self.target.output:
            # An upgrade rewrites no file that has this level already.
            for source in self.sources.among(folder, stem, list(files.own)):
                if self.sources.has(folder, source, level):
                    names = self.sources.parts_of(source, files.own)
                    files.own.update({name: folder.file(name).read_bytes() for name in names})
        return files

    def source_files(self, folder: FolderView, stem: str) -> set[str]:
        """The edited files that hold the level, with their parts. No build writes these."""
        names = folder.manifest.levels[stem].files
        return {
            name
            for source in self.sources.edited(folder, stem)
            for name in self.sources.parts_of(source, names)
        }

    def verify_the_rest(self, folder: FolderView, report: RecipeReport) -> None:
        """Look at the edited files that are no level's source."""
        self._verify_with_companions(folder, report)
        for index in range(self.count):
            record = folder.manifest.levels.get(stem := self.stem(index))
            if record and (edits := folder.edits(record)):
                source = self._file_to_edit(folder, stem)
                for name in sorted({*edits} - self.source_files(folder, stem)):
                    cause = "it cannot hold the whole level, so an edit to it has no effect"
                    report.invalid[name] = [derived_problem(cause, source)]
        self.overviews.verify_edits(folder, report)

    def _file_to_edit(self, folder: FolderView, stem: str) -> str:
        names = list(folder.manifest.levels[stem].files)
        sources = self.sources.edited(folder, stem) or self.sources.among(folder, stem, names)
        return sources[0] if sources else "the recipe, or add json to its formats and edit that"

    def _verify_with_companions(self, folder: FolderView, report: RecipeReport) -> None:
        """Check the maps that were not written with the tileset that now lies beside them."""
        foreign = sorted(filter(folder.is_foreign, companions_in(folder, self.records(folder))))
        report.kept |= dict.fromkeys(foreign, "made or edited by hand")
        for index in range(self.count):
            record = folder.manifest.levels.get(stem := self.stem(index))
            due = stem in report.outdated or index in report.failures
            if record and not due and report.kept.keys() & {stem, *record.companions}:
                present = [name for name in record.files if folder.file(name).exists()]
                maps = [name for name in present if self._has_companions(name)]
                for name in self.sources.among(folder, stem, maps):
                    if name not in report.invalid:
                        self.sources.judged(folder, name, index, report.invalid)

    def _has_companions(self, name: str) -> bool:
        format = self.sources.format_of(name)
        return format is not None and type(format).companions is not Format.companions

    def _need_of_edited(self, folder: FolderView, index: int, report: RecipeReport) -> Need:
        if not (source := self.verify_edit(folder, index, report)):
            return Need.NOTHING
        record = folder.manifest.levels[stem := self.stem(index)]
        files = self.derived(folder, index, source.level)
        present = all(folder.file(name).exists() for name in (*files.own, *files.companions))
        if record.output != self.target.output or not present:
            return Need.EXPORT
        digests = {name: digest(data) for name, data in files.own.items()}
        in_step = {name: now for name, now in digests.items() if folder.digest_of(name) == now}
        folder.manifest.files |= in_step  # Whoever wrote them, a build would take them for its own.
        # A picture that lags behind an edit is no reason to fail.
        lagging = digests.keys() - in_step.keys() - {stem + Png.suffix}
        if lagging or record.metrics != self.overviews.metrics_to_record(source.level):
            return Need.REWRITE_FROM_EDIT
        return Need.NOTHING

    def check(self, folder: FolderView) -> RecipeReport:
        report = RecipeReport(self.target.name, self.count)
        for index in range(self.count):
            stem, need = self.stem(index), self.need(folder, index)
            if need is Need.KEEP_EDIT:
                need = self._need_of_edited(folder, index, report)
            elif need is Need.NOTHING and folder.manifest.levels[stem].pcg != __version__:
                source = self.verify_old(folder, index, report)
                record = folder.manifest.levels[stem]
                if source and self.lacks_level_file(record, index, source.level):
                    need = Need.EXPORT
            if need is not Need.NOTHING:
                report.outdated[stem] = need.value
        self.verify_the_rest(folder, report)
        if not report.outdated:
            has_edits = Need.KEEP_EDIT.value in report.kept.values()
            for overview in self.overviews.due(folder, report):
                is_picture = isinstance(overview.format, Png)
                if not (has_edits and is_picture and folder.file(overview.name).exists()):
                    report.outdated[overview.stem] = Need.EXPORT.value
        return report
