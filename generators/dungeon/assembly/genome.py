"""The genome of a graph's layouts: each room's shape and place, and the doors of each link.

A fresh layout is built in the graph's order. Where a room finds no place, one that it hangs from is
taken up again, with all that hang from that. A mutation takes up a room in the same way.
"""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import Array, IntArray
from pcg.core.genome import Genome
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.records import Records
from pcg.rng import Rng, below, heavy_tailed

from ..layout.placing import reroll, roll_priorities
from ..layout.slots import ABSENT, LINKING_PERCENT, PLACEMENT, Slots
from ..library.shapes import Shapes
from .attaching import attach
from .boxes import gaps, rect_in, rect_of
from .order import Order
from .site import MEASURES, ROUTE, LayoutSetup, Site, refresh_site

_EFFORT = 100
"""A fresh layout is given up after so many tries for each room."""
_FRESH_STARTS = 100
"""One mutation in so many of an unfinished layout gets that effort again."""
_PATIENCE = 150
"""A room that fails so often in a row has its whole cluster of loops taken up."""
_LARGE, _STALL, _RETREAT = 64, 40, 6
"""In a graph of more than `_LARGE` rooms, a branch may wander into a pocket. After `_STALL`
failures that get no further, it is taken back by `_RETREAT` rooms, or by a multiple of that. Until
it does get further, each wait is twice as long, since hard loops need time.
"""
_MOST_TROUBLE = 60
_FULLNESS = (0.3, 0.36, 0.42, 0.5, 0.6, 0.7, 0.8, 0.9)
"""For each of these shares of the map that typical rooms would fill, smaller ones are drawn."""


class GraphLayouts(Genome):
    """A row is a layout and then its routes. The first room lies at (0, 0) until `on_the_map`."""

    dtype = np.int16

    def __init__(self, slots: Slots, shapes: Shapes, order: Order, shortest: int) -> None:
        table, weights = shapes.table, slots.pools[slots.table["pool"][: slots.rooms]].sum(axis=0)
        typical = float((weights * (table["width"] + table["height"])).sum() / weights.sum() / 2)
        used = table[slots.pools.any(axis=0)]
        sides = np.array([used["width"], used["height"]])
        shortest *= shapes.corridors
        fullness = slots.rooms * (typical + shortest) ** 2 / (slots.width * slots.height)
        cramped = sum(fullness > share for share in _FULLNESS)
        needed = 1 if shapes.corridors else sides.min()
        measures = slots.width, slots.height, round(typical), sides.max(), needed, shortest, cramped
        totals, pools = slots.pools.cumsum(axis=1), slots.table["pool"].copy()
        self.setup = LayoutSetup(order, shapes, totals, pools, np.array([measures], MEASURES))
        self._routes_from = len(slots.table) * PLACEMENT.itemsize // 2
        self.width = self._routes_from + len(order.joints) * ROUTE.itemsize // 2

    def split(self, rows: Array) -> tuple[Records, Records]:
        """Copies of each row's layout, and of its routes."""
        layouts, routes = rows[:, : self._routes_from].copy(), rows[:, self._routes_from :].copy()
        return layouts.view(PLACEMENT), routes.view(ROUTE)

    def sample(self, count: int, rng: Rng) -> Array:
        rows = np.full((count, self.width), ABSENT, self.dtype)
        self.mutate(rows, rng)
        return rows

    def grown(self, seeds: Array) -> Array:
        """A fresh layout from each row of seeds, which it uses up."""
        return np.concatenate([self.sample(1, seed) for seed in seeds])

    def mutate(self, rows: Array, rng: Rng) -> None:
        layouts, routes = self.split(rows)
        _vary(layouts, routes, self.setup, self._site(layouts, routes), rng)
        rows[:] = np.hstack([layouts.view(self.dtype), routes.view(self.dtype)])

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        """Two layouts' rooms do not fit together, but their choices of locks and keys do."""
        layouts, theirs = self.split(rows)[0], self.split(mates)[0]
        gene = ("lock_gene", "prize_gene")[below(rng, 2)]
        layouts[gene] = theirs[gene]
        rows[:, : self._routes_from] = layouts.view(self.dtype)

    def fault(self, rows: Array) -> str:
        shapes = self.split(rows)[0]["shape"]
        is_known = shapes.min() >= ABSENT and shapes.max() < len(self.setup.shapes.table)
        return "" if is_known else "a room has a shape that the templates do not"

    def on_the_map(self, rows: Array, centred: bool) -> tuple[Records, Records, IntArray]:
        """Layouts and routes, moved into the top left corner of the map or into its middle; and
        the width and height of each.
        """
        layouts, routes = self.split(rows)
        sizes = np.empty((len(rows), 2), np.int64)
        _move(layouts, routes, self.setup, self._site(layouts, routes), centred, sizes)
        return layouts, routes, sizes

    def _site(self, layouts: Records, routes: Records) -> Site:
        layout, route = np.empty(layouts.shape[1], PLACEMENT), np.empty(routes.shape[1], ROUTE)
        return Site.for_setup(self.setup, layout, route)


