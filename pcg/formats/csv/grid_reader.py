"""Reading a table of tiles with its table of objects."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from ...core.errors import InputError, located
from ...core.files import read_text
from ...core.validation import convert
from ...kinds.grid.kind import MAX_SIDE, require_few
from ...kinds.grid.level import FLOOR, WALL, GridLevel, Terrain
from ..editor.drawing import FLOORS, WALLS, Drawing
from ..editor.things import LINKS, REST, Whole, as_text, require_size
from ..txt import lines_of, usual_width
from .grid_writer import COLUMNS, RESERVED, value_of
from .rows import Row, number_of, rows_of

MAX_CELLS = 2 * MAX_SIDE**2

_OURS = {*COLUMNS, "glyph", REST, *itertools.chain(*LINKS.values())}
_Record = dict[str, Any]


class _Terrain(msgspec.Struct):
    value: Whole
    walkable: bool
    name: str = ""
    glyph: str = ""


class _Property(msgspec.Struct):
    name: str
    value: Any = ""


class _Object(msgspec.Struct):
    type: str
    x: Whole
    y: Whole
    width: Whole = 1
    height: Whole = 1


def read_tables(tiles: Path, objects: Path, meanings: Mapping[str, str]) -> Drawing:
    uncommented = (row for row in _rows(read_text(tiles)) if not _is_comment(row))
    rows = dict(itertools.dropwhile(_is_title, uncommented))
    width = usual_width(rows)
    require_size(width, len(rows), MAX_SIDE, "CSV")
    terrains, legend, properties = {0: FLOORS, 1: WALLS}, {}, {}
    with located(objects.name):
        records = _records(_rows(read_text(objects)))
        for line, record in list(records.items()):
            sort = _sort_of(record)
            with located(f"line {line}"):
                if sort == "property":
                    own = convert(records.pop(line), _Property)
                    properties[own.name] = own.value
                elif sort == "terrain":
                    said = convert(records.pop(line), _Terrain)
                    terrains[said.value] = terrain = Terrain(said.name, said.walkable)
                    if said.glyph not in ("", WALL, FLOOR):
                        legend[said.glyph] = vars(terrain)
        drawing = Drawing(width, len(rows), properties | {"legend": as_text(legend)}, meanings)
        for line, record in records.items():
            with located(f"line {line}"):
                _place(record, drawing)
    numbers = {float(value): n for n, value in enumerate(terrains)}
    places = np.empty(drawing.glyphs.shape, np.int32)
    for y, (line, cells) in enumerate(rows.items()):
        if len(cells) != width:
            raise InputError(
                f"line {line} has {len(cells)} tiles, but most have {width}", "make the rows equal"
            )
        spelled = {cell: numbers.get(number_of(cell), -1) for cell in set(cells)}
        places[y] = [spelled[cell] for cell in cells]
        if places[y, x := int(places[y].argmin())] < 0:
            raise InputError(
                f"{cells[x][:40]!r} is no terrain's number",
                f"use 0 for floor or 1 for wall, or add a terrain to {objects.name}",
                place=f"line {line}, column {x + 1}",
            )
    drawing.paint_each(places, list(terrains.values()))
    drawing.block()
    return drawing


def games_properties(level: GridLevel) -> dict[str, Any]:
    """The property rows of the level's own file that are none of our settings."""
    if level.document is None or level.document.family != "csv":
        return {}
    ours = {"kind", "metrics", "provenance"}
    ours.update(key for type in level.kind.file_types() for key in type.__struct_fields__)
    return {
        str(record["name"]): record.get("value", "")
        for record in _records(_rows(level.document.text)).values()
        if _sort_of(record) == "property" and str(record["name"]).lower() not in ours
    }


def _sort_of(record: _Record) -> str:
    """The type of a row that is no object: "terrain" or "property"."""
    return "" if "x" in record else str(record.get("type")).lower()


def _rows(text: str) -> list[Row]:
    """Without the empty cells that a spreadsheet leaves at their ends."""
    require_few(max(map(text.count, ",;\t| ")), MAX_CELLS, "cells")
    rows = rows_of(lines_of(text))
    for _, cells in rows:
        while not cells[-1]:
            cells.pop()
    return rows


def _is_comment(row: Row) -> bool:
    """As NumPy writes a header or a footer."""
    return row[1][0].partition(" ")[0] == "#"


def _is_title(row: Row) -> bool:
    return 2 * sum(cell.lstrip("+-")[:1].isdecimal() for cell in row[1]) < len(row[1])


def _records(rows: list[Row]) -> dict[int, _Record]:
    """The filled cells of each row below the header, by line and column."""
    rows = list(
        itertools.dropwhile(lambda row: not {"type", "x"} <= {*map(str.lower, row[1])}, rows)
    )
    if not rows:
        raise InputError(f"name its columns in a header line: {','.join(COLUMNS)}")
    recased = _OURS - {*rows[0][1]}
    names = [name.lower() if name.lower() in recased else name for name in rows[0][1]]
    for line, cells in rows:
        if len(cells) > len(names):
            raise InputError(f"line {line} has a value that no column's name is above", "remove it")
    return {
        line: {name: value_of(cell) for name, cell in zip(names, cells, strict=False) if cell}
        for line, cells in rows[1:]
    }


def _place(record: _Record, drawing: Drawing) -> None:
    if "type" in record and not record.keys() & {"x", "y"}:
        raise InputError(
            f"{str(record['type'])[:40]!r} has no x and y",
            "give both, or make its type terrain or property",
        )
    own = convert(record, _Object)
    fields = {
        key[:-1] if RESERVED.fullmatch(key) else key: value
        for key, value in record.items()
        if key not in COLUMNS
    }
    id, name = str(record.get("id", "")).removesuffix(".0"), str(record.get("name", ""))
    box = own.x, own.y, own.width, own.height
    thing = drawing.place(id, drawing.type_of(own.type), box, name, fields)
    for link in LINKS.get(thing.type, ()):
        thing.links[link] = [*str(fields.pop(link, "")).removesuffix(".0").split()]
