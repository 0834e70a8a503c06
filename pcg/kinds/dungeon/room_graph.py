"""Bringing a dungeon's list of rooms into line with its tiles, which a person may have edited.

A listed link stays while a passage joins its two rooms. Then each passage gets as few new links
as connect all of its openings, so a fork between three rooms counts as two links and no loop.
"""

from __future__ import annotations

import collections
import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from ...core.arrays import Point
from .level import Door, DungeonLevel, Room
from .passages import FloorPlan, Opening

_OPENINGS_TRIED = 64
"""A new link goes to one of so many earlier openings, which bounds the work on a huge passage."""


class _End(NamedTuple):
    room: int
    door: Point | None
    """None where the file lists the neighbour, but no door to it."""


_Link = tuple[_End, _End]


def with_current_rooms(level: DungeonLevel) -> DungeonLevel:
    """The level with the rooms, doors and depths that its tiles have: itself, if it lists them."""
    if level.rooms and not level.rooms_are_current:
        rooms = _current_rooms(level)
        if rooms != level.rooms:
            level = dataclasses.replace(level, rooms=rooms)
        level.rooms_are_current = True
    return level


def _current_rooms(level: DungeonLevel) -> tuple[Room, ...]:
    plan, listed = FloorPlan(level), list(_listed_links(level.rooms))
    passages = _Passages(plan)
    links = []
    for link in listed:
        if not all(plan.has_inside[end.room] for end in link):
            links.append(link)  # The tiles cannot tell.
        elif traced := passages.follow(link):
            links.append(traced)
    links += passages.new_links()
    links += _portal_links(level, plan, links)
    rooms = level.rooms if links == listed else _relinked(level.rooms, links)
    depths = _depths(links, plan.rooms_near(level.start) if level.start else [])
    if depths:
        rooms = tuple(
            msgspec.structs.replace(room, depth=depths.get(number, 0))
            for number, room in enumerate(rooms)
        )
    filled_in = {n for n in range(len(rooms)) if plan.has_inside[n] and not plan.has_floor[n]}
    return _without(rooms, filled_in) if filled_in else rooms


def _portal_links(level: DungeonLevel, plan: FloorPlan, links: list[_Link]) -> list[_Link]:
    """A link without doors for each two rooms that only portals join."""
    pairs = set()
    for portal in level.with_role("portal"):
        x, y = portal.properties["to"]
        ends = {*plan.rooms_near(portal.at)[:1], *plan.rooms_near((x, y))[:1]}
        if len(ends) == 2:
            pairs.add((min(ends), max(ends)))
    pairs -= {(min(a.room, b.room), max(a.room, b.room)) for a, b in links}
    return [(_End(a, None), _End(b, None)) for a, b in sorted(pairs)]


def _listed_links(rooms: Sequence[Room]) -> Iterator[_Link]:
    doors: dict[tuple[int, int], list[Point]] = collections.defaultdict(list)
    pairs = set()
    for number, room in enumerate(rooms):
        for door in room.doors:
            doors[number, door.to].append((door.x, door.y))
        for other in {*room.neighbours, *(door.to for door in room.doors)} - {number}:
            pairs.add((min(number, other), max(number, other)))
    for a, b in sorted(pairs):
        for here, there in list(itertools.zip_longest(doors[a, b], doors[b, a])) or [(None, None)]:
            yield _End(a, here), _End(b, there)


