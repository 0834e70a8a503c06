"""The space that rooms need for the links that they have yet to get."""

from __future__ import annotations

from pcg.core.kernel import kernel
from pcg.grid.directions import DX
from pcg.kinds.dungeon.records import Records

from ..layout.slots import ABSENT
from .boxes import Rect, gather, rect_of, space_outside
from .site import LayoutSetup, Site

STUCK = 1e9


@kernel(allocates=False)
def list_exits(
    slot: int, joint: int, free: tuple[int, Rect], setup: LayoutSetup, site: Site, exits: Records
) -> int:
    """Write the doors of a slot that have space outside to `exits`. Returns their number. `free`
    has the count of boxes, and the window that the layout must stay in.
    """
    (count, window), measures, table = free, setup.measures[0], setup.shapes.table
    shape, room = table[site.layout[slot].shape], rect_of(site.layout[slot], table)
    needed, listed = measures.needed, 0
    nearby = site.nearby[: gather(site.boxes[:count], room, needed + 1, site.nearby)]
    for door in range(shape.first_door, shape.end_door):
        if space_outside(nearby, room, setup.shapes.doors[door], window, needed, needed):
            exits[listed].joint, exits[listed].door = joint, door
            listed += 1
    return listed


@kernel(allocates=False)
def strain(slot: int, free: tuple[int, Rect], setup: LayoutSetup, site: Site) -> float:
    """How hemmed in a room is for the links that it has yet to get: STUCK if they cannot fit."""
    (count, window), measures, table = free, setup.measures[0], setup.shapes.table
    pending, ample = site.progress[slot].pending, 2 * measures.typical
    if not pending:
        return 0.0
    shape, room = table[site.layout[slot].shape], rect_of(site.layout[slot], table)
    nearby = site.nearby[: gather(site.boxes[:count], room, ample, site.nearby)]
    usable, space, on_this_side, side, taken = 0, 0.0, 0.0, ABSENT, 0
    for door in setup.shapes.doors[shape.first_door : shape.end_door]:
        along = door.y if DX[door.facing] else door.x
        if door.facing != side:
            space, on_this_side, side, taken = space + on_this_side, 0.0, door.facing, 0
        if along >= taken:
            outside = space_outside(nearby, room, door, window, measures.needed, ample)
            if outside:
                usable, on_this_side = usable + 1, max(on_this_side, outside)
                taken = along + door.width + max(measures.needed // 2, 1)
    if usable < pending:
        return STUCK
    hemmed_in = setup.order.steps[slot].weight / (space + on_this_side + 0.2)
    return float(2 * pending * (hemmed_in + pending / usable))
