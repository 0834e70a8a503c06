"""The mission of a plan that has rooms and links, but no tiles yet."""

from __future__ import annotations

import numpy as np

from ...core.kernel import kernel
from .board import NOTHING
from .mission import LINK, MISSION_THING, Mission
from .records import Records, record_type

ROOM_LINK = record_type("source target thing is_one_way")
"""`thing` is the lock, gate or secret in the way, or NOTHING. A portal is a link like any other."""
ROOM_THING = record_type("role color setting room")
"""A key or a switch lies in its `room`. A thing on a link has NOTHING there."""


@kernel
def mission_of_rooms(links: Records, things: Records, start: int, exit_room: int) -> Mission:
    """The hero may take a key or leave it, flip a switch at will, and walk past the exit.

    The mission's link `2 * n` is `links[n]` forwards, and `2 * n + 1` backwards. Link
    `2 * len(links) + n` takes or flips `things[n]`, and the last one leaves by the exit.
    """
    rooms = max(start, exit_room) + 1
    for link in links:
        rooms = max(rooms, link.source + 1, link.target + 1)
    for thing in things:
        rooms = max(rooms, thing.room + 1)
    exit, nowhere = rooms, rooms + 1
    ways = np.zeros(2 * len(links) + len(things) + 1, LINK)
    for way in ways:
        way.source, way.target, way.thing, way.keys, way.moves = nowhere, exit, NOTHING, NOTHING, 1
    for n, link in enumerate(links):
        there, back = ways[2 * n], ways[2 * n + 1]
        there.source, there.target, there.thing = link.source, link.target, link.thing
        if not link.is_one_way:
            back.source, back.target, back.thing = link.target, link.source, link.thing
    ruled = np.zeros(len(things), MISSION_THING)
    for n, thing in enumerate(things):
        own, use = ruled[n], ways[2 * len(links) + n]
        own.role, own.color, own.setting, own.next = thing.role, thing.color, thing.setting, NOTHING
        if thing.room != NOTHING:
            use.source, use.target, use.thing = thing.room, thing.room, n
    ways[-1].source = exit_room
    return Mission(ways, ruled, rooms + 2, start, exit)
