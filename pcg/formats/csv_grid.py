"""A grid level as two tables, for spreadsheets and for the simplest of loaders."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..kinds.grid.level import FLOOR, WALL, GridLevel, Terrain
from ..plugin.format import Format

_COLUMNS = ("type", "id", "name", "x", "y", "width", "height", "value", "walkable")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


class GridCsv(Format):
    """A number for each tile: 0 is floor and 1 wall. NAME.objects.csv lists everything else."""

    name = "csv"
    suffix = ".csv"
    writes = ("grid",)

    def write(self, level: GridLevel, stem: str) -> bytes:
        numbers = np.zeros(level.glyphs.shape, np.int32)
        for number, glyph in enumerate(_terrains(level)):
            numbers[level.glyphs == ord(glyph)] = number
        return _table(row.tolist() for row in numbers)

    def parts(self, level: GridLevel) -> Mapping[str, bytes]:
        from .maps.things import map_fields, things_of

        entities, rooms = things_of(level)
        records: list[dict[str, Any]] = [
            {key: getattr(thing, key) for key in _COLUMNS if hasattr(thing, key)}
            | {f"{key}_" if key in _COLUMNS else key: value for key, value in thing.fields.items()}
            | {link: " ".join(map(str, ids)) for link, ids in thing.links.items()}
            for thing in entities + rooms
        ]
        records += [
            {"type": "terrain", "name": terrain.name, "value": number, "walkable": terrain.walkable}
            for number, terrain in enumerate(_terrains(level).values())
        ]
        records += [
            {"type": "property", "name": name, "value": value}
            for name, value in map_fields(level).items()
            if name != "legend"
        ]
        columns = list(dict.fromkeys([*_COLUMNS, *(key for record in records for key in record)]))
        rows = ([_cell(record.get(column, "")) for column in columns] for record in records)
        return {".objects.csv": _table([columns, *rows])}


def _terrains(level: GridLevel) -> dict[str, Terrain]:
    return {FLOOR: Terrain("floor", True), WALL: Terrain("wall", False), **level.legend}


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{value}"
    return str(value).lower() if isinstance(value, bool) else value


def _table(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
