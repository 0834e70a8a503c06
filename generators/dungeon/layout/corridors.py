"""From placed rooms to a connected floor: stamping them, and digging corridors between doors."""

from __future__ import annotations

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.batch import (
    DEPTH,
    DOOR_TILE,
    FROM,
    HEIGHT,
    ROOM_COLUMNS,
    TAGS,
    TEMPLATE,
    TO,
    WIDTH,
    X,
    Y,
)
from pcg.kinds.dungeon.batch import DOOR_COLUMNS as _DOOR_COLUMNS
from pcg.kinds.dungeon.board import wide as widen

from ..library.shapes import (
    DOOR_CODE,
    DOORS,
    FLOOR_CODE,
    HIGH,
    PIXELS,
    ROCK,
    SOURCE,
    SPOTS,
    WALL_CODE,
    WIDE,
    Shapes,
)
from .slots import ABSENT, LEFT, LINK_GENE, MOST_LINKS, PARENT, ROLES, SHAPE, START, TOP

# Our own columns of the batch's `rooms` and `doors`. The two sides of a link are rows 2n and
# 2n + 1, and INWARD is the step from a door into its room. A room's GROUP leads to the one that
# stands for all that it is connected to. ABOVE is the room on the way to the start, and ENTRY the
# row of the door from it. ORDER lists the rooms, nearest the start first.
SLOT, ITS_SHAPE, LINKS, GROUP = range(ROOM_COLUMNS, ROOM_COLUMNS + 4)
ABOVE, ENTRY, ORDER, LOOPED = range(GROUP + 1, GROUP + 5)
INWARD = _DOOR_COLUMNS
OUR_ROOM_COLUMNS, OUR_DOOR_COLUMNS = LOOPED + 1, INWARD + 1

PAIRS_A_ROOM = 16
_COST, _A, _B = range(3)
_WANTED, _KIN = -2000, -1000
"""Costs that put required links first, and then those of a room to its parent."""
_WALL_TO_WALL, _BEND, _KINK, _NO_WAY = -1, 3, 6, 10**9
"""Costs of corridors, in tiles. A kink is a sidestep too small to look meant."""


@kernel(allocates=False)
def dig(
    layouts: IntArray,
    slots: IntArray,
    wanted: IntArray,
    shapes: Shapes,
    tags: IntArray,
    loops: IntArray,
    locks: IntArray,
    corridor: int,
    reach: int,
    pairs: IntArray,
    grids: ByteArray,
    all_rooms: IntArray,
    room_counts: IntArray,
    all_doors: IntArray,
    door_counts: IntArray,
    flaws: FloatArray,
) -> None:
    """Draw the rooms, and join them: Kruskal's algorithm over those within `reach` of each other,
    and then the loops. Those are tried first that leave a door for each of the `locks`, and one
    more, so that the first key need not lie in the start's room.
    """
    for i in range(len(layouts)):
        layout, grid, doors = layouts[i], grids[i], all_doors[i]
        room_counts[i] = _stamp(layout, slots, shapes, tags, grid, all_rooms[i])
        if flaws[i]:
            continue
        rooms = all_rooms[i, : room_counts[i]]
        pair_count = _list_pairs(layout, rooms, wanted, reach, pairs)
        groups, spare, count = len(rooms), loops[i], 0
        free = -1 - locks[i]  # The doors that loops may yet bypass.
        for step in range(3 * pair_count):
            pair, looping = pairs[step % pair_count], step >= pair_count
            if looping and (groups > 1 or spare <= 0):
                break
            if step == pair_count:
                hang(rooms, doors[:count])
                for room in range(1, len(rooms)):
                    free += not rooms[room, LOOPED]
            a, b, required = pair[_A], pair[_B], pair[_COST] == _WANTED
            if a == ABSENT or count == len(doors):
                continue
            group_a, group_b = _group(rooms, a), _group(rooms, b)
            if group_a == group_b and not (required or looping):
                continue
            if looping and step < 2 * pair_count and _bypass(rooms, a, b, widen(0)) > free:
                continue
            pair[_A], first, second = ABSENT, rooms[a], rooms[b]
            if (
                first[LINKS] < slots[first[SLOT], MOST_LINKS]
                and second[LINKS] < slots[second[SLOT], MOST_LINKS]
                and _join(grid, rooms, a, b, shapes, corridor, required, doors[count:])
            ):
                count += 2
                first[LINKS] += 1
                second[LINKS] += 1
                rooms[group_a, GROUP] = group_b
                groups -= group_a != group_b
                spare -= group_a == group_b
                if looping:
                    free -= _bypass(rooms, a, b, widen(1))
            elif required:
                flaws[i] += 1 + _gap(first, second) / 16
        door_counts[i] = count
        flaws[i] += (groups - 1) / (1 + len(wanted))


