"""The mission of a map: its tiles as the graphs that `mission.py` searches.

A stop is a tile on which something can happen, or which a portal leads to. The other floor falls
into regions, within which every move can be undone. Stops and regions make the graph that decides
a level. Stops alone, with the length of each walk between them, give the shortest route.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...core.arrays import BoolArray, FloatArray, IntArray
from ...grid.directions import offsets, to_letters
from ...grid.regions import label_regions
from .archetypes import KEY, LOCK, ONE_WAY, PORTAL, SECRET
from .board import NOTHING, OPEN, SOLID, Board
from .key_search import UndecidedError, require_few_stops
from .mission import LINK, MAX_STATES, MISSION_THING, Explored, Mission, explore, links_to
from .walks import distances_from, moves_into


class MapGraph(NamedTuple):
    mission: Mission
    tiles: IntArray
    """The tile that each link's last move is onto."""


class MapMission:
    """It has the methods of `KeySearch` that give a route, for any level."""

    def __init__(self, board: Board, start: int) -> None:
        self.board, self.start = board, start
        things, floor = board.things, board.ground != SOLID
        roles, colors, homes = things["role"], things["color"], things["home"]
        opens_a_lock = np.isin(colors, colors[roles == LOCK])
        keys = np.flatnonzero((roles == KEY) & opens_a_lock & floor[homes])
        self._plain = board.ground == OPEN
        self._plain[[start, *homes[keys], *things["points"][roles == PORTAL]]] = False
        self._stops = stops = np.flatnonzero(floor & ~self._plain)
        require_few_stops(len(stops), board)
        regions = label_regions(self._plain.reshape(-1, board.stride)).ravel().astype(np.int64)
        self.node_at = np.where(self._plain, regions + len(stops) - 1, NOTHING)
        """The node of each tile."""
        self.node_at[stops] = np.arange(len(stops))
        self._outside = len(stops) + int(regions.max())
        """The node from which the hero steps in."""
        # One more row, which does nothing, is what an index of NOTHING finds.
        self._things = np.full(len(things) + 1, NOTHING, MISSION_THING)
        for field, values in (("role", roles), ("color", colors), ("setting", things["points"])):
            self._things[field][:-1] = values
        self._keys_at = np.full(self._outside, NOTHING)
        for key in keys.tolist():
            node = self.node_at[homes[key]]
            self._things["next"][key], self._keys_at[node] = self._keys_at[node], key
        self._route: tuple[MapGraph, IntArray] | None = None

    def _graph(self, parts: Sequence[tuple[IntArray, IntArray, IntArray, IntArray]]) -> MapGraph:
        """Each part has the source, tile, direction and moves of some links."""
        entrance = [self._outside], [self.start], [0], [0]
        sources, tiles, directions, moves = map(np.concatenate, zip(entrance, *parts, strict=True))
        fixtures, roles = self.board.fixtures, self._things["role"]
        passed = fixtures[tiles]
        ends = np.where(roles[passed] == PORTAL, self._things["setting"][passed], tiles)
        links = np.empty(len(tiles), LINK)
        links["source"], links["target"] = sources, self.node_at[ends]
        links["thing"] = np.where(roles[fixtures[ends]] == SECRET, fixtures[ends], passed)
        links["keys"] = self._keys_at[links["target"]]
        links["direction"], links["moves"] = directions, moves
        exit = self.node_at.item(self.board.exit)
        return MapGraph(Mission(links, self._things, self._outside + 1, self._outside, exit), tiles)

    @functools.cached_property
    def _approaches(self) -> IntArray:
        """[stop, direction]: the tile from which that move is onto the stop."""
        return np.asarray(self._stops[:, None] - offsets(self.board.stride))

    @functools.cached_property
    def regions(self) -> MapGraph:
        stops, ways = np.nonzero(self.node_at[self._approaches] != NOTHING)
        beside, ones = self._approaches[stops, ways], np.ones_like(stops)
        plain = self._plain[beside]
        onto_stops = self.node_at[beside], self._stops[stops], ways, ones
        onto_regions = stops[plain], beside[plain], ways[plain] ^ 2, ones[plain]
        return self._graph([onto_stops, onto_regions])

    @functools.cached_property
    def legs(self) -> MapGraph:
        stride, stops = self.board.stride, self._stops
        walks = [distances_from(t, self._plain, stride)[self._approaches] for t in stops.tolist()]
        before = np.array(walks)
        # Only a one-way door cares from which side the hero comes.
        is_nearest = before.view(np.uint32).argmin(axis=2)[..., None] == np.arange(4)
        is_one_way = self._things["role"][self.board.fixtures[stops]] == ONE_WAY
        kept = (before >= 0) & (is_nearest | is_one_way[:, None])
        sources, targets, ways = np.nonzero(kept)
        return self._graph([(sources, stops[targets], ways, before[kept] + 1)])

    def route(self, *, shortest: bool) -> list[tuple[int, int]] | None:
        """The tiles of a route's stops, each with the moves so far if it is the `shortest`."""
        graph = self.legs if shortest else self.regions
        found = settled(explore(graph.mission, True, MAX_STATES))
        if found.won == NOTHING:
            return None
        order = links_to(found, found.won)
        self._route, moves = (graph, order), graph.mission.links["moves"][order].cumsum()
        return list(zip(graph.tiles[order].tolist(), moves.tolist(), strict=True))

    def moves_along(self, route: list[tuple[int, int]], shunned: Sequence[int] = ()) -> str:
        """For the latest `route`. A leg that cannot keep off the `shunned` tiles is left out."""
        assert self._route
        return self.moves_of(*self._route, shunned)

    def moves_of(self, graph: MapGraph, order: IntArray, shunned: Sequence[int] = ()) -> str:
        """The moves that follow links from the start."""
        stride, passable, at = self.board.stride, self._plain.copy(), self.start
        passable[list(shunned)] = False
        moves, legs = np.empty(len(passable), np.uint8), []
        for link, tile in zip(graph.mission.links[order[1:]], graph.tiles[order[1:]], strict=True):
            distance = distances_from(at, passable, stride)
            count = moves_into(int(tile), int(link["direction"]), distance, stride, moves)
            legs.append(to_letters(moves[:count]))
            at = int(tile if self._plain[tile] else self._stops[link["target"]])
        return "".join(legs)

    def explored(self, *, without: BoolArray | None = None, past_exit: bool = False) -> Explored:
        """All that play can reach on `regions`, `without` some of its links."""
        mission = self.regions.mission
        if without is not None:
            links = mission.links.copy()
            links["source"][without] = mission.nodes
            mission = mission._replace(links=links, nodes=mission.nodes + 1)
        if past_exit:
            mission = mission._replace(exit=NOTHING)
        return settled(explore(mission, False, MAX_STATES))

    def stood_on(self, found: Explored) -> BoolArray:
        """The flat tiles on which the hero can stand."""
        is_reached = np.zeros(self._outside + 2, bool)
        is_reached[found.nodes] = True
        return np.asarray(is_reached[self.node_at])

    def fewest_stops(self, found: Explored) -> FloatArray:
        """For each flat tile, how many stops and regions lie on the way there; or infinity."""
        fewest = np.full(self._outside + 2, np.inf)
        np.minimum.at(fewest, found.nodes, found.costs)
        return np.asarray(fewest[self.node_at])

    def entered(self, found: Explored) -> BoolArray:
        """`stood_on`, and the portals that the hero can step into."""
        entered, fixtures = self.stood_on(found), self.board.fixtures
        sources = self.regions.mission.links["source"]
        tried = self.regions.tiles[np.isin(sources, found.nodes)]
        entered[tried[self._things["role"][fixtures[tried]] == PORTAL]] = True
        return entered


def settled(found: Explored) -> Explored:
    if not found.is_complete:
        raise UndecidedError(f"keys, doors and switches were not settled in {MAX_STATES:,} states")
    return found
