"""Fitting a template to `corridor_width`: wider doors, and no passage that is narrower."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Set

from pcg.core.arrays import Point
from pcg.grid.directions import STEPS
from pcg.kinds.grid.level import FLOOR, WALL

from .room_template import Doorway, Template, regions

_MOST_LOST = 0.2
"""The share of a room's floor that may be filled in before it is no longer the same room."""


def widened(template: Template, width: int) -> tuple[Template, list[Doorway]] | None:
    """The room, changed so that a body `width` tiles square can walk all of it, and the top left
    tile of each door. It fills in nooks, or else removes the furniture, or else returns None.
    """
    if width == 1:
        return template, template.doorways
    for floor in (template.floor, template.inside):
        corners = {(x, y) for x, y in floor if floor.issuperset(_square(x, y, width))}
        corners = max(regions(corners), key=len, default=set())
        kept = {tile for x, y in corners for tile in _square(x, y, width)}
        doorways = [_widened(d, width, corners, template.inside) for d in template.doorways]
        if len(kept) >= (1 - _MOST_LOST) * len(floor) and 2 * doorways.count(None) <= len(doorways):
            rows = [list(row) for row in template.rows]
            for x, y in floor - (kept & template.floor):
                rows[y][x] = FLOOR if (x, y) in kept else WALL
            changed = dataclasses.replace(template, rows=tuple(map("".join, rows)))
            return changed, list(dict.fromkeys(filter(None, doorways)))
    return None


def _square(x: int, y: int, width: int) -> list[Point]:
    return list(itertools.product(range(x, x + width), range(y, y + width)))


def _widened(door: Doorway, width: int, corners: Set[Point], inside: Set[Point]) -> Doorway | None:
    dx, dy = STEPS[door.facing]
    along_x, along_y = abs(dy), abs(dx)
    for shift in sorted(range(width), key=lambda shift: abs(2 * shift + 1 - width)):
        x, y = door.x - shift * along_x, door.y - shift * along_y
        behind = (x - (width if dx > 0 else dx), y - (width if dy > 0 else dy))
        wall = [(x + n * along_x, y + n * along_y) for n in range(-1, width + 1)]
        if behind in corners and inside.isdisjoint(wall):
            return Doorway(x, y, door.facing)
    return None
