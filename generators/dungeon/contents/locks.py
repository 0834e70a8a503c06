"""The start, the exit, and a chain of locks and keys that can neither block nor strand.

Locks go in backwards from the exit, on links that no loop bypasses. Each cuts off a zone, and its
key lies in the zone of the next, so that there is one order in which to play. Small locks are the
last in that order and all bar the way to the exit: a small key has only one lock to be spent on.
"""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.grid.flood import flood
from pcg.kinds.dungeon.archetypes import KEY, LOCK
from pcg.kinds.dungeon.batch import (
    COLOR,
    DOOR_TILE,
    HIGH,
    SORT,
    TAGS,
    TILE,
    WIDE,
    DungeonBatch,
    X,
    Y,
)

from ..layout.corridors import (
    ABOVE,
    ENTRY,
    INWARD,
    ITS_SHAPE,
    LINKS,
    LOOPED,
    ORDER,
    OUR_ROOM_COLUMNS,
    SLOT,
)
from ..layout.slots import BOSS_TAG, EXIT, GENE_RANGE, LOCK_GENE, PRIZE_GENE, START
from ..library.shapes import END, SPOTS, Shapes
from .spawning import KEYS, SMALL, VAULTS

# More columns of `rooms`. ZONE is 0 where no lock shuts the room off, and otherwise counts locks
# from the exit. ITEMS and FOES count the spots in use.
ROUTE, ZONE, SIZE, DOORS_BEYOND, ITEMS, FOES = range(OUR_ROOM_COLUMNS, OUR_ROOM_COLUMNS + 6)
ALL_ROOM_COLUMNS = FOES + 1

# Values of ROUTE: the hero need not enter; must, for a key; must, to reach the exit.
OPTIONAL, DETOUR, MAIN = range(3)


@kernel(allocates=False)
def spots_left(room: IntArray, table: IntArray) -> int:
    spots = table[room[ITS_SHAPE], END] - table[room[ITS_SHAPE], SPOTS]
    return int(spots - room[ITEMS] - room[FOES])


@kernel(allocates=False)
def free_spot(room: IntArray, shapes: Shapes, stride: int, column: int) -> int:
    """Take a room's next spot for ITEMS or for FOES. Returns its tile, or 0 if it is full."""
    first, end = shapes.table[room[ITS_SHAPE], SPOTS], shapes.table[room[ITS_SHAPE], END]
    if not spots_left(room, shapes.table):
        return 0
    spot = first + room[ITEMS] if column == ITEMS else end - 1 - room[FOES]
    room[column] += 1
    return int((room[Y] + shapes.points[spot, 1]) * stride + room[X] + shapes.points[spot, 0])


@kernel(allocates=False)
def _cut(rooms: IntArray, layout: IntArray, zone: int, left: int, small: int, vault: bool) -> int:
    """Shut off the best zone that leaves doors for the locks to come. Returns its first room.

    `small` of the `left` locks, this one included, must lie on the way to the exit.
    """
    for room in range(len(rooms)):
        is_open = rooms[room, ZONE] == 0
        rooms[room, SIZE], rooms[room, DOORS_BEYOND] = is_open, is_open and not rooms[room, LOOPED]
    # The first key wants a room other than the start's: one on a loop, or behind a `kept` door.
    on_the_way, kept = 0, 1
    for n in range(len(rooms) - 1, 0, -1):
        room = rooms[n, ORDER]
        on_the_way += rooms[room, ROUTE] == MAIN and rooms[room, SIZE] and not rooms[room, LOOPED]
        kept &= not (rooms[room, LOOPED] and rooms[room, ABOVE] == START)
        rooms[rooms[room, ABOVE], SIZE] += rooms[room, SIZE]
        rooms[rooms[room, ABOVE], DOORS_BEYOND] += rooms[room, DOORS_BEYOND]
    share = 1.0 if vault else rooms[START, SIZE] / (left + 1 + (zone == 1))
    best, least = START, 1e18
    for n in range(len(rooms) - 1, 0, -1):
        room = rooms[n, ORDER]
        main = rooms[room, ROUTE] == MAIN
        if rooms[room, ZONE] or rooms[room, LOOPED]:
            continue
        on_the_way -= main
        if main if vault else (small > 0 and not main):
            continue
        doors_left = rooms[START, DOORS_BEYOND] - 1 - rooms[room, DOORS_BEYOND]
        short = max(left - 1 - doors_left, 0) + max(small - 1 - on_the_way, 0)
        cost = 100.0 * short + abs(rooms[room, SIZE] - share) / share
        cost += layout[rooms[room, SLOT], LOCK_GENE] / GENE_RANGE
        cost += 10 * (room == EXIT and rooms[rooms[room, ABOVE], TAGS] & BOSS_TAG != 0)
        cost += 20 * (doors_left - kept < left - 1)
        if cost < least:
            best, least = room, cost
    if best != START:
        rooms[best, ZONE] = zone
        for n in range(1, len(rooms)):
            room = rooms[n, ORDER]
            if rooms[room, ZONE] == 0 and rooms[rooms[room, ABOVE], ZONE] == zone:
                rooms[room, ZONE] = zone
    return best


