"""Deciding a mission on its graph, before any room is laid out."""

from __future__ import annotations

import itertools
from typing import NamedTuple

import numpy as np

from pcg.core.arrays import IntArray
from pcg.core.errors import ImpossibleError, InputError
from pcg.kinds.dungeon import mission
from pcg.kinds.dungeon.archetypes import ROLES
from pcg.kinds.dungeon.level import display_name
from pcg.kinds.dungeon.records import Records
from pcg.kinds.dungeon.room_mission import ROOM_LINK, ROOM_THING, mission_of_rooms

from ..layout.graph import Way
from ..layout.slots import ABSENT, EXIT, START
from .plan import OPENERS, MissionPlan, color_of


class _Step(NamedTuple):
    """What one link of the mission means."""

    room: int
    """Where the hero is afterwards, or ABSENT between a barrier and its one-way door."""
    words: str
    """Nothing for a plain walk."""


def winning_rooms(plan: MissionPlan) -> list[int]:
    """The rooms of a shortest way to the exit, in the order of play.

    It refuses a mission that cannot be finished, can strand the player, needs a secret, or has a
    room or a link that cannot be used.
    """
    links, things, steps = _tables(plan)
    decision = mission.decide(mission_of_rooms(links, things, START, EXIT), mission.MAX_STATES)
    found, order = decision.explored, decision.order
    if decision.outcome == mission.UNDECIDED:
        raise InputError(
            f"its keys, locks and switches have more than the limit of {mission.MAX_STATES:,} "
            "states",
            "offer fewer small keys and items at once",
        )
    reached, taken = set(found.nodes.tolist()), np.unique(found.edge_links) // 2
    if decision.outcome == mission.UNSOLVABLE:
        furthest = mission.links_to(found, int(found.costs.argmax()))
        raise ImpossibleError(
            f"the mission cannot be finished: {_story(steps, furthest)}, and "
            f"{_dead_end(plan, reached)}",
            "move a key or a switch, or add a link",
        )
    if decision.outcome == mission.STRANDS:
        raise ImpossibleError(
            f"the mission can strand the player: {_story(steps, order)}, and the exit can no "
            "longer be reached",
            "add a way back or another key",
        )
    if decision.outcome == mission.NEEDS_SECRET:
        raise ImpossibleError(
            f"the mission needs a secret: {_story(steps, order)}, and every way to the exit "
            "passes one",
            "add another way, or make it a plain link",
        )
    if not reached.issuperset(range(len(plan.graph.names))):
        cause = f"a room can never be entered: {_dead_end(plan, reached)}"
        raise ImpossibleError(cause, "move a key or a switch, or add a link")
    passed = set(links["thing"][taken[taken < len(links)]].tolist())
    for number, way in enumerate(plan.barriers, len(things) - len(plan.barriers)):
        if number not in passed:
            raise ImpossibleError(
                f"the link {plan.graph.spelled(way)} can never be passed: it is shut whenever the "
                "player gets to it",
                "move its key or its switch, or remove it",
            )
    rooms = [START, *(steps[link].room for link in order[:-1].tolist())]
    return [room for room, _ in itertools.groupby(room for room in rooms if room != ABSENT)]


def _tables(plan: MissionPlan) -> tuple[Records, Records, list[_Step]]:
    """The arguments of `mission_of_rooms`, and a step for each of the links that it makes."""
    names, colors = plan.graph.names, {"": 0}
    held = [piece for piece in plan.contents if piece.entity.type in OPENERS]
    placed = [*((p.entity, p.room) for p in held), *((e, ABSENT) for e in plan.barriers.values())]
    things = [
        (
            ROLES.index(entity.type),
            colors.setdefault(color_of(entity), len(colors)),
            int(entity.type == "gate" and entity.properties["open"]),
            room,
        )
        for entity, room in placed
    ]
    numbers = {way: len(held) + number for number, way in enumerate(plan.barriers)}
    links: list[tuple[int, int, int, bool]] = []
    steps: list[_Step] = []
    for way in plan.graph.ways:
        source, target = way.rooms
        if way.is_barred and way.is_one_way:  # The hero may spend a key, and then turn back.
            between = len(names) + len(links)
            links += [(source, between, numbers[way], False), (between, target, ABSENT, True)]
            steps += [_Step(ABSENT, _passing(plan, way, source, target)), _Step(source, "")]
            way = way._replace(mark="")
        else:
            links.append((source, target, numbers.get(way, ABSENT), way.is_one_way))
        steps.append(_Step(target, _passing(plan, way, source, target)))
        steps.append(_Step(source, _passing(plan, way, target, source)))
    for entity, room in placed[: len(held)]:
        verb = "take" if entity.type == "key" else "flip"
        steps.append(_Step(room, f"{verb} the {display_name(entity)} in {names[room]}"))
    return np.array(links, ROOM_LINK), np.array(things, ROOM_THING), steps


def _passing(plan: MissionPlan, way: Way, source: int, target: int) -> str:
    between = f"from {plan.graph.names[source]} to {plan.graph.names[target]}"
    if way.is_barred:
        barrier = plan.barriers[way]
        verb = "open" if barrier.type == "lock" else "pass"
        return f"{verb} the {display_name(barrier)} {between}"
    if way.is_portal:
        return f"take the portal {between}"
    return f"go one way {between}" if way.is_one_way else ""


def _story(steps: list[_Step], order: IntArray) -> str:
    """A lock is told of once, when it is opened."""
    clauses, opened = [], set()
    for link in order.tolist():
        if steps[link].words and link // 2 not in opened:
            clauses.append(steps[link].words)
            if steps[link].words.startswith("open"):
                opened.add(link // 2)
    return ", ".join(["begin in start", *clauses])


def _dead_end(plan: MissionPlan, reached: set[int]) -> str:
    """What keeps the hero from the first few rooms that lie beside those `reached`."""
    names, causes = plan.graph.names, []
    for way in plan.graph.ways:
        for near, far in (way.rooms, way.rooms[::-1]):
            if near in reached and far not in reached:
                between = f"from {names[near]} to {names[far]}"
                if way.is_one_way and near == way.target:
                    causes.append(f"the link {between} leads the other way")
                else:
                    causes.append(f"the {display_name(plan.barriers[way])} {between} stays shut")
    return " and ".join(causes[:3])
