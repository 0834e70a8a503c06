"""Writing a run's levels as they come, and the pictures of the whole run at its end."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from ..core.format import Format
from ..core.level import Level
from ..core.level_files import files_of
from ..core.search import Elites
from ..formats.png import Png, encoded
from ..recipe.resolver import Resolver
from .folder import OutputFolder

SHEET_LEVELS = 100
"""A contact sheet shows the first of a larger batch."""
_LABELS = 5


def stem_of(resolver: Resolver, index: int) -> str:
    return f"{resolver.name}-{index:03}"


def headline_of(resolver: Resolver) -> list[str]:
    """The metrics that label a level: those that the recipe asks about, then the kind's."""
    setup = resolver.setup(0)
    asked = list(dict.fromkeys([*setup.brief.require, *setup.brief.objectives, *setup.features]))
    rest = [name for name in resolver.kind.headline if name not in asked]
    return asked + rest[: max(0, _LABELS - len(asked))]


def png_among(formats: list[Format]) -> Png | None:
    return next((format for format in formats if isinstance(format, Png)), None)


def sheet_of(shown: list[tuple[str, Level]], headline: list[str], png: Png) -> bytes:
    from ..art.sheet import contact_sheet

    return encoded(contact_sheet(shown, headline, route=png.options.route))


class Saver:
    def __init__(self, resolver: Resolver, folder: OutputFolder, *, front: bool = False) -> None:
        self.name, self.count = resolver.name, resolver.keys.count
        self._folder = folder
        self._formats = resolver.writers()
        self._png = png_among(self._formats)
        self._front = front
        self._resolver = resolver
        setup = resolver.setup(0)
        self._brief = setup.brief
        self._gridded = bool(setup.features)
        self._elites: Elites | None = None
        self._shown: list[tuple[str, Level]] = []
        self._points: list[Mapping[str, float]] = []
        self._written: set[str] = set()
        self.headline = headline_of(resolver)

    def stem(self, index: int) -> str:
        return stem_of(self._resolver, index)

    def claim(self) -> None:
        """Refuse before the search if it would end in replacing a person's file."""
        suffixes = [format.suffix for format in self._formats]
        present = {path.name for path in self._folder.path.iterdir()}
        names = (self.stem(i) + suffix for i in range(self.count) for suffix in suffixes)
        self._folder.claim(filter(present.__contains__, names))
        self._folder.claim([f"{self.name}-sheet.png"] * bool(self._png and self.count > 1))
        self._folder.claim([f"{self.name}-front.png"] * self._front)
        self._folder.claim([f"{self.name}-grid.png"] * self._gridded)

    def save(self, index: int, level: Level, elites: Elites | None = None) -> list[Path]:
        """Raises `GenerationError`, with nothing of the level written, if a format refuses it."""
        stem = self.stem(index)
        files = files_of(level, stem, self._formats)
        self._elites = self._elites or elites
        if self._png and len(self._shown) < SHEET_LEVELS:
            self._shown.append((stem, level))
        if self._front and not self._gridded:
            self._points.append(level.metrics)
        return [self._write(name, data) for name, data in files.items()]

    def save_overviews(self) -> list[Path]:
        """The contact sheet of several levels, the plot of a front, and the first level's grid."""
        paths = []
        if self._png and len(self._shown) > 1:
            sheet = sheet_of(self._shown, self.headline, self._png)
            paths.append(self._write(f"{self.name}-sheet.png", sheet))
        if self._points:
            from ..art.front import front_plot

            plot = front_plot(self._points, self._brief.objectives)
            paths.append(self._write(f"{self.name}-front.png", plot))
        if self._elites:
            from ..art.elites import elites_plot

            paths.append(self._write(f"{self.name}-grid.png", elites_plot(self._elites)))
        return paths

    def leftovers(self) -> list[str]:
        """Files of an earlier run that could pass for this one's."""
        alike = re.compile(rf"{re.escape(self.name)}-(\d{{3,}}|sheet|front|grid)\.")
        others = filter(alike.match, self._folder.manifest.files.keys() - self._written)
        return sorted(name for name in others if self._folder.file(name).exists())

    def _write(self, name: str, data: bytes) -> Path:
        self._written.add(name)
        return self._folder.write(name, data)
