"""From placed rooms to a connected floor: stamping them, and digging corridors between doors."""

from __future__ import annotations

from numpy import uint64

from pcg.core.arrays import ByteArray, IntArray
from pcg.core.kernel import kernel
from pcg.grid.directions import DX, DY
from pcg.kinds.dungeon.records import Record, Records, group_of, int64, record_type

from ..library.shapes import DOOR_CODE, FLOOR_CODE, ROCK, WALL_CODE, Shapes
from .courses import (
    BEND,
    KINK,
    NO_WAY,
    USUAL_LENGTH,
    Course,
    Mouth,
    hangs_from_a_door,
    leg_of,
    simple_course,
    walled_leg,
)
from .drafts import Drafts, bypass, root_at_start
from .slots import ABSENT, LINKING_TAG, Slots

PAIRS_PER_ROOM = 16
PAIR = record_type("cost a b")
"""Two rooms that a corridor might join. `a` is ABSENT once it has been tried."""
_REQUIRED, _TO_PARENT = -2000, -1000
"""Costs that put required links first, and then those of a room to its parent."""
_WALL_TO_WALL = -1
"""The cost of a link that needs no corridor."""


@kernel(allocates=False)
def dig(
    drafts: Drafts, slots: Slots, shapes: Shapes, tags: IntArray, reach: int, pairs: Records
) -> None:
    """Draw the rooms, and join those within `reach` of each other, in three passes over the pairs.

    The first is Kruskal's algorithm, and the others add loops. A lock needs a door that no loop
    bypasses, so the second pass leaves such a door for each lock, and one more so that the first
    key need not lie in the start's room. The third adds any loops that are still missing.
    """
    flaws, most_links = drafts.flaws, slots.table["most_links"]
    for i in range(len(flaws)):
        layout, grid, doors = drafts.layouts[i], drafts.grids[i], drafts.doors.rows[i]
        drafts.rooms.counts[i] = stamp(layout, slots, shapes, tags, grid, drafts.rooms.rows[i])
        if flaws[i]:
            continue
        rooms, dials = drafts.rooms.rows[i, : drafts.rooms.counts[i]], drafts.dials[i]
        # Where doors touch, a required link is one to a parent, perhaps by a linking room.
        required_links = slots.links[: len(slots.links) if shapes.corridors else 0]
        pair_count = _list_pairs(layout, rooms, required_links, reach, pairs)
        groups, spare, count = len(rooms), dials.loops, 0
        locks = max(dials.keys, dials.small_keys) + dials.vaults
        free = -1 - locks  # The doors that loops may yet bypass.
        for step in range(3 * pair_count):
            pair, looping = pairs[step % pair_count], step >= pair_count
            if looping and (groups > 1 or spare <= 0):
                break
            if step == pair_count:
                root_at_start(rooms, doors[:count])
                for room in range(1, len(rooms)):
                    free += not rooms[room].on_loop
            a, b, required = pair.a, pair.b, pair.cost == _REQUIRED
            if a == ABSENT or count == len(doors):
                continue
            group_a, group_b = group_of(rooms, a), group_of(rooms, b)
            if group_a == group_b and not (required or looping):
                continue
            if looping and step < 2 * pair_count and bypass(rooms, a, b, int64(0)) > free:
                continue
            first, second = rooms[a], rooms[b]
            full = first.links >= most_links[first.slot] or second.links >= most_links[second.slot]
            if not full and _join(grid, rooms, pair, shapes, doors[count:]):
                count += 2
                first.links += 1
                second.links += 1
                rooms[group_a].group = group_b
                groups -= group_a != group_b
                spare -= group_a == group_b
                if looping:
                    free -= bypass(rooms, a, b, int64(1))
            elif required:
                flaws[i] += 1 + _gap(first, second) / 16
            pair.a = ABSENT
        drafts.doors.counts[i] = count
        flaws[i] += (groups - 1) / (1 + len(slots.links))