@kernel(allocates=False)
def hang(rooms: IntArray, doors: IntArray) -> None:
    """Root the room graph at the start, and mark the rooms whose entry lies on a loop."""
    for room in range(len(rooms)):
        rooms[room, DEPTH] = 0
    reached = 1
    for n in range(len(rooms)):
        if n == reached:
            break
        room = rooms[n, ORDER]
        for door in range(len(doors)):
            other = doors[door, TO]
            if doors[door, FROM] != room or (n > 0 and door == rooms[room, ENTRY]):
                continue
            if other != START and rooms[other, DEPTH] == 0:
                rooms[other, ABOVE], rooms[other, ENTRY] = room, door ^ 1
                rooms[other, DEPTH], rooms[reached, ORDER] = rooms[room, DEPTH] + 1, other
                reached += 1
            else:
                _bypass(rooms, room, other, widen(1))


@kernel(allocates=False)
def _bypass(rooms: IntArray, one: int, other: int, mark: int) -> int:
    """How many more entries a link of two rooms puts on a loop. A `mark` of 1 marks them."""
    count = 0
    while one != other:
        if rooms[one, DEPTH] < rooms[other, DEPTH]:
            one, other = other, one
        count += not rooms[one, LOOPED]
        rooms[one, LOOPED] |= mark
        one = rooms[one, ABOVE]
    return count


@kernel(allocates=False)
def _stamp(
    layout: IntArray,
    slots: IntArray,
    shapes: Shapes,
    tags: IntArray,
    grid: ByteArray,
    rooms: IntArray,
) -> int:
    """Draw the rooms with their doors shut, and list them without the empty slots."""
    count = 0
    for slot in range(len(layout)):
        shape, left, top = layout[slot, SHAPE], layout[slot, LEFT], layout[slot, TOP]
        if shape == ABSENT:
            continue
        room, form = rooms[count], shapes.table[shape]
        wide, high = form[WIDE], form[HIGH]
        room[X], room[Y], room[WIDTH], room[HEIGHT] = left, top, wide, high
        room[TEMPLATE], room[TAGS] = form[SOURCE], tags[shape] | slots[slot, ROLES]
        room[SLOT], room[ITS_SHAPE], room[GROUP] = slot, shape, count
        count += 1
        for y in range(high):
            source, target = shapes.pixels[form[PIXELS] + y * wide :], grid[top + y, left:]
            for x in range(wide):
                target[x] = max(target[x], source[x])
    return count


@kernel(allocates=False)
def _gap(a: IntArray, b: IntArray) -> int:
    """The rock between two rooms, counted from where a door each could face the other."""
    across = max(a[X] - b[X] - b[WIDTH], b[X] - a[X] - a[WIDTH])
    down = max(a[Y] - b[Y] - b[HEIGHT], b[Y] - a[Y] - a[HEIGHT])
    return int(max(across + 4, 0) + max(down + 4, 0))


@kernel(allocates=False)
def _list_pairs(
    layout: IntArray, rooms: IntArray, wanted: IntArray, reach: int, pairs: IntArray
) -> int:
    """The pairs of rooms that might be joined, cheapest first. Returns their number."""
    count = len(wanted)
    for n in range(count):
        pairs[n, _COST], pairs[n, _A], pairs[n, _B] = _WANTED, wanted[n, 0], wanted[n, 1]
    for a in range(len(rooms)):
        for b in range(a):
            cost, slot_a, slot_b = _gap(rooms[a], rooms[b]), rooms[a, SLOT], rooms[b, SLOT]
            if layout[slot_a, PARENT] == slot_b or layout[slot_b, PARENT] == slot_a:
                cost += _KIN
            if cost > reach or count == len(pairs):
                continue
            cost += (layout[slot_a, LINK_GENE] ^ layout[slot_b, LINK_GENE]) % 16
            n = count
            while n > 0 and pairs[n - 1, _COST] > cost:
                for column in range(3):
                    pairs[n, column] = pairs[n - 1, column]
                n -= 1
            pairs[n, _COST], pairs[n, _A], pairs[n, _B] = cost, a, b
            count += 1
    return count


@kernel(allocates=False)
def _group(rooms: IntArray, room: int) -> int:
    while rooms[room, GROUP] != room:
        rooms[room, GROUP] = rooms[rooms[room, GROUP], GROUP]
        room = rooms[room, GROUP]
    return room


@kernel(allocates=False)
def step_of(facing: int) -> tuple[int, int]:
    return (facing & 1) * (2 - facing), (1 - (facing & 1)) * (facing - 1)


