"""Why a graph cannot be laid out, whatever its rooms: links must cross, or no grid holds it."""

from __future__ import annotations

import collections
import itertools

from pcg.core.errors import ImpossibleError

from .graph import Graph, neighbours_of, walk

_LINKS_NAMED = 24


def require_planar(graph: Graph) -> None:
    chains = _chains_between_forks(graph)
    if len(chains) < 9:  # The smallest graph that must cross has nine links.
        return
    import networkx

    forks = networkx.Graph(list(chains))
    if networkx.is_planar(forks):
        return
    crossing = networkx.check_planarity(forks, counterexample=True)[1].edges
    named = sorted(
        " - ".join(graph.names[room] for room in chains[min(e), max(e)]) for e in crossing
    )
    more = f" and {len(named) - _LINKS_NAMED} more" if len(named) > _LINKS_NAMED else ""
    raise ImpossibleError(
        "the graph is not planar: wherever the rooms lie, two of these links must cross: "
        f"{', '.join(named[:_LINKS_NAMED])}{more}",
        "remove one of them, or make it a portal, as in a -[portal]- b",
    )


def _chains_between_forks(graph: Graph) -> dict[tuple[int, int], list[int]]:
    """The graph without what cannot make it cross: dead ends, rooms that only lead on, and a second
    way between two rooms. That leaves nothing of most dungeons, so they need no further test.
    """
    ways: list[dict[int, list[int]]] = [{} for _ in graph.names]
    for a, b in graph.links:
        ways[a][b], ways[b][a] = [a, b], [b, a]
    queue = list(range(len(ways)))
    for room in queue:
        if 0 < len(own := ways[room]) <= 2:
            ways[room] = {}
            for other in own:
                del ways[other][room]
            for a, b in itertools.permutations(own, 2):
                ways[a].setdefault(b, own[a][:0:-1] + own[b])
            queue += own
    return {(a, b): way for a, own in enumerate(ways) for b, way in own.items() if a < b}


def loop_advice(graph: Graph, room: int) -> str:
    """The end of a message about a room that found no place, where rooms lie wall to wall. It
    names the shortest loop that the room is on, and is empty if there is none.
    """
    loops = []
    for link in graph.links:
        if room in link:
            others = [other for other in graph.links if other != link]
            parents, loop = walk(len(graph.names), others, room), [room, sum(link) - room]
            if loop[-1] in parents:
                while loop[-1] != room:
                    loop.append(parents[loop[-1]])
                loops.append(loop)
    if not loops:
        return ""
    names = " - ".join(graph.names[one] for one in min(loops, key=len))
    return (
        f". The loop {names} closes only where doors meet exactly, which these rooms may never "
        'allow: give them more doors, add a room with the tag corridor, or use joins = "corridors"'
    )


def require_grid(graph: Graph) -> None:
    """What holds of screens that are linked to their neighbours, with no linking room between."""
    advice = 'add a room, or a template with the tag corridor, or use joins = "doors"'
    parents, ways = walk(len(graph.names), graph.links, 0), {-1: []}  # type: ignore[var-annotated]
    for room, parent in parents.items():
        ways[room] = [*ways[parent], room]
    for a, b in graph.links:
        if len(ways[a]) == len(ways[b]):
            shared = len(set(ways[a]) & set(ways[b]))
            loop = ways[a][shared - 1 :] + ways[b][shared - 1 :][::-1]
            raise ImpossibleError(
                f"the loop {' - '.join(graph.names[room] for room in loop)} has an odd number of "
                "rooms, and every loop on a grid has an even number",
                advice,
            )
    neighbours = neighbours_of(len(graph.names), graph.links)
    pairs = (pair for others in neighbours for pair in itertools.combinations(sorted(others), 2))
    for (a, b), count in collections.Counter(pairs).items():
        if count > 2:
            raise ImpossibleError(
                f"{count} rooms are linked to both {graph.names[a]!r} and {graph.names[b]!r}, and "
                "on a grid only two can be",
                advice,
            )
