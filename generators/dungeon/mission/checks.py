"""Holding a finished dungeon to its graph's marks and to `options.contents`, by its tiles."""

from __future__ import annotations

import collections
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from pcg.core.arrays import BoolArray, Point
from pcg.core.level import Problem
from pcg.core.option_problem import OptionProblem
from pcg.core.wording import counted
from pcg.grid import distance_field
from pcg.grid.directions import LETTERS, STEPS
from pcg.grid.regions import label_regions
from pcg.kinds.dungeon.archetypes import rule_properties
from pcg.kinds.dungeon.level import DungeonLevel, Room, display_name
from pcg.kinds.grid.level import Entity

from ..contents.spawning import BOSS_COLOR
from ..layout.graph import Way
from .plan import OPENERS, MissionPlan, color_of

_BARRIERS = ("lock", "gate", "secret", "one_way")


def contents_problems(
    level: DungeonLevel, plan: MissionPlan, rooms: Sequence[Room]
) -> Iterator[Problem]:
    """`rooms` has the level's room for each of the graph's. Other keys and switches would change
    the mission, so there may be none.
    """
    spare = collections.defaultdict(list)
    for entity in level.things:
        spare[_sort_of(entity)].append(entity)
    counts = collections.Counter((_sort_of(piece.entity), piece.room) for piece in plan.contents)
    for (sort, number), count in counts.items():
        found = [entity for entity in spare[sort] if rooms[number].holds(entity.at)][:count]
        for entity in found:
            spare[sort].remove(entity)
        if len(found) < count:
            name = next(display_name(p.entity) for p in plan.contents if _sort_of(p.entity) == sort)
            what = counted(count, name) if count > 1 else f"the {name}"
            wanted = f"{what} in the room {plan.graph.names[number]!r}"
            has = f"it has {len(found) or 'none'}"
            yield OptionProblem("contents", wanted, has, rooms[number].middle)
    for entities in spare.values() if plan.decides_locks else ():
        for entity in entities:
            if entity.role in OPENERS and not _is_the_bosses(entity):
                found_here = f"here is a further {display_name(entity)}"
                yield OptionProblem("contents", "only its keys and switches", found_here, entity.at)


def mark_problems(
    level: DungeonLevel, plan: MissionPlan, rooms: Sequence[Room]
) -> Iterator[Problem]:
    """The level has the graph's rooms and links. Each link must also be barred as it is marked."""
    passages, ways = _Passages(level, rooms), plan.graph.ways
    portals = level.with_role("portal")
    asked = sum(way.is_barred + (way.is_one_way and not way.is_portal) for way in ways)
    for way in ways:
        if way.is_portal:
            fault = _portal_fault(level, way, rooms) or passages.has_none(way)
        elif way.mark or way.is_one_way or len(passages.barriers) > asked or portals:
            fault = passages.fault(way, plan.barriers.get(way))
        else:
            continue
        if fault:
            at = rooms[way.source].middle
            yield OptionProblem("graph", f"the link {plan.graph.spelled(way)}", fault, at)
    pairs = [(rooms[a], rooms[b]) for way in ways if way.is_portal for a, b in way.directions]
    for portal in portals:
        if not any(_leads(portal, *pair) for pair in pairs):
            yield OptionProblem("graph", "only its own portals", "here is another", portal.at)


def _sort_of(entity: Entity) -> tuple[object, ...]:
    """What two entities share if one can stand for the other."""
    if entity.role in (*OPENERS, *_BARRIERS):
        return entity.role, color_of(entity), entity.role == "gate" and entity.properties["open"]
    return entity.role, display_name(entity).lower()


def _is_the_bosses(entity: Entity) -> bool:
    return entity.role in ("switch", "gate") and color_of(entity).split("-")[0] == BOSS_COLOR


def _leads(portal: Entity, source: Room, target: Room) -> bool:
    return source.holds(portal.at) and target.holds(portal.properties["to"])


def _portal_fault(level: DungeonLevel, way: Way, rooms: Sequence[Room]) -> str:
    for a, b in way.directions:
        if not any(_leads(portal, rooms[a], rooms[b]) for portal in level.with_role("portal")):
            return "a portal is missing"
    return ""


class _Passages:
    """Walks between two rooms that keep out of all the others."""

    def __init__(self, level: DungeonLevel, rooms: Sequence[Room]) -> None:
        self._level = level
        self.barriers = [e for e in level.with_role(*_BARRIERS) if not _is_the_bosses(e)]
        self._owners = np.full(level.walkable.shape, -1)
        self._hearts: list[Point] = []
        """For each room, a tile of its largest piece of floor."""
        self._floor = level.walkable & ~self._under(level.with_role("portal"))
        free = self._floor & ~self._under(self.barriers)
        for number, room in enumerate(rooms):
            x, y, width, height = room.bounds
            inside = np.s_[y + 1 : y + height - 1, x + 1 : x + width - 1]
            pieces = label_regions(free[inside]) if free[inside].any() else np.ones((1, 1), int)
            largest = pieces == 1 + np.bincount(pieces.ravel())[1:].argmax()
            self._owners[inside][largest & free[inside]] = number
            down, across = np.argwhere(largest)[0].tolist()
            self._hearts.append((x + 1 + across, y + 1 + down))

    def _under(self, entities: Iterable[Entity]) -> BoolArray:
        covered = np.zeros_like(self._level.walkable)
        for entity in entities:
            width, height = entity.span
            covered[entity.y : entity.y + height, entity.x : entity.x + width] = True
        return covered

    def _reach(self, way: Way, room: int, shut: Iterable[Entity]) -> BoolArray:
        owners = self._owners
        allowed = (owners == -1) | (owners == way.source) | (owners == way.target)
        allowed &= self._floor & ~self._under(shut)
        return np.asarray(distance_field(allowed, self._hearts[room]) >= 0)

    def _is_open(self, way: Way, shut: Iterable[Entity]) -> bool:
        x, y = self._hearts[way.target]
        return bool(self._reach(way, way.source, shut)[y, x])

    def has_none(self, way: Way) -> str:
        return "a passage joins the two rooms" if self._is_open(way, ()) else ""

    def fault(self, way: Way, barrier: Entity | None) -> str:
        """How a link differs from its `barrier` and its arrow; or nothing."""
        own = [e for e in self.barriers if barrier and _sort_of(e) == _sort_of(barrier)]
        doors = [e for e in self.barriers if way.is_one_way and e.role == "one_way"]
        if barrier and self._is_open(way, own):
            return f"no {display_name(barrier)} bars all of it"
        if way.is_one_way and not self._leads_one_way(way, doors):
            return "it does not lead that way alone"
        if not self._is_open(way, (e for e in self.barriers if e not in own and e not in doors)):
            return "something else bars it"
        return ""

    def _leads_one_way(self, way: Way, doors: list[Entity]) -> bool:
        """Some doors part the rooms, and each of those is entered from the source's side."""
        sides = [np.pad(self._reach(way, room, doors), 1) for room in way.rooms]
        leads = set()
        for door in doors:
            direction = rule_properties(door.type, door.properties, fights=False).direction
            (dx, dy), (width, height) = STEPS[LETTERS.index(direction)], door.span
            behind = (
                door.y + 1 + (height if dy < 0 else -dy),
                door.x + 1 + (width if dx < 0 else -dx),
            )
            ahead = door.y + 1 + (height if dy > 0 else dy), door.x + 1 + (width if dx > 0 else dx)
            leads |= {room for room in (0, 1) if sides[room][behind] and sides[1 - room][ahead]}
        return leads == {0} and not self._is_open(way, doors)
