"""Rooms at absolute places. A fresh layout shares the whole map out among them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pcg.core.arrays import Array, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.grid.directions import CLOCKWISE_FROM_UP, DX, DY
from pcg.kinds.dungeon.records import Records, int64, record_type
from pcg.rng import Rng, below, heavy_tailed, uniform

from .layout.placing import Layouts, Placer, any_room, choose, impose, put, reroll, roll_priorities
from .layout.slots import ABSENT, EXIT, PLACEMENT, Slots
from .library.shapes import Shapes
from .options import PinnedRoomOptions
from .tree import Tree

_PIN = record_type("slot shape left top")
_CELL = record_type("first end x y width height")
"""A rectangle of the map, which is to be shared among the slots `order[first:end]`."""
_ADD, _REMOVE, _NUDGE, _INCH, _REROLL, _SWAP, _REFURNISH = range(7)
_CHANGES = np.repeat(np.arange(7), [2, 1, 6, 0, 4, 3, 4])
"""A mutation is a random one of these."""
_FINE_CHANGES = np.repeat(np.arange(7), [1, 1, 3, 6, 3, 8, 2])
"""For a route of an exact length. Most changes add an even number of moves, or many; inching the
start's or the exit's room along adds one or two."""
_FINE_BAND = 4
_MOST_PULLS = 40
_TRIES = 8
_ATTEMPTS = 32


class _Partition(NamedTuple):
    """Placer for `_sample`. Each slot has a point on the map and an area that it would like."""

    points: FloatArray
    areas: FloatArray
    order: IntArray
    stack: Records


class Places(Layouts):
    def __init__(
        self, slots: Slots, shapes: Shapes, pins: Records, attempts: int, changes: IntArray
    ) -> None:
        super().__init__(slots, shapes)
        self.changes = changes
        self._areas = (shapes.table["width"] + slots.gutter) * (
            shapes.table["height"] + slots.gutter
        )
        self._needs = (slots.pools * self._areas).sum(axis=1) / slots.pools.sum(axis=1)
        self.attempts = attempts
        """A fresh layout is the fullest of so many."""
        self.pins = pins
        """The rooms that never move."""

    def sample(self, count: int, rng: Rng) -> Array:
        rows, most = self.blank(count * self.attempts), len(self.slots.table)
        order, stack = np.empty(most, np.int64), np.empty(most + 1, _CELL)
        work = _Partition(np.empty((most, 2)), np.empty(most), order, stack)
        _sample(rows.view(PLACEMENT), self._needs, work, self.placer(), rng)
        self._pin(rows)
        if self.attempts == 1:
            return rows
        shapes = rows.view(PLACEMENT)["shape"]
        covered = np.where(shapes == ABSENT, 0, self._areas[shapes]).sum(axis=1)
        covered *= (shapes[:, : self.slots.required] != ABSENT).all(axis=1)
        fullest = covered.reshape(count, -1).argmax(axis=1) + self.attempts * np.arange(count)
        return np.asarray(rows[fullest])

    def mutate(self, rows: Array, rng: Rng) -> None:
        _mutate(rows.view(PLACEMENT), self.changes, self.placer(), rng)
        self._pin(rows)

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        _cross(rows.view(PLACEMENT), mates.view(PLACEMENT), self.placer(), rng)
        self._pin(rows)

    def _pin(self, rows: Array) -> None:
        if len(self.pins):
            _pin(rows.view(PLACEMENT), self.pins, self.shapes)


class Rooms(Tree):
    """Furnished rooms that fill the map, joined by corridors. The best-looking, and the quickest
    to meet a tight recipe.
    """

    name = "dungeon.rooms"
    style_budget = 3_000
    Options = PinnedRoomOptions

    def layout(self) -> Layouts:
        # Rooms at places of their own would hardly ever touch, or have their few doors in line.
        if not self.shapes.shared and not self.sketch:
            return super().layout()
        first = len(self.shapes.table) - len(self.patches)
        pins = [
            (slot, first + n, *self.patches[n].corner)
            for n, slot in enumerate(self.requirements.pinned)
        ]
        slots = self.slots._replace(gutter=self.slots.gutter + self.gutter)
        # Where no evaluation can be spared for style, a fresh layout has to look good as it is.
        attempts = min(_ATTEMPTS, self.batch_limit) if self.spawner.enemies_matter else 1
        route = self.brief.band("path_length")
        changes = _FINE_CHANGES if route.high - route.low < _FINE_BAND else _CHANGES
        return Places(slots, self.shapes, np.array(pins, _PIN), attempts, changes)


@kernel(allocates=False)
def _pin(layouts: Records, pins: Records, shapes: Shapes) -> None:
    for i in range(len(layouts)):
        for pin in pins:
            impose(layouts[i], pin.slot, shapes, pin.shape, pin.left, pin.top)


@kernel(allocates=False)
def _scatter(work: _Partition, slots: Slots, needs: FloatArray, rng: Rng) -> None:
    """Random points for the slots, with those that must be linked drawn together."""
    points = work.points
    for slot in range(len(points)):
        points[slot, 0], points[slot, 1] = uniform(rng), uniform(rng)
        work.areas[slot] = needs[slots.table[slot].pool] * (0.75 + 0.7 * uniform(rng))
    links = len(slots.links)
    for step in range(links * (4 + below(rng, min(4 + links, _MOST_PULLS)))):
        a, b = slots.links[step % links, 0], slots.links[step % links, 1]
        for axis in range(2):
            pull = 0.25 * (points[b, axis] - points[a, axis])
            points[a, axis] += pull
            points[b, axis] -= pull


@kernel(allocates=False)
def _sample(
    layouts: Records, needs: FloatArray, work: _Partition, placer: Placer, rng: Rng
) -> None:
    """Halve the map again and again, as a k-d tree does, until each slot has a cell of its own."""
    slots, gutter = placer.slots, placer.slots.gutter
    points, order, stack = work.points, work.order, work.stack
    for i in range(len(layouts)):
        layout = layouts[i]
        roll_priorities(layout, rng)
        _scatter(work, slots, needs, rng)
        first, end, pending = 0, slots.fewest + below(rng, slots.most - slots.fewest + 1), 0
        for slot in range(end):
            order[slot] = slot
        x, y, width, height = 0, 0, slots.width + gutter, slots.height + gutter
        while True:
            if end - first == 1:
                slot, width, height = order[first], width - gutter, height - gutter
                _settle(layout, slot, (x, y, width, height), placer, rng)
                if pending == 0:
                    break
                pending -= 1
                cell = stack[pending]
                first, end, x, y = cell.first, cell.end, cell.x, cell.y
                width, height = cell.width, cell.height
                continue
            axis = int(height > width * (0.8 + 0.3 * uniform(rng)))
            middle = first + 1 + int((end - first - 1) * (0.3 + 0.4 * uniform(rng)))
            for n in range(first + 1, end):
                while n > first and points[order[n], axis] < points[order[n - 1], axis]:
                    order[n], order[n - 1] = order[n - 1], order[n]
                    n -= 1
            near = total = 0.0
            for n in range(first, end):
                total += work.areas[order[n]]
                near += work.areas[order[n]] * (n < middle)
            cut = int((height if axis else width) * near / total + 0.5)
            cell = stack[pending]
            cell.first, cell.end, cell.x, cell.y = middle, end, x + cut * (1 - axis), y + cut * axis
            cell.width, cell.height = width - cut * (1 - axis), height - cut * axis
            pending, end = pending + 1, middle
            width, height = (width, cut) if axis else (cut, height)


@kernel(allocates=False)
def _settle(
    layout: Records, slot: int, rectangle: tuple[int, int, int, int], placer: Placer, rng: Rng
) -> None:
    """Give an empty slot a room that fills a free rectangle well, if any fits."""
    (x, y, width, height), table = rectangle, placer.shapes.table
    shape = choose(layout, slot, (width, height), slot > EXIT, placer, rng)
    if shape != ABSENT:
        layout[slot].shape = shape
        layout[slot].left = x + below(rng, width - table[shape].width + 1)
        layout[slot].top = y + below(rng, height - table[shape].height + 1)


@kernel(allocates=False)
def _settle_near(layout: Records, slot: int, x: int, y: int, placer: Placer, rng: Rng) -> None:
    """`_settle` in the free rectangle around a point. A required room may push others out."""
    slots, table = placer.slots, placer.shapes.table
    gutter = slots.gutter if below(rng, 4) else -1
    left, top, right, bottom = 0, 0, slots.width, slots.height
    shift = below(rng, len(layout))
    for n in range(len(layout)):
        other = layout[(n + shift) % len(layout)]
        if other.shape == ABSENT:
            continue
        x0, x1 = other.left - gutter, other.left + table[other.shape].width + gutter
        y0, y1 = other.top - gutter, other.top + table[other.shape].height + gutter
        if x0 >= right or x1 <= left or y0 >= bottom or y1 <= top:
            continue
        if max(x0 - x, x - x1) >= max(y0 - y, y - y1):
            left, right = (left, x0) if 2 * x < x0 + x1 else (x1, right)
        else:
            top, bottom = (top, y0) if 2 * y < y0 + y1 else (y1, bottom)
    _settle(layout, slot, (left, top, right - left, bottom - top), placer, rng)
    if layout[slot].shape == ABSENT and slot < slots.required and below(rng, 4) == 0:
        shape = choose(layout, slot, (slots.width, slots.height), False, placer, rng)
        if shape != ABSENT:
            left = max(0, min(x - table[shape].width // 2, slots.width - table[shape].width))
            top = max(0, min(y - table[shape].height // 2, slots.height - table[shape].height))
            impose(layout, slot, placer.shapes, shape, left, top)


@kernel(allocates=False)
def _mutate(layouts: Records, changes: IntArray, placer: Placer, rng: Rng) -> None:
    slots, table = placer.slots, placer.shapes.table
    for i in range(len(layouts)):
        layout = layouts[i]
        for _ in range(heavy_tailed(rng, 3)):
            change = changes[below(rng, len(changes))]
            slot = below(rng, EXIT + 1) if change == _INCH else any_room(layout, rng)
            shape, x, y = int64(layout[slot].shape), layout[slot].left, layout[slot].top
            if change <= _REMOVE or shape == ABSENT:
                if change == _REMOVE:
                    layout[slot].shape = ABSENT
                if change != _REMOVE or slot < slots.required:
                    _add(layout, placer, rng)
            elif change <= _INCH:
                step, facing = 1 + below(rng, 3 - (change == _INCH)), below(rng, 4)
                for turn in range(4):
                    direction = CLOCKWISE_FROM_UP[(facing + turn) & 3]
                    left, top = x + step * DX[direction], y + step * DY[direction]
                    if put(layout, slot, shape, left, top, placer):
                        break
            elif change == _REROLL:
                reroll(layout, slot, rng)
            else:
                other = any_room(layout, rng) if change == _SWAP else slot
                x, y = x + table[shape].width // 2, y + table[shape].height // 2
                u = layout[other].left + table[layout[other].shape].width // 2
                v = layout[other].top + table[layout[other].shape].height // 2
                layout[slot].shape = layout[other].shape = ABSENT
                _settle_near(layout, slot, u, v, placer, rng)
                if other != slot:
                    _settle_near(layout, other, x, y, placer, rng)


@kernel(allocates=False)
def _add(layout: Records, placer: Placer, rng: Rng) -> None:
    """Look for a place for the first empty slot."""
    slot = 0
    while slot < len(layout) - 1 and layout[slot].shape != ABSENT:
        slot += 1
    for _ in range(_TRIES):
        if layout[slot].shape == ABSENT:
            x, y = below(rng, placer.slots.width), below(rng, placer.slots.height)
            _settle_near(layout, slot, x, y, placer, rng)


@kernel(allocates=False)
def _cross(layouts: Records, mates: Records, placer: Placer, rng: Rng) -> None:
    """Take the mate's rooms to one side of a line, where they fit."""
    for i in range(len(layouts)):
        layout, mate = layouts[i], mates[i]
        line = below(rng, placer.slots.width)
        for slot in range(placer.slots.required, len(layout)):
            if layout[slot].left > line and mate[slot].shape != ABSENT:
                layout[slot].shape = ABSENT
        for slot in range(len(layout)):
            shape, left, top = mate[slot].shape, mate[slot].left, mate[slot].top
            if shape != ABSENT and (left > line or layout[slot].shape == ABSENT):
                put(layout, slot, shape, left, top, placer)
