"""Projects for the LDtk editor."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from ...core.format import Format, Reading
from ...kinds.grid.level import GridLevel


class Ldtk(Format):
    """An LDtk project of one level, with its tileset's image beside it."""

    name = "ldtk"
    suffix = ".ldtk"
    reads = writes = ("grid",)

    def write(self, level: GridLevel, stem: str) -> bytes:
        from .writer import Project

        return Project(level, stem).encoded()

    def companions(self, level: GridLevel) -> Mapping[str, bytes]:
        from ..tiled.tileset import BUILT_IN

        return BUILT_IN.images()

    def read(self, path: Path, reading: Reading) -> GridLevel:
        from .reader import read_ldtk

        return read_ldtk(path, reading.legend).level(reading)
