"""From a graph's layouts to their floors: the rooms, and the doors and corridors between."""

from __future__ import annotations

from pcg.core.arrays import ByteArray, IntArray
from pcg.core.kernel import kernel
from pcg.grid.directions import DX, DY
from pcg.kinds.dungeon.records import Record, Records, int64

from ..layout.corridors import carve, open_door, stamp
from ..layout.drafts import Drafts
from ..layout.slots import ABSENT, Slots
from ..library.shapes import FLOOR_CODE
from .boxes import Rect, course_between, door_on_edge, rect_of
from .site import LayoutSetup, door_number, end_of


@kernel(allocates=False)
def join(drafts: Drafts, routes: Records, slots: Slots, setup: LayoutSetup, tags: IntArray) -> None:
    shapes, steps, joints = setup.shapes, setup.order.steps, setup.order.joints
    for i in range(len(routes)):
        layout, grid, doors = drafts.layouts[i], drafts.grids[i], drafts.doors.rows[i]
        drafts.rooms.counts[i] = stamp(layout, slots, shapes, tags, grid, drafts.rooms.rows[i])
        if drafts.flaws[i]:
            continue
        rooms, count = drafts.rooms.rows[i, : drafts.rooms.counts[i]], 0
        for later in range(len(rooms)):
            slot = rooms[later].slot
            for joint in range(steps[slot].first_joint, steps[slot].end_joint):
                if joints[joint].is_portal:
                    continue
                end, route = end_of(joints[joint], layout), routes[i, joint]
                earlier = min(end, len(rooms) - 1)
                while rooms[earlier].slot != end:  # Empty slots of linking rooms come between.
                    earlier -= 1
                a, b = rect_of(layout[end], shapes.table), rect_of(layout[slot], shapes.table)
                near = shapes.doors[door_number(layout[end], shapes.table, route.near)]
                far = shapes.doors[door_number(layout[slot], shapes.table, route.far)]
                if route.sideways != ABSENT:
                    turn, sideways = int64(route.turn), int64(route.sideways)
                    carve(grid, course_between(a, near, b, far, turn, sideways), shapes.headroom)
                for room, to, rect, door in (earlier, later, a, near), (later, earlier, b, far):
                    doors[count].room, doors[count].to = room, to
                    open_door(grid, rooms[room], door, doors[count])
                    _dig_to_the_edge(grid, rect, door)
                    rooms[room].links += 1
                    count += 1
        drafts.doors.counts[i] = count


@kernel(allocates=False)
def _dig_to_the_edge(grid: ByteArray, room: Rect, door: Record) -> None:
    """A door in the hollow of an L, or of a round room, lies short of its rectangle's edge."""
    dx, dy = DX[door.facing], DY[door.facing]
    x, y, edge = room.left + door.x, room.top + door.y, door_on_edge(room, door)
    while (x, y) != edge:
        x, y = x + dx, y + dy
        for along in range(door.width):
            grid[y + along * abs(dx), x + along * abs(dy)] = FLOOR_CODE
