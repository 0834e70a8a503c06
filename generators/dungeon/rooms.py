"""Rooms at absolute places. A fresh layout shares the whole map out among them."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import Array, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.board import wide as widen
from pcg.rng import Rng, below, heavy_tailed, uniform

from .base import RoomGenerator
from .layout.corridors import step_of
from .layout.placing import Layouts, Scratch, any_room, choose, impose, put, reroll, roll_priorities
from .layout.slots import ABSENT, EXIT, LEFT, POOL, SHAPE, TOP, Slots
from .library.shapes import HIGH, WIDE, Shapes
from .options import PinnedRoomOptions

_NEED = 2
"""A column of `sites`, after x and y: the area that a slot would like."""
_ADD, _REMOVE, _NUDGE, _INCH, _REROLL, _SWAP, _REFURNISH = range(7)
_CHANGES = np.repeat(np.arange(7), [2, 1, 6, 0, 4, 3, 4])
"""A mutation is one of these, each as likely as it is frequent."""
_FINE_CHANGES = np.repeat(np.arange(7), [1, 1, 3, 6, 3, 8, 2])
"""For a route of an exact length. Most changes add an even number of moves, or many; inching the
start's or the exit's room along adds one or two."""
_FINE_BAND = 4
_MOST_PULLS = 40
_TRIES = 8
_DRAFTS = 32


class Places(Layouts):
    def __init__(
        self, slots: Slots, shapes: Shapes, pins: IntArray, drafts: int, changes: IntArray
    ) -> None:
        super().__init__(slots, shapes)
        self.changes = changes
        self._areas = (shapes.table[:, [WIDE, HIGH]] + slots.corridor).prod(axis=1)
        self._needs = (slots.pools * self._areas).sum(axis=1) / slots.pools.sum(axis=1)
        self.drafts = drafts
        """A fresh layout is the fullest of so many."""
        self.pins = pins
        """A slot, its shape, and its left and top, for each room that never moves."""

    def sample(self, count: int, rng: Rng) -> Array:
        rows, slots, table = self.blank(count * self.drafts), self.slots, self.shapes.table
        most = len(slots.table)
        work = np.empty((most, 3)), np.empty(most, np.int64), np.empty((most + 1, 6), np.int64)
        _sample(self.tables(rows), slots, table, self._needs, *work, self.scratch(), rng)
        self._pin(rows)
        if self.drafts == 1:
            return rows
        shapes = self.tables(rows)[:, :, SHAPE]
        covered = np.where(shapes == ABSENT, 0, self._areas[shapes]).sum(axis=1)
        covered *= (shapes[:, : slots.required] != ABSENT).all(axis=1)
        fullest = covered.reshape(count, -1).argmax(axis=1) + self.drafts * np.arange(count)
        return np.asarray(rows[fullest])

    def mutate(self, rows: Array, rng: Rng) -> None:
        _mutate(self.tables(rows), self.slots, self.shapes.table, self.changes, self.scratch(), rng)
        self._pin(rows)

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        _cross(self.tables(rows), self.tables(mates), self.slots, self.shapes.table, rng)
        self._pin(rows)

    def _pin(self, rows: Array) -> None:
        if len(self.pins):
            _pin(self.tables(rows), self.pins, self.shapes.table)


class Rooms(RoomGenerator):
    """Furnished rooms that fill the map, joined by corridors. The best-looking, and the quickest
    to meet a tight recipe.
    """

    name = "dungeon.rooms"
    style_budget = 3_000
    gutter = 0
    """Rock to leave between rooms, beyond what a corridor needs."""
    Options = PinnedRoomOptions

    def layout(self) -> Places:
        first = len(self.shapes.table) - len(self.patches)
        pins = [
            (slot, first + n, *self.patches[n].corner)
            for n, slot in enumerate(self.programme.pinned)
        ]
        slots = self.slots._replace(corridor=self.slots.corridor + self.gutter)
        # Where no evaluation can be spared for style, a fresh layout has to look good as it is.
        drafts = min(_DRAFTS, self.batch_limit) if self.population.steered else 1
        route = self.brief.band("path_length")
        changes = _FINE_CHANGES if route.high - route.low < _FINE_BAND else _CHANGES
        return Places(slots, self.shapes, np.array(pins, np.int64), drafts, changes)


@kernel(allocates=False)
def _pin(layouts: IntArray, pins: IntArray, table: IntArray) -> None:
    for i in range(len(layouts)):
        for n in range(len(pins)):
            impose(layouts[i], pins[n, 0], table, pins[n, 1], pins[n, 2], pins[n, 3])


@kernel(allocates=False)
def _scatter(sites: FloatArray, slots: Slots, needs: FloatArray, rng: Rng) -> None:
    """Random points for the slots, with those that must be linked drawn together."""
    for slot in range(len(sites)):
        sites[slot, 0], sites[slot, 1] = uniform(rng), uniform(rng)
        sites[slot, _NEED] = needs[slots.table[slot, POOL]] * (0.75 + 0.7 * uniform(rng))
    links = len(slots.links)
    for step in range(links * (4 + below(rng, min(4 + links, _MOST_PULLS)))):
        a, b = slots.links[step % links, 0], slots.links[step % links, 1]
        for axis in range(2):
            pull = 0.25 * (sites[b, axis] - sites[a, axis])
            sites[a, axis] += pull
            sites[b, axis] -= pull


@kernel(allocates=False)
def _sample(
    layouts: IntArray,
    slots: Slots,
    table: IntArray,
    needs: FloatArray,
    sites: FloatArray,
    order: IntArray,
    stack: IntArray,
    scratch: Scratch,
    rng: Rng,
) -> None:
    """Halve the map again and again, as a k-d tree does, until each slot has a cell of its own."""
    gutter = slots.corridor
    for i in range(len(layouts)):
        layout = layouts[i]
        roll_priorities(layout, rng)
        _scatter(sites, slots, needs, rng)
        first, end, pending = 0, slots.fewest + below(rng, slots.most - slots.fewest + 1), 0
        for slot in range(end):
            order[slot] = slot
        x, y, wide, high = 0, 0, slots.width + gutter, slots.height + gutter
        while True:
            if end - first == 1:
                slot, wide, high = order[first], wide - gutter, high - gutter
                _settle(layout, slot, slots, table, x, y, wide, high, scratch, rng)
                if pending == 0:
                    break
                pending -= 1
                cell = stack[pending]
                first, end, x, y, wide, high = cell[0], cell[1], cell[2], cell[3], cell[4], cell[5]
                continue
            axis = int(high > wide * (0.8 + 0.3 * uniform(rng)))
            middle = first + 1 + int((end - first - 1) * (0.3 + 0.4 * uniform(rng)))
            for n in range(first + 1, end):
                while n > first and sites[order[n], axis] < sites[order[n - 1], axis]:
                    order[n], order[n - 1] = order[n - 1], order[n]
                    n -= 1
            near = total = 0.0
            for n in range(first, end):
                total += sites[order[n], _NEED]
                near += sites[order[n], _NEED] * (n < middle)
            cut = int((high if axis else wide) * near / total + 0.5)
            cell = stack[pending]
            cell[0], cell[1], cell[2], cell[3] = middle, end, x + cut * (1 - axis), y + cut * axis
            cell[4], cell[5] = wide - cut * (1 - axis), high - cut * axis
            pending, end = pending + 1, middle
            wide, high = (wide, cut) if axis else (cut, high)


@kernel(allocates=False)
def _settle(
    layout: IntArray,
    slot: int,
    slots: Slots,
    table: IntArray,
    x: int,
    y: int,
    wide: int,
    high: int,
    scratch: Scratch,
    rng: Rng,
) -> None:
    """Give an empty slot a room that fills a free rectangle well, if any fits."""
    pool = slots.pools[slots.table[slot, POOL]]
    shape = choose(layout, pool, table, wide, high, slot > EXIT, scratch, rng)
    if shape != ABSENT:
        layout[slot, SHAPE] = shape
        layout[slot, LEFT] = x + below(rng, wide - table[shape, WIDE] + 1)
        layout[slot, TOP] = y + below(rng, high - table[shape, HIGH] + 1)


@kernel(allocates=False)
def _settle_near(
    layout: IntArray,
    slot: int,
    slots: Slots,
    table: IntArray,
    x: int,
    y: int,
    scratch: Scratch,
    rng: Rng,
) -> None:
    """The same, in the free rectangle around a point. A required room makes space if it must."""
    gutter = slots.corridor if below(rng, 4) else -1
    left, top, right, bottom = 0, 0, slots.width, slots.height
    offset = below(rng, len(layout))
    for n in range(len(layout)):
        other = layout[(n + offset) % len(layout)]
        if other[SHAPE] == ABSENT:
            continue
        x0, x1 = other[LEFT] - gutter, other[LEFT] + table[other[SHAPE], WIDE] + gutter
        y0, y1 = other[TOP] - gutter, other[TOP] + table[other[SHAPE], HIGH] + gutter
        if x0 >= right or x1 <= left or y0 >= bottom or y1 <= top:
            continue
        if max(x0 - x, x - x1) >= max(y0 - y, y - y1):
            left, right = (left, x0) if 2 * x < x0 + x1 else (x1, right)
        else:
            top, bottom = (top, y0) if 2 * y < y0 + y1 else (y1, bottom)
    _settle(layout, slot, slots, table, left, top, right - left, bottom - top, scratch, rng)
    if layout[slot, SHAPE] == ABSENT and slot < slots.required and below(rng, 4) == 0:
        pool = slots.pools[slots.table[slot, POOL]]
        shape = choose(layout, pool, table, slots.width, slots.height, False, scratch, rng)
        if shape != ABSENT:
            left = max(0, min(x - table[shape, WIDE] // 2, slots.width - table[shape, WIDE]))
            top = max(0, min(y - table[shape, HIGH] // 2, slots.height - table[shape, HIGH]))
            impose(layout, slot, table, shape, left, top)


@kernel(allocates=False)
def _mutate(
    layouts: IntArray, slots: Slots, table: IntArray, changes: IntArray, scratch: Scratch, rng: Rng
) -> None:
    for i in range(len(layouts)):
        layout = layouts[i]
        for _ in range(heavy_tailed(rng, 3)):
            change = changes[below(rng, len(changes))]
            slot = below(rng, EXIT + 1) if change == _INCH else any_room(layout, rng)
            shape, x, y = widen(layout[slot, SHAPE]), layout[slot, LEFT], layout[slot, TOP]
            if change <= _REMOVE or shape == ABSENT:
                if change == _REMOVE:
                    layout[slot, SHAPE] = ABSENT
                if change != _REMOVE or slot < slots.required:
                    _add(layout, slots, table, scratch, rng)
            elif change <= _INCH:
                step, facing = 1 + below(rng, 3 - (change == _INCH)), below(rng, 4)
                for turn in range(4):
                    dx, dy = step_of((facing + turn) & 3)
                    left, top = x + step * dx, y + step * dy
                    if put(layout, slot, table, shape, left, top, slots.width, slots.height):
                        break
            elif change == _REROLL:
                reroll(layout, slot, rng)
            else:
                other = any_room(layout, rng) if change == _SWAP else slot
                x, y = x + table[shape, WIDE] // 2, y + table[shape, HIGH] // 2
                u = layout[other, LEFT] + table[layout[other, SHAPE], WIDE] // 2
                v = layout[other, TOP] + table[layout[other, SHAPE], HIGH] // 2
                layout[slot, SHAPE] = layout[other, SHAPE] = ABSENT
                for _ in range(1 + (other != slot)):
                    _settle_near(layout, slot, slots, table, u, v, scratch, rng)
                    slot, u, v = other, x, y


@kernel(allocates=False)
def _add(layout: IntArray, slots: Slots, table: IntArray, scratch: Scratch, rng: Rng) -> None:
    """Look for a place for the first empty slot."""
    slot = 0
    while slot < len(layout) - 1 and layout[slot, SHAPE] != ABSENT:
        slot += 1
    for _ in range(_TRIES):
        if layout[slot, SHAPE] == ABSENT:
            x, y = below(rng, slots.width), below(rng, slots.height)
            _settle_near(layout, slot, slots, table, x, y, scratch, rng)


@kernel(allocates=False)
def _cross(layouts: IntArray, mates: IntArray, slots: Slots, table: IntArray, rng: Rng) -> None:
    """Take the mate's rooms to one side of a line, where they fit."""
    for i in range(len(layouts)):
        layout, mate = layouts[i], mates[i]
        line = below(rng, slots.width)
        for slot in range(slots.required, len(layout)):
            if layout[slot, LEFT] > line and mate[slot, SHAPE] != ABSENT:
                layout[slot, SHAPE] = ABSENT
        for slot in range(len(layout)):
            shape, left, top = mate[slot, SHAPE], mate[slot, LEFT], mate[slot, TOP]
            if shape != ABSENT and (left > line or layout[slot, SHAPE] == ABSENT):
                put(layout, slot, table, shape, left, top, slots.width, slots.height)
