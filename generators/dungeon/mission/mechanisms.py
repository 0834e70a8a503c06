"""One-way doors, secrets and gates for a dungeon whose locks the generator has chosen.

None can strand the hero. A one-way door takes only a link that closes a loop, a secret only a dead
end that is not needed, and a gate only a link that no loop bypasses, with its switch outside.
"""

from __future__ import annotations

from typing import NamedTuple

from pcg.core.arrays import ByteArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.records import Record, Records

from ..contents.boss import is_taken
from ..contents.locks import DETOUR, MAIN, OPTIONAL, FloorPlan, lead_to
from ..contents.spots import cover, inward, place_aside
from ..layout.slots import ABSENT, BOSS_TAG, EXIT, GENE_RANGE, LINKING_TAG, START

_ONE_WAY, _SECRET, _SWITCH, _GATE = range(4)


class Mechanisms(NamedTuple):
    """How many of each a dungeon is to have."""

    one_ways: int = 0
    secrets: int = 0
    switches: int = 0
    archetype: int = 0
    """That of the one-way door. Those of the secret, the switch and the gate follow it."""
    color: int = 0
    """That of the first switch."""
    locked_tags: int = 0
    """The bits of the tags whose rooms are to have a lock of their own."""


@kernel(allocates=False)
def add_mechanisms(
    plan: FloorPlan, grid: ByteArray, wanted: Mechanisms, things: Records, count: int
) -> int:
    """Add as many as find a place to `things`. Returns the new count."""
    rooms, doors = plan.rooms, plan.doors
    for _ in range(wanted.one_ways):
        door = _shortcut(plan, things[:count])
        if door != ABSENT:
            cover(things[count], doors[door])
            things[count].archetype = wanted.archetype + _ONE_WAY
            things[count].setting = inward(doors[door], plan.stride)
            count += 1
    for _ in range(wanted.secrets):
        room = _behind_a_free_door(plan, things[:count], True)
        if room != ABSENT:
            cover(things[count], doors[rooms[room].entry ^ 1])
            things[count].archetype, rooms[room].is_shut_off = wanted.archetype + _SECRET, True
            count += 1
    for color in range(wanted.color, wanted.color + wanted.switches):
        room = _behind_a_free_door(plan, things[:count], False)
        if room == ABSENT:
            break
        rooms[room].is_shut_off = True
        for n in range(1, len(rooms)):
            beyond = rooms[rooms[n].order]
            beyond.is_shut_off |= rooms[beyond.parent].is_shut_off
        home = _room_for_a_switch(plan, rooms[room].parent)
        switch, gate = things[count], things[count + 1]
        switch.tile = place_aside(plan.rooms[home], plan.shapes, grid)
        if switch.tile:
            lead_to(rooms, home, DETOUR)
            cover(gate, doors[rooms[room].entry ^ 1])
            switch.archetype, gate.archetype = wanted.archetype + _SWITCH, wanted.archetype + _GATE
            switch.color = gate.color = color
            count += 2
    return count


@kernel(allocates=False)
def unlocked_rooms(plan: FloorPlan, things: Records) -> int:
    """How many rooms that want a lock have a way in without one."""
    count = 0
    for room in plan.rooms:
        if room.wants_lock:
            count += room.links > 1 or not is_taken(plan.doors[room.entry].tile, things)
    return count


@kernel(allocates=False)
def _is_free(plan: FloorPlan, door: int, things: Records) -> bool:
    """Whether nothing lies at either end of a door's link."""
    doors = plan.doors
    return not (is_taken(doors[door].tile, things) or is_taken(doors[door ^ 1].tile, things))


@kernel(allocates=False)
def _shortcut(plan: FloorPlan, things: Records) -> int:
    """Of the links that close a loop, the door into the room that is the most doors nearer to the
    start than the other; or ABSENT.
    """
    best, most = ABSENT, -1
    for n in range(len(plan.doors)):
        near, far = plan.rooms[plan.doors[n].room], plan.rooms[plan.doors[n].to]
        is_entry = (near.depth > 0 and near.entry == n) or (far.depth > 0 and far.entry == n ^ 1)
        if not is_entry and far.depth - near.depth > most and _is_free(plan, n, things):
            best, most = n, far.depth - near.depth
    return best


@kernel(allocates=False)
def _behind_a_free_door(plan: FloorPlan, things: Records, for_a_secret: bool) -> int:
    """A room whose only way in is not barred yet, or ABSENT. For a secret it is a dead end that is
    not needed. For a gate it is, if it can be, deep on the way to the exit.
    """
    best, most = ABSENT, -1e18
    for number in range(EXIT, len(plan.rooms)):
        room = plan.rooms[number]
        is_spare = room.links == 1 and room.route == OPTIONAL
        if room.on_loop or room.is_shut_off or (for_a_secret and not is_spare):
            continue
        worth = _gene(plan, room) + (room.route == MAIN) * (1 + room.depth)
        worth -= 100 * (plan.rooms[room.parent].tags & BOSS_TAG != 0)
        if worth > most and _is_free(plan, room.entry, things):
            best, most = number, worth
    return best


@kernel(allocates=False)
def _room_for_a_switch(plan: FloorPlan, before_gate: int) -> int:
    """One that the hero can get to with the same keys as the gate: at best a dead end."""
    best, most = before_gate, -1e18
    for number in range(len(plan.rooms)):
        room = plan.rooms[number]
        is_open = room.zone == plan.rooms[before_gate].zone and not room.is_shut_off
        if is_open and number != EXIT and not room.tags & (LINKING_TAG | BOSS_TAG):
            worth = _gene(plan, room) + (room.links == 1) - room.items
            worth -= 2 * (number in (START, before_gate))
            if worth > most:
                best, most = number, worth
    return best


@kernel(allocates=False)
def _gene(plan: FloorPlan, room: Record) -> float:
    return float(plan.layout[room.slot].prize_gene / GENE_RANGE)
