"""A track as CSV, in the columns of TUM's race track database."""

from __future__ import annotations

import itertools
import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np

from ...core.errors import InputError, located
from ...core.files import read_text
from ...core.format import Format, Reading
from ...core.validation import Table, about
from ..txt import lines_of
from .rows import Row, number_of, rows_of

if TYPE_CHECKING:
    from ...kinds.track import Track

DEFAULT_WIDTH = 12.0

_TUM = {"x": "x_m", "y": "y_m", "z": "z_m", "right": "w_tr_right_m", "left": "w_tr_left_m"}
_COLUMNS = {
    "x": "x",
    "y": "y",
    "z|height|elevation": "z",
    "(wtr|w|width)?right(width)?": "right",
    "(wtr|w|width)?left(width)?": "left",
    "w|wtr|(track|road)?width": "width",
}
"""Patterns for a header's letters, which may end in the unit m."""
_WITHOUT_HEADER = {
    2: ["x", "y"],
    3: ["x", "y", "width"],
    4: ["x", "y", "right", "left"],
    5: ["x", "y", "z", "right", "left"],
}
"""What TUM's optimiser takes each number of columns for, whatever the header says."""
_NOT_A_POINT = r"#(?![A-Z]\S*[!?A]$)|[\[(]?m[\])]?$"
"""A comment, but not a spreadsheet's #N/A or #REF!; or a row of units."""
_LINES_SNIFFED = 50


class TrackCsv(Format):
    """The centre line and its widths: x_m, y_m, w_tr_right_m, w_tr_left_m."""

    name = "csv"
    suffix = ".csv"
    reads = writes = ("track",)

    class Options(Table):
        heights: Annotated[bool, about("Add the column z_m to a track with hills")] = True

    def write(self, level: Track, stem: str) -> bytes:
        heights = self.options.heights and level.has_heights
        table = np.hstack([level.centerline[:, : 3 if heights else 2], level.widths])
        lines = ["# " + ",".join(_TUM[name] for name in _WITHOUT_HEADER[table.shape[1]])]
        lines += [",".join(f"{value:.3f}" for value in row) for row in table.tolist()]
        return "\n".join([*lines, ""]).encode()

    def holds(self, level: Track) -> bool:
        return self.options.heights or not level.has_heights

    @classmethod
    def recognises(cls, path: Path) -> bool:
        return any(_header(cells) or _is_point(cells) for cells in _first_rows(path))

    def read(self, path: Path, reading: Reading) -> Track:
        from ...kinds.track import Track

        names, rows = _named_columns(rows_of(lines_of(read_text(path))))
        columns = {
            name: np.array([_number(row, index, name) for row in rows])
            for index, name in enumerate(names)
            if name
        }
        self.options = self.Options(heights="z" in columns)  # Those that it was written with.
        provenance = {}
        if not columns.keys() & {"right", "width"}:
            provenance["note"] = (
                f"no column has widths, so the road is taken as {DEFAULT_WIDTH:g} m"
            )
        half = columns.get("width", np.full(len(rows), DEFAULT_WIDTH)) / 2
        track = Track(
            kind=reading.registry.kind("track"),
            centerline=np.column_stack([columns[name] for name in "xyz" if name in columns]),
            widths=np.column_stack([columns.get("right", half), columns.get("left", half)]),
            provenance=provenance,
        )
        if isinstance(reading.settings, track.kind.Settings):  # The file has no car.
            track = track.kind.with_settings(track, reading.settings)
        return track


def _is_point(cells: list[str]) -> bool:
    """Whether a row holds numbers that the tiles of a grid would not be."""
    numbers = [number for number in map(number_of, cells) if math.isfinite(number)]
    if len(cells) in _WITHOUT_HEADER:
        return len(cells) == 2 or any(number not in range(10) for number in numbers)
    return not all(number.is_integer() for number in numbers)


def has_track_header(path: Path) -> bool:
    return any(map(_header, _first_rows(path)))


def _first_rows(path: Path) -> list[list[str]]:
    lines = read_text(path).split("\n", _LINES_SNIFFED)[:_LINES_SNIFFED]
    return [cells for _, cells in rows_of(lines)]


def _header(cells: list[str]) -> list[str] | None:
    """What each column holds, "" if it is none of ours; None if this is not the header."""
    words = (re.sub("[^a-z]", "", cell.lower()) for cell in cells if cell != "#")
    names = [
        next((name for form, name in _COLUMNS.items() if re.fullmatch(f"({form})m?", word)), "")
        for word in words
    ]
    return names if {"x", "y"} <= set(names) else None


def _named_columns(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The columns' names, and the rows of points. Titles and comments are passed over."""
    headers = ((at, _header(cells)) for at, (_, cells) in enumerate(rows[:_LINES_SNIFFED]))
    at, names = next(((at, names) for at, names in headers if names), (-1, None))
    points = [row for row in rows[at + 1 :] if not re.match(_NOT_A_POINT, row[1][0])]
    if names is None:
        points = list(
            itertools.dropwhile(lambda row: not re.match(r"(?i)[-+.\d]|nan$", row[1][0]), points)
        )
        count = len(points[0][1]) if points else 0
        if count not in _WITHOUT_HEADER or len(points) < sum(len(c) == count for _, c in rows):
            raise InputError(f"name the columns in a header line: {','.join(_TUM.values())}")
        return _WITHOUT_HEADER[count], points
    line, cells = rows[at]
    with located(f"line {line}"):
        for name in filter(None, names):
            if names.count(name) > 1:
                raise InputError(f"two columns hold {name}", "remove one")
        if ("right" in names) != ("left" in names):
            raise InputError(f"give both {_TUM['right']} and {_TUM['left']}, or one width_m")
    for line, row in points:
        if any(row[len(cells) :]):
            raise InputError(
                f"it has {len(row)} values under {len(cells)} columns",
                "with decimal commas, separate the values by semicolons",
                place=f"line {line}",
            )
    return names, points


def _number(row: Row, index: int, name: str) -> float:
    line, cells = row
    text = cells[index] if index < len(cells) else ""
    value = number_of(text)
    if not math.isfinite(value):
        found = f"is {text[:40]!r}" if text else "is missing"
        raise InputError(
            f"{_TUM.get(name, name)} {found}", "give a number of metres", place=f"line {line}"
        )
    return value
