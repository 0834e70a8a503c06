"""The course of one corridor, and the tiles that its floor and its walls take."""

from __future__ import annotations

from typing import NamedTuple

from pcg.core.kernel import kernel
from pcg.grid.directions import DOWN, LEFT, RIGHT, UP

BEND, KINK, NO_WAY = 3, 6, 10**9
"""Costs of corridors, in tiles. A kink is a sidestep too small to look meant. Between drawn rooms
it would show as a bulge, so there it is not allowed.
"""
USUAL_LENGTH = 14
"""About the longest corridor that still counts as short, apart from its width and its walls."""


class Mouth(NamedTuple):
    """One end of a corridor: the way that its door faces, and how far the door lies inside its
    room's rectangle.
    """

    facing: int
    recess: int


class Course(NamedTuple):
    """A corridor of three straight legs, drawn with a square brush from (x0, y0) to (x1, y1)."""

    x0: int
    y0: int
    x1: int
    y1: int
    turn: int
    """The column or row of the middle leg."""
    sideways: int
    """1 if the first and the last leg are horizontal."""
    width: int


@kernel(allocates=False)
def simple_course(line: Course, dx: int, bend: int) -> Course:
    """One of four ways between the ends of a line that leaves its door by the step `dx`: a Z along
    that door's axis, the two Ls, and a Z along the other axis.
    """
    x0, y0, x1, y1, _, _, width = line
    sideways = abs(dx) ^ (bend == 3)
    near, far = (x0, x1) if sideways else (y0, y1)
    turn = far if bend == 1 else near if bend == 2 else (near + far) // 2
    return Course(x0, y0, x1, y1, turn, sideways, width)


@kernel(allocates=False)
def leg_of(course: Course, leg: int) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of one leg's floor. The last two lie just past it."""
    x0, y0, x1, y1, turn, sideways, width = course
    if sideways:
        x0, x1 = turn if leg else x0, x1 if leg == 2 else turn
        y0, y1 = y1 if leg == 2 else y0, y1 if leg else y0
    else:
        y0, y1 = turn if leg else y0, y1 if leg == 2 else turn
        x0, x1 = x1 if leg == 2 else x0, x1 if leg else x0
    return min(x0, x1), min(y0, y1), max(x0, x1) + width, max(y0, y1) + width


@kernel(allocates=False)
def hangs_from_a_door(course: Course, left: int, right: int, first: int, last: int) -> bool:
    """Whether a leg runs straight down from a door, so that it has no wall's face above it.
    `first` and `last` are the facings of the corridor's doors.
    """
    below_one = (first == DOWN and left == course.x0) or (last == DOWN and left == course.x1)
    return below_one and right - left == course.width


@kernel(allocates=False)
def walled_leg(
    course: Course, leg: int, first: Mouth, last: Mouth, headroom: int
) -> tuple[int, int, int, int]:
    """As `leg_of`, with walls of its own all round. Where a leg runs straight out of a door, they
    stop at that room's rectangle.
    """
    x, y, end_x, end_y = leg_of(course, leg)
    left, top, right, bottom = x - 1, y - max(headroom, 1), end_x + 1, end_y + 1
    width = course.width
    for mouth, door_x, door_y in (first, course.x0, course.y0), (last, course.x1, course.y1):
        in_its_row = y == door_y and end_y == door_y + width
        in_its_column = x == door_x and end_x == door_x + width
        if mouth.facing == RIGHT and in_its_row and x >= door_x:
            left = max(left, door_x + mouth.recess)
        elif mouth.facing == LEFT and in_its_row and end_x <= door_x + width:
            right = min(right, door_x + width - mouth.recess)
        elif mouth.facing == DOWN and in_its_column and y >= door_y:
            top = max(top, door_y + mouth.recess)
        elif mouth.facing == UP and in_its_column and end_y <= door_y + width:
            bottom = min(bottom, door_y + width - mouth.recess)
    return left, top, right, bottom
