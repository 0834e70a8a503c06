"""A tree of rooms that are joined door to door, after Valtchanov and Brown."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import Array, IntArray
from pcg.core.errors import ImpossibleError
from pcg.core.genome import Seed
from pcg.core.kernel import kernel
from pcg.rng import Rng, below, uniform

from .base import RoomGenerator
from .layout.corridors import step_of
from .layout.graph import walk
from .layout.placing import Layouts, Scratch, any_room, choose, put, reroll, roll_priorities
from .layout.slots import ABSENT, EXIT, LEFT, MOST_LINKS, PARENT, POOL, SHAPE, TOP, Slots
from .library.shapes import DOORS, SPOTS, Library, Shapes

_REROLL, _GROW, _TRIM, _SWAP = 0.25, 0.35, 0.4, 0.7
"""Running totals of the chances of mutations. The rest slide a branch."""
_TRIES = 60
_LONGEST_STUB = 3


class Branches(Layouts):
    """The exit is the root, so that the rooms which must come last are sure of a place."""

    def __init__(self, slots: Slots, library: Library) -> None:
        super().__init__(slots, library.shapes)
        if not {facing ^ 2 for facing in _facings(library.shapes)} & _facings(library.shapes):
            raise ImpossibleError(
                "no room has a door that faces one of this room's or of any other's, so the set "
                "can never connect",
                "add one, or allow rotation",
                place=library.templates[0].place(),
            )
        anchors = walk(len(slots.table), slots.links.tolist(), EXIT)
        rest = [slot for slot in range(len(slots.table)) if slot not in anchors]
        # Required rooms are spread over the first part of the growth, the start last of them.
        due = {slot: (slot or slots.required) / slots.required for slot in rest}
        due |= {
            slot: 1.5 * (slot - slots.required) / slots.fewest
            for slot in rest
            if slot >= slots.required
        }
        order = [*anchors, *sorted(rest, key=due.__getitem__)]
        self.plan = np.array([(slot, anchors.get(slot, ABSENT)) for slot in order])
        """The slots in the order of their growth, each with the one it must hang from, if any."""

    def sample(self, count: int, rng: Rng) -> Array:
        return self.grown(Seed().sample(count, rng))

    def grown(self, seeds: Array) -> Array:
        """A fresh tree from each row of seeds, which it uses up."""
        rows = self.blank(len(seeds))
        _sample(self.tables(rows), self.plan, self.slots, self.shapes, self.scratch(), seeds)
        return rows

    def mutate(self, rows: Array, rng: Rng) -> None:
        self._vary(rows, rows.copy(), False, rng)

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        self._vary(rows, mates, True, rng)

    def _vary(self, rows: Array, donors: Array, cross: bool, rng: Rng) -> None:
        growth = self.plan, self.slots, self.shapes, self.scratch()
        _vary(self.tables(rows), self.tables(donors), cross, *growth, rng)


class Tree(RoomGenerator):
    """Rooms that branch from each other's doors, with short, mostly straight corridors."""

    name = "dungeon.tree"

    def layout(self) -> Branches:
        return Branches(self.slots, self.library)


def _facings(shapes: Shapes) -> set[int]:
    spans = shapes.table[:, [DOORS, SPOTS]].tolist()
    return {facing for first, end in spans for facing in shapes.points[first:end, 2].tolist()}


