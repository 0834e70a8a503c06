"""`options.graph`: the rooms and links that a designer asks for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pcg.core.errors import InputError
from pcg.kinds.dungeon.level import LINKING

from ..options import MAX_ROOMS

PORTAL_MARK = "portal"
_DASHES = "[-–—]+"  # noqa: RUF001
_LINK = re.compile(rf"(<?){_DASHES}(?:\s*\[([^\[\]]*)\]\s*{_DASHES})?(>?)")


class Way(NamedTuple):
    """One link as it is written. One that goes both ways has the lower number as its `source`."""

    source: int
    target: int
    mark: str
    is_one_way: bool

    @property
    def rooms(self) -> tuple[int, int]:
        return self.source, self.target

    @property
    def directions(self) -> list[tuple[int, int]]:
        return [self.rooms] if self.is_one_way else [self.rooms, (self.target, self.source)]

    @property
    def is_portal(self) -> bool:
        return self.mark == PORTAL_MARK

    @property
    def is_barred(self) -> bool:
        return bool(self.mark) and not self.is_portal


class Graph(NamedTuple):
    names: list[str]
    """The start, the exit, and the others as they were first named."""
    ways: list[Way]
    links: list[tuple[int, int]]
    """The rooms that are laid out side by side: those of each passage, and of as few portals as
    keep the map in one piece.
    """

    def spelled(self, way: Way) -> str:
        link = "-" + (f"[{way.mark}]-" if way.mark else "") + (">" if way.is_one_way else "")
        return f"{self.names[way.source]} {link} {self.names[way.target]}"


def read_graph(chains: Sequence[str]) -> Graph:
    numbers = {"start": 0, "exit": 1}
    written = [way for chain in chains for way in _ways_in(chain, numbers)]
    if LINKING in numbers:
        raise InputError(f"{LINKING!r} is the tag of a room that serves as a link", "rename it")
    if len(numbers) > MAX_ROOMS:
        raise InputError(f"it has more than the limit of {MAX_ROOMS:,} rooms")
    graph, ways = Graph(list(numbers), [], []), dict[tuple[int, int], Way]()
    every = set(written)
    for way in written:
        pair = min(way.rooms), max(way.rooms)
        if way.is_one_way and Way(way.target, way.source, way.mark, True) in every:
            way = Way(*pair, way.mark, False)
        if (first := ways.setdefault(pair, way)) != way:
            raise InputError(
                f"{graph.spelled(first)} and {graph.spelled(way)} join the same two rooms",
                "keep one, or put a room into the other",
            )
    graph.ways.extend(ways.values())
    graph.links.extend(pair for pair, way in ways.items() if not way.is_portal)
    reached = walk(len(numbers), graph.links, 0)
    while portal := next((p for p in ways if (p[0] in reached) != (p[1] in reached)), None):
        graph.links.append(portal)
        reached = walk(len(numbers), graph.links, 0)
    for name, number in numbers.items():
        if number not in reached:
            raise InputError(f"no chain leads from 'start' to {name!r}", "add one")
    return graph


def _ways_in(chain: str, numbers: dict[str, int]) -> Iterator[Way]:
    """It gives each new name the next of the `numbers`."""
    names = [name.strip() for name in _LINK.split(chain.lower())[::4]]
    if len(names) < 2 or not all(re.fullmatch("[a-z][a-z0-9_]*", name) for name in names):
        raise InputError(
            f'expected names joined by dashes, as "start - hall"; got {chain!r}',
            "a link is -, ->, -[mark]- or -[mark]->",
        )
    rooms = [numbers.setdefault(name, len(numbers)) for name in names]
    for n, link in enumerate(_LINK.finditer(chain.lower())):
        (back, mark, forth), a, b = link.groups(), rooms[n], rooms[n + 1]
        if a == b:
            raise InputError(f"{names[n]!r} is linked to itself", f"call one {names[n]}2")
        if mark is not None and not mark.strip():
            raise InputError(f"{chain!r} has an empty mark", "name an item, or write a dash")
        is_one_way = bool(back) != bool(forth)
        is_backwards = bool(back) if is_one_way else b < a
        source, target = (b, a) if is_backwards else (a, b)
        yield Way(source, target, (mark or "").strip(), is_one_way)


def neighbours_of(count: int, links: Sequence[tuple[int, int]]) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours


def walk(
    count: int, links: Sequence[tuple[int, int]], root: int, arrows: Sequence[tuple[int, int]] = ()
) -> dict[int, int]:
    """The rooms that `root` reaches, nearest first, each with the room that it is reached by."""
    neighbours = neighbours_of(count, links)
    for source, target in arrows:
        neighbours[source].append(target)
    parents, queue = {root: -1}, [root]
    for room in queue:
        for other in neighbours[room]:
            if other not in parents:
                parents[other] = room
                queue.append(other)
    return parents
