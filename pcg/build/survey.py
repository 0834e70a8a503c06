"""What each level of a recipe needs, and whether those that are kept still meet the recipe."""

from __future__ import annotations

import dataclasses
import enum

from .. import __version__
from ..checking import Checker
from ..errors import InputError
from ..formats.json import Json
from ..plugin.level import Level, Problem
from ..run.fingerprint import digest
from ..run.manifest import Ledger, Made
from ..run.planner import Planner
from ..run.saving import SHEET_LEVELS, headline_of, png_among, stem_of
from .report import RecipeReport
from .targets import EDITED, Target, made_by


class Need(enum.Enum):
    """The values are what `--check` says of it."""

    NOTHING = ""
    KEEPING = EDITED
    FIRST_SEARCH = "has not been built"
    SEARCH = "was built from another recipe or other input files"
    EXPORT = "has missing or outdated files"


class Survey:
    """A validated recipe, and questions to put to an output folder about it. It writes nothing."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.planner = planner = Planner(target.recipe)
        planner.validate()
        self.count = planner.keys.count
        self.formats = planner.writers()
        self.png = png_among(self.formats) if self.count > 1 else None
        self.headline = headline_of(planner)
        self.sheet_stem = f"{planner.name}-sheet"
        self.output = target.output
        self._checker = Checker(target.recipe)
        readers = planner.registry.formats()
        self._readable = tuple(f.suffix for f in readers if planner.kind.is_among(f.reads))

    def stem(self, index: int) -> str:
        return stem_of(self.planner, index)

    def stems(self) -> set[str]:
        return {*map(self.stem, range(self.count)), *[self.sheet_stem] * bool(self.png)}

    def inputs(self, index: int) -> str:
        data = self.target.recipe.data
        batch = {key: data[key] for key in ("plugins", "variety") if key in data}
        return self.target.fingerprint(self.planner.resolved(index) | batch)

    def need(self, ledger: Ledger, index: int) -> Need:
        made = ledger.manifest.made.get(self.stem(index))
        if made is None or ledger.force:
            return Need.FIRST_SEARCH
        deviations = ledger.deviations(made)
        if ledger.edits(deviations):
            return Need.KEEPING
        if made.inputs != self.inputs(index):
            return Need.SEARCH
        return Need.EXPORT if deviations or made.output != self.output else Need.NOTHING

    def missing(self, ledger: Ledger, index: int) -> list[str]:
        """The files that a kept level lacks."""
        made = ledger.manifest.made[self.stem(index)]
        names = [self.stem(index) + format.suffix for format in self.formats]
        names += [*made.companions, *(made.files if made.output == self.output else ())]
        return [name for name in names if not ledger.file(name).exists()]

    def sheet(self, ledger: Ledger) -> Made:
        """The contact sheet's entry as it should be, but for its file."""
        shown = (ledger.manifest.made.get(self.stem(i)) for i in self.on_the_sheet())
        inputs = repr([self.headline, *(sorted(made.files.items()) for made in shown if made)])
        return Made(self.target.name, __version__, digest(inputs.encode()), self.output, {})

    def on_the_sheet(self) -> range:
        return range(min(self.count, SHEET_LEVELS) if self.png else 0)

    def sheet_is_due(self, ledger: Ledger) -> bool:
        made = ledger.manifest.made.get(self.sheet_stem)
        if not self.png or ledger.force or made is None:
            return bool(self.png)
        deviations = ledger.deviations(made)
        current = (made.inputs, made.output) == (self.sheet(ledger).inputs, self.output)
        return not ledger.edits(deviations) and (bool(deviations) or not current)

    def saved(self, ledger: Ledger, index: int) -> Level | None:
        """An unedited level, from its level file if that is there."""
        name = self.stem(index) + Json.suffix
        written = ledger.manifest.made[self.stem(index)].files.get(name)
        if written and ledger.digest_of(name) == written:
            return self._checker.load(ledger.file(name))
        return None

    def verify(self, ledger: Ledger, index: int, report: RecipeReport) -> Level | None:
        """Check a kept level afresh. Returns it, if it can be read and is valid.

        Other formats can lose detail, so of the unedited files only the level file counts, unless
        there is nothing else to go by.
        """
        stem = self.stem(index)
        made = ledger.manifest.made[stem]
        edited = ledger.edits(ledger.deviations(made))
        present = dict.fromkeys(n for n in [*edited, *made.files] if ledger.file(n).exists())
        readable = [name for name in present if name.endswith(self._readable)]
        names = [n for n in readable if n in edited or n == stem + Json.suffix] or readable[:1]
        report.kept[stem] = EDITED if edited else made_by(made.pcg)
        if unread := [name for name in edited or ([] if names else present) if name not in names]:
            report.kept[stem] += f"; pcg cannot read {', '.join(unread)} to verify it"
        levels = []
        for name in names:
            try:
                level = self._checker.load(ledger.file(name))
                found = self._checker.check(level, index)
            except InputError as error:
                problems = [Problem("unreadable", str(error))]
            else:
                problems = found.problems
                levels.append(dataclasses.replace(level.kind.finish(level), metrics=found.metrics))
            if problems:
                report.invalid[name] = problems
        return levels[0] if levels and not report.invalid.keys() & set(names) else None

    def check(self, ledger: Ledger) -> RecipeReport:
        report = RecipeReport(self.target.name, self.count)
        for index in range(self.count):
            stem, need = self.stem(index), self.need(ledger, index)
            if need is Need.KEEPING:
                self.verify(ledger, index, report)
                need = Need.EXPORT if self.missing(ledger, index) else Need.NOTHING
            elif need is Need.NOTHING and ledger.manifest.made[stem].pcg != __version__:
                self.verify(ledger, index, report)
            if need is not Need.NOTHING:
                report.outdated[stem] = need.value
        if not report.outdated and self.sheet_is_due(ledger):
            report.outdated[self.sheet_stem] = Need.EXPORT.value
        return report
