"""A graph's loops as chains of rooms, each laid around the outside of those before it.

A chain shuts in the rooms between its two ends, so chains are chosen, and a side for each, to shut
in few rooms that still have links to make.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_STARTS, _MOST_WORK = 4, 2_000
"""So many first rooms are tried. While a link is shut in, more are, up to so many rooms in all."""
# What a chain costs beside its rooms: for each room that it shuts in and that is no part of a loop,
# for a link of a loop that it shuts in, and for each step to another cluster of loops.
_PER_ROOM, _PER_LINK, _PER_STEP_AWAY = 3, 40, 10_000


class Chain(NamedTuple):
    rooms: list[int]
    """New rooms in a row. The first is linked to an earlier room, and the last to `goal`."""
    goal: int
    """One of its own rooms, if the loop hangs from a single link."""
    shut_in: list[int]
    harm: int
    starts_cluster: bool = False
    """Whether its loop shares no link with an earlier one."""


def chains_of(neighbours: Sequence[list[int]]) -> list[Chain]:
    """The first is one room alone. There are none if the graph has no loop."""
    loops, hanging = _without_dead_ends(neighbours)
    best: list[Chain] = []
    forks = sorted(loops, key=lambda room: -len(loops[room]))
    for tried, first in enumerate(itertools.cycle(forks), 1):
        chains = list(_Outline(loops, hanging, first, tried if tried > _STARTS else 0).chains())
        if not best or _harm(chains) < _harm(best):
            best = chains
        is_sound = all(chain.harm < _PER_LINK for chain in best)
        if not _harm(best) or (is_sound and tried >= _STARTS) or tried * len(loops) > _MOST_WORK:
            break
    return best


def _harm(chains: Sequence[Chain]) -> int:
    return sum(chain.harm for chain in chains)


def _without_dead_ends(neighbours: Sequence[list[int]]) -> tuple[dict[int, list[int]], list[int]]:
    """The rooms on or between loops, with their neighbours; and how many others hang from each."""
    left = {room: list(others) for room, others in enumerate(neighbours)}
    hanging = [0] * len(neighbours)
    ends = [room for room, others in left.items() if len(others) == 1]
    for end in ends:
        for other in left.pop(end):
            left[other].remove(end)
            hanging[other] += 1 + hanging[end]
            if len(left[other]) == 1:
                ends.append(other)
    return left, hanging


class _Outline:
    """The rooms so far, and the ring of them that is outermost in the latest cluster of loops.
    A `whim` other than 0 adds made-up costs, so that another try makes other choices.
    """

    def __init__(
        self, loops: dict[int, list[int]], hanging: list[int], first: int, whim: int
    ) -> None:
        self._whim = whim
        self._loops, self._hanging = loops, hanging
        self._placed, self._ring = {first: None}, [first]

    def chains(self) -> Iterator[Chain]:
        yield Chain(list(self._ring), self._ring[0], [], 0)
        while len(self._placed) < len(self._loops):
            chain, self._ring = self._cheapest()
            self._placed |= dict.fromkeys(chain.rooms)
            yield chain

    def _cheapest(self) -> tuple[Chain, list[int]]:
        """A search outwards from the rooms so far finds a loop wherever two of its ways meet."""
        loops, placed = self._loops, self._placed
        ways = {room: [room] for room in placed}
        queue = [room for room in placed if any(other not in placed for other in loops[room])]
        least, best = None, (Chain([], 0, [], 0), self._ring)
        for room in queue:
            way = ways[room]
            if least is not None and 2 * len(way) - 3 > least:
                break
            for other in loops[room]:
                if other not in ways:
                    ways[other] = [*way, other]
                    queue.append(other)
                elif len(way) > 1 and other != way[-2] and len(ways[other]) <= len(way):
                    for cost, chain, ring in self._closed(way, ways[other]):
                        cost += self._whim * (17 * chain.rooms[0] + 5 * chain.goal + 1) % 23
                        if least is None or cost < least:
                            least, best = cost, (chain, ring)
        return best

    def _closed(self, way: list[int], back: list[int]) -> Iterator[tuple[int, Chain, list[int]]]:
        """The chain that two ways make, round either side of the ring: its cost, and the new ring.
        A chain always runs in the ring's own direction, so that all loops bend the same way.
        """
        if shared := sum(a == b for a, b in zip(way, back, strict=False)):
            rooms, goal = way[1:] + back[: shared - 1 : -1], way[shared - 1]
            yield (
                shared * _PER_STEP_AWAY + len(rooms),
                Chain(rooms, goal, [], 0, True),
                [goal, *rooms[shared - 1 :]],
            )
            return
        whole, ring = way + back[::-1], self._ring
        if whole[0] not in ring or whole[-1] not in ring:
            yield len(whole) + 3 * _PER_LINK, Chain(whole[1:-1], whole[-1], [], _PER_LINK), ring
            return
        for first, *rooms, goal in (whole, whole[::-1]):
            turned = ring[ring.index(first) :] + ring[: ring.index(first)]
            shut_in = turned[1 : turned.index(goal)]
            hanging = sum(self._hanging[room] for room in shut_in)
            links = sum(
                o not in self._placed and o not in rooms for r in shut_in for o in self._loops[r]
            )
            too_short = max(len(shut_in) + hanging - len(rooms), 0)
            harm = _PER_ROOM * (hanging + too_short) + _PER_LINK * links
            outermost = [first, *rooms, *turned[len(shut_in) + 1 :]]
            yield len(rooms) + len(shut_in) + harm, Chain(rooms, goal, shut_in, harm), outermost
