"""Finding moves that win under all of the rules, or proving that there are none.

A greedy search wins most dungeons that can be won, whatever their size, but proves nothing if it
fails. A* then searches over whole walks, each to the next tile where something happens. Where no
enemy moves, that leaves nothing out. Where some do, its last resort is to search over single steps.
"""

from __future__ import annotations

import collections
import heapq
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...core.arrays import ByteArray, IntArray
from ...core.kernel import kernel
from ...grid.directions import AROUND, offset, to_letters
from ...grid.flood import UNREACHED, fill, flood
from .archetypes import ENEMY, INERT, KEY, LOCK, ONE_WAY, POTION, SWITCH, TREASURE
from .board import GONE, HERO_HP, HERO_TILE, NOTHING, SOLID, THING_TILES, Board
from .greedy_search import Guide, layer_of, stage_of, win_greedily
from .key_search import UndecidedError
from .records import Records, as_tuples, int64, record_type
from .rules import DIED, PLAYING, REFUSED, WON, follow, replay
from .walks import FloodSpace, distances_to, moves_into, moves_to

MAX_STATES = 200_000
_MAX_BYTES = 2**28
_MAX_GUIDE_TILES, _MAX_GUIDE_FLIPS = 2**24, 3
_WORK_PER_STATE, _WORK_PER_WALK = 4096, 200
"""Work is counted in tiles flooded, or in turns of enemies, which take about as long."""
_PUT_OFF = 2**40
"""Added to the rank of a state that is no healthier than one at the same place before it."""
_WALK = record_type("goal outcome moves rank")


class Verdict(NamedTuple):
    moves: str | None
    """None: it is proved that none win."""
    last_stand: int = 0
    """Then, the tile nearest to the end on which the hero died."""


class _Attempt(NamedTuple):
    """One search, and which of its answers hold for the whole dungeon."""

    without: set[int]
    proves_win: bool = False
    proves_loss: bool = False
    single_steps: bool = False


def win(
    set_up: Callable[[set[int]], tuple[Board, IntArray]], route: list[int], limit: int
) -> Verdict:
    """`set_up` gives the dungeon without some things. `route` has the stops of the shortest way,
    which guides the search. Raises `UndecidedError` at the limit.
    """
    board, _ = set_up(set())
    treasures, guide = _numbers(board.things["role"] == TREASURE), _guide(board, route)
    if moves := win_greedily(*set_up(treasures), guide, limit * _WORK_PER_STATE, _MAX_BYTES):
        return Verdict(moves)
    for attempt in _attempts(board, treasures):
        verdict = _Search(*set_up(attempt.without), guide, attempt.single_steps).run(limit)
        if verdict and (attempt.proves_loss if verdict.moves is None else attempt.proves_win):
            return verdict
    raise UndecidedError("the search for a way through the fights reached its limit")


def plan_walks(board: Board, state: IntArray, route: list[int], limit: int) -> Verdict | None:
    """A* over whole walks from any state of a game. None at the limit."""
    return _Search(board, state.copy(), _guide(board, route), single_steps=False).run(limit)


def _attempts(board: Board, treasures: set[int]) -> Iterator[_Attempt]:
    """Cheapest first. Treasure changes nothing, and enemies never help: so a dungeon that is lost
    without some of its enemies is lost with them.
    """
    roles, actors = board.things["role"], set(board.actors.tolist())
    survivable = _numbers((roles == ENEMY) & (board.things["points"] < board.full_hp))
    # What is left kills even a hero at full health, so potions make no difference.
    yield _Attempt(treasures | actors | survivable | _numbers(roles == POTION), proves_loss=True)
    # Walks never wait for an enemy or dodge one, so they may miss a win among enemies that move.
    yield _Attempt(treasures, proves_win=True, proves_loss=not actors)
    yield _Attempt(treasures | actors | avoidable_enemies(board), proves_loss=True)
    if actors:
        yield _Attempt(treasures, proves_win=True, proves_loss=True, single_steps=True)