class _Passages:
    """The openings of a floor plan, by number, and which of them links have joined so far."""

    def __init__(self, plan: FloorPlan) -> None:
        self._plan, self._openings = plan, plan.openings
        self._of_room: dict[int, dict[int, list[int]]] = collections.defaultdict(dict)
        self._of_passage: dict[int, list[int]] = collections.defaultdict(list)
        for number, opening in enumerate(plan.openings):
            self._of_room[opening.room].setdefault(opening.passage, []).append(number)
            self._of_passage[opening.passage].append(number)
        self._groups = list(range(len(plan.openings)))
        self._joined: set[tuple[int, int]] = set()
        self._linked_rooms: set[tuple[int, frozenset[int]]] = set()

    def follow(self, link: _Link) -> _Link | None:
        """The link as the tiles have it, by the openings that are nearest to its doors."""
        here, there = link
        near, far = self._of_room[here.room], self._of_room[there.room]
        ways = [
            (self._miss(here, a) + self._miss(there, b), a, b)
            for passage in near.keys() & far.keys()
            for a in sorted(near[passage], key=lambda a: self._miss(here, a))[:2]
            for b in sorted(far[passage], key=lambda b: self._miss(there, b))[:2]
            if (a, b) not in self._joined
        ]
        if not ways:
            return None
        _, a, b = min(ways)
        self._join(a, b)
        return self._moved(here, self._openings[a]), self._moved(there, self._openings[b])

    def new_links(self) -> Iterator[_Link]:
        for numbers in self._of_passage.values():
            apart = len({self._group(number) for number in numbers}) - 1
            pairs = ((a, b) for n, b in enumerate(numbers) for a in self._links_to(numbers, n))
            for a, b in itertools.islice(pairs, apart):
                self._join(a, b)
                first, second = self._openings[a], self._openings[b]
                yield _End(first.room, first.tiles[0]), _End(second.room, second.tiles[0])

    def _links_to(self, numbers: list[int], place: int) -> Iterator[int]:
        """The earlier openings of a passage that the one at `place` still needs a link to."""
        b = numbers[place]
        for a in numbers[max(place - _OPENINGS_TRIED, 0) : place]:
            first, second = self._openings[a], self._openings[b]
            rooms = frozenset((first.room, second.room))
            is_new = len(rooms) == 2 and (first.passage, rooms) not in self._linked_rooms
            if is_new and self._group(a) != self._group(b):
                yield a

    def _miss(self, end: _End, opening: int) -> int:
        return self._openings[opening].distance(end.door) if end.door else 0

    def _moved(self, end: _End, opening: Opening) -> _End:
        """A door stays where it is listed while that tile is part of its room or its passage."""
        if end.door is None:
            return end
        x, y = end.door
        if self._plan.passage_at[y, x] == opening.passage or self._plan.room_at[y, x] == end.room:
            return end
        return _End(end.room, opening.tiles[0])

    def _join(self, a: int, b: int) -> None:
        first, second = self._openings[a], self._openings[b]
        self._joined.add((a, b))
        self._linked_rooms.add((first.passage, frozenset((first.room, second.room))))
        self._groups[self._group(b)] = self._group(a)

    def _group(self, opening: int) -> int:
        while self._groups[opening] != opening:
            self._groups[opening] = self._groups[self._groups[opening]]
            opening = self._groups[opening]
        return opening


def _relinked(rooms: Sequence[Room], links: Sequence[_Link]) -> tuple[Room, ...]:
    doors: list[list[Door]] = [[] for _ in rooms]
    neighbours: list[set[int]] = [set() for _ in rooms]
    for link in links:
        for here, there in (link, link[::-1]):
            neighbours[here.room].add(there.room)
            if here.door:
                doors[here.room].append(Door(*here.door, there.room))
    return tuple(
        msgspec.structs.replace(room, doors=_in_order(own, room), neighbours=tuple(sorted(others)))
        for room, own, others in zip(rooms, doors, neighbours, strict=True)
    )


def _in_order(doors: list[Door], room: Room) -> tuple[Door, ...]:
    """Those that the room lists already keep their sizes and their order, and new ones follow."""
    listed = {Door(door.x, door.y, door.to): door for door in room.doors}
    doors = [listed.get(door, door) for door in doors]
    places = {door: place for place, door in enumerate(room.doors)}
    return tuple(sorted(doors, key=lambda door: places.get(door, len(places))))


def _depths(links: Sequence[_Link], first_rooms: list[int]) -> dict[int, int]:
    neighbours = collections.defaultdict(list)
    for here, there in links:
        neighbours[here.room].append(there.room)
        neighbours[there.room].append(here.room)
    depths, queue = dict.fromkeys(first_rooms, 0), list(first_rooms)
    for room in queue:
        for other in neighbours[room]:
            if other not in depths:
                depths[other] = depths[room] + 1
                queue.append(other)
    return depths


def _without(rooms: Sequence[Room], gone: set[int]) -> tuple[Room, ...]:
    kept = [number for number in range(len(rooms)) if number not in gone]
    renumbered = {old: new for new, old in enumerate(kept)}
    return tuple(
        msgspec.structs.replace(
            room,
            doors=tuple(
                msgspec.structs.replace(door, to=renumbered[door.to])
                for door in room.doors
                if door.to not in gone
            ),
            neighbours=tuple(renumbered[other] for other in room.neighbours if other not in gone),
        )
        for room in (rooms[number] for number in kept)
    )
