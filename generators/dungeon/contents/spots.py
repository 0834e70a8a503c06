"""Where in a room a thing goes: on the room's marks for it if there are any, or else on a spot."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import ByteArray
from pcg.core.kernel import kernel
from pcg.grid.directions import AROUND, DOWN, LEFT, RIGHT, UP
from pcg.kinds.dungeon.archetypes import PORTAL
from pcg.kinds.dungeon.records import Record, int64

from ..layout.slots import ABSENT
from ..library.marks import FOR_ENEMY, MAX_MARKS
from ..library.shapes import DOOR_CODE, WALKABLE, Shapes

_RING_X, _RING_Y = np.array(AROUND).T.copy()


@kernel(allocates=False)
def has_marks(room: Record, shapes: Shapes, use: int) -> bool:
    return bool(shapes.table[room.shape].uses & use)


@kernel(allocates=False)
def has_place(room: Record, shapes: Shapes, use: int) -> bool:
    shape = shapes.table[room.shape]
    if shape.uses & use:
        return _free_mark(room, shapes, use) != ABSENT
    return bool(room.front_spots + room.back_spots < shape.end - shape.first_spot)


@kernel(allocates=False)
def take_place(room: Record, shapes: Shapes, stride: int, use: int) -> int:
    """The tile of a room's next place for a `use`, such as FOR_KEY; or 0 if it has none left."""
    if not has_place(room, shapes, use):
        return 0
    shape = shapes.table[room.shape]
    if shape.uses & use:
        mark = _free_mark(room, shapes, use)
        room.marks_taken |= 1 << mark
        spot = shapes.spots[shape.first_mark + mark]
    elif use == FOR_ENEMY:
        room.back_spots += 1
        spot = shapes.spots[shape.end - room.back_spots]
    else:
        spot = shapes.spots[shape.first_spot + room.front_spots]
        room.front_spots += 1
    if use == FOR_ENEMY:
        room.enemies += 1
    else:
        room.items += 1
    return int((room.y + spot.y) * stride + room.x + spot.x)


@kernel(allocates=False)
def is_reserved(room: Record, shapes: Shapes, stride: int, tile: int) -> bool:
    """Whether a tile before one of the room's doors has a mark or an object of the game's own."""
    shape = shapes.table[room.shape]
    for n in range(shape.first_mark, shape.first_spot):
        if (room.y + shapes.spots[n].y) * stride + room.x + shapes.spots[n].x == tile:
            return True
    return False


@kernel(allocates=False)
def _free_mark(room: Record, shapes: Shapes, use: int) -> int:
    """The first to be tried goes by the room's place, so that each mark is used in some dungeon."""
    shape = shapes.table[room.shape]
    count = min(shape.first_spot - shape.first_mark, MAX_MARKS)
    for n in range(count):
        mark = (room.x + room.y + n) % count
        if shapes.spots[shape.first_mark + mark].uses & use and not room.marks_taken >> mark & 1:
            return int(mark)
    return ABSENT


@kernel(allocates=False)
def place_aside(room: Record, shapes: Shapes, grid: ByteArray) -> int:
    """A room's next place that the hero can walk round, or 0: the floor around it is one run, and
    it is in no doorway's mouth.
    """
    while True:
        tile = take_place(room, shapes, grid.shape[1], int64(1 << PORTAL))
        if not tile:
            return 0
        y, x = divmod(tile, grid.shape[1])
        runs, before = 0, grid[y + _RING_Y[-1], x + _RING_X[-1]] >= WALKABLE
        is_at_a_door = False
        for n in range(len(_RING_X)):
            code = grid[y + _RING_Y[n], x + _RING_X[n]]
            runs, before = runs + (code >= WALKABLE and not before), code >= WALKABLE
            is_at_a_door |= code == DOOR_CODE
        if runs <= 1 and not is_at_a_door:
            return int(tile)


@kernel(allocates=False)
def cover(thing: Record, door: Record) -> None:
    thing.tile, thing.width, thing.height = door.tile, door.width, door.height


@kernel(allocates=False)
def inward(door: Record, stride: int) -> int:
    """The direction of a move through a door into its room."""
    if door.inward % stride:
        return RIGHT if door.inward > 0 else LEFT
    return DOWN if door.inward > 0 else UP
