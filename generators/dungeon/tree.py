"""A tree of rooms that are joined door to door, after Valtchanov and Brown."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import Array
from pcg.core.genome import Seed
from pcg.core.kernel import kernel
from pcg.grid.directions import DX, DY, opposite
from pcg.kinds.dungeon.records import Record, Records, record_type
from pcg.rng import Rng, below, uniform

from .base import RoomGenerator
from .layout.loops import close_loop
from .layout.matching import Matching
from .layout.placing import Layouts, Placer, any_room, choose, put, reroll, roll_priorities
from .layout.slots import ABSENT, EXIT, LINKING_PERCENT, PLACEMENT, Slots
from .library.shapes import Library

_REROLL, _GROW, _TRIM, _SWAP = 0.25, 0.35, 0.4, 0.7
"""Running totals of the chances of mutations. The rest slide a branch."""
_TRIES = 60
_LONGEST_STUB = 3
_GROWTH = record_type("slot anchor closing")
"""The slots in the order in which they are filled, each with its required parent, if any, and the
chance in percent that it first tries to close a loop.
"""


class Branches(Layouts):
    """The exit is the root, so that the rooms which must come last are sure of a place."""

    def __init__(self, slots: Slots, library: Library, loops: int) -> None:
        super().__init__(slots, library.shapes)
        Matching(library).require_facing_doors()
        anchors = {EXIT: ABSENT} | {boss: EXIT for _, boss in slots.links.tolist()}
        rest = [slot for slot in range(slots.rooms) if slot not in anchors]
        # Required rooms are spread over the first part of the growth, the start last of them.
        due = {slot: (slot or slots.required) / slots.required for slot in rest}
        due |= {
            slot: 1.5 * (slot - slots.required) / slots.fewest
            for slot in rest
            if slot >= slots.required
        }
        order = [*anchors, *sorted(rest, key=due.__getitem__)]
        closing = 0 if self.shapes.corridors else min(300 * loops // slots.fewest, 95)
        steps = [
            (slot, anchors.get(slot, ABSENT), 0 if slot in anchors else closing) for slot in order
        ]
        self.growth = np.array(steps, _GROWTH)

    def sample(self, count: int, rng: Rng) -> Array:
        return self.grown(Seed().sample(count, rng))

    def grown(self, seeds: Array) -> Array:
        """A fresh tree from each row of seeds, which it uses up."""
        rows = self.blank(len(seeds))
        _sample(rows.view(PLACEMENT), self.growth, self.placer(), seeds)
        return rows

    def mutate(self, rows: Array, rng: Rng) -> None:
        layouts = rows.view(PLACEMENT)
        _vary(layouts, rows.copy().view(PLACEMENT), False, self.growth, self.placer(), rng)

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        _vary(rows.view(PLACEMENT), mates.view(PLACEMENT), True, self.growth, self.placer(), rng)


class Tree(RoomGenerator):
    """Rooms that branch from each other's doors, with short, mostly straight corridors."""

    name = "dungeon.tree"

    def layout(self) -> Layouts:
        return Branches(self.slots, self.library, self.spawner.dials.most["loops"].item())