@kernel(allocates=False)
def _door(room: IntArray, point: IntArray, wide: int) -> tuple[int, int, int, int, int, int]:
    """A door's place and direction, and where a corridor's square brush starts, just outside."""
    x, y = room[X] + point[0], room[Y] + point[1]
    dx, dy = step_of(point[2])
    return x, y, dx, dy, x + (dx if dx >= 0 else -wide), y + (dy if dy >= 0 else -wide)


@kernel(allocates=False)
def _join(
    grid: ByteArray,
    rooms: IntArray,
    a: int,
    b: int,
    shapes: Shapes,
    wide: int,
    required: bool,
    doors: IntArray,
) -> bool:
    """Dig the shortest and straightest free way between a door of each room, if there is one.

    Only a `required` link tries the doors that face away from the other room.
    """
    table, points, first, second = shapes.table, shapes.points, rooms[a], rooms[b]
    apart_x = 2 * (second[X] - first[X]) + second[WIDTH] - first[WIDTH]
    apart_y = 2 * (second[Y] - first[Y]) + second[HEIGHT] - first[HEIGHT]
    least, ends, legs = _NO_WAY, (0, 0), (0, 0, 0, 0, 0, 0)
    for p in range(table[first[ITS_SHAPE], DOORS], table[first[ITS_SHAPE], SPOTS]):
        ax, ay, dx, dy, x0, y0 = _door(first, points[p], wide)
        if dx * apart_x + dy * apart_y < 0 and not required:
            continue
        for q in range(table[second[ITS_SHAPE], DOORS], table[second[ITS_SHAPE], SPOTS]):
            bx, by, ex, ey, x1, y1 = _door(second, points[q], wide)
            opposite = (dx == -ex) & (dy == -ey)
            ahead, aside = (bx - ax) * dx + (by - ay) * dy, abs((bx - ax) * dy + (by - ay) * dx)
            if opposite & (aside == 0) & (ahead >= 0) & (ahead <= 1):
                least, ends = _WALL_TO_WALL, (p, q)
            cost = abs(x1 - x0) + abs(y1 - y0)
            if aside or not opposite:
                cost += _KINK if opposite & (aside <= wide) else _BEND
            if cost >= least or (ex * apart_x + ey * apart_y > 0 and not required):
                continue
            # A Z along the first door's axis, the two Ls, and a Z along the other axis.
            for way in range(1 - opposite, 4):
                sideways = abs(dx) ^ (way == 3)
                near, far = (x0, x1) if sideways else (y0, y1)
                turn = far if way == 1 else near if way == 2 else (near + far) // 2
                if _sweep(grid, (x0, y0, x1, y1, turn, sideways), wide, False):
                    least, ends, legs = cost, (p, q), (x0, y0, x1, y1, turn, sideways)
                    break
    if least == _NO_WAY:
        return False
    if least != _WALL_TO_WALL:
        _sweep(grid, legs, wide, True)
    for side in range(2):
        x, y, dx, dy, _, _ = _door(rooms[a], points[ends[side]], wide)
        for n in range(wide):
            grid[y + n * abs(dx), x + n * abs(dy)] = DOOR_CODE
        door = doors[side]
        door[FROM], door[TO] = a, b
        door[DOOR_TILE], door[INWARD] = y * grid.shape[1] + x, -dy * grid.shape[1] - dx
        a, b = b, a
    return True


@kernel(allocates=False)
def _sweep(
    grid: ByteArray, legs: tuple[int, int, int, int, int, int], wide: int, dig: bool
) -> bool:
    """Whether three straight legs, the middle one at `turn`, cross only untouched rock. If told
    to `dig` them, it also walls them in, so that no later corridor can touch them.
    """
    x0, y0, x1, y1, turn, sideways = legs
    height, width = grid.shape
    if min(x0, x1, y0, y1) < 1 or max(x0, x1) + wide >= width or max(y0, y1) + wide >= height:
        return False
    for leg in range(3):
        x, y = x1, y1
        if leg < 2:
            x, y = (turn, y1 if leg else y0) if sideways else (x1 if leg else x0, turn)
        left, right, top, bottom = min(x, x0), max(x, x0) + wide, min(y, y0), max(y, y0) + wide
        for row in range(top - dig, bottom + dig):
            for column in range(left - dig, right + dig):
                if not dig:
                    if grid[row, column] != ROCK:
                        return False
                elif top <= row < bottom and left <= column < right:
                    grid[row, column] = FLOOR_CODE
                elif grid[row, column] == ROCK:
                    grid[row, column] = WALL_CODE
        x0, y0 = x, y
    return True
