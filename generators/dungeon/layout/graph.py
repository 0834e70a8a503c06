"""`options.graph`: the rooms and links that a designer asks for."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from pcg.core.errors import InputError
from pcg.kinds.dungeon.level import LINKING

from ..options import MAX_ROOMS


class Graph(NamedTuple):
    names: list[str]
    """The start, the exit, and the others as they were first named."""
    links: list[tuple[int, int]]


def read_graph(chains: Sequence[str]) -> Graph:
    numbers = {"start": 0, "exit": 1}
    links = {}
    for chain in chains:
        if re.search(r"(?<![<\-–—])[-–—]+>|<[-–—]+(?![>\-–—])", chain):  # noqa: RUF001
            raise InputError(
                f"{chain!r} has an arrow, but every link goes both ways", "write a dash"
            )
        names = [name.strip() for name in re.split("<?[-–—]+>?", chain.lower())]  # noqa: RUF001
        if len(names) < 2 or not all(re.fullmatch("[a-z][a-z0-9_]*", name) for name in names):
            raise InputError(f'expected names joined by dashes, as "start - hall"; got {chain!r}')
        for name in names:
            numbers.setdefault(name, len(numbers))
        for first, second in itertools.pairwise(names):
            if first == second:
                raise InputError(f"{first!r} is linked to itself", f"call one {first}2")
            a, b = sorted((numbers[first], numbers[second]))
            links[a, b] = True
    if LINKING in numbers:
        raise InputError(f"{LINKING!r} is the tag of a room that serves as a link", "rename it")
    if len(numbers) > MAX_ROOMS:
        raise InputError(f"it has more than the limit of {MAX_ROOMS:,} rooms")
    graph = Graph(list(numbers), list(links))
    reached = walk(len(numbers), graph.links, 0)
    for name, number in numbers.items():
        if number not in reached:
            raise InputError(f"no chain leads from 'start' to {name!r}", "add one")
    return graph


def neighbours_of(count: int, links: Sequence[tuple[int, int]]) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours


def walk(count: int, links: Sequence[tuple[int, int]], root: int) -> dict[int, int]:
    """The rooms that `root` reaches, nearest first, each with the room that it is reached by."""
    neighbours = neighbours_of(count, links)
    parents, queue = {root: -1}, [root]
    for room in queue:
        for other in neighbours[room]:
            if other not in parents:
                parents[other] = room
                queue.append(other)
    return parents
