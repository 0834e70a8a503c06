"""Closing a loop where rooms are joined wall to wall: a room that meets two doors at once."""

from __future__ import annotations

from pcg.core.kernel import kernel
from pcg.grid.directions import DX, DY, opposite
from pcg.kinds.dungeon.records import Record, Records, int64
from pcg.rng import Rng, below, uniform

from ..library.shapes import Shapes
from .placing import Placer, any_room, obstacle, put
from .slots import ABSENT

_TRIES = 12
_NEAR = 20
"""The most tiles between the two doors, each way."""


@kernel(allocates=False)
def close_loop(layout: Records, slot: int, placer: Placer, rng: Rng) -> bool:
    """Give an empty slot a room between two free doors, if it finds one that fits."""
    shapes, slots = placer.shapes, placer.slots
    table, doors, pool = shapes.table, shapes.doors, slots.pools[slots.table[slot].pool]
    for _ in range(_TRIES):
        parent = any_room(layout, rng)
        if layout[parent].shape == ABSENT or slots.table[parent].most_links <= 2:
            continue
        held = table[layout[parent].shape]
        near = doors[held.first_door + below(rng, held.end_door - held.first_door)]
        x, y = _outside(layout[parent], near)
        far, u, v = _free_door_near(layout, parent, (x, y), placer, rng)
        if far == ABSENT or _is_covered(layout, table, x, y):
            continue
        best, total = (int64(ABSENT), int64(0), int64(0)), 0.0
        for shape in range(len(table)):
            for own in doors[table[shape].first_door : table[shape].end_door]:
                left, top = x - own.x, y - own.y
                if (
                    pool[shape] > 0
                    and _matches(own, near)
                    and _has_door(shapes, shape, u - left, v - top, doors[far])
                    and obstacle(layout, shapes, shape, left, top) == ABSENT
                ):
                    total += pool[shape]
                    best = (shape, left, top) if uniform(rng) * total < pool[shape] else best
        if total and put(layout, slot, best[0], best[1], best[2], placer):
            layout[slot].parent = parent
            return True
    return False


@kernel(allocates=False)
def _outside(placed: Record, door: Record) -> tuple[int, int]:
    return placed.left + door.x + DX[door.facing], placed.top + door.y + DY[door.facing]


@kernel(allocates=False)
def _matches(door: Record, other: Record) -> bool:
    return bool(door.fit == other.fit and door.facing == opposite(other.facing))


@kernel(allocates=False)
def _has_door(shapes: Shapes, shape: int, x: int, y: int, other: Record) -> bool:
    found = False
    for door in shapes.doors[shapes.table[shape].first_door : shapes.table[shape].end_door]:
        found |= door.x == x and door.y == y and _matches(door, other)
    return found


@kernel(allocates=False)
def _is_covered(layout: Records, table: Records, x: int, y: int) -> bool:
    covered = False
    for placed in layout:
        if placed.shape != ABSENT:
            shape = table[placed.shape]
            covered |= 0 <= x - placed.left < shape.width and 0 <= y - placed.top < shape.height
    return covered


@kernel(allocates=False)
def _free_door_near(
    layout: Records, parent: int, at: tuple[int, int], placer: Placer, rng: Rng
) -> tuple[int, int, int]:
    """A random free door of another room than `parent` that faces a tile from nearby, or ABSENT;
    and the tile outside it.
    """
    table, doors = placer.shapes.table, placer.shapes.doors
    chosen, count = (int64(ABSENT), int64(0), int64(0)), 0
    for slot in range(len(layout)):
        shape = layout[slot].shape
        if shape == ABSENT or slot == parent or placer.slots.table[slot].most_links <= 2:
            continue
        near = max(_NEAR, table[shape].width, table[shape].height)
        for number in range(table[shape].first_door, table[shape].end_door):
            (x, y), facing = _outside(layout[slot], doors[number]), doors[number].facing
            faces = (at[0] - x) * DX[facing] + (at[1] - y) * DY[facing] > 0
            is_near = max(abs(at[0] - x), abs(at[1] - y)) <= near
            if faces and is_near and not _is_covered(layout, table, x, y):
                count += 1
                chosen = (number, x, y) if below(rng, count) == 0 else chosen
    return chosen
