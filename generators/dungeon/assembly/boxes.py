"""The rectangles that rooms and corridors take up, on a plane without edges."""

from __future__ import annotations

from typing import NamedTuple

from pcg.core.kernel import kernel
from pcg.grid.directions import DOWN, DX, DY, LEFT, RIGHT
from pcg.kinds.dungeon.records import Record, Records, int64, record_type

from ..layout.courses import Course, Mouth, hangs_from_a_door, leg_of, walled_leg
from ..library.shapes import Shapes

BOX = record_type("left top right bottom is_floor")
"""A room, a corridor's walls or their face, or, if it `is_floor`, one leg of a corridor."""
BOXES_PER_CORRIDOR = 6


class Rect(NamedTuple):
    """`right` and `bottom` lie just past it."""

    left: int
    top: int
    right: int
    bottom: int


@kernel(allocates=False)
def rect_of(placed: Record, table: Records) -> Rect:
    left, top, shape = int64(placed.left), int64(placed.top), table[placed.shape]
    return Rect(left, top, left + shape.width, top + shape.height)


@kernel(allocates=False)
def middle_of(rect: Rect) -> tuple[float, float]:
    return (rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2


@kernel(allocates=False)
def gaps(a: Rect, b: Rect) -> tuple[int, int]:
    """The columns and the rows between two rectangles. Where they overlap, it is below 0."""
    return max(a.left - b.right, b.left - a.right), max(a.top - b.bottom, b.top - a.bottom)


@kernel(allocates=False)
def door_on_edge(room: Rect, door: Record) -> tuple[int, int]:
    """Where a doorway, carried straight on, leaves its room's rectangle."""
    if DX[door.facing]:
        return room.right - 1 if door.facing == RIGHT else room.left, room.top + door.y
    return room.left + door.x, room.bottom - 1 if door.facing == DOWN else room.top


@kernel(allocates=False)
def course_between(a: Rect, near: Record, b: Rect, far: Record, turn: int, sideways: int) -> Course:
    """The corridor from a door of one room to a door of another."""
    (x0, y0), (x1, y1), width = door_on_edge(a, near), door_on_edge(b, far), near.width
    x0, y0 = x0 + _outside(DX[near.facing], width), y0 + _outside(DY[near.facing], width)
    x1, y1 = x1 + _outside(DX[far.facing], width), y1 + _outside(DY[far.facing], width)
    return Course(x0, y0, x1, y1, turn, sideways, width)


@kernel(allocates=False)
def _outside(step: int, width: int) -> int:
    return step if step >= 0 else -width


@kernel(allocates=False)
def set_box(box: Record, rect: Rect, is_floor: int) -> None:
    box.left, box.top, box.right, box.bottom = rect
    box.is_floor = is_floor


@kernel(allocates=False)
def corridor_boxes(out: Records, course: Course, first: int, last: int, shapes: Shapes) -> int:
    """Write the boxes of a corridor whose doors have those two facings. Returns their number."""
    count, headroom = 0, shapes.headroom
    for leg in range(3):
        left, top, right, bottom = leg_of(course, leg)
        set_box(out[count], Rect(left, top, right, bottom), int64(1))
        count += 1
        if not shapes.shared:
            near, far = Mouth(int64(first), int64(0)), Mouth(int64(last), int64(0))
            left, top, right, bottom = walled_leg(course, leg, near, far, headroom)
            set_box(out[count], Rect(left, top, right, bottom), int64(0))
            count += 1
        elif headroom and not hangs_from_a_door(course, left, right, first, last):
            set_box(out[count], Rect(left, top - headroom, right, top), int64(0))
            count += 1
    return count


@kernel(allocates=False)
def are_free(boxes: Records, first: int, end: int, window: Rect) -> bool:
    """Whether the boxes from `first` to `end` are in the window and clear of all earlier ones.
    Two floors need a wall between them, and so do a floor and the window's edge.
    """
    for new in boxes[first:end]:
        left, top, right, bottom, wall = new.left, new.top, new.right, new.bottom, new.is_floor
        if min(left - window.left, top - window.top) < wall:
            return False
        if min(window.right - right, window.bottom - bottom) < wall:
            return False
        for number in range(first - 1, -1, -1):  # The latest are the likeliest to be near.
            old = boxes[number]
            across, down = (
                max(left - old.right, old.left - right),
                max(top - old.bottom, old.top - bottom),
            )
            if max(across, down) < wall & old.is_floor:
                return False
    return True


@kernel(allocates=False)
def rect_in(box: Record) -> Rect:
    return Rect(box.left, box.top, box.right, box.bottom)


@kernel(allocates=False)
def enclose(box: Record, rect: Rect, margin: int) -> None:
    """Widen a box until it holds a rectangle and a margin around that."""
    box.left, box.top = min(box.left, rect.left - margin), min(box.top, rect.top - margin)
    box.right = max(box.right, rect.right + margin)
    box.bottom = max(box.bottom, rect.bottom + margin)


@kernel(allocates=False)
def gather(boxes: Records, room: Rect, reach: int, out: Records) -> int:
    """Copy the boxes that are within reach of a room. Returns their number."""
    count = 0
    for box in boxes:
        across = max(room.left - box.right, box.left - room.right)
        if max(across, room.top - box.bottom, box.top - room.bottom) < reach:
            out[count] = box
            count += 1
    return count


@kernel(allocates=False)
def space_outside(
    boxes: Records, room: Rect, door: Record, window: Rect, needed: int, ample: int
) -> float:
    """How open it is in front of a door: 0 if no square of the `needed` side fits there, and up to
    1 if it is clear for the `ample` distance, with space to both sides.
    """
    facing, sideways = door.facing, DX[door.facing] != 0
    first = (room.top + door.y if sideways else room.left + door.x) - 1
    end, margin = first + door.width + 2, ample // 5
    low, high = (window.top, window.bottom) if sideways else (window.left, window.right)
    edges = (
        window.right - room.right,
        window.bottom - room.bottom,
        room.left - window.left,
        room.top - window.top,
    )
    ahead = around = min(ample, edges[facing])
    for box in boxes:
        if facing == RIGHT:
            near, far = box.left - room.right, box.right - room.right
        elif facing == DOWN:
            near, far = box.top - room.bottom, box.bottom - room.bottom
        elif facing == LEFT:
            near, far = room.left - box.right, room.left - box.left
        else:
            near, far = room.top - box.bottom, room.top - box.top
        if far <= 0:
            continue
        start, stop = (box.top, box.bottom) if sideways else (box.left, box.right)
        if start < end + margin and stop > first - margin:
            around = min(around, near)
        if start < end and stop > first:
            ahead = min(ahead, near)
        elif near < needed and stop <= first:
            low = max(low, stop)
        elif near < needed:
            high = min(high, start)
    if min(ahead, high - low) < needed:
        return 0.0
    return float((ahead + max(around, 0)) / (2 * ample))