@kernel(allocates=False)
def stamp(
    layout: Records, slots: Slots, shapes: Shapes, tags: IntArray, grid: ByteArray, rooms: Records
) -> int:
    """Draw the rooms with their doors shut, and list them without the empty slots."""
    count = 0
    for slot in range(len(layout)):
        shape, left, top = layout[slot].shape, layout[slot].left, layout[slot].top
        if shape == ABSENT:
            continue
        room, form = rooms[count], shapes.table[shape]
        width, height = form.width, form.height
        room.x, room.y, room.width, room.height = left, top, width, height
        room.template, room.tags = form.template, tags[shape] | slots.table[slot].role_tags
        room.slot, room.shape, room.group = slot, shape, count
        room.on_loop = room.tags & LINKING_TAG != 0
        count += 1
        for y in range(height):
            source, target = shapes.pixels[form.first_pixel + y * width :], grid[top + y, left:]
            for x in range(width):
                column = uint64(x)  # Unsigned, so that numba does not look for a negative index.
                target[column] = max(target[column], source[column])
    return count


@kernel(allocates=False)
def _gap(a: Record, b: Record) -> int:
    """The rock between two rooms, counted from where a door each could face the other."""
    across = max(a.x - b.x - b.width, b.x - a.x - a.width)
    down = max(a.y - b.y - b.height, b.y - a.y - a.height)
    return int(max(across + 4, 0) + max(down + 4, 0))


@kernel(allocates=False)
def _list_pairs(
    layout: Records, rooms: Records, required: IntArray, reach: int, pairs: Records
) -> int:
    """The pairs of rooms that might be joined, cheapest first. Returns their number."""
    count = len(required)
    for n in range(count):
        pairs[n].cost, pairs[n].a, pairs[n].b = _REQUIRED, required[n, 0], required[n, 1]
    for a in range(len(rooms)):
        for b in range(a):
            cost, slot_a, slot_b = _gap(rooms[a], rooms[b]), rooms[a].slot, rooms[b].slot
            if layout[slot_a].parent == slot_b or layout[slot_b].parent == slot_a:
                cost += _TO_PARENT
            if cost > reach or count == len(pairs):
                continue
            cost += (layout[slot_a].link_gene ^ layout[slot_b].link_gene) % 16
            n = count
            while n > 0 and pairs[n - 1].cost > cost:
                pairs[n] = pairs[n - 1]
                n -= 1
            pairs[n].cost, pairs[n].a, pairs[n].b = cost, a, b
            count += 1
    return count


@kernel(allocates=False)
def _outside(room: Record, door: Record) -> tuple[int, int, int, int, int, int]:
    """A door's place and direction, and where a corridor's brush starts, just outside."""
    x, y = room.x + door.x, room.y + door.y
    dx, dy = DX[door.facing], DY[door.facing]
    return x, y, dx, dy, x + (dx if dx >= 0 else -door.width), y + (dy if dy >= 0 else -door.width)


@kernel(allocates=False)
def _join(grid: ByteArray, rooms: Records, pair: Record, shapes: Shapes, doors: Records) -> bool:
    """Dig the shortest and straightest free way between a door of each room, if there is one.

    Only a required link tries the doors that face away from the other room. Between drawn rooms,
    a corridor must be short, have no kink, and have walls of its own.
    """
    a, b, required = pair.a, pair.b, pair.cost == _REQUIRED
    table, places, first, second = shapes.table, shapes.doors, rooms[a], rooms[b]
    apart_x = 2 * (second.x - first.x) + second.width - first.width
    apart_y = 2 * (second.y - first.y) + second.height - first.height
    least, ends, best = NO_WAY, (0, 0), Course(a, a, a, a, a, a, a)
    for p in range(table[first.shape].first_door, table[first.shape].end_door):
        ax, ay, dx, dy, x0, y0 = _outside(first, places[p])
        if dx * apart_x + dy * apart_y < 0 and not required:
            continue
        width, may_dig = places[p].width, shapes.corridors and _is_rock(grid, x0, y0)
        for q in range(table[second.shape].first_door, table[second.shape].end_door):
            if places[q].fit != places[p].fit:
                continue
            bx, by, ex, ey, x1, y1 = _outside(second, places[q])
            facing = (dx == -ex) & (dy == -ey)
            ahead, aside = (bx - ax) * dx + (by - ay) * dy, abs((bx - ax) * dy + (by - ay) * dx)
            if facing & (aside == 0) & (ahead >= 0) & (ahead <= 1):
                least, ends = _WALL_TO_WALL, (p, q)
            cost = abs(x1 - x0) + abs(y1 - y0)
            if aside or not facing:
                cost += KINK if facing & (aside <= width) else BEND
            if not may_dig or cost >= least or not _is_rock(grid, x1, y1):
                continue
            if ex * apart_x + ey * apart_y > 0 and not required:
                continue
            if not shapes.shared:
                is_kinked = facing and 0 < aside <= width
                if is_kinked or cost > USUAL_LENGTH + 2 * (shapes.headroom + width):
                    continue
            for bend in range(1 - facing, 4):
                course = simple_course(Course(x0, y0, x1, y1, a, a, width), dx, bend)
                if not _is_clear(grid, course, places[p].facing, places[q].facing, shapes.headroom):
                    continue
                near, far = _mouth_of(first, places[p]), _mouth_of(second, places[q])
                if shapes.shared or _has_own_walls(grid, course, near, far, shapes.headroom):
                    least, ends, best = cost, (p, q), course
                    break
    if least == NO_WAY:
        return False
    if least != _WALL_TO_WALL:
        carve(grid, best, shapes.headroom)
    for side in range(2):
        doors[side].room, doors[side].to = a, b
        open_door(grid, rooms[a], places[ends[side]], doors[side])
        a, b = b, a
    return True


