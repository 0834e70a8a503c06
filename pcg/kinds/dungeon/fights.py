"""Finding moves that win under all of the rules, or proving that there are none.

A careful walk wins most dungeons that can be won, whatever their size, but proves nothing if it
fails. The search then takes strides: a whole walk to the next tile where something happens. Where
no enemy moves, that leaves nothing out. Where some do, it tries single steps once the strides are
spent.
"""

from __future__ import annotations

import collections
import heapq
from typing import NamedTuple

import numpy as np

from ...core.arrays import ByteArray, IntArray
from ...core.kernel import kernel
from ...grid.flood import UNREACHED, fill, flood
from .archetypes import ENEMY, INERT, KEY, LOCK, POTION, TREASURE
from .batch import DungeonBatch
from .board import AT, GONE, HOME, HP, NOTHING, POINTS, ROLE, SOLID, WHERE, Board, set_up, wide
from .greedy_search import stage_of, walk_carefully
from .key_search import UndecidedError
from .rules import DIED, DX, DY, PLAYING, REFUSED, WON, follow, replay, spelled
from .walks import distances_from, moves_to

MAX_STATES = 200_000
_MAX_BYTES = 2**28
_MAX_GUIDE_TILES = 2**24
_WORK_A_STATE, _WORK_A_STRIDE = 4096, 200
"""Work is counted in tiles flooded, or in turns of enemies, which take about as long."""
_WORN = 2**40
"""Added to the rank of a state that is no healthier than one at the same place before it."""


class Verdict(NamedTuple):
    moves: str | None
    """None: it is proved that none win."""
    last_stand: int = 0
    """Then, the tile nearest to the end on which the hero died."""


def win(batch: DungeonBatch, route: list[int], limit: int) -> Verdict:
    """`route` has the stops of the shortest way, which guides the search. May be undecided."""
    board, _ = set_up(batch, 0)
    roles = board.things[:, ROLE]
    idle = set(np.flatnonzero(roles == TREASURE).tolist())
    actors = set(board.actors.tolist())
    guide = _guide(board, route)
    if moves := walk_carefully(*set_up(batch, 0, idle), *guide, limit * _WORK_A_STATE, _MAX_BYTES):
        return Verdict(moves)
    harmless = (roles == POTION) | ((roles == ENEMY) & (board.things[:, POINTS] < board.full_hp))
    # Enemies never help, so a dungeon that cannot be won without some cannot be won with them.
    plans = (
        (idle | actors | set(np.flatnonzero(harmless).tolist()), False, False, True),
        (idle, False, True, not actors),
        (idle | actors | in_the_open(board), False, False, True),
        (idle, True, True, True),
    )
    for absent, stepwise, can_win, can_refute in plans if actors else plans[:3]:
        verdict = _Search(*set_up(batch, 0, absent), *guide, stepwise).run(limit)
        if verdict is not None and (can_refute if verdict.moves is None else can_win):
            return verdict
    raise UndecidedError("the search for a way through the fights reached its limit")


