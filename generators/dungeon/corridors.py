"""From placed rooms to a connected floor: stamping them, and digging corridors between doors."""

from __future__ import annotations

from pcg.arrays import ByteArray, FloatArray, IntArray
from pcg.compiled import kernel
from pcg.kinds.dungeon.batch import DOOR_COLUMNS as _DOOR_COLUMNS
from pcg.kinds.dungeon.batch import (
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

from .library import (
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
from .slots import ABSENT, LEFT, LINK_GENE, MOST_LINKS, PARENT, ROLES, SHAPE, TOP

# Our own columns of the batch's `rooms` and `doors`. The two sides of a link are rows 2n and
# 2n + 1, and a room's GROUP leads to the one that stands for all that it is connected to.
SLOT, ITS_SHAPE, LINKS, GROUP = range(ROOM_COLUMNS, ROOM_COLUMNS + 4)
FACING = _DOOR_COLUMNS
OUR_ROOM_COLUMNS, OUR_DOOR_COLUMNS = GROUP + 1, FACING + 1

PAIRS_A_ROOM = 16
_COST, _A, _B = range(3)
_WANTED, _KIN = -2000, -1000
"""Costs that put required links first, and then those of a room to its parent."""
_BEND, _KINK = 3, 6


@kernel(allocates=False)
def stamp(
    layouts: IntArray,
    slots: IntArray,
    shapes: Shapes,
    tags: IntArray,
    grids: ByteArray,
    rooms: IntArray,
    room_counts: IntArray,
) -> None:
    """Draw each layout's rooms with their doors shut, and list them without the empty slots."""
    for i in range(len(layouts)):
        count = 0
        for slot in range(layouts.shape[1]):
            shape, left, top = (
                layouts[i, slot, SHAPE],
                layouts[i, slot, LEFT],
                layouts[i, slot, TOP],
            )
            if shape == ABSENT:
                continue
            wide, high = shapes.table[shape, WIDE], shapes.table[shape, HIGH]
            room = rooms[i, count]
            room[X], room[Y], room[WIDTH], room[HEIGHT] = left, top, wide, high
            room[TEMPLATE], room[TAGS] = (
                shapes.table[shape, SOURCE],
                tags[shape] | slots[slot, ROLES],
            )
            room[SLOT], room[ITS_SHAPE], room[GROUP] = slot, shape, count
            count += 1
            for y in range(high):
                source = shapes.pixels[shapes.table[shape, PIXELS] + y * wide :]
                target = grids[i, top + y, left:]
                for x in range(wide):
                    target[x] = max(target[x], source[x])
        room_counts[i] = count


@kernel(allocates=False)
def connect(
    layouts: IntArray,
    slots: IntArray,
    wanted: IntArray,
    shapes: Shapes,
    loops: IntArray,
    corridor: int,
    reach: int,
    grids: ByteArray,
    all_rooms: IntArray,
    room_counts: IntArray,
    all_doors: IntArray,
    door_counts: IntArray,
    pairs: IntArray,
    flaws: FloatArray,
) -> None:
    """Kruskal's algorithm over rooms within `reach` of each other, and then the loops."""
    for i in range(len(layouts)):
        if flaws[i]:
            continue
        rooms, doors = all_rooms[i, : room_counts[i]], all_doors[i]
        pair_count = _list_pairs(layouts[i], rooms, wanted, reach, pairs)
        groups, spare, count = len(rooms), loops[i], 0
        for step in range(2 * pair_count):
            pair, looping = pairs[step % pair_count], step >= pair_count
            a, b, required = pair[_A], pair[_B], pair[_COST] == _WANTED
            if a == ABSENT or count == len(doors):
                continue
            group_a, group_b = _group(rooms, a), _group(rooms, b)
            if group_a == group_b and not (required or (looping and spare > 0)):
                continue
            pair[_A] = ABSENT
            if (
                rooms[a, LINKS] < slots[rooms[a, SLOT], MOST_LINKS]
                and rooms[b, LINKS] < slots[rooms[b, SLOT], MOST_LINKS]
                and _join(grids[i], rooms, a, b, shapes, corridor, required, doors[count:])
            ):
                count += 2
                rooms[a, LINKS] += 1
                rooms[b, LINKS] += 1
                rooms[group_a, GROUP] = group_b
                groups -= group_a != group_b
                spare -= group_a == group_b
            elif required:
                flaws[i] += 1 + _gap(rooms, a, b) / 16
        door_counts[i] = count
        flaws[i] += (groups - 1) / (1 + len(wanted))


@kernel(allocates=False)
def _gap(rooms: IntArray, a: int, b: int) -> int:
    """The rock between two rooms, counted from where a door each could face the other."""
    across = max(
        rooms[a, X] - rooms[b, X] - rooms[b, WIDTH], rooms[b, X] - rooms[a, X] - rooms[a, WIDTH]
    )
    down = max(
        rooms[a, Y] - rooms[b, Y] - rooms[b, HEIGHT], rooms[b, Y] - rooms[a, Y] - rooms[a, HEIGHT]
    )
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
            cost, slot_a, slot_b = _gap(rooms, a, b), rooms[a, SLOT], rooms[b, SLOT]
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
    """Dig the shortest and straightest free way between a door of each room, if there is one."""
    table, points, stride = shapes.table, shapes.points, grid.shape[1]
    apart_x = 2 * (rooms[b, X] - rooms[a, X]) + rooms[b, WIDTH] - rooms[a, WIDTH]
    apart_y = 2 * (rooms[b, Y] - rooms[a, Y]) + rooms[b, HEIGHT] - rooms[a, HEIGHT]
    least, best = 10**9, (0, 0, 0, 0, 0, 0, 0, 0)
    for p in range(table[rooms[a, ITS_SHAPE], DOORS], table[rooms[a, ITS_SHAPE], SPOTS]):
        ax, ay, facing = rooms[a, X] + points[p, 0], rooms[a, Y] + points[p, 1], points[p, 2]
        dx, dy = step_of(facing)
        if dx * apart_x + dy * apart_y < 0 and not required:
            continue
        # A corridor is swept by a square brush, which starts just outside the door.
        x0, y0 = ax + (dx if dx >= 0 else -wide), ay + (dy if dy >= 0 else -wide)
        for q in range(table[rooms[b, ITS_SHAPE], DOORS], table[rooms[b, ITS_SHAPE], SPOTS]):
            bx, by = rooms[b, X] + points[q, 0], rooms[b, Y] + points[q, 1]
            ex, ey = step_of(points[q, 2])
            x1, y1 = bx + (ex if ex >= 0 else -wide), by + (ey if ey >= 0 else -wide)
            opposite = dx == -ex and dy == -ey
            ahead, aside = (bx - ax) * dx + (by - ay) * dy, abs((bx - ax) * dy + (by - ay) * dx)
            if opposite and aside == 0 and 0 <= ahead <= 1:  # Wall to wall.
                least, best = -1, (ax, ay, bx, by, facing, points[q, 2], 0, -1)
                continue
            cost = abs(x1 - x0) + abs(y1 - y0)
            if aside or not opposite:
                cost += _KINK if opposite and aside <= wide else _BEND
            if cost >= least or (ex * apart_x + ey * apart_y > 0 and not required):
                continue
            # A Z along the first door's axis, the two Ls, and a Z along the other axis.
            for way in range(0 if opposite else 1, 4):
                sideways = (facing ^ (way == 3)) & 1
                near, far = (x0, x1) if sideways else (y0, y1)
                turn = far if way == 1 else near if way == 2 else (near + far) // 2
                if _sweep(grid, x0, y0, x1, y1, turn, sideways, wide, least < 0):
                    least, best = cost, (ax, ay, bx, by, facing, points[q, 2], turn, sideways)
                    break
    if least == 10**9:
        return False
    ax, ay, bx, by, facing, other, turn, sideways = best
    if sideways >= 0:
        x0, y0 = (
            ax + (facing == 1) - wide * (facing == 3),
            ay + (facing == 2) - wide * (facing == 0),
        )
        x1, y1 = bx + (other == 1) - wide * (other == 3), by + (other == 2) - wide * (other == 0)
        _sweep(grid, x0, y0, x1, y1, turn, sideways, wide, least >= 0)
    for n in range(wide):
        across, down = n * (1 - other % 2), n * (other % 2)
        grid[by + down, bx + across] = DOOR_CODE
        grid[ay + n * (facing % 2), ax + n * (1 - facing % 2)] = DOOR_CODE
    doors[0, FROM], doors[0, TO], doors[0, DOOR_TILE], doors[0, FACING] = (
        a,
        b,
        ay * stride + ax,
        facing,
    )
    doors[1, FROM], doors[1, TO], doors[1, DOOR_TILE], doors[1, FACING] = (
        b,
        a,
        by * stride + bx,
        other,
    )
    return True


@kernel(allocates=False)
def _sweep(
    grid: ByteArray,
    x0: int,
    y0: int,
    x1: int,
    y1: int,
    turn: int,
    sideways: int,
    wide: int,
    dig: bool,
) -> bool:
    """Whether three straight legs, the middle one at `turn`, cross only untouched rock. If told
    to `dig` them, it also walls them in, so that no later corridor can touch them.
    """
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
