"""An agent with a temperament, playing one dungeon any number of times."""

from __future__ import annotations

from typing import NamedTuple

import msgspec
import numpy as np

from pcg.core.arrays import IntArray
from pcg.core.errors import InputError
from pcg.core.kernel import kernel
from pcg.grid.directions import offsets, opposite
from pcg.kinds.dungeon.board import HERO_HP, HERO_TILE, NOTHING, SOLID, Board
from pcg.kinds.dungeon.records import int64
from pcg.kinds.dungeon.rules import DIED, NEAR_MOVES, PLAYING, REFUSED, WON, arrive, move, nearby
from pcg.kinds.dungeon.settings import Temperament
from pcg.kinds.dungeon.walks import distances_from
from pcg.rng import Rng, below, uniform

from .perception import CELL, NEVER, SIGHTING, VIEW, VIEW_ROWS, AgentState, look
from .routing import Buffers, choose_route

STUCK = REFUSED
OUTCOMES = {WON: "won", DIED: "died", PLAYING: "gave_up", STUCK: "stuck"}
MAX_MOVES = 100_000
MAX_SIDE = 2048
_MOVES_PER_TILE = 6
_THOUGHTS_PER_TILE, _LEAST_THOUGHTS, _MOST_THOUGHTS = 1_000, 2**22, 2**28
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
        self._thoughts = min(_LEAST_THOUGHTS + _THOUGHTS_PER_TILE * floor, _MOST_THOUGHTS)
        self.agent = AgentState(
            cells=np.zeros(area, CELL),
            sightings=np.zeros(len(board.things), SIGHTING),
            views=np.zeros(min(floor + 1, VIEW_ROWS) if temperament.sight else 1, VIEW),
            **msgspec.structs.asdict(temperament),
        )
        self.agent.cells["view_row"] = np.cumsum(board.ground != SOLID) % VIEW_ROWS
        self.moves = np.empty(min(MAX_MOVES, 200 + _MOVES_PER_TILE * floor), np.uint8)
        """Those of the latest game. An agent that uses them all gives up."""
        gates, near = _gates(board, first.item(HERO_TILE)), np.empty_like(board.actors)
        path = np.empty(floor + len(self.moves), np.uint8)
        self._buffers = Buffers(gates, self.moves, path, near, np.empty((3, floor + 1), np.int64))

    def play(self, rng: Rng) -> Result:
        state = self._first.copy()
        return Result(*_play(self.board, state, self.agent, self._thoughts, self._buffers, rng))


def _gates(board: Board, start: int) -> IntArray:
    """The locks round the exit's part of the map; or the exit, if the start is in that part."""
    if board.has_mechanisms:  # Then no tiles are known to bar every way.
        return np.empty(0, np.int64)
    unlocked = (board.ground != SOLID) & (board.fixtures == NOTHING)
    inside = distances_from(board.exit, unlocked, board.stride) >= 0
    if inside[start]:
        return np.array([board.exit])
    locks = np.flatnonzero(board.fixtures != NOTHING)
    return np.asarray(locks[inside[locks[:, None] + offsets(board.stride)].any(1)])


@kernel(allocates=False)
def _play(
    board: Board, state: IntArray, agent: AgentState, thoughts: int, buffers: Buffers, rng: Rng
) -> tuple[int, int, int, int]:
    cells, moves, path, near_space = agent.cells, buffers.moves, buffers.path, buffers.near
    for tile in range(len(cells)):
        cells[tile].known, cells[tile].visits = not agent.sight, 0
    for thing in range(len(board.things)):
        agent.sightings[thing].when = NEVER
    near = near_space[: nearby(board, state, near_space)]
    outcome = arrive(board, state, near)
    now, left, rethink_at, hp = 0, 0, 0, state[HERO_HP]
    while outcome == PLAYING and now < len(moves) and thoughts > 0:
        news = agent.sight != 0 and look(board, state, agent, now, near)
        cells[state[HERO_TILE]].visits += 1
        if news or state[HERO_HP] != hp:
            rethink_at, hp = min(rethink_at, now + agent.reaction), state[HERO_HP]
        if left == 0 or now >= rethink_at:
            left, weighed = choose_route(board, state, agent, now, buffers, rng)
            rethink_at, thoughts = len(moves), thoughts - weighed
            if left == 0:
                outcome = STUCK
                break
        # A mistake is a step in any direction, which the agent then takes back.
        errs = agent.mistakes > 0 and uniform(rng) < agent.mistakes
        direction = below(rng, 4) if errs else int64(path[left - 1])
        outcome = move(board, state, direction, near)
        if outcome == REFUSED and errs:
            direction = int64(path[left - 1])
            outcome = move(board, state, direction, near)
        if outcome == REFUSED:  # It has no key left for a second small lock.
            outcome, left = PLAYING, 0
            continue
        if direction == path[left - 1]:
            left -= 1
        elif board.has_mechanisms:  # The step may not be one that can be taken back.
            left = 0
        else:
            path[left] = opposite(direction)
            left += 1
        moves[now] = direction
        now += 1
        if now % NEAR_MOVES == 0:
            near = near_space[: nearby(board, state, near_space)]
    seen = 0
    for tile in range(len(cells)):
        seen += cells[tile].known and board.ground[tile] != SOLID
    return outcome, now, state[HERO_HP], seen
