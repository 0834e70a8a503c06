"""A grid level in a terminal: two characters a tile, or one where that does not fit."""

from __future__ import annotations

from typing import Any

from .level import FLOOR, WALL, GridLevel

_STYLES = {"start": "bold black on green", "exit": "bold white on red"}
_STYLES |= {"enemy": "bold red", "potion": "bold magenta", "lock": "bold reverse", "key": "bold"}
_STYLES |= {"gate": "bold", "switch": "bold"}
_COLORS = {"red": "red", "blue": "dodger_blue2", "green": "green3", "yellow": "yellow"}
_COLORS |= {"violet": "violet", "orange": "dark_orange", "teal": "cyan"}
_MOST_ROWS = 120


def markup(level: GridLevel, columns: int) -> str | None:
    tile_width = min(2, columns // level.width)
    if not tile_width or level.height > _MOST_ROWS:
        return None
    cells = {glyph: "·" if terrain.walkable else "░" for glyph, terrain in level.legend.items()}
    cells |= {WALL: "█", FLOOR: " "}
    rows = [[cells[glyph] * tile_width for glyph in row] for row in level.tiles]
    kind: Any = level.kind
    for entity in reversed(level.entities):
        glyph = kind.glyph_of(entity) or "?"
        safe = "?" if glyph in "[\\" or not glyph.isprintable() else glyph
        color = _COLORS.get(str(entity.properties.get("color")), "")
        style = f"{_STYLES.get(entity.type, 'bold yellow')} {color}".strip()
        for x, y in kind.covered(entity):
            rows[y][x] = f"[{style}]{safe:{tile_width}}[/]"
    return "\n".join("".join(row) for row in rows)
