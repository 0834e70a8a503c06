"""Text maps: a line for each row, a glyph for each tile."""

from __future__ import annotations

import collections
import textwrap
from collections.abc import Mapping, Sized
from pathlib import Path
from typing import Any

from ..core.errors import InputError, located, unknown
from ..core.files import read_text
from ..core.format import Format, Reading
from ..kinds.grid.kind import MAX_ENTITIES, MAX_SIDE, GridKind, require_few
from ..kinds.grid.level import FLOOR, WALL, GridLevel

MAX_LINES = 500_000

_TERRAIN = {WALL: "wall", FLOOR: "floor"}
_LEGEND = "say what it means, as in --legend '{}=floor'"


class Text(Format):
    """A text map: # is wall, . floor, S the start and E the exit. Other terrain becomes # or ."""

    name = "txt"
    suffix = ".txt"
    reads = writes = ("grid",)

    def write(self, level: GridLevel, stem: str) -> bytes:
        return "".join("".join(row) + "\n" for row in _drawn(level)).encode()

    def holds(self, level: GridLevel) -> bool:
        """Text has no settings, rooms or terrain, and only one sort of entity for each glyph."""
        kind: Any = level.kind
        data, meanings = kind.to_json(level), kind.meanings(None)
        entities = data["entities"]
        return (
            data.keys() <= {"width", "height", "tiles", "entities", "solution"}
            and len({entity.at for entity in level.entities}) == len(entities)
            and all(
                meanings.get(kind.glyphs.get(kind.glyph_of(entity)))
                == {"type": entity.type, **entity.properties}
                for entity in level.entities
            )
        )

    def read(self, path: Path, reading: Reading) -> GridLevel:
        kinds = grid_kinds(reading)
        meanings = _TERRAIN | {
            g: type for kind in reversed(kinds) for g, type in kind.glyphs.items()
        }
        known = {name: e for kind in kinds for name, e in kind.meanings(reading.settings).items()}
        meanings |= {entity["glyph"]: name for name, entity in known.items() if "glyph" in entity}
        meanings |= checked_legend(reading.legend, {*_TERRAIN.values(), *known})
        rows = _rows(read_text(path), meanings)
        return level_of(rows, meanings, kinds, reading.settings)


def _drawn(level: GridLevel) -> list[list[str]]:
    kind: Any = level.kind
    plain = {ord(g): FLOOR if terrain.walkable else WALL for g, terrain in level.legend.items()}
    rows = [list(row.translate(plain)) for row in level.tiles]
    types: dict[str, str] = {}
    for entity in reversed(level.entities):
        glyph = kind.glyph_of(entity)
        if glyph is None and entity.role == entity.type in kind.ruled_types():
            raise InputError(f"text has no glyph for the {entity.type} at {entity.at}", "use json")
        if glyph and types.setdefault(glyph, entity.type) != entity.type:
            both = f"{types[glyph]} and {entity.type}"
            raise InputError(f"the glyph {glyph!r} would mean both {both}", "give yours another")
        if glyph:
            for x, y in kind.covered(entity):
                rows[y][x] = glyph
    return rows


def grid_kinds(reading: Reading) -> list[GridKind[Any]]:
    """The kinds that a map without one could be, those with the fewest types of entity first."""
    kinds = [reading.kind] if reading.kind else reading.registry.kinds()
    grids = [kind for kind in kinds if isinstance(kind, GridKind)]
    if not grids:
        raise InputError(f"it is a map of tiles, but the recipe is for a {kinds[0].name}")
    return sorted(grids, key=lambda kind: len(kind.glyphs))


def checked_legend(legend: Mapping[str, str], known: set[str]) -> dict[str, str]:
    spelled = {name.lower(): name for name in known}
    with located("legend"):
        for glyph, meaning in legend.items():
            if len(glyph) != 1:
                raise InputError(f"{glyph!r} is not one character")
            if meaning.lower() not in spelled:
                raise unknown("meaning", meaning, known)
    return {glyph: spelled[meaning.lower()] for glyph, meaning in legend.items()}


def _rows(text: str, meanings: Mapping[str, str]) -> dict[int, str]:
    """The rows of the map by line number, without blank lines, margins or a title."""
    lines = lines_of(text)
    if " " not in meanings:
        lines = [line.rstrip() for line in textwrap.dedent(text).split("\n")]
    rows = {number: line for number, line in enumerate(lines, 1) if line}
    width = usual_width(rows)
    for number, line in list(rows.items()):
        on_map = sum(line.count(g) for g, said in meanings.items() if said in ("wall", "floor"))
        if len(line) == width or 2 * on_map >= len(line):
            break
        del rows[number]
    return rows


def lines_of(text: str) -> list[str]:
    require_few(text.count("\n"), MAX_LINES, "lines")
    return text.split("\n")


def usual_width(rows: Mapping[int, Sized]) -> int:
    if not rows:
        raise InputError("the map is empty")
    return collections.Counter(map(len, rows.values())).most_common(1)[0][0]


def level_of(
    rows: Mapping[int, str],
    meanings: Mapping[str, str],
    kinds: list[GridKind[Any]],
    settings: Any = None,
    fix: str = _LEGEND,
) -> GridLevel:
    """The level that rows of glyphs stand for, as the first kind that has most of its things.

    `fix` tells the user what to do about a glyph, which goes between its braces.
    """
    width = usual_width(rows)
    require_few(max(width, len(rows)), MAX_SIDE, "tiles a side")
    # The other letter case means the same, unless the map uses both to tell two things apart.
    drawn = set[str]().union(*rows.values())
    meanings = {g.swapcase(): m for g, m in meanings.items() if g not in drawn} | dict(meanings)
    things = {glyph for glyph, meaning in meanings.items() if meaning not in ("wall", "floor")}
    terrain = {ord(g): WALL if m == "wall" else FLOOR for g, m in meanings.items() if len(g) == 1}
    placed: list[tuple[str, int, int]] = []
    for y, (number, row) in enumerate(rows.items()):
        glyphs = set(row)
        if not glyphs <= meanings.keys():
            x = next(x for x, glyph in enumerate(row) if glyph not in meanings)
            raise InputError(
                f"unknown glyph {row[x]!r}",
                f"{fix.format(row[x])}",
                place=f"line {number}, column {x + 1}",
            )
        if len(row) != width:
            raise InputError(
                f"line {number} has {len(row)} tiles, but most have {width}", "make the rows equal"
            )
        if glyphs & things:
            found = ((x, glyph) for x, glyph in enumerate(row) if glyph in things)
            placed += [(meanings[glyph], x, y) for x, glyph in found]
            require_few(len(placed), MAX_ENTITIES, "entities")
    used = {meaning for meaning, _, _ in placed}
    kind = max(kinds, key=lambda kind: len(used & kind.meanings(settings).keys()))
    known = kind.meanings(settings)
    for name, x, y in placed:
        if name not in known:
            number, row = list(rows.items())[y]
            raise InputError(
                f"{row[x]!r} is {name!r}, which a {kind.name} does not have",
                f"{fix.format(row[x])}",
                place=f"line {number}, column {x + 1}",
            )
    entities = [known[name] | {"x": x, "y": y} for name, x, y in placed]
    tiles = [row.translate(terrain) for row in rows.values()]
    level: GridLevel = kind.from_text(tiles, entities)
    return level
