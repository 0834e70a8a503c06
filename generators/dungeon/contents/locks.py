"""The start, the exit, and a chain of locks and keys that can neither block nor strand.

Locks go in backwards from the exit, on links that no loop bypasses. Each cuts off a zone, and its
key lies in the zone of the next, so that there is one order in which to play. Small locks are the
last in that order and all bar the way to the exit: a small key has only one lock to be spent on.
"""

from __future__ import annotations

from typing import NamedTuple

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.archetypes import KEY, LOCK
from pcg.kinds.dungeon.batch import DungeonBatch
from pcg.kinds.dungeon.records import Record, Records
from pcg.kinds.dungeon.walks import FloodSpace, flood_over

from ..layout.slots import BOSS_TAG, EXIT, GENE_RANGE, LINKING_TAG, START
from ..library.marks import FOR_EXIT, FOR_KEY, FOR_START
from ..library.shapes import Shapes
from .spots import has_marks, take_place

# A room's `route`: the hero need not enter it; must, for a key; or must, to reach the exit.
OPTIONAL, DETOUR, MAIN = range(3)


class FloorPlan(NamedTuple):
    """One dungeon whose corridors are dug."""

    layout: Records
    dials: Record
    rooms: Records
    doors: Records
    shapes: Shapes
    stride: int


@kernel(allocates=False)
def _cut(rooms: Records, layout: Records, zone: int, left: int, small: int, vault: bool) -> int:
    """Choose the door for a lock, and give the rooms behind it their `zone`. Returns the first of
    those, or START if no door is left. It tries to leave doors for the locks still to come.

    `small` of the `left` locks, this one included, must lie on the way to the exit.
    """
    for room in range(len(rooms)):
        is_open = rooms[room].zone == 0
        rooms[room].rooms_beyond, rooms[room].doors_beyond = (
            is_open,
            is_open and not rooms[room].on_loop,
        )
    # One door is `kept` unlocked, so that the first key can lie outside the start's room. That is
    # not needed if a loop leads out of that room.
    on_the_way, kept = 0, 1
    for n in range(len(rooms) - 1, 0, -1):
        room = rooms[n].order
        on_the_way += (
            rooms[room].route == MAIN and rooms[room].rooms_beyond and not rooms[room].on_loop
        )
        kept &= not (rooms[room].on_loop and rooms[room].parent == START)
        rooms[rooms[room].parent].rooms_beyond += rooms[room].rooms_beyond
        rooms[rooms[room].parent].doors_beyond += rooms[room].doors_beyond
    share = 1.0 if vault else rooms[START].rooms_beyond / (left + 1 + (zone == 1))
    best, least = START, 1e18
    for n in range(len(rooms) - 1, 0, -1):
        room = rooms[n].order
        main = rooms[room].route == MAIN
        if rooms[room].zone or rooms[room].on_loop:
            continue
        on_the_way -= main
        if (vault and main) or (not vault and small > 0 and not main):
            continue
        doors_left = rooms[START].doors_beyond - 1 - rooms[room].doors_beyond
        short = max(left - 1 - doors_left, 0) + max(small - 1 - on_the_way, 0)
        cost = 100.0 * short + abs(rooms[room].rooms_beyond - share) / share
        cost += layout[rooms[room].slot].lock_gene / GENE_RANGE
        cost += 10 * (room == EXIT and rooms[rooms[room].parent].tags & BOSS_TAG != 0)
        cost += 20 * (doors_left - kept < left - 1)
        cost -= 1000 * (vault and rooms[room].wants_lock != 0)
        if cost < least:
            best, least = room, cost
    if best != START:
        rooms[best].zone = zone
        for n in range(1, len(rooms)):
            room = rooms[n].order
            if rooms[room].zone == 0 and rooms[rooms[room].parent].zone == zone:
                rooms[room].zone = zone
    return best