def _guide(board: Board, route: list[int]) -> tuple[IntArray, IntArray]:
    """The keys of the route in order; and for each as the next one, and then for none, the moves
    from each tile to the end.
    """
    keys = {t[HOME]: n for n, t in enumerate(board.things.tolist()) if t[ROLE] == KEY}
    goals = [*(tile for tile in dict.fromkeys(route[:-1]) if tile in keys), board.exit]
    goals = goals[-max(1, _MAX_GUIDE_TILES // len(board.ground)) :]
    to_go = np.array([distances_from(g, board.ground != SOLID, board.stride) for g in goals])
    for stage in range(len(goals) - 2, -1, -1):
        to_go[stage] += to_go[stage + 1, goals[stage]]
    return np.array([keys[tile] for tile in goals[:-1]], np.int64), to_go


def in_the_open(board: Board) -> set[int]:
    """Enemies that stand alone where the hero can step round them.

    They decide nothing, but a search that has them must try killing each set of them.
    """
    homes = board.things[:, HOME].tolist()
    crowds = collections.Counter(homes)
    enemies = {n: homes[n] for n in np.flatnonzero(board.things[:, ROLE] == ENEMY).tolist()}
    posts, down = set(enemies.values()), board.stride
    found = set()
    for number, tile in enemies.items():
        ring = [
            tile + step for step in (1, 1 + down, down, down - 1, -1, -1 - down, -down, 1 - down)
        ]
        floor = board.ground[ring] != SOLID
        stretches = np.count_nonzero(floor & ~np.roll(floor, 1))
        if stretches <= 1 and crowds[tile] == 1 and posts.isdisjoint(ring):
            found.add(number)
    return found


class _Search:
    """A* on moves, which puts off any state that is not the healthiest yet at its place."""

    def __init__(
        self, board: Board, state: IntArray, wanted: IntArray, to_go: IntArray, stepwise: bool
    ) -> None:
        self.board, self.first, self.stepwise = board, state, stepwise
        self.wanted, self.to_go, area = wanted, to_go, len(board.ground)
        self.healthiest = np.zeros_like(self.to_go)
        thresholds = np.flatnonzero(board.locks != NOTHING)
        self.thresholds = thresholds[board.ground[thresholds] != SOLID]
        self.goals = np.empty(len(board.things) + len(self.thresholds) + 4, np.int64)
        self.passable, self.moves = np.empty((2, area), np.uint8)
        self.distance, self.queue = np.empty(area, np.int32), np.empty(area + 1, np.uint32)
        self.near = np.empty_like(board.actors)

    def run(self, limit: int) -> Verdict | None:
        """None at the limit. Large states, large maps and many enemies count for more."""
        budget, actors = limit * _WORK_A_STATE, len(self.board.actors)
        limit = min(limit, _MAX_BYTES // self.first.nbytes)
        if follow(self.board, self.first, "")[0] == DIED:
            return Verdict(None, self.first.item(AT))
        parents: dict[bytes, tuple[bytes, int] | None] = {self.first.tobytes(): None}
        heap = [(0, 0, 0, PLAYING, self.first.tobytes())]
        last_stand = (_WORN, 0)
        while heap:
            _, _, made, outcome, before = heapq.heappop(heap)
            if outcome == WON:
                return Verdict(self._moves(parents[before], parents))
            state = np.frombuffer(before, np.int32).copy()
            goals = self._look_around(state)
            turns = 1 if self.stepwise else self.distance.max().item() + actors
            stride = _WORK_A_STRIDE + len(state) + turns * (1 + actors)
            budget -= len(self.passable) + len(goals) * stride
            if len(parents) > limit or budget < 0 or len(goals) * len(before) > _MAX_BYTES:
                return None
            after, results = np.tile(state, (len(goals), 1)), np.empty((len(goals), 3), np.int64)
            _stride(self.board, after, goals, self.distance, self.moves, self.near, results)
            _rank(after, self.wanted, self.to_go, self.healthiest, results)
            for row, (outcome, count, rank) in enumerate(results.tolist()):
                if outcome == DIED:
                    last_stand = min(last_stand, (rank, after.item(row, AT)))
                elif outcome != REFUSED and (key := after[row].tobytes()) not in parents:
                    parents[key] = before, goals.item(row)
                    heapq.heappush(heap, (made + count + rank, rank, made + count, outcome, key))
        return Verdict(None, last_stand[1])

    def _look_around(self, state: IntArray) -> IntArray:
        """The tiles to stride to. It leaves the way to them in `distance`."""
        scratch = self.goals, self.passable, self.distance, self.queue
        return self.goals[: _goals(self.board, state, self.thresholds, self.stepwise, *scratch)]

    def _moves(
        self, last: tuple[bytes, int] | None, parents: dict[bytes, tuple[bytes, int] | None]
    ) -> str:
        strides = []
        while last is not None:
            self._look_around(np.frombuffer(last[0], np.int32).copy())
            count = moves_to(last[1], self.distance, self.board.stride, self.moves)
            strides.append(spelled(self.moves[:count]))
            last = parents[last[0]]
        return "".join(reversed(strides))


@kernel(allocates=False)
def _goals(
    board: Board,
    state: IntArray,
    thresholds: IntArray,
    stepwise: bool,
    goals: IntArray,
    passable: ByteArray,
    distance: IntArray,
    queue: IntArray,
) -> int:
    hero, count = wide(state[AT]), 0
    if stepwise:
        for direction in range(4):
            goals[direction] = hero + DX[direction] + DY[direction] * board.stride
            count += 1
    else:
        goals[0], count = board.exit, 1
        for thing in range(len(board.things)):
            role = board.things[thing, ROLE]
            if state[WHERE + thing] > GONE and role != INERT and role != LOCK:
                goals[count] = state[WHERE + thing]
                count += 1
        for tile in thresholds:
            if state[WHERE + board.locks[tile]] != GONE:
                goals[count] = tile
                count += 1
    for tile in range(len(passable)):
        passable[tile] = board.ground[tile] != SOLID
    for i in range(count):
        passable[goals[i]] = 0
    fill(distance, wide(UNREACHED))
    flood(passable, board.stride, hero, distance, queue)
    kept = 0
    for i in range(count):
        goals[kept] = goal = goals[i]
        if board.ground[goal] != SOLID:
            across = max(distance[goal - 1], distance[goal + 1])
            kept += max(across, distance[goal - board.stride], distance[goal + board.stride]) >= 0
    return kept


@kernel(allocates=False)
def _stride(
    board: Board,
    states: IntArray,
    goals: IntArray,
    distance: IntArray,
    moves: ByteArray,
    near: IntArray,
    results: IntArray,
) -> None:
    for row in range(len(goals)):
        count = moves_to(goals[row], distance, board.stride, moves)
        results[row, 0], results[row, 1] = replay(board, states[row], moves[:count], near)


@kernel(allocates=False)
def _rank(
    states: IntArray, wanted: IntArray, to_go: IntArray, healthiest: IntArray, results: IntArray
) -> None:
    for row in range(len(states)):
        tile, hp, stage = states[row, AT], states[row, HP], stage_of(states[row], wanted)
        results[row, 2] = to_go[stage, tile]
        if hp > healthiest[stage, tile]:
            healthiest[stage, tile] = hp
        elif hp > 0 and results[row, 0] != WON:
            results[row, 2] += _WORN
