"""What the genotypes share to edit a layout: choosing a shape, and putting it where it fits."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pcg.core.arrays import Array, FloatArray, IntArray
from pcg.core.genome import Genome
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.records import Records
from pcg.rng import Rng, below, uniform

from ..library.shapes import Shapes
from .slots import ABSENT, GENE_RANGE, PLACEMENT, Slots

_REPEAT = 0.02
"""The factor on a template's weight once the layout already uses it."""


class Placer(NamedTuple):
    """What a kernel needs in order to place rooms. `totals` and `uses` are scratch for `choose`."""

    slots: Slots
    shapes: Shapes
    totals: FloatArray
    uses: IntArray


class Layouts(Genome):
    """A row is a layout. No operator lets rooms overlap, or leave the map."""

    dtype = np.int16

    def __init__(self, slots: Slots, shapes: Shapes) -> None:
        self.slots, self.shapes = slots, shapes
        self.width = len(slots.table) * PLACEMENT.itemsize // np.dtype(self.dtype).itemsize

    def fault(self, rows: Array) -> str:
        layouts, slots = np.ascontiguousarray(rows).view(PLACEMENT), self.slots
        shapes, parents = layouts["shape"], layouts["parent"]
        if shapes.min() < ABSENT or shapes.max() >= len(self.shapes.table):
            return "a room has a shape that the templates do not"
        placed = layouts[shapes != ABSENT]
        sizes = self.shapes.table[placed["shape"]]
        for corner, side, length in ("left", "width", slots.width), ("top", "height", slots.height):
            if ((placed[corner] < 0) | (placed[corner] + sizes[side] > length)).any():
                return "a room reaches off the map"
        if parents.min() < ABSENT or parents.max() >= len(slots.table):
            return "a room hangs from a slot that does not exist"
        above = np.where(shapes == ABSENT, ABSENT, parents)
        for _ in range(len(slots.table).bit_length()):  # Each round looks twice as far up.
            above = np.where(above == ABSENT, ABSENT, np.take_along_axis(above, above, axis=1))
        return "rooms hang from each other in a circle" if (above != ABSENT).any() else ""

    def blank(self, count: int) -> Array:
        return np.full((count, self.width), ABSENT, self.dtype)

    def placer(self) -> Placer:
        count = len(self.shapes.table)
        return Placer(self.slots, self.shapes, np.empty(count), np.zeros(count, np.int64))


@kernel(allocates=False)
def draw(totals: FloatArray, rng: Rng) -> int:
    """A weighted random index. `totals` has the running totals of the weights."""
    mark, index = uniform(rng) * totals[-1], 0
    while index < len(totals) - 1 and totals[index] <= mark:
        index += 1
    return index


@kernel(allocates=False)
def choose(
    layout: Records, slot: int, space: tuple[int, int], snug: bool, placer: Placer, rng: Rng
) -> int:
    """A random shape from a slot's pool that fits `space`, or ABSENT. It favours templates that
    the layout does not have yet and, if `snug`, those that fill the space.
    """
    table, pool = placer.shapes.table, placer.slots.pools[placer.slots.table[slot].pool]
    width, height = space
    for placed in layout:
        if placed.shape != ABSENT:
            placer.uses[table[placed.shape].template] += 1
    total = 0.0
    for shape in range(len(table)):
        uses = placer.uses[table[shape].template]
        if (
            table[shape].width <= width
            and table[shape].height <= height
            and uses < table[shape].limit
        ):
            area = float(table[shape].width * table[shape].height) if snug else 1.0
            total += pool[shape] * area * area * area * area * (_REPEAT / uses if uses else 1.0)
        placer.totals[shape] = total
    for placed in layout:
        if placed.shape != ABSENT:
            placer.uses[table[placed.shape].template] = 0
    return draw(placer.totals, rng) if total else ABSENT


@kernel(allocates=False)
def obstacle(layout: Records, shapes: Shapes, shape: int, left: int, top: int) -> int:
    """A slot whose room shares more than it may with this shape at this place, or ABSENT."""
    table, shared = shapes.table, shapes.shared
    right, bottom = left + table[shape].width - shared, top + table[shape].height - shared
    for slot in range(len(layout)):
        other, x, y = layout[slot].shape, layout[slot].left, layout[slot].top
        if (
            other != ABSENT
            and x < right
            and y < bottom
            and left < x + table[other].width - shared
            and top < y + table[other].height - shared
        ):
            return slot
    return ABSENT


@kernel(allocates=False)
def put(layout: Records, slot: int, shape: int, left: int, top: int, placer: Placer) -> bool:
    """Give a slot that shape and place, if it is on the map, free, and within its limit."""
    table, width, height = placer.shapes.table, placer.slots.width, placer.slots.height
    if (
        min(left, top) < 0
        or left + table[shape].width > width
        or top + table[shape].height > height
    ):
        return False
    old, layout[slot].shape = layout[slot].shape, ABSENT
    uses = 0
    for other in range(len(layout)):
        held = layout[other].shape
        uses += held != ABSENT and table[held].template == table[shape].template
    if uses >= table[shape].limit or obstacle(layout, placer.shapes, shape, left, top) != ABSENT:
        layout[slot].shape = old
        return False
    layout[slot].shape, layout[slot].left, layout[slot].top = shape, left, top
    return True


@kernel(allocates=False)
def impose(layout: Records, slot: int, shapes: Shapes, shape: int, left: int, top: int) -> None:
    """Give a slot that shape and place, and empty the slots that are in the way."""
    layout[slot].shape = ABSENT
    while obstacle(layout, shapes, shape, left, top) != ABSENT:
        layout[obstacle(layout, shapes, shape, left, top)].shape = ABSENT
    layout[slot].shape, layout[slot].left, layout[slot].top = shape, left, top


@kernel(allocates=False)
def roll_priorities(layout: Records, rng: Rng) -> None:
    for placed in layout:
        placed.parent = ABSENT
        placed.link_gene = below(rng, GENE_RANGE)
        placed.lock_gene = below(rng, GENE_RANGE)
        placed.prize_gene = below(rng, GENE_RANGE)


@kernel(allocates=False)
def reroll(layout: Records, slot: int, rng: Rng) -> None:
    value, gene = below(rng, GENE_RANGE), below(rng, 3)
    if gene == 0:
        layout[slot].link_gene = value
    elif gene == 1:
        layout[slot].lock_gene = value
    else:
        layout[slot].prize_gene = value


@kernel(allocates=False)
def any_room(layout: Records, rng: Rng) -> int:
    """A slot that is filled, if any is."""
    chosen = rooms = 0
    for slot in range(len(layout)):
        if layout[slot].shape != ABSENT:
            rooms += 1
            chosen = slot if below(rng, rooms) == 0 else chosen
    return chosen