@kernel(allocates=False)
def _hiding_place(rooms: IntArray, layout: IntArray, zone: int) -> int:
    """The room of a zone for a key: at best a dead end, away from the route so far."""
    best, most = START, -1e18
    for room in range(len(rooms)):
        if rooms[room, ZONE] == zone and room != EXIT:
            worth = 0.5 * (rooms[room, LINKS] == 1) + 0.5 * (rooms[room, ROUTE] == OPTIONAL)
            worth += layout[rooms[room, SLOT], PRIZE_GENE] / GENE_RANGE
            worth -= 6 * (room == START) + 3 * (rooms[room, TAGS] & BOSS_TAG != 0)
            if worth > most:
                best, most = room, worth
    return best


@kernel(allocates=False)
def _lead_to(rooms: IntArray, goal: int, route: int) -> None:
    while goal != START and rooms[goal, ROUTE] == OPTIONAL:
        rooms[goal, ROUTE] = route
        goal = rooms[goal, ABOVE]


@kernel(allocates=False)
def lock_up(
    layout: IntArray,
    dials: IntArray,
    shapes: Shapes,
    corridor: int,
    stride: int,
    rooms: IntArray,
    doors: IntArray,
    things: IntArray,
    count: int,
    stops: IntArray,
) -> tuple[int, int]:
    """Fills in `stops`: the exit, the keys from last to first, the start, and then zeros.

    Returns the new `count` of things, and how many keys found no place.
    """
    keys, small = max(dials[KEYS], dials[SMALL]), dials[SMALL]
    vaults = dials[VAULTS] * (keys > small)
    start = free_spot(rooms[START], shapes, stride, ITEMS)
    stops[0] = free_spot(rooms[EXIT], shapes, stride, ITEMS)
    _lead_to(rooms, EXIT, MAIN)
    chain = lost = 0
    for step in range(keys + vaults + 1):
        vault, first = 0 < step <= vaults, START
        if step < keys + vaults:
            on_the_way = 0 if vault else max(small - chain, 1 - chain)
            first = _cut(rooms, layout, step + 1, keys + vaults - step, on_the_way, vault)
        if vault and first == START:
            continue
        if chain and not vault:
            goal = _hiding_place(rooms, layout, rooms[first, ZONE])
            _lead_to(rooms, goal, DETOUR)
            stops[chain] = free_spot(rooms[goal], shapes, stride, ITEMS)
            things[count, SORT], things[count, TILE] = KEY, stops[chain]
            things[count, COLOR] = 0 if chain <= small else keys + 1 - chain
            lost += stops[chain] == 0
            count += 1
        if first == START:
            break
        chain += not vault
        door, lock = doors[rooms[first, ENTRY]], things[count]
        lock[SORT], lock[TILE] = LOCK, door[DOOR_TILE]
        lock[COLOR] = 0 if chain <= small else keys + 1 - chain
        if vault:
            lock[COLOR] = 1 + (step - 1) % (keys - small)
        lock[HIGH if abs(door[INWARD]) == 1 else WIDE] = corridor
        count += 1
    stops[chain + 1] = start
    if vaults and chain < keys:  # A vault might wait for a key that found no place.
        lost += keys - chain
    return count, lost


def trace_routes(batch: DungeonBatch, stops: IntArray) -> None:
    """Fill in each dungeon's start, exit and `path_length`, from its row of stops."""
    count, height, width = batch.floor.shape
    unseen, distance, queue = (np.empty(height * width, t) for t in (np.uint8, np.int32, np.uint32))
    floors, batch.exits = batch.floor.reshape(count, -1), stops[:, 0].copy()
    _measure(floors, width, stops, unseen, distance, queue, batch.starts, batch.path_lengths)


@kernel(allocates=False)
def _measure(
    floors: ByteArray,
    stride: int,
    stops: IntArray,
    unseen: ByteArray,
    distance: IntArray,
    queue: IntArray,
    starts: IntArray,
    lengths: FloatArray,
) -> None:
    """The stops come in one order, and no lock lies between two, so plain distances add up."""
    for i in range(len(floors)):
        floor, last = floors[i], 0
        while stops[i, last + 1]:
            last += 1
        starts[i], length = stops[i, last], 0
        for stop in range(1, last + 1, 2):
            for tile in range(len(floor)):
                unseen[tile] = floor[tile]
            flood(unseen, stride, stops[i, stop], distance, queue)
            length += distance[stops[i, stop - 1]] + distance[stops[i, min(stop + 1, last)]]
        if last:
            lengths[i] = length
