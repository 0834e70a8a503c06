"""Where an agent goes next, and by which way.

One search from the hero prices every tile in moves, with danger at the agent's own price for a hit
point. The agent takes the treasure, kill or potion whose worth most exceeds its cost. If there is
none, it makes progress: to the exit, or else to a key, or else to floor that it has not seen.
Failing those, it tries a switch, and prefers one that it has seldom flipped.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from pcg.core.arrays import ByteArray, IntArray
from pcg.core.kernel import kernel
from pcg.grid.directions import offset
from pcg.kinds.dungeon.archetypes import ENEMY, GUARD, KEY, POTION, SWITCH, TREASURE
from pcg.kinds.dungeon.board import (
    GONE,
    HERO_HP,
    HERO_TILE,
    NOTHING,
    OPEN,
    THING_TILES,
    THRESHOLD,
    Board,
)
from pcg.kinds.dungeon.danger import radiate
from pcg.kinds.dungeon.records import Records, int64
from pcg.kinds.dungeon.rules import can_enter, landing
from pcg.rng import Rng, below

from .perception import NEVER, AgentState

# What is added to the cost of each way of making progress. An agent that knows the map fetches a
# key only if the exit is out of reach; one that explores takes whichever is at hand.
_EXIT, _KEY_IN_SIGHT, _UNSEEN, _KEY, _LAST_POTION = 1, 10, 30, 2**30, 2**35
_SWITCH, _FLIP = 2**32, 2**14
_DEADLY = 2**40
_MOST_DANGER = 2**20
_FIRST_REVIEW = 16
"""The cost at which an agent that knows the map first asks whether it has searched enough."""
_WARY_REACH = 2
"""How far round an enemy that moves the agent would rather not go."""

unsigned: Any = np.uint64
"""For an index in a hot loop: it spares numba's check for a negative one."""


class Buffers(NamedTuple):
    gates: IntArray
    """The exit cannot be reached without entering one of these tiles."""
    moves: ByteArray
    path: ByteArray
    """The moves to the next goal, last first."""
    near: IntArray
    search: IntArray
    """Three rows for `_price_tiles`: the tiles that it priced, its queue and its heap."""


class _Outlook(NamedTuple):
    beliefs: Records
    price: float
    """Of a hit point, in moves."""
    horizon: float
    """The most that any thing is worth."""
    least_goal_cost: int


@kernel(allocates=False)
def choose_route(
    board: Board, state: IntArray, agent: AgentState, now: int, buffers: Buffers, rng: Rng
) -> tuple[int, int]:
    """Fill in `buffers.path`. Returns its length, and how many tiles and things were weighed."""
    cells, hero = agent.cells, int64(state[HERO_TILE])
    price = agent.health * board.full_hp / state[HERO_HP]
    beliefs = agent.sightings[: _list_beliefs(board, state, agent, now)]
    horizon, least_goal_cost = _mark(board, state, agent, beliefs, price, 1)
    shut_out = agent.sight == 0 and not board.has_mechanisms
    for gate in buffers.gates:
        shut_out &= not can_enter(board, state, gate, int64(0))
    if shut_out:
        least_goal_cost = _KEY
    outlook = _Outlook(beliefs, price, horizon, least_goal_cost)
    goal, priced = _price_tiles(board, state, agent, outlook, buffers.search, rng)
    # A cautious agent saves the hit points that the way to its goal will take.
    spare = state[HERO_HP] - cells[goal].damage_so_far
    prize, gain = _best_prize(board, state, agent, beliefs, price, spare)
    if gain:
        goal = prize
    count = 0
    # To flip the switch that it stands on again, it has to step off first.
    is_undecided = goal == hero or _is_switch(board, goal)
    if _is_switch(board, hero) and is_undecided and (goal == hero or below(rng, 3) == 0):
        turn = below(rng, 4)
        for heading in range(turn, turn + 4):
            if can_enter(board, state, hero + offset(heading & 3, board.stride), heading & 3):
                buffers.path[0], count, goal = heading & 3, 1, hero
    while goal != hero:
        buffers.path[count], goal = cells[goal].came_by & 3, cells[goal].came_by >> 2
        count += 1
    for tile in buffers.search[0, :priced]:
        cells[tile].cost = cells[tile].damage_so_far = 0
    _mark(board, state, agent, beliefs, price, -1)
    return count, priced + len(board.things)


