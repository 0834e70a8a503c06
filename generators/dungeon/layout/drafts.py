"""Dungeons while they are being built, and the tree that their rooms form from the start."""

from __future__ import annotations

from typing import NamedTuple

from pcg.core.arrays import ByteArray, FloatArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.records import Lists, Records, int64, record_type

from .slots import START

DRAFT_ROOM = record_type(
    # The fields of a batch's room.
    "x y width height template tags depth shape "
    # Set by `corridors.dig`. `links` counts the room's doors, and `group` is for `group_of`.
    "slot links group "
    # Set by `root_at_start`. `entry` is the door from the `parent`, and `on_loop` says whether a
    # loop bypasses it, or it is a linking room: either way it takes no lock.
    # `rooms[n].order` is the room that is the nth nearest to the start.
    "parent entry on_loop order "
    # Set by `locks.lock_up`. `zone` counts locks from the exit, and is 0 before the first lock.
    "route zone rooms_beyond doors_beyond "
    # Set by `spots.take_place`: what the room holds, how many spots are taken from each end of its
    # list, and a bit for each mark that is taken.
    "items enemies front_spots back_spots marks_taken "
    # Set by `boss.post_boss`; and by a mission: 1 more than the door by which the hero goes on.
    "boss_tile way_on "
    # Set by `mechanisms.add_mechanisms`: whether it lies behind a secret or a gate.
    "is_shut_off "
    # Set by `furnish`, for `options.locked`.
    "wants_lock"
)


class Drafts(NamedTuple):
    """A batch of dungeons under construction. Each table has a row for each dungeon."""

    layouts: Records
    dials: Records
    grids: ByteArray
    rooms: Lists
    doors: Lists
    """The two ends of a link are doors 2n and 2n + 1."""
    flaws: FloatArray


@kernel(allocates=False)
def root_at_start(rooms: Records, doors: Records) -> None:
    """Search the rooms breadth first from the start, to make a tree of them and find the loops."""
    for room in range(len(rooms)):
        rooms[room].depth = 0
    reached = 1
    for n in range(len(rooms)):
        if n == reached:
            break
        room = rooms[n].order
        for door in range(len(doors)):
            other = doors[door].to
            if doors[door].room != room or (n > 0 and door == rooms[room].entry):
                continue
            if other != START and rooms[other].depth == 0:
                rooms[other].parent, rooms[other].entry = room, door ^ 1
                rooms[other].depth, rooms[reached].order = rooms[room].depth + 1, other
                reached += 1
            else:
                bypass(rooms, room, other, int64(1))


@kernel(allocates=False)
def bypass(rooms: Records, one: int, other: int, mark: int) -> int:
    """How many more rooms a link between two would put `on_loop`. A `mark` of 1 puts them on."""
    count = 0
    while one != other:
        if rooms[one].depth < rooms[other].depth:
            one, other = other, one
        count += not rooms[one].on_loop
        rooms[one].on_loop |= mark
        one = rooms[one].parent
    return count
