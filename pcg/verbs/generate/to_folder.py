"""Writing a recipe's levels to a folder as they come, and pictures of them all at the end."""

from __future__ import annotations

import contextlib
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
from ...output.writer import (
    SHEET_LEVELS,
    LevelWriter,
    ProgressBar,
    headline_of,
    png_among,
    sheet_of,
    stem_of,
)
from ...recipe.recipe import Recipe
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
        self._png = png_among(self._formats)
        self._elites: Elites | None = None
        self._shown: list[tuple[str, Level]] = []
        self._points: list[Mapping[str, float]] = []
        self._written: set[str] = set()

    def into(
        self, path: Path | None, workers: int | None, progress: ProgressBar, *, force: bool
    ) -> None:
        """Without a `path`, it makes a new folder, and removes it again if it stays empty."""
        with contextlib.ExitStack() as stack:
            path = path or stack.enter_context(fresh_folder(DEFAULT_PARENT, self.resolver.name))
            self.folder = stack.enter_context(OutputFolder(path, force=force))
            self.folder.claim(self._names())
            if self._front:
                with progress(1) as bar:
                    for outcome in search_front(self.resolver, watching(bar.watch, None)):
                        self.write(outcome)
            else:
                self.write_all(workers, progress)
            self._write_overviews()

    def leftovers(self) -> list[str]:
        """Files of an earlier run that could pass for this one's."""
        alike = re.compile(rf"{re.escape(self.resolver.name)}-(\d{{3,}}|sheet|front|grid)\.")
        others = filter(alike.match, self.folder.manifest.files.keys() - self._written)
        return sorted(name for name in others if self.folder.file(name).exists())

    def store(self, outcome: Outcome, level: Level) -> None:
        stem = stem_of(self.resolver, outcome.index)
        files = files_of(level, stem, self._formats)
        self._elites = self._elites or outcome.elites
        if self._png and len(self._shown) < SHEET_LEVELS:
            self._shown.append((stem, level))
        if self._front and not self._elites:
            self._points.append(level.metrics)
        paths = [self._write(name, data) for name, data in files.items()]
        self._on_level(WrittenLevel(outcome.index, stem, level, paths, outcome.evaluations))

    def _names(self) -> list[str]:
        """Those files in the folder that this run would replace."""
        count = self.resolver.keys.count
        overviews = {
            "sheet": self._png and count > 1,
            "front": self._front,
            "grid": self.resolver.setup(0).features,
        }
        stems = (stem_of(self.resolver, index) for index in range(count))
        names = (stem + format.suffix for stem in stems for format in self._formats)
        present = {path.name for path in self.folder.path.iterdir()}
        drawn = [self._overview(what) for what, is_drawn in overviews.items() if is_drawn]
        return [*filter(present.__contains__, names), *drawn]

    def _overview(self, what: str) -> str:
        return f"{self.resolver.name}-{what}.png"

    def _write_overviews(self) -> None:
        """The contact sheet of several levels, the plot of a front, and the first level's grid."""
        pictures = {}
        if self._png and len(self._shown) > 1:
            pictures["sheet"] = sheet_of(self._shown, self.headline, self._png)
        if self._points:
            from ...art.front import front_plot

            pictures["front"] = front_plot(self._points, self.resolver.setup(0).brief.objectives)
        if self._elites:
            from ...art.elites import elites_plot

            pictures["grid"] = elites_plot(self._elites)
        self.overviews = [self._write(self._overview(w), data) for w, data in pictures.items()]

    def _write(self, name: str, data: bytes) -> Path:
        self._written.add(name)
        return self.folder.write(name, data)