@kernel(allocates=False)
def _is_switch(board: Board, tile: int) -> bool:
    return bool(
        board.fixtures[tile] != NOTHING and board.things[board.fixtures[tile]].role == SWITCH
    )


@kernel(allocates=False)
def _best_prize(
    board: Board, state: IntArray, agent: AgentState, beliefs: Records, price: float, spare: int
) -> tuple[int, float]:
    """The priced tile with the greatest gain (its thing's worth less its cost), and that gain."""
    cells, prize, best = agent.cells, 0, 0.0
    for n in range(len(beliefs)):
        thing, tile = beliefs[n].believed, beliefs[n].believed_at
        if tile != state[HERO_TILE] and tile != board.exit and cells[tile].cost:
            gain = _worth(board, state, agent, thing, price) - (cells[tile].cost - 1)
            rash = agent.caution and cells[tile].damage_so_far >= max(spare, 1)
            if gain > best and (board.things[thing].role == POTION or not rash):
                prize, best = tile, gain
    return prize, best


@kernel(allocates=False)
def _list_beliefs(board: Board, state: IntArray, agent: AgentState, now: int) -> int:
    """List the things that the agent knows of, and count them. It never forgets a key."""
    sightings, count = agent.sightings, 0
    for thing in range(len(sightings)):
        when, tile = sightings[thing].when, int64(state[THING_TILES + thing])
        kept = (now - when <= agent.memory) | ((when != NEVER) & (board.things[thing].role == KEY))
        if (kept | (agent.sight == 0)) & (tile > GONE):
            sightings[count].believed = thing
            sightings[count].believed_at = sightings[thing].tile if agent.sight else tile
            count += 1
    return count


@kernel(allocates=False)
def _worth(board: Board, state: IntArray, agent: AgentState, thing: int, price: float) -> float:
    role, heal = board.things[thing].role, board.things[thing].points
    if role == POTION:
        missing = board.full_hp - state[HERO_HP]
        return price * min(heal, missing) if 2 * missing >= min(heal, board.full_hp) else 0.0
    return agent.kills if role == ENEMY else agent.treasure if role == TREASURE else 0.0


