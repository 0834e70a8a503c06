"""Putting a mission's pieces into dungeons whose rooms are joined."""

from __future__ import annotations

import itertools
from typing import NamedTuple

import numpy as np

from pcg.core.arrays import ByteArray, IntArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.archetypes import ENEMY, ONE_WAY, PORTAL, SWITCH, rule_properties
from pcg.kinds.dungeon.records import Records, record_type

from ..contents.boss import post_boss
from ..contents.locks import DETOUR, OPTIONAL, FloorPlan
from ..contents.spawning import SpawnTable
from ..contents.spots import cover, inward, place_aside, take_place
from ..layout.drafts import Drafts
from ..layout.slots import ABSENT, BOSS_TAG, LINKING_TAG
from .mechanisms import Mechanisms
from .plan import MissionPlan, color_of

_PIECE = record_type("room toward color setting has_return")
"""As a `Piece`, with its thing's `color` and `setting`. A portal that `has_return` is followed by
the one that leads back.
"""


class Placing(NamedTuple):
    """A mission in the form that kernels read. A graph's rooms have the numbers of their slots."""

    pieces: Records
    """One for each of a dungeon's first things."""
    portals: IntArray
    """The pairs of rooms that they join."""
    onward: IntArray
    """For each room on a winning way, the room by which the hero goes on, or the room itself if
    that is the way back; ABSENT for the others. Empty if the generator chooses the locks.
    """
    mechanisms: Mechanisms = Mechanisms()
    """Those that it then adds."""


def placing_of(plan: MissionPlan | None, way: list[int]) -> tuple[Placing, dict[int, str]]:
    """`way` is from `winning_rooms`. It also returns the name of each colour."""
    pieces, numbers, names = [], {"": 0}, dict[int, str]()
    two_way = {way.rooms for way in plan.graph.ways if not way.is_one_way} if plan else set()
    for entity, room, toward in plan.pieces if plan else ():
        found = rule_properties(entity.type, entity.properties, fights=False)
        color = 0
        if getattr(found, "color", None):
            color = numbers.setdefault(color_of(entity), len(numbers))
            names.setdefault(color, found.color)
        has_return = bool({(room, toward), (toward, room)} & two_way)
        pieces.append((room, toward, color, getattr(found, "open", 0), has_return))
    portals = [link.rooms for link in plan.graph.ways if link.is_portal] if plan else []
    onward = np.full(len(plan.graph.names) if plan and way else 0, ABSENT)
    entered_from = {room: before for before, room in reversed(list(itertools.pairwise(way)))}
    for room, after in itertools.pairwise([*way, *way[-1:]]):
        onward[room] = room if entered_from.get(room) == after else after
    pairs = np.array(portals, np.int64).reshape(-1, 2)
    return Placing(np.array(pieces, _PIECE), pairs, onward), names


@kernel(allocates=False)
def link_portals(drafts: Drafts, portals: IntArray) -> None:
    """Make neighbours of the rooms that portals join, by doors on tile 0."""
    for i in range(len(drafts.flaws)):
        if drafts.flaws[i]:
            continue
        for pair in portals:
            for side in range(2):
                door = drafts.doors.rows[i, drafts.doors.counts[i]]
                door.room, door.to = pair[side], pair[1 - side]
                drafts.rooms.rows[i, pair[side]].links += 1
                drafts.doors.counts[i] += 1


@kernel(allocates=False)
def place_mission(
    plan: FloorPlan, grid: ByteArray, placing: Placing, spawns: SpawnTable, things: Records
) -> tuple[int, int]:
    """Give the first `things` their tiles. Returns how many found no place, and the hit points
    that the enemies among them are sure to cost.
    """
    rooms, pieces, lost, harm = plan.rooms, placing.pieces, 0, 0
    for number in range(len(placing.onward)):
        onward = placing.onward[number]
        rooms[number].route = OPTIONAL if onward == ABSENT else DETOUR
        if onward not in (ABSENT, number):
            rooms[number].way_on = 1 + _door_toward(plan, number, onward)
    for n in range(len(pieces)):
        piece, thing = pieces[n], things[n]
        room, role = rooms[piece.room], spawns.roles[thing.archetype]
        thing.color, thing.setting = piece.color, piece.setting
        is_boss = role == ENEMY and room.tags & BOSS_TAG and _is_boss(n, pieces, spawns, things)
        if is_boss:
            thing.tile = post_boss(plan, piece.room, spawns.fights)
        elif role in (PORTAL, SWITCH):
            thing.tile = place_aside(room, plan.shapes, grid)
        elif piece.toward == ABSENT:
            thing.tile = take_place(room, plan.shapes, plan.stride, 1 << role)
        else:
            door = plan.doors[_door_toward(plan, piece.room, piece.toward)]
            cover(thing, door)
            if role == ONE_WAY:
                thing.setting = inward(door, plan.stride)
        if room.route != OPTIONAL and (is_boss or not spawns.guards[thing.archetype]):
            harm += spawns.costs[thing.archetype]
        lost += thing.tile == 0
    for n in range(len(pieces)):
        if spawns.roles[things[n].archetype] != PORTAL or things[n].setting:
            continue
        if pieces[n].has_return:
            things[n].setting, things[n + 1].setting = things[n + 1].tile, things[n].tile
        else:
            things[n].setting = place_aside(rooms[pieces[n].toward], plan.shapes, grid)
            lost += things[n].setting == 0
    return lost, harm


@kernel(allocates=False)
def _is_boss(number: int, pieces: Records, spawns: SpawnTable, things: Records) -> bool:
    """Whether an enemy is the first of the costliest in its room."""
    cost = spawns.costs[things[number].archetype]
    for n in range(len(pieces)):
        other = things[n].archetype
        outranks = spawns.costs[other] > cost or (spawns.costs[other] == cost and n < number)
        if outranks and pieces[n].room == pieces[number].room and spawns.roles[other] == ENEMY:
            return False
    return True


@kernel(allocates=False)
def _door_toward(plan: FloorPlan, room: int, other: int) -> int:
    """The door of a room on its link to another, which may go through a linking room."""
    doors = plan.doors
    for n in range(len(doors)):
        if doors[n].room != room:
            continue
        if doors[n].to == other:
            return n
        if plan.rooms[doors[n].to].tags & LINKING_TAG:
            for far in doors:
                if far.room == doors[n].to and far.to == other:
                    return n
    return ABSENT
