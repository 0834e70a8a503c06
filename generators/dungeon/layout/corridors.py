"""From placed rooms to a connected floor: stamping them, and digging corridors between doors."""

from __future__ import annotations

from pcg.core.arrays import ByteArray, IntArray
from pcg.core.kernel import kernel
from pcg.grid.directions import DX, DY
from pcg.kinds.dungeon.records import Record, Records, group_of, int64, record_type

from ..library.shapes import DOOR_CODE, FLOOR_CODE, ROCK, WALL_CODE, Shapes
from .drafts import Drafts, bypass, root_at_start
from .slots import ABSENT, Slots

PAIRS_PER_ROOM = 16
PAIR = record_type("cost a b")
"""Two rooms that a corridor might join. `a` is ABSENT once it has been tried."""
_REQUIRED, _TO_PARENT = -2000, -1000
"""Costs that put required links first, and then those of a room to its parent."""
_WALL_TO_WALL, _BEND, _KINK, _NO_WAY = -1, 3, 6, 10**9
"""Costs of corridors, in tiles. A kink is a sidestep too small to look meant."""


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
        drafts.rooms.counts[i] = _stamp(layout, slots, shapes, tags, grid, drafts.rooms.rows[i])
        if flaws[i]:
            continue
        rooms, dials = drafts.rooms.rows[i, : drafts.rooms.counts[i]], drafts.dials[i]
        pair_count = _list_pairs(layout, rooms, slots.links, reach, pairs)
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
            if not full and _join(grid, rooms, pair, shapes, slots.corridor, doors[count:]):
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
def _stamp(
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
        count += 1
        for y in range(height):
            source, target = shapes.pixels[form.first_pixel + y * width :], grid[top + y, left:]
            for x in range(width):
                target[x] = max(target[x], source[x])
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
def _door(room: Record, point: Record, corridor: int) -> tuple[int, int, int, int, int, int]:
    """A door's place and direction, and where a corridor's square brush starts, just outside."""
    x, y = room.x + point.x, room.y + point.y
    dx, dy = DX[point.facing], DY[point.facing]
    return x, y, dx, dy, x + (dx if dx >= 0 else -corridor), y + (dy if dy >= 0 else -corridor)


@kernel(allocates=False)
def _join(
    grid: ByteArray, rooms: Records, pair: Record, shapes: Shapes, corridor: int, doors: Records
) -> bool:
    """Dig the shortest and straightest free way between a door of each room, if there is one.

    Only a required link tries the doors that face away from the other room.
    """
    a, b, required = pair.a, pair.b, pair.cost == _REQUIRED
    table, points, first, second = shapes.table, shapes.points, rooms[a], rooms[b]
    apart_x = 2 * (second.x - first.x) + second.width - first.width
    apart_y = 2 * (second.y - first.y) + second.height - first.height
    least, ends, legs = _NO_WAY, (0, 0), (0, 0, 0, 0, 0, 0)
    for p in range(table[first.shape].first_door, table[first.shape].first_spot):
        ax, ay, dx, dy, x0, y0 = _door(first, points[p], corridor)
        if dx * apart_x + dy * apart_y < 0 and not required:
            continue
        for q in range(table[second.shape].first_door, table[second.shape].first_spot):
            bx, by, ex, ey, x1, y1 = _door(second, points[q], corridor)
            facing = (dx == -ex) & (dy == -ey)
            ahead, aside = (bx - ax) * dx + (by - ay) * dy, abs((bx - ax) * dy + (by - ay) * dx)
            if facing & (aside == 0) & (ahead >= 0) & (ahead <= 1):
                least, ends = _WALL_TO_WALL, (p, q)
            cost = abs(x1 - x0) + abs(y1 - y0)
            if aside or not facing:
                cost += _KINK if facing & (aside <= corridor) else _BEND
            if cost >= least or (ex * apart_x + ey * apart_y > 0 and not required):
                continue
            # A Z along the first door's axis, the two Ls, and a Z along the other axis.
            for bend in range(1 - facing, 4):
                sideways = abs(dx) ^ (bend == 3)
                near, far = (x0, x1) if sideways else (y0, y1)
                turn = far if bend == 1 else near if bend == 2 else (near + far) // 2
                if _sweep(grid, (x0, y0, x1, y1, turn, sideways), corridor, False):
                    least, ends, legs = cost, (p, q), (x0, y0, x1, y1, turn, sideways)
                    break
    if least == _NO_WAY:
        return False
    if least != _WALL_TO_WALL:
        _sweep(grid, legs, corridor, True)
    for side in range(2):
        x, y, dx, dy, _, _ = _door(rooms[a], points[ends[side]], corridor)
        for n in range(corridor):
            grid[y + n * abs(dx), x + n * abs(dy)] = DOOR_CODE
        door = doors[side]
        door.room, door.to = a, b
        door.tile, door.inward = y * grid.shape[1] + x, -dy * grid.shape[1] - dx
        a, b = b, a
    return True


@kernel(allocates=False)
def _sweep(
    grid: ByteArray, legs: tuple[int, int, int, int, int, int], corridor: int, dig: bool
) -> bool:
    """Whether three straight legs, the middle one at `turn`, cross only untouched rock. If told
    to `dig` them, it also walls them in, so that no later corridor can touch them.
    """
    x0, y0, x1, y1, turn, sideways = legs
    height, width = grid.shape
    if (
        min(x0, x1, y0, y1) < 1
        or max(x0, x1) + corridor >= width
        or max(y0, y1) + corridor >= height
    ):
        return False
    for leg in range(3):
        x, y = x1, y1
        if leg < 2:
            x, y = (turn, y1 if leg else y0) if sideways else (x1 if leg else x0, turn)
        left, right, top, bottom = (
            min(x, x0),
            max(x, x0) + corridor,
            min(y, y0),
            max(y, y0) + corridor,
        )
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
