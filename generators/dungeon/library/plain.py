"""Plain rooms in many sizes, lightly furnished, to fill what hand-drawn ones leave."""

from __future__ import annotations

import itertools

from pcg.kinds.grid.level import FLOOR, WALL

from .room_template import DOOR, Header, Template

_SIZES = ((3, 3), (5, 3), (7, 3), (9, 3), (5, 5), (7, 5), (9, 5), (11, 5), (7, 7), (9, 7))
_CLUTTER = ("XU", "@,", "*.", "w;", "&.", "UX")
PLAIN_HEADER = Header(tags=("plain",), weight=0.15)


def plain_rooms() -> list[Template]:
    styles = zip(_SIZES, itertools.cycle(_CLUTTER))
    return [_room(width, height, clutter) for (width, height), clutter in styles]


def _room(width: int, height: int, clutter: str) -> Template:
    rows = [[WALL] * (width + 2) for _ in range(height + 2)]
    for y in range(1, height + 1):
        rows[y][1:-1] = FLOOR * width
    middle_x, middle_y = (width + 1) // 2, (height + 1) // 2
    for x in {middle_x, *((2, width - 1) if width >= 7 else ())}:
        rows[0][x] = rows[-1][x] = DOOR
    for y in {middle_y, *((2, height - 1) if height >= 7 else ())}:
        rows[y][0] = rows[y][-1] = DOOR
    if width > 3:
        rows[0][middle_x - 1] = rows[0][middle_x + 1] = "!"
    if height > 3:
        rows[1][1] = rows[height][width] = clutter[0]
        rows[1][width] = rows[height][1] = clutter[1].replace(FLOOR, clutter[0])
    if height > 5:
        for x, y in itertools.product((middle_x - 2, middle_x + 2), (middle_y - 1, middle_y + 1)):
            rows[y][x] = "O"
    return Template(
        name=f"plain_{width}x{height}", rows=tuple(map("".join, rows)), header=PLAIN_HEADER
    )