@kernel(allocates=False)
def open_door(grid: ByteArray, room: Record, place: Record, door: Record) -> None:
    """Dig a doorway, with the door itself in its innermost row, and note where it is."""
    dx, dy, stride = DX[place.facing], DY[place.facing], grid.shape[1]
    x, y, back = room.x + place.x, room.y + place.y, place.depth - 1
    for row in range(place.depth):
        code = DOOR_CODE if row == back else FLOOR_CODE
        for n in range(place.width):
            grid[y + n * abs(dx) - row * dy, x + n * abs(dy) - row * dx] = code
    door.tile = min(y, y - back * dy) * stride + min(x, x - back * dx)
    door.inward = (y - place.depth * dy) * stride + x - place.depth * dx - door.tile
    door.width, door.height = (place.depth, place.width) if dx else (place.width, place.depth)


@kernel(allocates=False)
def _is_rock(grid: ByteArray, x: int, y: int) -> bool:
    return bool(0 <= x < grid.shape[1] and 0 <= y < grid.shape[0] and grid[y, x] == ROCK)


@kernel(allocates=False)
def _is_clear(grid: ByteArray, course: Course, first: int, last: int, headroom: int) -> bool:
    """Whether a corridor, and the headroom above it, would take only untouched rock."""
    for leg in range(3):
        left, top, right, bottom = leg_of(course, leg)
        if headroom and not hangs_from_a_door(course, left, right, first, last):
            top -= headroom
        if left < 1 or top < (headroom == 0) or right >= grid.shape[1] or bottom >= grid.shape[0]:
            return False
        for row in range(top, bottom):
            for column in range(left, right):
                if grid[uint64(row), uint64(column)] != ROCK:
                    return False
    return True


@kernel(allocates=False)
def _mouth_of(room: Record, door: Record) -> Mouth:
    recesses = room.width - 1 - door.x, room.height - 1 - door.y, int64(door.x), int64(door.y)
    return Mouth(int64(door.facing), recesses[door.facing])


@kernel(allocates=False)
def _has_own_walls(
    grid: ByteArray, course: Course, first: Mouth, last: Mouth, headroom: int
) -> bool:
    for leg in range(3):
        left, top, right, bottom = walled_leg(course, leg, first, last, headroom)
        for row in range(top, bottom):
            for column in range(left, right):
                if not _is_rock(grid, column, row):
                    return False
    return True


@kernel(allocates=False)
def carve(grid: ByteArray, course: Course, headroom: int) -> None:
    """Dig a corridor and wall it in, so that no later one can touch it."""
    for leg in range(3):
        left, top, right, bottom = leg_of(course, leg)
        for row in range(max(top - max(headroom, 1), 0), bottom + 1):
            for column in range(left - 1, right + 1):
                if top <= row < bottom and left <= column < right:
                    grid[row, column] = FLOOR_CODE
                elif grid[row, column] == ROCK:
                    grid[row, column] = WALL_CODE
