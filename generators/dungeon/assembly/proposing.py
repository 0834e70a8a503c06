"""Random places for a room: a shape from its pool, outside a free door."""

from __future__ import annotations

import numpy as np

from pcg.core.kernel import kernel
from pcg.grid.directions import DX, DY, opposite
from pcg.kinds.dungeon.records import Records
from pcg.rng import Rng, below, uniform

from ..layout.slots import ABSENT
from .boxes import door_on_edge, rect_of
from .site import LayoutSetup, Site, end_of

_TROUBLE_FOR_BULK = 6


@kernel(allocates=False)
def draw_shape(slot: int, setup: LayoutSetup, site: Site, rng: Rng) -> int:
    """A shape from the slot's pool. It draws again for a template that is in use already, or else
    for a smaller or larger room, if the map is cramped or the slot's trouble calls for one.
    """
    totals, table, best, least = setup.totals[setup.pools[slot]], setup.shapes.table, 0, 0
    cramped, bulk = setup.measures[0].cramped, setup.order.steps[slot].bulk
    bulk = -1 if cramped else bulk * (site.progress[slot].trouble >= _TROUBLE_FOR_BULK)
    for draw in range(2 + cramped + abs(bulk)):
        shape = np.searchsorted(totals, uniform(rng) * totals[-1], side="right")
        area = table[shape].width * table[shape].height
        cost = -bulk * area if bulk else site.uses[table[shape].template]
        if draw == 0 or cost < least:
            best, least = shape, cost
        if not cost:
            break
    return int(best)


@kernel(allocates=False)
def propose(slot: int, exits: Records, setup: LayoutSetup, site: Site, rng: Rng) -> int:
    """Put a random shape outside a random exit, whatever is there. Returns how far outside, or
    ABSENT if the shape will not do.
    """
    table, doors, measures = setup.shapes.table, setup.shapes.doors, setup.measures[0]
    placed, exit, trouble = (
        site.layout[slot],
        exits[below(rng, len(exits))],
        site.progress[slot].trouble,
    )
    placed.shape = draw_shape(slot, setup, site, rng)
    shape, near = table[placed.shape], doors[exit.door]
    if site.uses[shape.template] >= shape.limit:
        return ABSENT
    first, count, matching = shape.first_door, 0, 0
    for number in range(shape.first_door, shape.end_door):
        if doors[number].fit == near.fit:
            matching += 1
            if doors[number].facing == opposite(near.facing):
                first, count = first if count else number, count + 1
    if not (matching if setup.shapes.corridors else count):
        return ABSENT
    skip = below(rng, count)
    while skip:
        first += 1
        skip -= doors[first].fit == near.fit
    length = aside = 0
    if setup.shapes.corridors:
        length = max(measures.shortest, near.width) + below(rng, 3 + trouble // 3)
        if count == 0 or below(rng, 24) < min(trouble, 12):  # A corridor that bends.
            reach = measures.typical + trouble // 2
            length, aside = length + setup.shapes.headroom, below(rng, 2 * reach + 1) - reach
    anchor = rect_of(site.layout[end_of(setup.order.joints[exit.joint], site.layout)], table)
    (x, y), dx, dy = door_on_edge(anchor, near), DX[near.facing], DY[near.facing]
    if dx:
        placed.left = x + 1 + length if dx > 0 else x - length - shape.width
        placed.top = y - doors[first].y + aside
    else:
        placed.top = y + 1 + length if dy > 0 else y - length - shape.height
        placed.left = x - doors[first].x + aside
    return int(length)
