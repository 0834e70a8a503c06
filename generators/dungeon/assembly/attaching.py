"""Placing one room against those that it is linked to.

Of a few places that fit, it takes the one that least crowds the rooms with links still to make,
and that best leads a loop round to the room that closes it.
"""

from __future__ import annotations

import math

from pcg.core.kernel import kernel
from pcg.kinds.dungeon.records import Records, int64
from pcg.rng import Rng

from ..layout.courses import NO_WAY
from ..layout.slots import ABSENT
from .aiming import aim_for, straying
from .boxes import Rect, are_free, gaps, gather, middle_of, rect_in, rect_of, set_box
from .proposing import draw_shape, propose
from .routing import route
from .site import LayoutSetup, Site, end_of, settle
from .space import STUCK, list_exits, strain

_TRIES, _TRIES_TO_CLOSE = 56, 110
_CHOICES, _CHOICES_IN_A_LOOP = 5, 9
_PER_TILE = 0.12
"""What a place costs for each tile of corridor beyond the least."""


@kernel(allocates=False)
def attach(slot: int, count: int, setup: LayoutSetup, site: Site, rng: Rng) -> int:
    """Give a slot a shape, a place and routes. Returns the new count of boxes, or ABSENT."""
    placed, step, progress = site.layout[slot], setup.order.steps[slot], site.progress
    if step.first_joint == step.end_joint:
        placed.shape, placed.left, placed.top = _first_shape(slot, setup, site, rng), 0, 0
        return settle(slot, count, setup, site)
    window = _window(slot, setup, site)
    free, listed = (gather(site.taken[:count], window, int64(1), site.boxes), window), 0
    for joint in range(step.first_joint, step.end_joint):
        end = end_of(setup.order.joints[joint], site.layout)
        listed += list_exits(end, joint, free, setup, site, site.exits[listed:])
        progress[end].pending -= 1
    progress[slot].pending, progress[slot].blamed = step.onward, ABSENT
    best = _best_place(slot, site.exits[:listed], free, setup, site, rng)
    placed.shape, placed.left, placed.top = best
    progress[slot].pending = 0
    for joint in range(step.first_joint, step.end_joint):
        progress[end_of(setup.order.joints[joint], site.layout)].pending += 1
        if placed.shape != ABSENT:
            site.routes[joint] = site.best[joint]
    return ABSENT if placed.shape == ABSENT else settle(slot, count, setup, site)


@kernel(allocates=False)
def _window(slot: int, setup: LayoutSetup, site: Site) -> Rect:
    """Where a room and its corridors must stay: near the rooms that it is linked to, and so that
    the layout still fits the map.
    """
    step, measures, layout = setup.order.steps[slot], setup.measures[0], site.layout
    reach = measures.longest + 4 * measures.typical + measures.shortest
    reach += 2 * setup.shapes.headroom + site.progress[slot].trouble
    whole = rect_in(site.bounds[0])
    left, top, right, bottom = whole.right, whole.bottom, whole.left, whole.top
    for joint in setup.order.joints[step.first_joint : step.end_joint]:
        end = rect_of(layout[end_of(joint, layout)], setup.shapes.table)
        left, top = min(left, end.left), min(top, end.top)
        right, bottom = max(right, end.right), max(bottom, end.bottom)
    return Rect(
        max(left - reach, whole.right - measures.width),
        max(top - reach, whole.bottom - measures.height),
        min(right + reach, whole.left + measures.width),
        min(bottom + reach, whole.top + measures.height),
    )


@kernel(allocates=False)
def _first_shape(slot: int, setup: LayoutSetup, site: Site, rng: Rng) -> int:
    """The more links the first room has, the more shapes it takes the largest of."""
    table, best, most = setup.shapes.table, 0, 0
    for _ in range(max(2 * setup.order.steps[slot].onward - 3 - setup.measures[0].cramped, 1)):
        shape = draw_shape(slot, setup, site, rng)
        if table[shape].width + table[shape].height > most:
            best, most = shape, table[shape].width + table[shape].height
    return best


@kernel(allocates=False)
def _best_place(
    slot: int, exits: Records, free: tuple[int, Rect], setup: LayoutSetup, site: Site, rng: Rng
) -> tuple[int, int, int]:
    """A shape, or ABSENT, and its corner. Its routes are left in `site.best`."""
    layout, step, (count, window) = site.layout, setup.order.steps[slot], free
    anchor = rect_of(
        layout[end_of(setup.order.joints[step.first_joint], layout)], setup.shapes.table
    )
    aim_x, aim_y, pull = aim_for(slot, anchor, setup, site, rng)
    watched = site.watched[: _watch(anchor, free, setup, site)]
    closes = step.end_joint - step.first_joint > 1
    tries = _TRIES_TO_CLOSE + len(setup.shapes.table) if closes else _TRIES
    choices = _CHOICES_IN_A_LOOP if closes or step.goal != ABSENT else _CHOICES
    least, best, found = STUCK / 2, (int64(ABSENT), int64(0), int64(0)), 0
    for attempt in range(tries if len(exits) else 0):
        if found == choices or (found and attempt > tries // 2):
            break
        length = propose(slot, exits, setup, site, rng)
        if length == ABSENT:
            continue
        room = rect_of(layout[slot], setup.shapes.table)
        x, y = middle_of(room)
        cost = pull * math.sqrt((x - aim_x) * (x - aim_x) + (y - aim_y) * (y - aim_y))
        cost += straying(slot, room, setup, site)
        set_box(site.boxes[count], room, int64(0))
        if cost >= least or not are_free(site.boxes, count, count + 1, window):
            continue
        boxes = count + 1
        for joint in range(step.first_joint, step.end_joint):
            if cost < least:
                boxes, more = route((slot, joint), exits, (boxes, window), setup, site, rng)
                cost += STUCK if more == NO_WAY else _PER_TILE * max(more - length, 0)
        if cost < least:
            cost += _crowding(slot, watched, (boxes, window), least - cost, setup, site)
        found += cost < STUCK / 2
        if cost < least:
            least, best = cost, (int64(layout[slot].shape), room.left, room.top)
            for joint in range(step.first_joint, step.end_joint):
                site.best[joint] = site.routes[joint]
    return best


@kernel(allocates=False)
def _watch(anchor: Rect, free: tuple[int, Rect], setup: LayoutSetup, site: Site) -> int:
    """List in `site.watched` the rooms nearby that have links to make. Returns their number."""
    layout, count = site.layout, 0
    for slot in range(len(layout)):
        if layout[slot].shape != ABSENT and site.progress[slot].pending:
            gap = max(gaps(anchor, rect_of(layout[slot], setup.shapes.table)))
            if gap < 2 * setup.measures[0].typical:
                site.watched[count].slot = slot
                site.watched[count].strain = min(strain(slot, free, setup, site), STUCK / 1000)
                count += 1
    return count


@kernel(allocates=False)
def _crowding(
    slot: int, watched: Records, free: tuple[int, Rect], most: float, setup: LayoutSetup, site: Site
) -> float:
    """The strain that a new room adds, its own included. It stops counting at `most`."""
    cost, layout, table = strain(slot, free, setup, site), site.layout, setup.shapes.table
    room, near = rect_of(layout[slot], table), 2 * setup.measures[0].typical
    for other in watched:
        is_near = max(gaps(room, rect_of(layout[other.slot], table))) < near
        if cost < most and (is_near or setup.shapes.corridors):
            cost += strain(other.slot, free, setup, site) - other.strain
            if cost > STUCK / 2:
                site.progress[slot].blamed = other.slot
    return cost
