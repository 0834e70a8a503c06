"""The cells of a CSV file, however a spreadsheet has separated them."""

from __future__ import annotations

import csv
import math

from ...core.errors import InputError
from ...core.files import MAX_FILE_BYTES

_SEPARATORS = ";\t|,"

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


def rows_of(lines: list[str]) -> list[Row]:
    """The lines that hold anything, split at the separator that most lines have."""
    lines = ["" if line.startswith("```") else line for line in lines]  # Pasted from Markdown.
    filled = [line for line in lines if line.strip()]
    separator = next((s for s in _SEPARATORS if 2 * sum(s in f for f in filled) > len(filled)), " ")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    usual_limit = csv.field_size_limit(MAX_FILE_BYTES)  # One cell holds a maze's whole solution.
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"it is not valid CSV: {error}", place=f"line {reader.line_num}") from None
    finally:
        csv.field_size_limit(usual_limit)
    return [(line, cells) for line, cells in rows if any(cells)]


def number_of(cell: str) -> float:
    """The number in a cell, such as 1, 1.0, 1,0 or NumPy's 1.0e+00. NaN if there is none."""
    try:
        return float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return math.nan
