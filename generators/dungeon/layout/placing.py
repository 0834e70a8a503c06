"""What genotypes ask of a table of slots: which shape to take, and whether it has space."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pcg.core.arrays import Array, FloatArray, IntArray
from pcg.core.genome import Genome
from pcg.core.kernel import kernel
from pcg.rng import Rng, below

from ..contents.furnishing import draw
from ..library.shapes import HIGH, LIMIT, SOURCE, WIDE, Shapes
from .slots import ABSENT, GENE_RANGE, LEFT, LINK_GENE, PARENT, SHAPE, SLOT_COLUMNS, TOP, Slots

_REPEAT = 0.02
"""What is left of a template's weight once a layout has it."""


class Scratch(NamedTuple):
    totals: FloatArray
    uses: IntArray


class Layouts(Genome):
    """A row is a table of slots. No operator lets rooms overlap, or leave the map."""

    dtype = np.int16

    def __init__(self, slots: Slots, shapes: Shapes) -> None:
        self.slots, self.shapes = slots, shapes
        self.width = len(slots.table) * SLOT_COLUMNS

    def tables(self, rows: Array) -> IntArray:
        return rows.reshape(len(rows), len(self.slots.table), SLOT_COLUMNS)

    def fault(self, rows: Array) -> str:
        tables, slots = self.tables(rows).astype(np.int64), self.slots
        shapes, parents = tables[:, :, SHAPE], tables[:, :, PARENT]
        if shapes.min() < ABSENT or shapes.max() >= len(self.shapes.table):
            return "a room has a shape that the templates do not"
        corners = tables[shapes != ABSENT][:, [LEFT, TOP]]
        sizes = self.shapes.table[shapes[shapes != ABSENT]][:, [WIDE, HIGH]]
        if (corners < 0).any() or (corners + sizes > (slots.width, slots.height)).any():
            return "a room reaches off the map"
        if parents.min() < ABSENT or parents.max() >= len(slots.table):
            return "a room hangs from a slot that does not exist"
        above = np.where(shapes == ABSENT, ABSENT, parents)
        for _ in range(len(slots.table).bit_length()):  # Each round looks twice as far up.
            above = np.where(above == ABSENT, ABSENT, np.take_along_axis(above, above, axis=1))
        return "rooms hang from each other in a circle" if (above != ABSENT).any() else ""

    def blank(self, count: int) -> Array:
        return np.full((count, self.width), ABSENT, self.dtype)

    def scratch(self) -> Scratch:
        count = len(self.shapes.table)
        return Scratch(np.empty(count), np.zeros(count, np.int64))


@kernel(allocates=False)
def choose(
    layout: IntArray,
    pool: FloatArray,
    table: IntArray,
    width: int,
    height: int,
    snug: bool,
    scratch: Scratch,
    rng: Rng,
) -> int:
    """A shape of at most that size, within its limit and if possible new; or ABSENT. A `snug`
    one is likely to fill the space.
    """
    for slot in range(len(layout)):
        if layout[slot, SHAPE] != ABSENT:
            scratch.uses[table[layout[slot, SHAPE], SOURCE]] += 1
    total = 0.0
    for shape in range(len(table)):
        uses = scratch.uses[table[shape, SOURCE]]
        if (
            table[shape, WIDE] <= width
            and table[shape, HIGH] <= height
            and uses < table[shape, LIMIT]
        ):
            area = float(table[shape, WIDE] * table[shape, HIGH]) if snug else 1.0
            total += pool[shape] * area * area * area * area * (_REPEAT / uses if uses else 1.0)
        scratch.totals[shape] = total
    for slot in range(len(layout)):
        if layout[slot, SHAPE] != ABSENT:
            scratch.uses[table[layout[slot, SHAPE], SOURCE]] = 0
    return draw(scratch.totals, rng) if total else ABSENT


@kernel(allocates=False)
def obstacle(layout: IntArray, table: IntArray, shape: int, left: int, top: int) -> int:
    """A slot whose room shares more than a wall with this shape at this place, or ABSENT."""
    right, bottom = left + table[shape, WIDE] - 1, top + table[shape, HIGH] - 1
    for slot in range(len(layout)):
        other, x, y = layout[slot, SHAPE], layout[slot, LEFT], layout[slot, TOP]
        if (
            other != ABSENT
            and x < right
            and y < bottom
            and left < x + table[other, WIDE] - 1
            and top < y + table[other, HIGH] - 1
        ):
            return slot
    return ABSENT


@kernel(allocates=False)
def put(
    layout: IntArray,
    slot: int,
    table: IntArray,
    shape: int,
    left: int,
    top: int,
    width: int,
    height: int,
) -> bool:
    """Give a slot that shape and place, if it is on the map, free, and within its limit."""
    if min(left, top) < 0 or left + table[shape, WIDE] > width or top + table[shape, HIGH] > height:
        return False
    old, layout[slot, SHAPE] = layout[slot, SHAPE], ABSENT
    uses = 0
    for other in range(len(layout)):
        held = layout[other, SHAPE]
        uses += held != ABSENT and table[held, SOURCE] == table[shape, SOURCE]
    if uses >= table[shape, LIMIT] or obstacle(layout, table, shape, left, top) != ABSENT:
        layout[slot, SHAPE] = old
        return False
    layout[slot, SHAPE], layout[slot, LEFT], layout[slot, TOP] = shape, left, top
    return True


@kernel(allocates=False)
def impose(layout: IntArray, slot: int, table: IntArray, shape: int, left: int, top: int) -> None:
    """Give a slot that shape and place, and empty the slots that are in the way."""
    layout[slot, SHAPE] = ABSENT
    while obstacle(layout, table, shape, left, top) != ABSENT:
        layout[obstacle(layout, table, shape, left, top), SHAPE] = ABSENT
    layout[slot, SHAPE], layout[slot, LEFT], layout[slot, TOP] = shape, left, top


@kernel(allocates=False)
def roll_priorities(layout: IntArray, rng: Rng) -> None:
    for slot in range(len(layout)):
        layout[slot, PARENT] = ABSENT
        for column in range(LINK_GENE, SLOT_COLUMNS):
            layout[slot, column] = below(rng, GENE_RANGE)


@kernel(allocates=False)
def reroll(layout: IntArray, slot: int, rng: Rng) -> None:
    layout[slot, LINK_GENE + below(rng, SLOT_COLUMNS - LINK_GENE)] = below(rng, GENE_RANGE)


@kernel(allocates=False)
def any_room(layout: IntArray, rng: Rng) -> int:
    """A slot that is filled, if any is."""
    chosen = rooms = 0
    for slot in range(len(layout)):
        if layout[slot, SHAPE] != ABSENT:
            rooms += 1
            chosen = slot if below(rng, rooms) == 0 else chosen
    return chosen
