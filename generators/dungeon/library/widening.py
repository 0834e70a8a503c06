"""Fitting a template to `corridor_width`: wider doors, and no passage that is narrower."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Set

from pcg.core.arrays import Point
from pcg.core.errors import ImpossibleError
from pcg.kinds.grid.level import FLOOR, WALL

from .doorways import Doorway
from .room_template import Template, regions

_MOST_LOST = 0.2
"""The share of a room's floor that may be filled in before it is no longer the same room."""


def widened(template: Template, width: int) -> tuple[Template, list[Doorway]] | None:
    """The room, changed so that a body `width` tiles square can walk all of it, and each place for
    a door. It fills in nooks, or else removes the furniture, or else returns None.
    """
    places = template.places_for_doors(width)
    if width == 1:
        return template, places
    if template.drawing is not None:
        _require_wide(template, places, width)
        return template, places
    for floor in (template.floor, template.inside):
        corners, kept = _reached(floor, width)
        doorways = [_widened(door, width, corners, template.inside) for door in places]
        if len(kept) >= (1 - _MOST_LOST) * len(floor) and 2 * doorways.count(None) <= len(doorways):
            rows = [list(row) for row in template.rows]
            for x, y in floor - (kept & template.floor):
                rows[y][x] = FLOOR if (x, y) in kept else WALL
            changed = dataclasses.replace(template, rows=tuple(map("".join, rows)))
            return changed, list(dict.fromkeys(filter(None, doorways)))
    return None


def _require_wide(template: Template, doorways: list[Doorway], width: int) -> None:
    """A room from an editor is never altered, so it must be wide enough as it is."""
    corners, kept = _reached(template.floor, width)
    narrow = [
        ("door", door.x, door.y)
        for door in doorways
        if door.width < width or not _opens_on(door, width, corners)
    ]
    narrow += [("floor", x, y) for x, y in sorted(template.floor - kept)]
    if narrow:
        what, x, y = narrow[0]
        raise ImpossibleError(
            f"the {what} {template.at(x, y)} is narrower than corridor_width = {width}, and a room "
            "that is drawn in an editor is never altered",
            "widen it, or leave corridor_width out: corridors are as wide as their doors",
            place=template.place(y),
        )


def _reached(floor: Set[Point], width: int) -> tuple[set[Point], set[Point]]:
    """Where the top left corner of the body can get to, and the tiles that it then covers."""
    corners = {(x, y) for x, y in floor if all(tile in floor for tile in _square(x, y, width))}
    corners = max(regions(corners), key=len, default=set())
    return corners, {tile for x, y in corners for tile in _square(x, y, width)}


def _square(x: int, y: int, width: int) -> list[Point]:
    return list(itertools.product(range(x, x + width), range(y, y + width)))


def _opens_on(door: Doorway, width: int, corners: Set[Point]) -> bool:
    """Whether the body can stand just inside a doorway."""
    nearest, furthest = -door.depth, 1 - door.depth - width
    return any(
        min(door.tile(along, nearest), door.tile(along, furthest)) in corners
        for along in range(door.width - width + 1)
    )


def _widened(door: Doorway, width: int, corners: Set[Point], inside: Set[Point]) -> Doorway | None:
    """A door that is wide enough stays where it is. Another grows as evenly as it can."""
    growth = max(width - door.width, 0)
    for shift in sorted(range(growth + 1), key=lambda shift: abs(2 * shift - growth)):
        wide = door.moved(-shift, door.width + growth)
        if _opens_on(wide, width, corners) and inside.isdisjoint(wide.tiles(margin=1)):
            return wide
    return None
