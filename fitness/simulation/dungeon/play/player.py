"""An agent with a temperament, playing one dungeon any number of times."""

from __future__ import annotations

from typing import NamedTuple

import msgspec
import numpy as np

from pcg.core.arrays import ByteArray, IntArray
from pcg.core.errors import InputError
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.board import AT, HP, NOTHING, SOLID, Board, wide
from pcg.kinds.dungeon.rules import DIED, NEAR_MOVES, PLAYING, REFUSED, WON, arrive, move, nearby
from pcg.kinds.dungeon.settings import Temperament
from pcg.kinds.dungeon.walks import distances_from
from pcg.rng import Rng, below, uniform

from .perception import (
    HEADING,
    KNOWN,
    LISTED_AT,
    NEVER,
    VIEW,
    VIEW_ROWS,
    VISITS,
    WHEN,
    Mind,
    look,
    view_length,
)
from .routing import plan

STUCK = REFUSED
OUTCOMES = {WON: "won", DIED: "died", PLAYING: "gave_up", STUCK: "stuck"}
MAX_MOVES = 100_000
MAX_SIDE = 2048
_MOVES_A_TILE = 6
_THOUGHTS_A_TILE, _LEAST_THOUGHTS, _MOST_THOUGHTS = 1_000, 2**22, 2**28
"""The tiles and things that the plans of one game may weigh, in all, before the agent gives up."""


class Result(NamedTuple):
    outcome: int
    moves: int
    hp: int
    seen: int


class Player:
    def __init__(self, board: Board, first: IntArray, temperament: Temperament) -> None:
        self.board, self._first = board, first
        area = len(board.ground)
        if area > (MAX_SIDE + 2) ** 2:
            raise InputError(f"this agent plays up to {MAX_SIDE}x{MAX_SIDE} tiles", "use astar")
        floor = int(np.count_nonzero(board.ground))
        self._thoughts = min(_LEAST_THOUGHTS + _THOUGHTS_A_TILE * floor, _MOST_THOUGHTS)
        self.mind = Mind(
            np.zeros((area, HEADING + 1), np.int64),
            np.zeros((len(board.things), LISTED_AT + 1), np.int64),
            np.zeros((min(floor + 1, VIEW_ROWS), view_length(temperament.sight)), np.int32),
            **msgspec.structs.asdict(temperament),
        )
        self.mind.cells[:, VIEW] = np.cumsum(board.ground != SOLID) % VIEW_ROWS
        self._gates = _gates(board, first.item(AT))
        self.moves = np.empty(min(MAX_MOVES, 200 + _MOVES_A_TILE * floor), np.uint8)
        """Those of the latest game. An agent that uses them all gives up."""
        self._path = np.empty(floor + len(self.moves), np.uint8)
        self._work = np.empty((3, floor + 1), np.int64)
        self._near = np.empty_like(board.actors)

    def play(self, rng: Rng) -> Result:
        scratch = self._gates, self.moves, self._path, self._work, self._near
        return Result(
            *_play(self.board, self._first.copy(), self.mind, self._thoughts, *scratch, rng)
        )


def _gates(board: Board, start: int) -> IntArray:
    """The locks round the exit's part of the map; or the exit, if the start is in that part."""
    unlocked = (board.ground != SOLID) & (board.locks == NOTHING)
    inside = distances_from(board.exit, unlocked, board.stride) >= 0
    if inside[start]:
        return np.array([board.exit])
    locks = np.flatnonzero(board.locks != NOTHING)
    return np.asarray(locks[inside[locks[:, None] + (1, -1, board.stride, -board.stride)].any(1)])


@kernel(allocates=False)
def _play(
    board: Board,
    state: IntArray,
    mind: Mind,
    thoughts: int,
    gates: IntArray,
    moves: ByteArray,
    path: ByteArray,
    work: IntArray,
    near_space: IntArray,
    rng: Rng,
) -> tuple[int, int, int, int]:
    cells = mind.cells
    for tile in range(len(cells)):
        cells[tile, KNOWN], cells[tile, VISITS] = not mind.sight, 0
    for thing in range(len(board.things)):
        mind.sightings[thing, WHEN] = NEVER
    near = near_space[: nearby(board, state, near_space)]
    outcome = arrive(board, state, near)
    now, left, rethink_at, hp = wide(0), 0, 0, state[HP]
    while outcome == PLAYING and now < len(moves) and thoughts > 0:
        news = mind.sight != 0 and look(board, state, mind, now, near)
        cells[state[AT], VISITS] += 1
        if news or state[HP] != hp:
            rethink_at, hp = min(rethink_at, now + mind.reaction), state[HP]
        if left == 0 or now >= rethink_at:
            left, weighed = plan(board, state, mind, now, gates, work, path, rng)
            rethink_at, thoughts = len(moves), thoughts - weighed
            if left == 0:
                outcome = STUCK
                break
        # A mistake is a step in any direction, which the agent then takes back.
        errs = mind.mistakes > 0 and uniform(rng) < mind.mistakes
        direction = below(rng, wide(4)) if errs else wide(path[left - 1])
        outcome = move(board, state, direction, near)
        if outcome == REFUSED and errs:
            direction = wide(path[left - 1])
            outcome = move(board, state, direction, near)
        if outcome == REFUSED:  # It has no key left for a second small lock.
            outcome, left = PLAYING, 0
            continue
        if direction == path[left - 1]:
            left -= 1
        else:
            path[left] = direction ^ 2
            left += 1
        moves[now] = direction
        now += 1
        if now % NEAR_MOVES == 0:
            near = near_space[: nearby(board, state, near_space)]
    seen = 0
    for tile in range(len(cells)):
        seen += cells[tile, KNOWN] and board.ground[tile] != SOLID
    return outcome, now, state[HP], seen
