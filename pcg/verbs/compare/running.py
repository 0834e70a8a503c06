"""`pcg.compare`: do the runs that are not yet stored, and write the tables and the report."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from ...core.errors import InputError, PluginError
from ...core.wording import counted
from ...jobs.pools import Pool
from ...jobs.runner import WORKER_DIED, run_jobs
from ...output.folder import OutputFolder, fresh_folder
from .design import Design
from .sample import Sample
from .store import Store
from .trial import Trial

DEFAULT_PARENT = Path("results")
RUNS, TESTS, REPORT = "runs.csv", "tests.csv", "report.html"
_CAUSES_SHOWN = 5


@dataclass(frozen=True)
class Results:
    folder: Path
    finding: list[str]
    """What the experiment shows, in plain words, the answer to its question first."""
    computed: int
    """The runs that were done now, and not taken from the folder."""
    design: Design = field(repr=False)
    samples: Sequence[Sample] = field(repr=False)

    @property
    def report(self) -> Path:
        return self.folder / REPORT

    @property
    def runs(self) -> list[dict[str, Any]]:
        """The rows of runs.csv, with None for an empty cell."""
        from .tables import run_rows

        return list(run_rows(self.design, self.samples))

    def raise_errors(self) -> None:
        lines = [
            f"arm {sample.arm.name}, {counted(count, 'run')}: {message}"
            for sample in self.samples
            for message, count in sample.errors.items()
        ]
        if len(lines) > _CAUSES_SHOWN:
            lines[_CAUSES_SHOWN:] = [f"the other causes are in {self.report}"]
        if lines:
            raise ExperimentError("\n".join(lines), self)


class ExperimentError(PluginError):
    """Some runs ended in an error. Everything was still written, and `results` has it."""

    def __init__(self, message: str, results: Results) -> None:
        super().__init__(message)
        self.results = results


def compare(
    experiment: Any = None,
    /,
    output: str | PathLike[str] | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    force: bool = False,
    **keys: Any,
) -> Results:
    """Run every arm of an experiment, and write runs.csv, the levels and report.html.

    `experiment` is the path of an experiment file, or its keys; the keywords override them. Runs
    that `output` already holds are not done again. Without it, a fresh folder is made.

    Infeasible runs are results. If any run ended in an error, it raises `ExperimentError`.
    """
    design = Design(experiment, **keys)
    with contextlib.ExitStack() as stack:
        if output is None:
            output = stack.enter_context(fresh_folder(DEFAULT_PARENT, design.name))
        underway = stack.enter_context(Experiment(design, Path(output), force=force))
        underway.run(workers, scheduler)
        results = underway.write_results()
    results.raise_errors()
    return results


class Experiment(contextlib.ExitStack):
    """A design that is being run. Use it in a `with`, which keeps its output folder open."""

    def __init__(self, design: Design, folder: Path, *, force: bool = False) -> None:
        super().__init__()
        self.design, self.folder = design, folder
        self._stamps = {file: _stamp(file) for file in design.reread_files()}
        with contextlib.ExitStack() as stack:
            self._top, self._levels, self._figures = (
                stack.enter_context(OutputFolder(path, force=force))
                for path in (folder, folder / "levels", folder / "figures")
            )
            self._top.claim([RUNS, TESTS, REPORT])
            self._figures.claim(self._figures.manifest.files)
            self._levels.claim(arm.file(run) for arm in design.arms for run in range(design.runs))
            self._store = stack.enter_context(contextlib.closing(Store(folder)))
            self.to_do = sum(1 for _ in self._trials())
            self.push(stack.pop_all())
        self._written: set[str] = set()

    def _trials(self) -> Iterator[Trial]:
        """Arms take turns, so that a change in the machine's load falls on all of them alike."""
        design = self.design
        for run in range(design.runs):
            for number, arm in enumerate(design.arms):
                kept = self._store.record(arm, run)
                if kept is None or not kept.is_reusable(design.measure):
                    yield Trial(number, run, arm.recipe, arm.seed(run), design.measure)

    def run(
        self, workers: int | None, scheduler: str | None, advance: Callable[[], None] = lambda: None
    ) -> None:
        if workers is not None and scheduler is not None:
            raise InputError("a scheduler has workers of its own", "give one or the other")
        with contextlib.ExitStack() as stack:
            pool: Pool | None = None
            if scheduler is not None:
                from ...jobs.cluster import Cluster

                folders = {arm.recipe.folder for arm in self.design.arms}
                cluster = Cluster(scheduler, self.design.files(), folders)
                pool = stack.enter_context(contextlib.closing(cluster))
            results = run_jobs(
                self._trials(), self.to_do, workers, pool=pool, lost=lambda t: t.failed(WORKER_DIED)
            )
            for done in stack.enter_context(contextlib.closing(results)):
                if pool is None:  # A cluster works on copies.
                    self._refuse_edits()
                arm = self.design.arms[done.arm]
                self._store.add(arm, done.run, done.record, done.level)
                self._write_level(arm.file(done.run), done.level)
                advance()

    def _refuse_edits(self) -> None:
        """A run that saw an edited file must not be stored as if it had seen the old one."""
        for file, stamp in self._stamps.items():
            if _stamp(file) != stamp:
                raise InputError(f"{file.name} was changed during the experiment", "run it again")

    def _write_level(self, name: str, level: bytes | None) -> None:
        if level is not None:
            self._levels.write(name, level)
            self._written.add(name)

    def write_results(self) -> Results:
        """Write the files from what is stored, and remove those of runs that no longer count."""
        from .analysis import Analysis
        from .figures import figures
        from .finding import finding
        from .report import report
        from .tables import runs_csv, tests_csv

        design = self.design
        for arm in design.arms:
            for run in range(design.runs):
                if (name := arm.file(run)) not in self._written:
                    self._write_level(name, self._store.level(arm, run))
        _keep_only(self._levels, self._written)
        samples = [Sample(arm, design, self._store) for arm in design.arms]
        self._top.write(RUNS, runs_csv(design, samples))
        analysis = Analysis(samples)
        self._top.write(TESTS, tests_csv(analysis))
        drawn, lines = figures(analysis), finding(analysis)
        paths = [self._figures.write(f"{name}.svg", data) for name, data in drawn.items()]
        _keep_only(self._figures, (path.name for path in paths))
        self._top.write(REPORT, report(design, analysis, lines, drawn, self._store))
        return Results(self.folder, lines, self.to_do, design, samples)


def _stamp(file: Path) -> int | None:
    with contextlib.suppress(OSError):
        return file.stat().st_mtime_ns
    return None


def _keep_only(folder: OutputFolder, names: Iterable[str]) -> None:
    for name in folder.manifest.files.keys() - names:
        folder.remove(name)