def _numbers(marked: ByteArray) -> set[int]:
    return set(np.flatnonzero(marked).tolist())


def _guide(board: Board, route: list[int]) -> Guide:
    keys = {thing.home: n for n, thing in enumerate(as_tuples(board.things)) if thing.role == KEY}
    goals = [*(tile for tile in dict.fromkeys(route[:-1]) if tile in keys), board.exit]
    goals = goals[-max(1, _MAX_GUIDE_TILES // len(board.ground)) :]
    left = np.array([distances_to(goal, board) for goal in goals])
    for stage in range(len(goals) - 2, -1, -1):
        left[stage] += left[stage + 1, goals[stage]]
    colors = board.things["color"]
    flips = np.unique(colors[board.things["role"] == SWITCH]) - colors.max(initial=0) - 1
    flips = flips[: min(_MAX_GUIDE_FLIPS, max(0, (_MAX_GUIDE_TILES // left.size).bit_length() - 1))]
    return Guide(np.array([keys[tile] for tile in goals[:-1]], np.int64), left, left[:0], flips)


def avoidable_enemies(board: Board) -> set[int]:
    """Enemies that stand alone where the hero can step round them.

    They decide nothing, but a search that has them must try killing each set of them.
    """
    homes, enemies = board.things["home"].tolist(), _numbers(board.things["role"] == ENEMY)
    crowds, posts = collections.Counter(homes), {homes[number] for number in enemies}
    found = set()
    for number in enemies:
        ring = [homes[number] + dx + dy * board.stride for dx, dy in AROUND]
        floor = board.ground[ring] != SOLID
        stretches = np.count_nonzero(floor & ~np.roll(floor, 1))
        if stretches <= 1 and crowds[homes[number]] == 1 and posts.isdisjoint(ring):
            found.add(number)
    return found


class _Search:
    """A* on moves, which puts off any state that is not the healthiest yet at its place."""

    def __init__(self, board: Board, state: IntArray, guide: Guide, single_steps: bool) -> None:
        self.board, self.first, self.single_steps = board, state, single_steps
        self.guide = guide.afresh(0)
        self.fixture_tiles = np.flatnonzero((board.fixtures != NOTHING) & (board.ground != SOLID))
        self.goals = np.empty(len(board.things) + len(self.fixture_tiles) + 4, np.int64)
        self.space = FloodSpace.of(len(board.ground), board.stride)
        self.moves, self.near = np.empty_like(board.ground), np.empty_like(board.actors)
        self.parents: dict[bytes, tuple[bytes, int] | None] = {}
        """For each state, the one before it and the goal of the walk between them."""

    def run(self, limit: int) -> Verdict | None:
        """None at the limit. Large states, large maps and many enemies count for more."""
        budget, actors = limit * _WORK_PER_STATE, len(self.board.actors)
        limit = min(limit, _MAX_BYTES // self.first.nbytes)
        if follow(self.board, self.first, "")[0] == DIED:
            return Verdict(None, self.first.item(HERO_TILE))
        parents, distance = self.parents, self.space.distance
        parents[self.first.tobytes()] = None
        heap = [(0, 0, 0, PLAYING, self.first.tobytes())]
        last_stand = (_PUT_OFF, 0)
        while heap:
            _, _, made, outcome, before = heapq.heappop(heap)
            if outcome == WON:
                return Verdict(self._moves_to(before))
            state = np.frombuffer(before, np.int32).copy()
            goals = self._look_around(state)
            turns = 1 if self.single_steps else distance.max().item() + actors
            work_a_walk = _WORK_PER_WALK + len(state) + turns * (1 + actors)
            budget -= len(distance) + len(goals) * work_a_walk
            if len(parents) > limit or budget < 0 or len(goals) * len(before) > _MAX_BYTES:
                return None
            after, walks = np.tile(state, (len(goals), 1)), np.empty(len(goals), _WALK)
            walks["goal"] = goals
            _walk(self.board, after, walks, distance, self.moves, self.near)
            _rank(after, walks, self.guide)
            for row, (goal, outcome, count, rank) in enumerate(walks.tolist()):
                if outcome == DIED:
                    last_stand = min(last_stand, (rank, after.item(row, HERO_TILE)))
                elif outcome != REFUSED and (key := after[row].tobytes()) not in parents:
                    parents[key] = before, goal
                    heapq.heappush(heap, (made + count + rank, rank, made + count, outcome, key))
        return Verdict(None, last_stand[1])

    def _look_around(self, state: IntArray) -> IntArray:
        """The tiles to walk to. It leaves the way to them in `space.distance`."""
        goals = self.goals
        return goals[
            : _goals(self.board, state, self.fixture_tiles, self.single_steps, goals, self.space)
        ]

    def _moves_to(self, state: bytes) -> str:
        walks = []
        while parent := self.parents[state]:
            state, goal = parent
            self._look_around(np.frombuffer(state, np.int32).copy())
            count = _moves_onto(self.board, goal, self.space.distance, self.moves)
            walks.append(to_letters(self.moves[:count]))
        return "".join(reversed(walks))


@kernel(allocates=False)
def _goals(
    board: Board,
    state: IntArray,
    fixture_tiles: IntArray,
    single_steps: bool,
    goals: IntArray,
    space: FloodSpace,
) -> int:
    """List the goals that the hero can reach without crossing another, and count them."""
    passable, stride, distance, queue = space
    hero, count = int64(state[HERO_TILE]), 0
    if single_steps:
        for direction in range(4):
            goals[direction] = hero + offset(direction, stride)
            count += 1
    else:
        goals[0], count = board.exit, 1
        for thing in range(len(board.things)):
            role = board.things[thing].role
            if state[THING_TILES + thing] > GONE and role < INERT and role != LOCK:
                goals[count] = state[THING_TILES + thing]
                count += 1
        for tile in fixture_tiles:
            if state[THING_TILES + board.fixtures[tile]] != GONE:
                goals[count] = tile
                count += 1
    for tile in range(len(passable)):
        passable[tile] = board.ground[tile] != SOLID
    for i in range(count):
        passable[goals[i]] = 0
    fill(distance, UNREACHED)
    flood(passable, stride, hero, distance, queue)
    kept = 0
    for i in range(count):
        goals[kept] = goal = goals[i]
        if board.ground[goal] != SOLID:
            across = max(distance[goal - 1], distance[goal + 1])
            kept += max(across, distance[goal - stride], distance[goal + stride]) >= 0
    return kept


@kernel(allocates=False)
def _moves_onto(board: Board, goal: int, distance: IntArray, moves: ByteArray) -> int:
    fixture = board.fixtures[goal]
    if fixture != NOTHING and board.things[fixture].role == ONE_WAY:
        return moves_into(goal, board.things[fixture].points, distance, board.stride, moves)
    return moves_to(goal, distance, board.stride, moves)


@kernel(allocates=False)
def _walk(
    board: Board,
    states: IntArray,
    walks: Records,
    distance: IntArray,
    moves: ByteArray,
    near: IntArray,
) -> None:
    for row, walk in enumerate(walks):
        count = _moves_onto(board, walk.goal, distance, moves)
        walk.outcome, walk.moves = replay(board, states[row], moves[:count], near)


@kernel(allocates=False)
def _rank(states: IntArray, walks: Records, guide: Guide) -> None:
    for row, walk in enumerate(walks):
        state = states[row]
        tile, hp, stage = state[HERO_TILE], state[HERO_HP], stage_of(state, guide.keys)
        walk.rank = guide.moves_left[stage, tile]
        layer = layer_of(state, stage, guide.flips)
        if hp > guide.best_hp[layer, tile]:
            guide.best_hp[layer, tile] = hp
        elif hp > 0 and walk.outcome != WON:
            walk.rank += _PUT_OFF