@kernel(allocates=False)
def _mark(
    board: Board, state: IntArray, agent: AgentState, beliefs: Records, price: float, sign: int
) -> tuple[float, int]:
    """Put what the agent believes on the cells, or with a `sign` of -1 take it off again.

    Returns the most that any thing is worth, and the least that is added for any progress.
    """
    cells, horizon, least_goal_cost = agent.cells, 0.0, _UNSEEN
    is_hurt = state[HERO_HP] < board.full_hp
    for n in range(len(beliefs)):
        thing, tile = beliefs[n].believed, beliefs[n].believed_at
        role, points = board.things[thing].role, board.things[thing].points
        horizon = max(horizon, _worth(board, state, agent, thing, price))
        if role == ENEMY:
            danger = int(min(price * points, _MOST_DANGER))
            cells[tile].damage += sign * points
            cells[tile].danger += sign * danger
            if board.things[thing].behavior != GUARD and danger >= 8 and not agent.kills > danger:
                radiate(board, tile, _WARY_REACH, sign * (danger // 4), cells["danger"])
        elif role == KEY:
            cells[tile].goal_cost = (sign > 0) * (_KEY_IN_SIGHT if agent.sight else _KEY)
            least_goal_cost = _KEY_IN_SIGHT
        elif role == POTION and is_hurt and (sign < 0 or not cells[tile].goal_cost):
            cells[tile].goal_cost = (sign > 0) * _LAST_POTION
    cells[board.exit].goal_cost = _EXIT
    return horizon, _EXIT if cells[board.exit].known else least_goal_cost


@kernel(allocates=False)
def _price_tiles(
    board: Board, state: IntArray, agent: AgentState, outlook: _Outlook, work: IntArray, rng: Rng
) -> tuple[int, int]:
    """Dijkstra's search, until no better goal can lie farther out. `cost` counts from 1.

    Returns the best tile for progress (the hero's own if there is none), and how many tiles it
    priced, which are in `work[0]`. Most cost one move, and wait in a queue; the rest, in a heap.
    """
    cells, hero = agent.cells, int64(state[HERO_TILE])
    beliefs, price, horizon, least_goal_cost = outlook
    priced, queue, heap = work[0], work[1], work[2]
    priced[0] = queue[0] = hero
    cells[hero].cost = 1
    count, head, tail, heaped = 1, 0, 1, 0
    goal, best = hero, _DEADLY * _MOST_DANGER
    noise = 1 + int(100 * agent.mistakes)
    turn = below(rng, 4) if agent.mistakes else 0
    review = _DEADLY if agent.sight else _FIRST_REVIEW
    while head < tail or heaped:
        if heaped and (head == tail or cells[heap[0]].cost < cells[queue[head]].cost):
            tile = _pop(heap, heaped, cells)
            heaped -= 1
        else:
            tile = queue[head]
            head += 1
        cost = cells[tile].cost
        if cost > horizon and cost + least_goal_cost >= best:
            break
        if review <= cost <= horizon:
            # A prize that costs no hit point, and that no farther one can match, settles it.
            prize, gain = _best_prize(board, state, agent, beliefs, price, _DEADLY)
            if gain > horizon - (cost - 1) and cells[prize].damage_so_far == 0:
                break
            review = cost + cost // 2
        added = cells[tile].goal_cost if cells[tile].known else _UNSEEN + below(rng, noise)
        # A switch changes the map, so a route may end on one, but not cross it.
        is_switch = board.has_mechanisms and tile != hero and _is_switch(board, tile)
        if is_switch and not added:
            added = _SWITCH + _FLIP * below(rng, 2 + cells[tile].visits)
        if added and cost + added < best:
            goal, best = tile, cost + added
        if tile == board.exit or is_switch or not cells[tile].known:
            continue
        for i in range(4):
            heading = (i + turn) & 3
            to = unsigned(tile + offset(heading, board.stride))
            ground = board.ground[to]
            if ground == THRESHOLD and can_enter(board, state, int64(to), heading):
                to, ground = unsigned(landing(board, int64(to))), np.uint8(OPEN)
            if (ground == OPEN) & (cells[to].cost == 0):
                hurt, extra = cells[tile].damage_so_far + cells[to].damage, cells[to].danger
                if agent.caution and cells[tile].damage_so_far < state[HERO_HP] <= hurt:
                    extra += _DEADLY
                cell = cells[to]
                cell.cost, cell.damage_so_far = cost + 1 + extra, hurt
                cell.came_by = 4 * tile + heading
                priced[count] = to
                count += 1
                if extra:
                    _push(heap, heaped, cells, int64(to))
                    heaped += 1
                else:
                    queue[tail] = to
                    tail += 1
    return goal, count


@kernel(allocates=False)
def _push(heap: IntArray, at: int, cells: Records, tile: int) -> None:
    while at and cells[heap[(at - 1) >> 1]].cost > cells[tile].cost:
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at] = tile


@kernel(allocates=False)
def _pop(heap: IntArray, size: int, cells: Records) -> int:
    cheapest, last, at = heap[0], heap[size - 1], 0
    while 2 * at + 2 < size:
        child = 2 * at + 1
        child += child + 2 < size and cells[heap[child + 1]].cost < cells[heap[child]].cost
        if cells[last].cost <= cells[heap[child]].cost:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = last
    return int(cheapest)
