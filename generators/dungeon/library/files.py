"""From files to templates: our text form, a Tiled map, or anything that a grid format reads."""

from __future__ import annotations

import collections
import dataclasses
import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from pcg.core.errors import InputError, located, unknown
from pcg.core.files import explained, read_text
from pcg.core.format import Reading
from pcg.core.level_files import read, reader_of
from pcg.core.registry import Registry
from pcg.core.validation import convert
from pcg.grid.directions import CLOCKWISE_FROM_UP, STEPS
from pcg.kinds.grid.level import FLOOR, WALL, GridLevel, Terrain

from .doorways import DoorArea
from .marks import RoomObject, marks_of
from .room_template import DOOR, Header, Template, built_in_legend, require_room_size

PRIZE, POST = "?", "e"

_MAX_TEXT_BYTES = 2**20
_MAX_HEADER_LINES = 1_000
_TILED = (".tmx", ".tmj")
_ENTRY = re.compile(r"(?P<key>[A-Za-z]+|(?i:door[ _-]width))\s*[:=]\s*(?P<value>.*)")
_WORD = re.compile(r"[^\W\d_]{2}")
_LEGEND_ENTRY = re.compile(r"(\S)\s*=\s*(\w+)[\s,;]*")
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


def template_paths(path: Path) -> list[Path]:
    """The templates in a folder, or one file."""
    with located(path), explained("read it"):
        path.stat()
        if not path.is_dir():
            return [path]
        suffixes = {format.suffix for format in Registry().formats() if format.reads}
        found = [
            file
            for file in sorted(path.iterdir(), key=Path.as_posix)
            if file.suffix.lower() in suffixes
            and not file.name.lower().startswith((".", "readme", "license"))
        ]
        if not found:
            raise InputError("it holds no template", "add rooms as .txt or .tmx files")
    return found


def read_template(path: Path) -> Template:
    if _is_tiled(path):
        from .drawn import tiled_template

        template = tiled_template(path)
    else:
        template = _plain_template(path)
    return template.validated


def _is_tiled(path: Path) -> bool:
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in _TILED
    with located(path):
        return reader_of(path, Registry()).name == "tiled-json"


def _plain_template(path: Path) -> Template:
    if path.suffix.lower() == ".txt":
        with located(path):
            return from_text(read_text(path, _MAX_TEXT_BYTES), path.stem, str(path))
    level = read(path, Reading(Registry()))
    if not isinstance(level, GridLevel):
        raise InputError(f"a {level.kind.name} cannot be a room", "move it elsewhere", place=path)
    entities = [{**e.properties, "type": e.type, "x": e.x, "y": e.y} for e in level.entities]
    objects = (RoomObject(e.type, e.x, e.y, 1, 1, e.properties) for e in level.entities)
    with located(path):
        template = from_map(path.stem, level.tiles, level.legend, entities, {}, objects)
    return dataclasses.replace(template, file=str(path))


@functools.lru_cache(maxsize=512)
def from_text(text: str, name: str, file: str = "") -> Template:
    """Optional `key: value` lines and remarks, and then the drawing."""
    lines = [line.strip() for line in text.split("\n")]
    legend = dict(built_in_legend())
    entries: dict[str, Any] = {}
    top = 0
    while top < len(lines) and not _is_drawing(lines[top], legend):
        if entry := _ENTRY.fullmatch(lines[top]):
            with located(f"line {top + 1}"):
                key = re.sub("[ -]", "_", entry["key"].lower())
                _read_entry(key, entry["value"], entries, legend)
        top += 1
        if top > _MAX_HEADER_LINES:
            raise InputError(
                f"it has over {_MAX_HEADER_LINES:,} lines above the room", "remove some"
            )
    rows = "\n".join(lines[top:]).rstrip().split("\n")
    if not rows[0]:
        raise InputError(
            "there is no room here", f"draw one with # . and {DOOR}", place=f"line {top}"
        )
    with located(f"line {top + 1}"):
        require_room_size(rows)
    width = collections.Counter(map(len, rows)).most_common(1)[0][0]
    glyphs = {WALL, FLOOR, PRIZE, POST, *legend}
    for number, row in enumerate(rows, top + 1):
        if len(row) != width:
            raise InputError(
                f"line {number} has {len(row)} tiles, but most have {width}",
                f"make the rows equal, filling the corners with {WALL}",
            )
        if strange := set(row) - glyphs:
            raise InputError(
                f"unknown glyph {min(strange)!r}",
                f"use {WALL} for rock, or declare it above the room, as in `solid: K = cage` or "
                "`walkable: k = straw`",
                place=f"line {number}",
            )
    marks = {
        mark: tuple((m.start(), y) for y, row in enumerate(rows) for m in re.finditer(found, row))
        for mark, found in ((PRIZE, re.escape(PRIZE)), (POST, POST))
    }
    sockets = entries.pop("sockets", {})
    ground = {FLOOR, *(glyph for glyph, terrain in legend.items() if terrain.walkable)}
    ground -= {DOOR, *sockets}
    for x, y in (*marks[PRIZE], *marks[POST]):
        rows[y] = rows[y][:x] + _ground_under(rows, x, y, ground) + rows[y][x + 1 :]
    return Template(
        name=name,
        rows=tuple(rows),
        legend=legend,
        header=convert(entries, Header),
        prizes=marks[PRIZE],
        posts=marks[POST],
        sockets=sockets,
        file=file,
        first_line=top + 1,
    )


