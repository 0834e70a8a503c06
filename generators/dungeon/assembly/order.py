"""The order in which a graph's rooms are placed: loop by loop, and dead ends last."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from pcg.core.arrays import IntArray
from pcg.kinds.dungeon.records import Records, record_type

from ..layout.graph import neighbours_of
from ..layout.slots import ABSENT, START, Slots
from .loops import Chain, chains_of

STEP = record_type("first_joint end_joint onward weight beyond before goal hops cluster bulk")
"""How a slot is placed. It has `onward` links to later rooms, and `weight` says how much space
those want. About so many rooms lie `beyond` it, and so many are placed `before` it. In a loop, it
is `hops` more rooms from the earlier room `goal`, which closes the loop. The rooms of loops that
share links have one `cluster`; other rooms have ABSENT. If it is in trouble, it should be large if
its `bulk` is above 0, and small if that is below.
"""
JOINT = record_type("anchor via is_portal")
"""A link back to the earlier slot `anchor`. `via` is the slot for a linking room, or ABSENT.
A portal's joint only keeps its rooms near: nothing is dug there.
"""


_HEAVIEST = 4


class Order(NamedTuple):
    rooms: IntArray
    """The slots of the graph's rooms, in order. Each but the first has a joint."""
    steps: Records
    joints: Records


def order_of(slots: Slots, portals: Collection[frozenset[int]] = ()) -> Order:
    """The linking room of link n, if there may be one, has the slot `slots.rooms + n`."""
    links = slots.links.tolist()
    neighbours = neighbours_of(slots.rooms, links)
    chains = chains_of(neighbours)
    rooms = _in_order(chains, neighbours)
    goals, clusters = _goals(chains), _clusters(chains)
    cluster_of = {room: number for number, cluster in enumerate(clusters) for room in cluster}
    places = {room: place for place, room in enumerate(rooms)}
    numbers = {frozenset(link): number for number, link in enumerate(links)}
    steps, joints = [(0, 0, 0, 0, 0, 0, 0, 0, 0, 0)] * len(slots.table), []  # type: ignore[var-annotated]
    beyond, bulk = [0] * slots.rooms, _bulk(chains, neighbours)
    for room in reversed(rooms):
        later = [other for other in neighbours[room] if places[other] > places[room]]
        anchors = [other for other in neighbours[room] if places[other] < places[room]]
        beyond[room] = min(sum(1 + beyond[other] for other in later), slots.rooms)
        goal, hops = goals.get(room, (ABSENT, 0))
        vias = [ABSENT] * len(anchors)
        by_portal = [frozenset((room, anchor)) in portals for anchor in anchors]
        for number, anchor in enumerate(anchors):
            if slots.linking != ABSENT and not by_portal[number]:
                vias[number] = slots.rooms + numbers[frozenset((room, anchor))]
                target = anchors[number - 1] if len(anchors) > 1 else goal
                span, onward = (len(joints), len(joints) + 1), (1, _HEAVIEST, 1 + beyond[room])
                steps[vias[number]] = *span, *onward, places[room], target, hops + 1, ABSENT, 0
                joints.append((anchor, ABSENT, False))
        span = len(joints), len(joints) + len(anchors)
        onward = len(later), min(1 + beyond[room] // 2, _HEAVIEST), beyond[room]
        steps[room] = (
            *span,
            *onward,
            places[room],
            goal,
            hops,
            cluster_of.get(room, ABSENT),
            bulk[room],
        )
        joints += zip(anchors, vias, by_portal, strict=True)
    return Order(np.array(rooms), np.array(steps, STEP), np.array(joints, JOINT))


def _in_order(chains: Sequence[Chain], neighbours: Sequence[list[int]]) -> list[int]:
    """What hangs from a room goes down before a loop shuts that in, so that the loop makes way.
    Other dead ends follow a cluster behind, so that one that fails takes few rooms up with it.
    """
    dead_ends = _dead_ends(chains, neighbours)
    rooms: list[int] = []
    finished, latest = 0, 0
    for chain in chains:
        if chain.starts_cluster:
            rooms += _with_all_beyond(rooms[finished:latest], dead_ends)
            finished, latest = latest, len(set(rooms))
        rooms += _with_all_beyond(chain.shut_in, dead_ends) + chain.rooms
        rooms = list(dict.fromkeys(rooms))
    return _with_all_beyond(rooms or [START], neighbours)


def _dead_ends(chains: Sequence[Chain], neighbours: Sequence[list[int]]) -> list[list[int]]:
    """Each room's neighbours that are in no chain."""
    in_loops = {room for chain in chains for room in chain.rooms}
    return [[other for other in others if other not in in_loops] for others in neighbours]


def _bulk(chains: Sequence[Chain], neighbours: Sequence[list[int]]) -> list[int]:
    """Large rooms get round small ones more easily, and have more wall for many links."""
    bulk, dead_ends = [len(others) // 4 for others in neighbours], _dead_ends(chains, neighbours)
    for chain in chains:
        for room in _with_all_beyond(chain.shut_in, dead_ends):
            bulk[room] -= 1
        for room in chain.rooms:
            bulk[room] += bool(chain.shut_in)
    return bulk


def _goals(chains: Sequence[Chain]) -> dict[int, tuple[int, int]]:
    """The goal and the hops of each room that leads towards the closing of a loop."""
    goals = {}
    for rooms, goal, *_ in chains:
        for number in range(rooms.index(goal) + 1 if goal in rooms else 0, len(rooms) - 1):
            goals[rooms[number]] = goal, len(rooms) - 1 - number
    return goals


def _clusters(chains: Sequence[Chain]) -> list[list[int]]:
    clusters: list[list[int]] = []
    for rooms, goal, _, _, starts_cluster in chains[1:]:
        if starts_cluster:
            clusters.append([])
        clusters[-1] += rooms[rooms.index(goal) + 1 if goal in rooms else 0 :]
    return clusters


def _with_all_beyond(rooms: list[int], neighbours: Sequence[list[int]]) -> list[int]:
    """Some rooms, and then those that they lead to: the nearest and the best linked first."""
    queue, found = list(dict.fromkeys(rooms)), set(rooms)
    for room in queue:
        beyond = [other for other in neighbours[room] if other not in found]
        queue += sorted(beyond, key=lambda other: -len(neighbours[other]))
        found.update(beyond)
    return queue