@kernel(allocates=False)
def _copy(layout: Records, routes: Records, to_layout: Records, to_routes: Records) -> None:
    for slot in range(len(layout)):
        to_layout[slot] = layout[slot]
    for joint in range(len(routes)):
        to_routes[joint] = routes[joint]


@kernel(allocates=False)
def _missing(layout: Records, rooms: IntArray) -> int:
    count = 0
    for slot in rooms:
        count += layout[slot].shape == ABSENT
    return count


@kernel(allocates=False)
def _vary(layouts: Records, routes: Records, setup: LayoutSetup, site: Site, rng: Rng) -> None:
    """Finish each layout that is unfinished, and change each other. A change that leaves more rooms
    missing is dropped.
    """
    layout, rooms = site.layout, setup.order.rooms
    for i in range(len(layouts)):
        _copy(layouts[i], routes[i], layout, site.routes)
        missing, effort = _missing(layout, rooms), _EFFORT * len(rooms)
        is_fresh = missing == len(rooms)
        trouble = 0 if is_fresh else 2 * heavy_tailed(rng, 30) - 2
        for slot in range(len(layout)):
            site.progress[slot].trouble, site.progress[slot].failures = trouble, 0
        if is_fresh:
            roll_priorities(layout, rng)
        elif not missing and below(rng, 4) == 0:
            reroll(layouts[i], rooms[below(rng, len(rooms))], rng)
            continue
        elif not missing:  # Later rooms have fewer that hang from them.
            layout[rooms[max(below(rng, len(rooms)), below(rng, len(rooms)))]].shape = ABSENT
            effort = 8
        elif below(rng, _FRESH_STARTS):
            effort = 8
        _finish(effort, setup, site, rng)
        if _missing(layout, rooms) <= missing:
            _copy(layout, site.routes, layouts[i], routes[i])


@kernel(allocates=False)
def _finish(effort: int, setup: LayoutSetup, site: Site, rng: Rng) -> None:
    """Place the missing rooms, or stop at one that finds no place once the effort is spent."""
    layout, (rooms, steps, joints) = site.layout, setup.order
    count, number = refresh_site(setup, site), 0
    furthest, stalled, wait = 0, 0, _STALL
    effort += _missing(layout, rooms)
    while number < len(rooms):
        slot, number = rooms[number], number + 1
        if layout[slot].shape != ABSENT:
            continue
        for joint in joints[steps[slot].first_joint : steps[slot].end_joint]:
            if joint.via != ABSENT and below(rng, 100) < LINKING_PERCENT:
                count = max(count, attach(joint.via, count, setup, site, rng))
        count, effort = attach(slot, count, setup, site, rng), effort - 1
        site.progress[slot].failures = site.progress[slot].failures + 1 if count == ABSENT else 0
        if count == ABSENT:
            stalled += 1
            if number > furthest:
                furthest, stalled, wait = number, 0, _STALL
            if effort > 0 and len(rooms) > _LARGE and stalled > wait:
                layout[_far_back(slot, setup, rng)].shape = ABSENT
                stalled, wait = 0, 2 * wait
            elif effort > 0:
                layout[_in_the_way(slot, setup, site, rng)].shape = ABSENT
            count, number = refresh_site(setup, site), 0
            if effort <= 0:
                return