def _is_drawing(line: str, legend: Mapping[str, Terrain]) -> bool:
    """A line with a word in it is a remark. Banners or doors side by side are no word."""
    in_walls = "".join(g for g, terrain in legend.items() if terrain.name in ("banner", "door"))
    if line.startswith(WALL) and not set(line) - {WALL, "!", *in_walls}:
        return True
    return bool(line) and not _WORD.search(line.replace("PP", ""))


def _ground_under(rows: Sequence[str], x: int, y: int, ground: set[str]) -> str:
    """A mark stands on what most of its neighbours are: a carpet goes on beneath it."""
    steps = [STEPS[direction] for direction in CLOCKWISE_FROM_UP]
    beside = [rows[(y + dy) % len(rows)][(x + dx) % len(rows[0])] for dx, dy in steps]
    return max([*(g for g in beside if g in ground - {FLOOR}), FLOOR], key=beside.count)


def _read_entry(key: str, value: Any, entries: dict[str, Any], legend: dict[str, Terrain]) -> None:
    text = str(value).strip().lower()
    if key in ("solid", "walkable"):
        if _LEGEND_ENTRY.sub("", value) or not value:
            raise InputError("expected glyphs and their names, as in K = cage, J = jar", place=key)
        for glyph, name in _LEGEND_ENTRY.findall(value):
            if glyph in (WALL, FLOOR, DOOR, PRIZE, POST):
                raise InputError(f"{glyph!r} has a fixed meaning", "use another glyph", place=key)
            legend[glyph] = Terrain(name.lower(), key == "walkable")
    elif key == "sockets":
        if _LEGEND_ENTRY.sub("", value) or not value:
            raise InputError("expected glyphs and sockets, as in + = stone, D = vault", place=key)
        for glyph, name in _LEGEND_ENTRY.findall(value):
            if glyph in (WALL, FLOOR, PRIZE, POST):
                raise InputError(f"{glyph!r} has a fixed meaning", "use another glyph", place=key)
            legend[glyph] = built_in_legend()[DOOR]
            entries.setdefault(key, {})[glyph] = name.lower()
    elif key == "tags":
        entries[key] = [tag for word in re.split(r"[\s,;]", text) if (tag := word.strip("[]\"'"))]
    elif key not in Header.__struct_fields__:
        raise unknown("key", key, (*Header.__struct_fields__, "solid", "walkable", "sockets"))
    else:
        try:
            entries[key] = (
                _TRUTHS[text] if text in _TRUTHS else msgspec.convert(text, float, strict=False)
            )
        except msgspec.ValidationError:
            entries[key] = text
        if isinstance(entries[key], float) and entries[key].is_integer():
            entries[key] = int(entries[key])
    convert({key: entry for key, entry in entries.items() if key != "sockets"}, Header)


def from_map(
    name: str,
    tiles: Sequence[str],
    legend: Mapping[str, Terrain],
    entities: Iterable[Mapping[str, Any]],
    properties: Mapping[str, Any],
    objects: Iterable[RoomObject],
) -> Template:
    """A door is one of the `entities`, or a terrain, of that name. `objects` may mark places."""
    require_room_size(tiles)
    entries: dict[str, Any] = {}
    for key, value in properties.items():
        if key.lower() in Header.__struct_fields__:
            _read_entry(key.lower(), value, entries, {})
    doors = []
    for entity in entities:
        x, y = entity["x"], entity["y"]
        if entity["type"] == "door":
            width = min(_span(entity, "width"), len(tiles[0]) - x)
            height = min(_span(entity, "height"), len(tiles) - y)
            socket = str(entity.get("socket", "")).strip().lower()
            doors.append(DoorArea(x, y, width, height, socket))
    others = (one for one in objects if one.type.strip().lower() != "door")
    marks = marks_of(others, (len(tiles[0]), len(tiles)))
    return Template(
        name=name,
        rows=tuple(tiles),
        legend=legend,
        door_areas=tuple(dict.fromkeys(doors)),
        header=convert(entries, Header),
        marks=marks.places,
        mark_types=marks.types,
        spawners=marks.spawners,
        taken=marks.taken,
    )


def _span(entity: Mapping[str, Any], side: str) -> int:
    return max(1, convert(entity.get(side, 1), int, f"a door's {side}"))