@kernel(allocates=False)
def _attach(
    layout: IntArray,
    slot: int,
    anchor: int,
    slots: Slots,
    shapes: Shapes,
    scratch: Scratch,
    rng: Rng,
) -> bool:
    """Try doors of the rooms so far, with ever smaller rooms, until one fits behind a door."""
    table, points, pool = shapes.table, shapes.points, slots.pools[slots.table[slot, POOL]]
    shape = ABSENT
    for attempt in range(_TRIES):
        if attempt % 6 == 0:
            side = (max(slots.width, slots.height) + 1) // 2
            side = side if attempt < 24 else min(side, 23 - attempt // 3)
            wide, high = min(side, slots.width), min(side, slots.height)
            smaller = choose(layout, pool, table, wide, high, False, scratch, rng)
            shape = shape if smaller == ABSENT else smaller
        if shape == ABSENT:
            shape = choose(layout, pool, table, slots.width, slots.height, False, scratch, rng)
        if shape == ABSENT:
            return False
        if slot == EXIT:
            left, top = below(rng, slots.width), below(rng, slots.height)
            if put(layout, slot, table, shape, left, top, slots.width, slots.height):
                return True
            continue
        parent = any_room(layout, rng) if anchor == ABSENT else anchor
        links = int(parent != EXIT)
        for other in range(len(layout)):
            links += layout[other, SHAPE] != ABSENT and layout[other, PARENT] == parent
        held = layout[parent, SHAPE]
        if held == ABSENT or links >= slots.table[parent, MOST_LINKS]:
            continue
        door = table[held, DOORS] + below(rng, table[held, SPOTS] - table[held, DOORS])
        dx, dy = step_of(points[door, 2])
        stub = below(rng, _LONGEST_STUB + 1)
        stub += slots.corridor * (stub > 0)
        first, count = table[shape, DOORS], table[shape, SPOTS] - table[shape, DOORS]
        offset = below(rng, count)
        for n in range(count):
            own = first + (n + offset) % count
            left = layout[parent, LEFT] + points[door, 0] + stub * dx - points[own, 0]
            top = layout[parent, TOP] + points[door, 1] + stub * dy - points[own, 1]
            if points[own, 2] == points[door, 2] ^ 2 and put(
                layout, slot, table, shape, left, top, slots.width, slots.height
            ):
                layout[slot, PARENT] = parent
                return True
    return False


@kernel(allocates=False)
def _grow(
    layout: IntArray,
    rooms: int,
    plan: IntArray,
    slots: Slots,
    shapes: Shapes,
    scratch: Scratch,
    rng: Rng,
) -> None:
    """Fill the required slots, and others until there are so many rooms."""
    spare, failures = rooms - slots.required, 0
    for slot in range(slots.required, len(layout)):
        spare -= layout[slot, SHAPE] != ABSENT
    for n in range(len(plan)):
        slot = plan[n, 0]
        if n > 0 and layout[EXIT, SHAPE] == ABSENT:
            return
        optional = slot >= slots.required
        if layout[slot, SHAPE] == ABSENT and (not optional or (spare > 0 and failures < rooms)):
            attached = _attach(layout, slot, plan[n, 1], slots, shapes, scratch, rng)
            spare -= optional and attached
            failures += not attached


@kernel(allocates=False)
def _sample(
    layouts: IntArray, plan: IntArray, slots: Slots, shapes: Shapes, scratch: Scratch, seeds: Array
) -> None:
    for i in range(len(layouts)):
        roll_priorities(layouts[i], seeds[i])
        rooms = slots.fewest + below(seeds[i], slots.most - slots.fewest + 1)
        _grow(layouts[i], rooms, plan, slots, shapes, scratch, seeds[i])


@kernel(allocates=False)
def _descends(layout: IntArray, slot: int, ancestor: int) -> bool:
    while slot != ancestor and slot != ABSENT and layout[slot, SHAPE] != ABSENT:
        slot = layout[slot, PARENT]
    return slot == ancestor


@kernel(allocates=False)
def _prune(layout: IntArray) -> None:
    for slot in range(len(layout)):
        if layout[EXIT, SHAPE] == ABSENT or not _descends(layout, slot, EXIT):
            layout[slot, SHAPE] = ABSENT


@kernel(allocates=False)
def _vary(
    layouts: IntArray,
    donors: IntArray,
    cross: bool,
    plan: IntArray,
    slots: Slots,
    shapes: Shapes,
    scratch: Scratch,
    rng: Rng,
) -> None:
    """Cut a branch, and graft on the donor's or grow another. A mutant is its own donor, and the
    branch then slides a little. What does not fit is pruned.
    """
    for i in range(len(layouts)):
        layout, donor, rooms = layouts[i], donors[i], 0
        for slot in range(len(layout)):
            rooms += layout[slot, SHAPE] != ABSENT
        slot = any_room(layout, rng)
        choice = 1.0 if cross else uniform(rng)
        if choice < _REROLL:
            reroll(layout, slot, rng)
            continue
        if choice < _GROW:
            rooms += 1
        elif layout[slot, SHAPE] != ABSENT:
            rooms -= choice < _TRIM
            layout[slot, SHAPE] = ABSENT
            _prune(layout)
            if choice > _SWAP and donor[slot, SHAPE] != ABSENT:
                step, sideways = 0 if cross else 2 * below(rng, 2) - 1, below(rng, 2)
                dx = layout[slot, LEFT] - donor[slot, LEFT] + step * sideways
                dy = layout[slot, TOP] - donor[slot, TOP] + step * (1 - sideways)
                _graft(layout, donor, slot, dx, dy, slots, shapes.table)
        _grow(layout, rooms, plan, slots, shapes, scratch, rng)


@kernel(allocates=False)
def _graft(
    layout: IntArray, donor: IntArray, root: int, dx: int, dy: int, slots: Slots, table: IntArray
) -> None:
    for slot in range(len(layout)):
        shape, left, top = donor[slot, SHAPE], donor[slot, LEFT] + dx, donor[slot, TOP] + dy
        if (
            layout[slot, SHAPE] == ABSENT
            and shape != ABSENT
            and _descends(donor, slot, root)
            and put(layout, slot, table, shape, left, top, slots.width, slots.height)
            and slot != root
        ):
            layout[slot, PARENT] = donor[slot, PARENT]
    _prune(layout)
