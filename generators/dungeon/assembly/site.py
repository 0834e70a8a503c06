"""What the kernels that lay out a graph work with, and their view of a half-built layout."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.records import Record, Records, int64, record_type

from ..layout.slots import ABSENT
from ..library.shapes import Shapes
from .boxes import (
    BOX,
    BOXES_PER_CORRIDOR,
    Rect,
    corridor_boxes,
    course_between,
    enclose,
    rect_in,
    rect_of,
    set_box,
)
from .order import Order

ROUTE = record_type("near far turn sideways", np.int16)
"""How a joint is made: from the earlier room's door number `near` to the later one's `far`. `turn`
and `sideways` are those of a `Course`, and `sideways` is ABSENT where the doors touch.
"""
MEASURES = record_type("width height typical longest needed shortest cramped")
"""In tiles: the most that the layout may span; the side of a typical and of the longest room; the
square that a door needs outside it; and the least length of a corridor. A `cramped` map takes the
smallest of so many more rooms.
"""
_PROGRESS = record_type("pending failures trouble blamed")
"""For a slot: the links that it has yet to get; how often it has found no place since it last found
one; how much longer and more crooked than usual its corridors may be; and a room that it would have
hemmed in at its latest try, or ABSENT.
"""
_WATCHED = np.dtype([("slot", np.int64), ("strain", np.float64)])
_EXIT = record_type("joint door")


class LayoutSetup(NamedTuple):
    """What all the layouts of one graph have in common."""

    order: Order
    shapes: Shapes
    totals: FloatArray
    """For each pool, the running total of its shapes' weights."""
    pools: IntArray
    """The pool of each slot."""
    measures: Records
    """One row of MEASURES."""


class Site(NamedTuple):
    """One layout under construction."""

    layout: Records
    routes: Records
    taken: Records
    """The boxes of all its rooms and corridors."""
    bounds: Records
    """One box around those and their walls. It always holds the tile (0, 0)."""
    boxes: Records
    """Those that can matter to the room being placed, so that a try takes no longer in a large
    layout than in a small one. The boxes of the try follow.
    """
    progress: Records
    uses: IntArray
    """How many rooms have each template."""
    nearby: Records
    """Scratch for boxes."""
    exits: Records
    """Scratch: the doors that the room being placed may be joined to."""
    watched: Records
    """Scratch: the rooms that it must leave space for."""
    best: Records
    """Scratch for routes."""

    @classmethod
    def for_setup(cls, setup: LayoutSetup, layout: Records, routes: Records) -> Site:
        table, steps = setup.shapes.table, setup.order.steps
        boxes = len(layout) + BOXES_PER_CORRIDOR * (len(routes) + 1)
        joints = 1 + int((steps["end_joint"] - steps["first_joint"]).max())
        doors = int((table["end_door"] - table["first_door"]).max())
        return cls(
            layout=layout,
            routes=routes,
            taken=np.empty(boxes, BOX),
            bounds=np.empty(1, BOX),
            boxes=np.empty(boxes, BOX),
            progress=np.zeros(len(layout), _PROGRESS),
            uses=np.zeros(table["template"][-1] + 1, np.int64),
            nearby=np.empty(boxes, BOX),
            exits=np.empty(joints * doors, _EXIT),
            watched=np.empty(len(layout), _WATCHED),
            best=np.empty_like(routes),
        )


@kernel(allocates=False)
def end_of(joint: Record, layout: Records) -> int:
    """The slot that a joint leads back to: its linking room, if it has one."""
    has_one = joint.via != ABSENT and layout[joint.via].shape != ABSENT
    return int(joint.via if has_one else joint.anchor)


@kernel(allocates=False)
def door_number(placed: Record, table: Records, own: int) -> int:
    """Where a room's own door is in `Shapes.doors`. Any number names some door of the room."""
    shape = table[placed.shape]
    return int(shape.first_door + own % (shape.end_door - shape.first_door))


@kernel(allocates=False)
def settle(slot: int, count: int, setup: LayoutSetup, site: Site) -> int:
    """Take note of a room that has its place and its routes. Returns the new count of boxes."""
    layout, table, doors, step = (
        site.layout,
        setup.shapes.table,
        setup.shapes.doors,
        setup.order.steps[slot],
    )
    room = rect_of(layout[slot], table)
    set_box(site.taken[count], room, int64(0))
    first, count = count, count + 1
    site.uses[table[layout[slot].shape].template] += 1
    site.progress[slot].pending += step.onward
    for joint in range(step.first_joint, step.end_joint):
        end, route = end_of(setup.order.joints[joint], layout), site.routes[joint]
        site.progress[end].pending -= 1
        if route.sideways != ABSENT:
            near = doors[door_number(layout[end], table, route.near)]
            far = doors[door_number(layout[slot], table, route.far)]
            turn, sideways = int64(route.turn), int64(route.sideways)
            course = course_between(rect_of(layout[end], table), near, room, far, turn, sideways)
            count += corridor_boxes(
                site.taken[count:], course, near.facing, far.facing, setup.shapes
            )
    for box in site.taken[first:count]:
        enclose(site.bounds[0], rect_in(box), int64(box.is_floor))
    return count


@kernel(allocates=False)
def refresh_site(setup: LayoutSetup, site: Site) -> int:
    """Take note of the whole layout afresh, after removing each room that hangs from a missing
    one, and each linking room that leads to one. Returns the count of boxes.
    """
    layout, steps, joints = site.layout, setup.order.steps, setup.order.joints
    for slot in setup.order.rooms:
        own = joints[steps[slot].first_joint : steps[slot].end_joint]
        for joint in own:
            if layout[joint.anchor].shape == ABSENT:
                layout[slot].shape = ABSENT
        for joint in own:
            if joint.via != ABSENT and layout[slot].shape == ABSENT:
                layout[joint.via].shape = ABSENT
    for template in range(len(site.uses)):
        site.uses[template] = 0
    for slot in range(len(layout)):
        site.progress[slot].pending = 0
    count = int64(0)
    set_box(site.bounds[0], Rect(count, count, count + 1, count + 1), count)
    for slot in range(len(layout)):
        if layout[slot].shape != ABSENT:
            count = settle(slot, count, setup, site)
    return int(count)
