"""A grid level as two tables, for spreadsheets and for the simplest of loaders."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from ...core.document import Document
from ...core.errors import InputError
from ...core.format import Format, Reading
from ...kinds.grid.level import GridLevel
from .track import has_track_header

OBJECTS = ".objects.csv"


class GridCsv(Format):
    """A number for each tile: 0 is floor and 1 wall. NAME.objects.csv lists everything else."""

    name = "csv"
    suffix = ".csv"
    family = "csv"
    reads = writes = ("grid",)

    def write(self, level: GridLevel, stem: str) -> bytes:
        from .grid_writer import tiles_table

        return tiles_table(level)

    def parts(self, level: GridLevel) -> Mapping[str, bytes]:
        from .grid_reader import games_properties
        from .grid_writer import objects_table

        return {OBJECTS: objects_table(level, games_properties(level))}

    @classmethod
    def recognises(cls, path: Path) -> bool:
        """By its objects, unless a track has since been saved under the same name."""
        if path.name.lower().endswith(OBJECTS):
            return True
        return _objects_of(path).exists() and not has_track_header(path)

    def read(self, path: Path, reading: Reading) -> GridLevel:
        from .grid_reader import read_tables

        if path.name.lower().endswith(OBJECTS):
            raise InputError("it is half of a level", f"name {path.name[: -len(OBJECTS)]}.csv")
        objects = _objects_of(path)
        level = read_tables(path, objects, reading.legend).level(reading)
        level.document = Document.read(self.family, objects)
        return level


def _objects_of(tiles: Path) -> Path:
    """The table of objects, whose ending may have been saved in capitals."""
    paths = [tiles.with_suffix(ending) for ending in (OBJECTS, ".objects.CSV", OBJECTS.upper())]
    return next(filter(Path.exists, paths), paths[0])
