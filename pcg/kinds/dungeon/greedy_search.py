"""A quick way through the fights: step by step towards the end, at a price for each hit point.

The search goes on from a tile only with more hit points than it has had there before, so it visits
each tile just a few times. That rules out going back for a potion. To allow for that, a search that
has stalled starts afresh from the game that came nearest to the end.
"""

from __future__ import annotations

import heapq
from typing import NamedTuple

import numpy as np

from ...core.arrays import ByteArray, IntArray
from ...core.kernel import kernel
from ...grid.directions import to_letters
from .board import GONE, HERO_HP, HERO_TILE, THING_TILES, Board
from .records import int64
from .rules import PLAYING, RETURNING, WON, follow, move

_WORK_PER_STEP = 100
_HP_PRICE = 5
"""The moves that it would go round to save a hit point."""
_PATIENCE = 40_000
"""The steps without progress before it starts afresh. It doubles whenever that does not help."""
_MOST_GAMES = 2**15
"""Those that wait to be played on. When there are more, one of the worst is dropped."""


class Guide(NamedTuple):
    """What steers a search. A game's stage is how many of `keys`, in order, the hero has taken."""

    keys: IntArray
    moves_left: IntArray
    """[stage, tile]: the moves to the exit by way of the remaining keys, enemies aside."""
    best_hp: IntArray
    """[`layer_of` a game, tile]: the most hit points with which this search has been there."""
    flips: IntArray
    """Where a state says whether some colours of gate are flipped, counting back from its end."""

    def afresh(self, hp: int) -> Guide:
        stages, area = self.moves_left.shape
        return self._replace(best_hp=np.full((stages << len(self.flips), area), hp, np.int32))


def win_greedily(board: Board, state: IntArray, guide: Guide, work: int, memory: int) -> str | None:
    """Moves that win, if they are found within so much work and so many bytes."""
    steps = work // (_WORK_PER_STEP + len(state) // 4 + 4 * len(board.actors))
    count = min(_MOST_GAMES, len(board.ground), memory // state.nbytes)
    games = np.empty((2 + count, len(state)), state.dtype)
    moves, outcome, patience = "", follow(board, state, "")[0], _PATIENCE
    everyone = np.arange(len(board.actors))
    while outcome == PLAYING and steps > 0:
        games[0] = state
        onward, taken = _search(board, everyone, games, guide.afresh(-(2**31)), patience, steps)
        if not len(onward):
            if taken < patience:
                return None
            patience *= 2
        moves += to_letters(onward)
        outcome = follow(board, state, to_letters(onward))[0]
        steps -= taken + guide.moves_left.size // _WORK_PER_STEP
    return moves if outcome == WON else None


@kernel(allocates=False)
def stage_of(state: IntArray, keys: IntArray) -> int:
    stage = 0
    while stage < len(keys) and state[THING_TILES + keys[stage]] == GONE:
        stage += 1
    return stage


@kernel(allocates=False)
def layer_of(state: IntArray, stage: int, flips: IntArray) -> int:
    """A tile is worth another visit at each stage, and for each setting of the switches."""
    for place in flips:
        stage = 2 * stage + state[place]
    return stage


@kernel(allocates=False)
def _health(board: Board, state: IntArray) -> int:
    """The hit points, less the cost of the enemies that are after the hero and may catch up."""
    health: int = int64(state[HERO_HP])
    for actor in range(len(board.actors)):
        enemy = board.actors[actor]
        if state[board.phases_at + actor] == RETURNING and state[THING_TILES + enemy] > GONE:
            health -= board.things[enemy].points
    return max(health, -(2**30))


@kernel
def _search(
    board: Board, everyone: IntArray, games: IntArray, guide: Guide, patience: int, steps: int
) -> tuple[ByteArray, int]:
    """The moves from `games[0]` that win, or else that come nearest; and the steps taken."""
    keys, moves_left, best_hp, flips = guide
    stage = stage_of(games[0], keys)
    nearest, least = 0, int64(moves_left[stage, games[0, HERO_TILE]])
    trail = [(0, 0)]  # For each step that was kept, the one before it and its direction.
    heap, taken, deadline = [(0, 0, 0)], 0, patience
    free = list(range(len(games) - 1, 0, -1))
    lead_stage, lead_hp = stage, 0
    while heap and least and taken < min(deadline, steps):
        _, step, game = heapq.heappop(heap)
        before = games[game]
        if stage_of(before, keys) < lead_stage and _health(board, before) <= lead_hp:
            free.append(game)  # Another game has more keys and no less health.
            continue
        for direction in range(4):
            if not free:
                free.append(heap.pop()[2])
            after = games[free[-1]]
            for n in range(len(after)):
                after[n] = before[n]
            outcome = move(board, after, direction, everyone)
            stage, tile, hp = stage_of(after, keys), after[HERO_TILE], _health(board, after)
            layer = layer_of(after, stage, flips)
            if outcome == WON or (outcome == PLAYING and hp > best_hp[layer, tile]):
                best_hp[layer, tile] = hp
                left = 0 if outcome == WON else int64(moves_left[stage, tile])
                if left < least:
                    nearest, least, deadline = len(trail), left, taken + patience
                if stage > lead_stage:
                    lead_stage, lead_hp = stage, hp
                heapq.heappush(heap, (left - _HP_PRICE * hp, len(trail), free.pop()))
                trail.append((step, direction))
            taken += 1
        free.append(game)
    backwards = []
    while nearest:
        nearest, direction = trail[nearest]
        backwards.append(direction)
    return np.array(backwards[::-1], np.uint8), taken
