"""What a way of joining rooms asks of them: doors that reach the edge, and screens of one size."""

from __future__ import annotations

import collections
from collections.abc import Sequence

import numpy as np

from pcg.core.arrays import Point
from pcg.core.errors import ImpossibleError
from pcg.grid.directions import STEPS

from .doorways import Doorway
from .orienting import Oriented
from .room_template import Template

_BUILT_IN_SCREEN = (15, 11)


def leading_out(
    doorways: Sequence[Doorway], template: Template, claimed: set[Point], touching: bool
) -> list[Doorway]:
    """The doorways that can go straight on to the edge of the room's rectangle, through nothing
    that it has claimed, and without breaking into the room or into one another. Where rooms are
    `touching`, a doorway must end at the edge itself.
    """
    width, height = len(template.rows[0]), len(template.rows)
    kept: list[Doorway] = []
    dug: list[set[Point]] = [set(), set()]
    for door in doorways:
        short = (width - 1 - door.x, height - 1 - door.y, door.x, door.y)[door.facing]
        ahead = range(1, short + 1)
        beside = door.tiles(margin=1) + [tile for n in ahead for tile in door.row(n, margin=1)]
        beyond, axis = [tile for n in ahead for tile in door.row(n)], door.facing % 2
        if (
            not (touching and short)
            and claimed.isdisjoint(beyond)
            and template.inside.isdisjoint(beside)
            and dug[1 - axis].isdisjoint(beside)
        ):
            dug[axis].update(door.tiles(), beyond)
            kept.append(door)
    return kept


def screen_of(templates: Sequence[Template]) -> Point:
    """The size that a grid's rooms have. The user's own must all have it, turned if they may be."""
    own = [template for template in templates if not template.built_in]
    sizes = [(len(template.rows[0]), len(template.rows)) for template in own]
    if not own:
        return _BUILT_IN_SCREEN
    fixed = [size for size, t in zip(sizes, own, strict=True) if not t.header.rotate]
    [(screen, _)] = collections.Counter(fixed or sizes).most_common(1)
    for template, size in zip(own, sizes, strict=True):
        if size != screen and not (template.header.rotate and size[::-1] == screen):
            raise ImpossibleError(
                f'the room is {size[0]}x{size[1]}, but joins = "grid" needs rooms of one size, and '
                f"{own[sizes.index(screen)].name} is {screen[0]}x{screen[1]}",
                'redraw it, or use joins = "doors"',
                place=template.place(),
            )
    return screen


def on_a_screen(room: Oriented, screen: Point, wall: int) -> tuple[Oriented, Point] | None:
    """A built-in room in the middle of a screen of wall, and where its corner lies there. It keeps
    the doors that are in the middle of a side. None if it is too large, or has no such door.
    """
    height, width = room.codes.shape
    if width > screen[0] or height > screen[1]:
        return None
    left, top = (screen[0] - width) // 2, (screen[1] - height) // 2
    codes = np.full(screen[::-1], wall, np.uint8)
    codes[top : top + height, left : left + width] = room.codes
    doors = []
    for door in room.doors:
        x, y = door.x + left, door.y + top
        along, side = (y, screen[1]) if STEPS[door.facing][0] else (x, screen[0])
        if along == (side - door.width) // 2:
            more = (screen[0] - 1 - x, screen[1] - 1 - y, x, y)[door.facing]
            x, y = door._replace(x=x, y=y).tile(0, more)
            doors.append(door._replace(x=x, y=y, depth=door.depth + more))
    spots = [spot._replace(x=spot.x + left, y=spot.y + top) for spot in room.spots]
    return (Oriented(codes, doors, spots, room.transform), (left, top)) if doors else None
