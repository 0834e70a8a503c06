"""Writing a recipe's levels to a folder as they come, and pictures of them all at the end."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from ...core.level import Level
from ...core.level_files import files_of
from ...core.search import Elites
from ...engine.attempt import Outcome
from ...engine.sequence import search_front
from ...engine.watching import watching
from ...output.folder import OutputFolder, fresh_folder
from ...output.index import Entry, entry_of, index_of
from ...output.writer import LevelWriter, ProgressBar, all_overviews, headline_of
from ...recipe.recipe import MAX_COUNT, Recipe
from .levels import resolve

DEFAULT_PARENT = Path("levels")


class WrittenLevel(NamedTuple):
    number: int
    stem: str
    level: Level
    files: list[Path]
    evaluations: int


class FolderRun(LevelWriter):
    """A validated recipe. `into` searches, and tells `on_level` of each level that it writes."""

    def __init__(
        self, recipe: Recipe, on_level: Callable[[WrittenLevel], None], *, front: bool = False
    ) -> None:
        super().__init__(resolve(recipe, front=front))
        self.seed, self.headline = self.resolver.seed, headline_of(self.resolver)
        self.overviews: list[Path] = []
        self._on_level, self._front = on_level, front
        self._formats = self.resolver.writers()
        count = MAX_COUNT if front else self.resolver.keys.count
        self._planned = all_overviews(self.resolver, self._formats, count)
        self._elites: Elites | None = None
        self._shown: dict[str, Level] = {}
        self._entries: list[Entry] = []
        self._points: list[Mapping[str, float]] = []
        self._written: set[str] = set()

    def into(
        self, path: Path | None, workers: int | None, progress: ProgressBar, *, force: bool
    ) -> None:
        """Without a `path`, it makes a new folder, and removes it again if it stays empty."""
        with contextlib.ExitStack() as stack:
            path = path or stack.enter_context(fresh_folder(DEFAULT_PARENT, self.resolver.name))
            self.folder = stack.enter_context(OutputFolder(path, force=force))
            self._claim([format.suffix for format in self._formats])
            if self._front:
                with progress(1) as bar:
                    for outcome in search_front(self.resolver, watching(bar.watch, None)):
                        self.write(outcome)
            else:
                self.write_all(workers, progress)
            self._write_overviews()

    def leftovers(self) -> list[str]:
        """Files of an earlier run that could pass for this one's."""
        name = re.escape(self.resolver.name)
        alike = re.compile(rf"{name}(-(\d{{3,}}|sheet|front|grid|index))?\.")
        others = filter(alike.match, self.folder.manifest.files.keys() - self._written)
        return sorted(name for name in others if self.folder.file(name).exists())

    def store(self, outcome: Outcome, level: Level) -> None:
        stem = self.resolver.stem(outcome.index)
        files = files_of(level, stem, self._formats)
        if not self._written:  # Only now are a level's parts known.
            self._claim([name.removeprefix(stem) for name in files.own])
        paths = self.folder.write_level(stem, files)
        self._written.update(files.own, files.companions)
        self._elites = self._elites or outcome.elites
        if any(len(self._shown) in overview.shows for overview in self._planned):
            self._shown[stem] = level
        if any(overview.format is None for overview in self._planned):
            self._entries.append(entry_of(self.resolver, outcome.index, files.own, level.metrics))
        if self._front and not self._elites:
            self._points.append(level.metrics)
        self._on_level(WrittenLevel(outcome.index, stem, level, paths, outcome.evaluations))

    def _claim(self, suffixes: list[str]) -> None:
        """Refuse now if a file of any level, or of them all, could not be replaced later."""
        name, count = re.escape(self.resolver.name), self.resolver.keys.count
        of_a_level = re.compile(rf"{name}-(\d{{3,}})({'|'.join(map(re.escape, suffixes))})")
        found = map(of_a_level.fullmatch, sorted(path.name for path in self.folder.path.iterdir()))
        names = [file[0] for file in found if file and (self._front or int(file[1]) < count)]
        names += (overview.name for overview in self._planned)
        if self._front:
            names.append(self._plot("front"))
        if self.resolver.setup(0).features:
            names.append(self._plot("grid"))
        self.folder.claim(names)

    def _plot(self, what: str) -> str:
        return f"{self.resolver.name}-{what}.png"

    def _write_overviews(self) -> None:
        """Those of the formats, the plot of a front, and the first level's grid of elites."""
        files = {}
        for overview in all_overviews(self.resolver, self._formats, len(self._shown)):
            levels = dict(itertools.islice(self._shown.items(), len(overview.shows)))
            if overview.format and levels:
                files[overview.name] = overview.format.write_batch(levels, self.headline)
            elif self._entries:
                files[overview.name] = index_of(self.resolver, self._entries)
        if self._points:
            from ...art.front import front_plot

            objectives = self.resolver.setup(0).brief.objectives
            files[self._plot("front")] = front_plot(self._points, objectives)
        if self._elites:
            from ...art.elites import elites_plot

            files[self._plot("grid")] = elites_plot(self._elites)
        self.overviews = [self.folder.write(name, data) for name, data in files.items()]
        self._written.update(files)