@kernel(allocates=False)
def _hiding_place(rooms: Records, layout: Records, shapes: Shapes, zone: int) -> int:
    """The room of a zone for a key: one with a mark for it, or at best a dead end, away from the
    route so far.
    """
    best, most = START, -1e18
    for room in range(len(rooms)):
        if rooms[room].zone == zone and room != EXIT and not rooms[room].tags & LINKING_TAG:
            worth = 0.5 * (rooms[room].links == 1) + 0.5 * (rooms[room].route == OPTIONAL)
            worth += layout[rooms[room].slot].prize_gene / GENE_RANGE
            worth += 2.5 * has_marks(rooms[room], shapes, FOR_KEY)
            worth -= 6 * (room == START) + 3 * (rooms[room].tags & BOSS_TAG != 0)
            if worth > most:
                best, most = room, worth
    return best


@kernel(allocates=False)
def lead_to(rooms: Records, goal: int, route: int) -> None:
    while goal != START and rooms[goal].route == OPTIONAL:
        rooms[goal].route = route
        goal = rooms[goal].parent


@kernel(allocates=False)
def lock_up(plan: FloorPlan, things: Records, count: int, stops: IntArray) -> tuple[int, int]:
    """Add the locks and keys to `things`, and fill in the dungeon's row of `Contents.stops`.

    Returns the new `count` of things, and how many keys and ends found no place.
    """
    layout, dials, rooms, doors, shapes, stride = plan
    keys, small = max(dials.keys, dials.small_keys), dials.small_keys
    vaults = dials.vaults * (keys > small)
    start = take_place(rooms[START], shapes, stride, FOR_START)
    stops[0] = take_place(rooms[EXIT], shapes, stride, FOR_EXIT)
    lead_to(rooms, EXIT, MAIN)
    chain, lost = 0, (start == 0) + (stops[0] == 0)
    for step in range(keys + vaults + 1):
        vault, first = 0 < step <= vaults, START
        if step < keys + vaults:
            on_the_way = 0 if vault else max(small - chain, 1 - chain)
            first = _cut(rooms, layout, step + 1, keys + vaults - step, on_the_way, vault)
        if vault and first == START:
            continue
        if chain and not vault:
            goal = _hiding_place(rooms, layout, shapes, rooms[first].zone)
            lead_to(rooms, goal, DETOUR)
            stops[chain] = take_place(rooms[goal], shapes, stride, FOR_KEY)
            things[count].archetype, things[count].tile = KEY, stops[chain]
            things[count].color = 0 if chain <= small else keys + 1 - chain
            lost += stops[chain] == 0
            count += 1
        if first == START:
            break
        chain += not vault
        door, lock = doors[rooms[first].entry], things[count]
        lock.archetype, lock.tile = LOCK, door.tile
        lock.color = 0 if chain <= small else keys + 1 - chain
        if vault:
            lock.color = 1 + (step - 1) % (keys - small)
        lock.width, lock.height = door.width, door.height
        count += 1
    stops[chain + 1] = start
    if vaults and chain < keys:  # A vault might wait for a key that found no place.
        lost += keys - chain
    return count, lost


def trace_routes(batch: DungeonBatch, stops: IntArray) -> None:
    """Fill in each dungeon's start, exit and `path_length`, from its row of stops."""
    count, height, width = batch.floor.shape
    floors, batch.exits = batch.floor.reshape(count, -1), stops[:, 0].copy()
    _measure(floors, stops, FloodSpace.of(height * width, width), batch.starts, batch.path_lengths)


@kernel(allocates=False)
def _measure(
    floors: ByteArray, stops: IntArray, space: FloodSpace, starts: IntArray, lengths: FloatArray
) -> None:
    """The stops come in one order, and no lock lies between two, so plain distances add up."""
    for i in range(len(floors)):
        floor, distance, last = floors[i], space.distance, 0
        while stops[i, last + 1]:
            last += 1
        starts[i], length = stops[i, last], 0
        for stop in range(1, last + 1, 2):
            flood_over(floor, stops[i, stop], space)
            length += distance[stops[i, stop - 1]] + distance[stops[i, min(stop + 1, last)]]
        if last:
            lengths[i] = length
