"""The best way to join a room that has just been put down to one that was there before."""

from __future__ import annotations

from pcg.core.kernel import kernel
from pcg.grid.directions import DX, DY, opposite
from pcg.kinds.dungeon.records import Records, int64
from pcg.rng import Rng, below

from ..layout.courses import BEND, KINK, NO_WAY, USUAL_LENGTH, Course, simple_course
from ..layout.slots import ABSENT
from .boxes import Rect, are_free, corridor_boxes, course_between, door_on_edge, rect_of
from .site import LayoutSetup, Site, end_of

_DETOURS = 3


@kernel(allocates=False)
def route(
    ends: tuple[int, int],
    exits: Records,
    free: tuple[int, Rect],
    setup: LayoutSetup,
    site: Site,
    rng: Rng,
) -> tuple[int, int]:
    """Make the joint of `ends`, a slot and one of its joints, by one of the `exits`. `free` has the
    count of boxes, and the window. Returns the new count and the cost, which may be NO_WAY.

    A room that has been in trouble may have a longer corridor, and one that makes a detour.
    """
    (slot, joint), (count, window), shapes = ends, free, setup.shapes
    table, doors, layout, boxes = shapes.table, shapes.doors, site.layout, site.boxes
    end, chosen = end_of(setup.order.joints[joint], layout), site.routes[joint]
    a, b, shape = (
        rect_of(layout[end], table),
        rect_of(layout[slot], table),
        table[layout[slot].shape],
    )
    trouble = site.progress[slot].trouble
    longest = USUAL_LENGTH + 2 * (setup.measures[0].shortest + shapes.headroom) + trouble
    least, touching, best = NO_WAY, 0, Course(slot, slot, slot, slot, slot, slot, slot)
    for exit in exits:
        near = doors[exit.door]
        dx, dy = DX[near.facing], DY[near.facing]
        x, y = door_on_edge(a, near)
        away = max(b.left - x - dx, x + dx + 1 - b.right, 0) + max(
            b.top - y - dy, y + dy + 1 - b.bottom, 0
        )
        if exit.joint != joint or away > (
            min(least, longest + 3 * near.width) if shapes.corridors else 0
        ):
            continue
        for number in range(shape.first_door, shape.end_door):
            far = doors[number]
            if far.fit != near.fit:
                continue
            facing = far.facing == opposite(near.facing)
            cost, turn, sideways = NO_WAY, 0, ABSENT
            if facing and door_on_edge(b, far) == (x + dx, y + dy):
                touching += 1
                least, cost = 0, -1 if below(rng, touching) == 0 else NO_WAY
            elif shapes.corridors and not touching:
                line = course_between(a, near, b, far, slot, slot)
                length = abs(line.x1 - line.x0) + abs(line.y1 - line.y0) + 1
                aside = abs(line.y1 - line.y0) if dx else abs(line.x1 - line.x0)
                if facing and 0 < aside <= near.width and not shapes.shared:
                    continue
                if aside or not facing:
                    length += KINK if facing and aside <= near.width else BEND
                for bend in range(1 - facing, 4 + _DETOURS):
                    if length >= min(least, longest + 3 * near.width):
                        break
                    course, extra = simple_course(line, dx, bend), 0
                    if bend >= 4:
                        course, extra = _detour(line, 2 + shapes.headroom + trouble // 2, rng)
                    if length + extra < least:
                        added = corridor_boxes(
                            boxes[count:], course, near.facing, far.facing, shapes
                        )
                        if are_free(boxes, count, count + added, window):
                            cost, turn, sideways, best = (
                                length + extra,
                                course.turn,
                                course.sideways,
                                course,
                            )
                            break
            if cost < least:
                least, chosen.turn, chosen.sideways = max(cost, 0), turn, sideways
                chosen.near = exit.door - table[layout[end].shape].first_door
                chosen.far = number - shape.first_door
    if least != NO_WAY and not touching:
        first = doors[table[layout[end].shape].first_door + chosen.near].facing
        last = doors[shape.first_door + chosen.far].facing
        count += corridor_boxes(boxes[count:], best, first, last, shapes)
    return count, int64(least)


@kernel(allocates=False)
def _detour(line: Course, reach: int, rng: Rng) -> tuple[Course, int]:
    """A course whose middle leg lies at random, up to `reach` beyond its ends; and what that adds
    to its cost. One that would double back along itself costs NO_WAY.
    """
    x0, y0, x1, y1, _, _, width = line
    sideways = below(rng, 2)
    low, high = (min(x0, x1), max(x0, x1)) if sideways else (min(y0, y1), max(y0, y1))
    turn = low - reach + below(rng, high - low + 2 * reach + 1)
    beyond, middle = max(low - turn, turn - high, 0), abs(y1 - y0) if sideways else abs(x1 - x0)
    extra = NO_WAY if beyond and middle <= width else 1 + 2 * beyond
    return Course(x0, y0, x1, y1, turn, sideways, width), extra