@kernel(allocates=False)
def _attach(layout: Records, slot: int, anchor: int, placer: Placer, rng: Rng) -> bool:
    """Try doors of the rooms so far, with ever smaller rooms, until one fits behind a door."""
    slots, table, doors = placer.slots, placer.shapes.table, placer.shapes.doors
    shape = ABSENT
    for attempt in range(_TRIES):
        if attempt % 6 == 0:
            side = (max(slots.width, slots.height) + 1) // 2
            side = side if attempt < 24 else min(side, 23 - attempt // 3)
            space = min(side, slots.width), min(side, slots.height)
            smaller = choose(layout, slot, space, False, placer, rng)
            shape = shape if smaller == ABSENT else smaller
        if shape == ABSENT:
            shape = choose(layout, slot, (slots.width, slots.height), False, placer, rng)
        if shape == ABSENT:
            return False
        if slot == EXIT:
            left, top = below(rng, slots.width), below(rng, slots.height)
            left, top = left - left % placer.shapes.screen[0], top - top % placer.shapes.screen[1]
            if put(layout, slot, shape, left, top, placer):
                return True
            continue
        parent = any_room(layout, rng) if anchor == ABSENT else anchor
        links = int(parent != EXIT)
        for other in range(len(layout)):
            links += layout[other].shape != ABSENT and layout[other].parent == parent
        held = layout[parent].shape
        if held == ABSENT or links >= slots.table[parent].most_links:
            continue
        first = table[held].first_door
        door = doors[first + below(rng, table[held].end_door - first)]
        dx, dy = DX[door.facing], DY[door.facing]
        stub = below(rng, _LONGEST_STUB + 1) if placer.shapes.corridors else 0
        stub += door.width if stub else 1 - placer.shapes.shared
        first, count = table[shape].first_door, table[shape].end_door - table[shape].first_door
        shift = below(rng, count)
        for n in range(count):
            own = doors[first + (n + shift) % count]
            left = layout[parent].left + door.x + stub * dx - own.x
            top = layout[parent].top + door.y + stub * dy - own.y
            matches = own.facing == opposite(door.facing) and own.fit == door.fit
            if matches and put(layout, slot, shape, left, top, placer):
                layout[slot].parent = parent
                return True
    return False


@kernel(allocates=False)
def _add(layout: Records, step: Record, placer: Placer, rng: Rng) -> bool:
    """Fill a slot: so that it closes a loop, behind a linking room, or behind any room."""
    slot, between = step.slot, placer.slots.rooms + step.slot
    if step.closing and below(rng, 100) < step.closing and close_loop(layout, slot, placer, rng):
        return True
    may_link = placer.slots.linking != ABSENT and slot != EXIT
    is_direct = not may_link or below(rng, 100) >= LINKING_PERCENT
    for _ in range(1 + may_link):
        if is_direct and _attach(layout, slot, step.anchor, placer, rng):
            return True
        if not is_direct and _attach(layout, between, step.anchor, placer, rng):
            if _attach(layout, slot, between, placer, rng):
                return True
            layout[between].shape = ABSENT
        is_direct = not is_direct
    return False


@kernel(allocates=False)
def _grow(layout: Records, rooms: int, growth: Records, placer: Placer, rng: Rng) -> None:
    """Fill the required slots, and others until there are so many rooms."""
    slots = placer.slots
    spare, failures = rooms - slots.required, 0
    for slot in range(slots.required, slots.rooms):
        spare -= layout[slot].shape != ABSENT
    for n in range(len(growth)):
        slot = growth[n].slot
        if n > 0 and layout[EXIT].shape == ABSENT:
            return
        optional = slot >= slots.required
        if layout[slot].shape == ABSENT and (not optional or (spare > 0 and failures < rooms)):
            attached = _add(layout, growth[n], placer, rng)
            spare -= optional and attached
            failures += not attached


@kernel(allocates=False)
def _sample(layouts: Records, growth: Records, placer: Placer, seeds: Array) -> None:
    slots = placer.slots
    for i in range(len(layouts)):
        roll_priorities(layouts[i], seeds[i])
        rooms = slots.fewest + below(seeds[i], slots.most - slots.fewest + 1)
        _grow(layouts[i], rooms, growth, placer, seeds[i])


@kernel(allocates=False)
def _descends(layout: Records, slot: int, ancestor: int) -> bool:
    while slot != ancestor and slot != ABSENT and layout[slot].shape != ABSENT:
        slot = layout[slot].parent
    return slot == ancestor


@kernel(allocates=False)
def _prune(layout: Records, rooms: int) -> None:
    """Remove what does not hang from the exit, and each linking room that leads nowhere."""
    for slot in range(rooms, len(layout)):
        if layout[slot - rooms].shape == ABSENT or layout[slot - rooms].parent != slot:
            layout[slot].shape = ABSENT
    for slot in range(len(layout)):
        if layout[EXIT].shape == ABSENT or not _descends(layout, slot, EXIT):
            layout[slot].shape = ABSENT


@kernel(allocates=False)
def _vary(
    layouts: Records, donors: Records, cross: bool, growth: Records, placer: Placer, rng: Rng
) -> None:
    """Cut a branch, and graft on the donor's or grow another. A mutant is its own donor, and the
    branch then slides a little. What does not fit is pruned.
    """
    for i in range(len(layouts)):
        layout, donor, rooms = layouts[i], donors[i], 0
        for slot in range(placer.slots.rooms):
            rooms += layout[slot].shape != ABSENT
        slot = any_room(layout[: placer.slots.rooms], rng)
        choice = 1.0 if cross else uniform(rng)
        if choice < _REROLL:
            reroll(layout, slot, rng)
            continue
        if choice < _GROW:
            rooms += 1
        elif layout[slot].shape != ABSENT:
            rooms -= choice < _TRIM
            layout[slot].shape = ABSENT
            _prune(layout, placer.slots.rooms)
            # Doors that touch leave no play for a branch to slide in.
            if (
                choice > _SWAP
                and donor[slot].shape != ABSENT
                and (cross or placer.shapes.corridors)
            ):
                step, sideways = 0 if cross else 2 * below(rng, 2) - 1, below(rng, 2)
                dx = layout[slot].left - donor[slot].left + step * sideways
                dy = layout[slot].top - donor[slot].top + step * (1 - sideways)
                if not placer.shapes.corridors:
                    dx = dy = 0
                _graft(layout, donor, slot, dx, dy, placer)
        _grow(layout, rooms, growth, placer, rng)


@kernel(allocates=False)
def _graft(layout: Records, donor: Records, root: int, dx: int, dy: int, placer: Placer) -> None:
    for slot in range(len(layout)):
        shape, left, top = donor[slot].shape, donor[slot].left + dx, donor[slot].top + dy
        if (
            layout[slot].shape == ABSENT
            and shape != ABSENT
            and _descends(donor, slot, root)
            and put(layout, slot, shape, left, top, placer)
            and slot != root
        ):
            layout[slot].parent = donor[slot].parent
    _prune(layout, placer.slots.rooms)
