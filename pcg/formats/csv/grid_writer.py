"""A level as a table of tiles and a table of objects, and how a cell spells a value."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ...kinds.grid.level import FLOOR, WALL, GridLevel, Terrain
from ..editor.drawing import FLOORS, WALLS
from ..editor.things import map_fields, number_in, things_of

COLUMNS = ("type", "id", "name", "x", "y", "width", "height", "value", "walkable")
RESERVED = re.compile(f"(?i:{'|'.join(COLUMNS)})_*")
"""A property with such a name gets one more underscore."""
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


def tiles_table(level: GridLevel) -> bytes:
    numbers = np.zeros(level.glyphs.shape, np.int32)
    for number, glyph in enumerate(_terrains(level)):
        numbers[level.glyphs == ord(glyph)] = number
    return _table(row.tolist() for row in numbers)


def objects_table(level: GridLevel, carried: Mapping[str, Any]) -> bytes:
    """`carried` are the game's own properties, from the file that the level was read from."""
    entities, rooms = things_of(level)
    records: list[dict[str, Any]] = [
        {key: getattr(thing, key) for key in COLUMNS if hasattr(thing, key)}
        | {
            f"{key}_" if RESERVED.fullmatch(key) else key: value
            for key, value in thing.fields.items()
        }
        | {
            link: ids[0] if len(ids) == 1 else " ".join(map(str, ids))
            for link, ids in thing.links.items()
        }
        for thing in entities + rooms
    ]
    records += [
        {"type": "terrain", "value": number, **vars(terrain), "glyph": glyph}
        for number, (glyph, terrain) in enumerate(_terrains(level).items())
    ]
    records += [
        {"type": "property", "name": name, "value": value}
        for name, value in {**carried, **map_fields(level)}.items()
        if name != "legend"
    ]
    columns = list(dict.fromkeys([*COLUMNS, *(key for record in records for key in record)]))
    rows = ([_cell(record.get(column, "")) for column in columns] for record in records)
    return _table([columns, *rows])


def value_of(cell: str) -> Any:
    """A number, true or false, or else text. An apostrophe in front makes it text."""
    if cell.startswith("'"):
        return cell[1:]
    return {"true": True, "false": False}.get(cell.lower(), number_in(cell))


def _cell(value: object) -> object:
    """An apostrophe also keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return str(value).lower()
    marked = value.startswith(_FORMULA_STARTS) or value != value_of(value.strip())
    return f"'{value}" if marked else value


def _terrains(level: GridLevel) -> dict[str, Terrain]:
    return {FLOOR: FLOORS, WALL: WALLS, **level.legend}


def _table(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