@kernel(allocates=False)
def _in_the_way(slot: int, setup: LayoutSetup, site: Site, rng: Rng) -> int:
    """A room to take up for one that found no place. Most often that is one that it hangs from.
    The more often it fails, the further back the room may be.
    """
    (rooms, steps, joints), stuck = setup.order, site.progress[slot]
    if joints[steps[slot].first_joint].via != ABSENT and below(rng, 2):
        return slot  # It may do with a linking room, or without.
    depth, cluster = heavy_tailed(rng, 2 + stuck.failures), ABSENT
    if stuck.failures > _PATIENCE:
        stuck.failures, depth = 0, len(rooms)
    elif 0 <= stuck.blamed < len(rooms) and below(rng, 40) < min(stuck.failures, 8):
        return int(stuck.blamed)
    for _ in range(depth):
        if cluster != ABSENT and steps[slot].cluster != cluster:
            break
        first, end, cluster = steps[slot].first_joint, steps[slot].end_joint, steps[slot].cluster
        if site.progress[slot].trouble < _MOST_TROUBLE:
            site.progress[slot].trouble += below(rng, 2)
        if first < end:
            slot = joints[first + below(rng, end - first)].anchor
    return _later_room_near(slot, setup, site, rng) if below(rng, 6) == 0 else slot


@kernel(allocates=False)
def _far_back(slot: int, setup: LayoutSetup, rng: Rng) -> int:
    """A room that this one hangs from by many links."""
    _, steps, joints = setup.order
    for _ in range(_RETREAT * heavy_tailed(rng, 16)):
        if steps[slot].first_joint < steps[slot].end_joint:
            slot = joints[steps[slot].first_joint].anchor
    return slot


@kernel(allocates=False)
def _later_room_near(slot: int, setup: LayoutSetup, site: Site, rng: Rng) -> int:
    """One at random, or else the room itself. An earlier one would take too many with it."""
    layout, table, chosen, near = site.layout, setup.shapes.table, slot, 0
    room = rect_of(layout[slot], table)
    for other in setup.order.rooms[::-1]:
        if other == slot:
            break
        if layout[other].shape != ABSENT:
            is_near = max(gaps(room, rect_of(layout[other], table))) < setup.measures[0].typical
            near += is_near
            chosen = other if is_near and below(rng, near) == 0 else chosen
    return chosen


@kernel(allocates=False)
def _move(
    layouts: Records,
    routes: Records,
    setup: LayoutSetup,
    site: Site,
    centred: bool,
    sizes: IntArray,
) -> None:
    measures, layout = setup.measures[0], site.layout
    for i in range(len(layouts)):
        _copy(layouts[i], routes[i], layout, site.routes)
        refresh_site(setup, site)
        left, top, right, bottom = rect_in(site.bounds[0])
        spare_x, spare_y = measures.width - right + left, measures.height - bottom + top
        sizes[i, 0], sizes[i, 1] = right - left, bottom - top
        if centred:
            left -= spare_x // 2 // setup.shapes.screen[0] * setup.shapes.screen[0]
            top -= spare_y // 2 // setup.shapes.screen[1] * setup.shapes.screen[1]
        for placed in layout:
            placed.left, placed.top = placed.left - left, placed.top - top
            if min(spare_x, spare_y) < 0:
                placed.shape, sizes[i, 0], sizes[i, 1] = ABSENT, 1, 1
        for route in site.routes:
            route.turn -= left if route.sideways else top
        _copy(layout, site.routes, layouts[i], routes[i])
