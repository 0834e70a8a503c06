"""A quick way through the fights: step by step towards the end, at a price for each hit point.

It goes on from a tile only with more hit points than it has had there, so it visits each just a few
times. That rules out going back for a potion: when it has long made no headway, it takes the game
that came nearest to the end as a new beginning.
"""

from __future__ import annotations

import heapq

import numpy as np

from ...core.arrays import ByteArray, IntArray
from ...core.kernel import kernel
from .board import AT, GONE, HP, POINTS, WHERE, Board, wide
from .rules import PLAYING, RETURNING, WON, follow, move, spelled

_WORK_A_STEP = 100
_PRICE = 5
"""The moves that it would go round to save a hit point."""
_PATIENCE = 40_000
"""The steps without headway before a new beginning. It doubles whenever that does not help."""
_MOST_GAMES = 2**15
"""Those that wait to be played on. When there are more, one of the worst is dropped."""


def walk_carefully(
    board: Board, state: IntArray, wanted: IntArray, to_go: IntArray, work: int, memory: int
) -> str | None:
    """Moves that win, if they are found within so much work and so many bytes."""
    steps = work // (_WORK_A_STEP + len(state) // 4 + 4 * len(board.actors))
    count = min(_MOST_GAMES, len(board.ground), memory // state.nbytes)
    games = np.empty((2 + count, len(state)), state.dtype)
    moves, outcome, patience = "", follow(board, state, "")[0], _PATIENCE
    everyone = np.arange(len(board.actors))
    while outcome == PLAYING and steps > 0:
        games[0], healthiest = state, np.full_like(to_go, -(2**31))
        onward, taken = _walk(board, everyone, games, wanted, to_go, healthiest, patience, steps)
        if not len(onward):
            if taken < patience:
                return None
            patience *= 2
        moves += spelled(onward)
        outcome = follow(board, state, spelled(onward))[0]
        steps -= taken + to_go.size // _WORK_A_STEP
    return moves if outcome == WON else None


@kernel(allocates=False)
def stage_of(state: IntArray, wanted: IntArray) -> int:
    """How many of the keys, in their order, the hero has taken."""
    stage = 0
    while stage < len(wanted) and state[WHERE + wanted[stage]] == GONE:
        stage += 1
    return stage


@kernel(allocates=False)
def _health(board: Board, state: IntArray) -> int:
    """The hit points, less the cost of the enemies that are after the hero and may catch up."""
    health: int = wide(state[HP])
    for actor in range(len(board.actors)):
        enemy = board.actors[actor]
        if state[board.moods + actor] == RETURNING and state[WHERE + enemy] > GONE:
            health -= board.things[enemy, POINTS]
    return max(health, -(2**30))


@kernel
def _walk(
    board: Board,
    everyone: IntArray,
    games: IntArray,
    wanted: IntArray,
    to_go: IntArray,
    healthiest: IntArray,
    patience: int,
    steps: int,
) -> tuple[ByteArray, int]:
    """The moves from `games[0]` that win, or else that come nearest; and the steps taken."""
    stage = stage_of(games[0], wanted)
    nearest, least = 0, wide(to_go[stage, games[0, AT]])
    trail = [(0, 0)]  # For each step that was kept, the one before it and its direction.
    heap, taken, deadline = [(0, 0, 0)], 0, patience
    free = list(range(len(games) - 1, 0, -1))
    lead, lead_hp = stage, 0  # A game that has fewer keys and no more health is not played on.
    while heap and least and taken < min(deadline, steps):
        _, step, game = heapq.heappop(heap)
        before = games[game]
        for direction in range(
            4 * (stage_of(before, wanted) >= lead or _health(board, before) > lead_hp)
        ):
            if not free:
                free.append(heap.pop()[2])
            after = games[free[-1]]
            for n in range(len(after)):
                after[n] = before[n]
            outcome = move(board, after, direction, everyone)
            stage, tile, hp = stage_of(after, wanted), after[AT], _health(board, after)
            if outcome == WON or (outcome == PLAYING and hp > healthiest[stage, tile]):
                healthiest[stage, tile] = hp
                left = 0 if outcome == WON else wide(to_go[stage, tile])
                if left < least:
                    nearest, least, deadline = len(trail), left, taken + patience
                if stage > lead:
                    lead, lead_hp = stage, hp
                heapq.heappush(heap, (left - _PRICE * hp, len(trail), free.pop()))
                trail.append((step, direction))
            taken += 1
        free.append(game)
    backwards = []
    while nearest:
        nearest, direction = trail[nearest]
        backwards.append(direction)
    return np.array(backwards[::-1], np.uint8), taken
