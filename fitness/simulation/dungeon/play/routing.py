"""Where an agent goes next, and by which way.

One search from the hero prices every tile in moves, with danger at the agent's own price for a hit
point. The agent takes the treasure, kill or potion that is worth the most more than it costs. If
none is, it makes progress: to the exit, or else to a key, or else to floor that it has not seen.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from pcg.core.arrays import ByteArray, IntArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.archetypes import ENEMY, GUARD, KEY, POTION, TREASURE
from pcg.kinds.dungeon.board import (
    AT,
    BEHAVIOR,
    GONE,
    HP,
    OPEN,
    POINTS,
    ROLE,
    SOLID,
    WHERE,
    Board,
    wide,
)
from pcg.kinds.dungeon.danger import radiate
from pcg.kinds.dungeon.rules import DX, DY, can_enter
from pcg.rng import Rng, below

from .perception import (
    COST,
    DANGER,
    GOAL,
    HEADING,
    HURT,
    KNOWN,
    LISTED,
    LISTED_AT,
    NEVER,
    SPOT,
    WHEN,
    WOUND,
    Mind,
)

# What is added to the cost of each way of making progress. An agent that knows the map fetches a
# key only if the exit is out of reach; one that explores takes whichever is at hand.
_EXIT, _KEY_IN_SIGHT, _UNSEEN, _KEY, _LAST_POTION = 1, 10, 30, 2**30, 2**35
_DEADLY = 2**40
_MOST_DANGER = 2**20
_FIRST_REVIEW = 16
"""The cost at which an agent that knows the map first asks whether it has searched enough."""
_WARY_REACH = 2
"""How far round an enemy that moves the agent would rather not go."""

unsigned: Any = np.uint64
"""For an index in a hot loop: it spares numba's check for a negative one."""


@kernel(allocates=False)
def plan(
    board: Board,
    state: IntArray,
    mind: Mind,
    now: int,
    gates: IntArray,
    work: IntArray,
    path: ByteArray,
    rng: Rng,
) -> tuple[int, int]:
    """Write the moves to the next goal into `path`, last first. Returns their number, and how many
    tiles and things it thought about. The exit cannot be reached without entering one of `gates`.
    """
    cells, hero = mind.cells, wide(state[AT])
    price = mind.health * board.full_hp / state[HP]
    beliefs = mind.sightings[: _list_beliefs(board, state, mind, now)]
    horizon, eagerest = _mark(board, state, mind, beliefs, price, wide(1))
    shut_out = mind.sight == 0
    for gate in gates:
        shut_out &= not can_enter(board, state, gate)
    if shut_out:
        eagerest = _KEY
    goal, priced = _price_tiles(board, state, mind, beliefs, price, horizon, eagerest, work, rng)
    # A careful agent keeps back the hit points that it needs to get on.
    prize, gain = _best_prize(board, state, mind, beliefs, price, state[HP] - cells[goal, HURT])
    if gain:
        goal = prize
    count = 0
    while goal != hero:
        path[count] = heading = cells[goal, HEADING]
        goal -= DX[heading] + DY[heading] * board.stride
        count += 1
    for i in range(priced):
        cells[work[0, i], COST] = cells[work[0, i], HURT] = 0
    _mark(board, state, mind, beliefs, price, wide(-1))
    return count, priced + len(board.things)


@kernel(allocates=False)
def _best_prize(
    board: Board, state: IntArray, mind: Mind, beliefs: IntArray, price: float, spare: int
) -> tuple[int, float]:
    """The priced tile whose thing is worth the most more than it costs, and by how much, or 0."""
    cells, prize, best = mind.cells, 0, 0.0
    for n in range(len(beliefs)):
        thing, tile = beliefs[n, LISTED], beliefs[n, LISTED_AT]
        if tile != state[AT] and tile != board.exit and cells[tile, COST]:
            gain = _worth(board, state, mind, thing, price) - (cells[tile, COST] - 1)
            rash = mind.caution and cells[tile, HURT] >= max(spare, 1)
            if gain > best and (board.things[thing, ROLE] == POTION or not rash):
                prize, best = tile, gain
    return prize, best


@kernel(allocates=False)
def _list_beliefs(board: Board, state: IntArray, mind: Mind, now: int) -> int:
    """List the things that the agent knows of, and count them. It never forgets a key."""
    sightings, count = mind.sightings, 0
    for thing in range(len(sightings)):
        when, tile = sightings[thing, WHEN], wide(state[WHERE + thing])
        kept = (now - when <= mind.memory) | ((when != NEVER) & (board.things[thing, ROLE] == KEY))
        if (kept | (mind.sight == 0)) & (tile > GONE):
            sightings[count, LISTED] = thing
            sightings[count, LISTED_AT] = sightings[thing, SPOT] if mind.sight else tile
            count += 1
    return count


@kernel(allocates=False)
def _worth(board: Board, state: IntArray, mind: Mind, thing: int, price: float) -> float:
    role, heal = board.things[thing, ROLE], board.things[thing, POINTS]
    if role == POTION:
        missing = board.full_hp - state[HP]
        return price * min(heal, missing) if 2 * missing >= min(heal, board.full_hp) else 0.0
    return mind.kills if role == ENEMY else mind.treasure if role == TREASURE else 0.0


@kernel(allocates=False)
def _mark(
    board: Board, state: IntArray, mind: Mind, beliefs: IntArray, price: float, sign: int
) -> tuple[float, int]:
    """Put what the agent believes on the cells, or with a `sign` of -1 take it off again.

    Returns the most that any thing is worth, and the least that is added for any progress.
    """
    cells, horizon, eagerest = mind.cells, 0.0, _UNSEEN
    for n in range(len(beliefs)):
        thing, tile = beliefs[n, LISTED], beliefs[n, LISTED_AT]
        role, points = board.things[thing, ROLE], board.things[thing, POINTS]
        horizon = max(horizon, _worth(board, state, mind, thing, price))
        if role == ENEMY:
            danger = int(min(price * points, _MOST_DANGER))
            cells[tile, WOUND] += sign * points
            cells[tile, DANGER] += sign * danger
            if board.things[thing, BEHAVIOR] != GUARD and danger >= 8 and not mind.kills > danger:
                radiate(board, tile, wide(_WARY_REACH), sign * (danger // 4), cells[:, DANGER])
        elif role == KEY:
            cells[tile, GOAL] = (sign > 0) * (_KEY_IN_SIGHT if mind.sight else _KEY)
            eagerest = _KEY_IN_SIGHT
        elif role == POTION and state[HP] < board.full_hp and (sign < 0 or not cells[tile, GOAL]):
            cells[tile, GOAL] = (sign > 0) * _LAST_POTION
    cells[board.exit, GOAL] = _EXIT
    return horizon, _EXIT if cells[board.exit, KNOWN] else eagerest


@kernel(allocates=False)
def _price_tiles(
    board: Board,
    state: IntArray,
    mind: Mind,
    beliefs: IntArray,
    price: float,
    horizon: float,
    eagerest: int,
    work: IntArray,
    rng: Rng,
) -> tuple[int, int]:
    """Dijkstra's search, until no better goal can lie farther out. COST counts from 1.

    Returns the best tile for progress (the hero's own if there is none), and how many tiles it
    priced, which are in `work[0]`. Most cost one move, and wait in a queue; the rest, in a heap.
    """
    cells, hero = mind.cells, wide(state[AT])
    priced, queue, heap = work[0], work[1], work[2]
    priced[0] = queue[0] = hero
    cells[hero, COST] = 1
    count, head, tail, heaped = 1, 0, 1, wide(0)
    goal, best = hero, _DEADLY * _MOST_DANGER
    whim = 1 + int(100 * mind.mistakes)
    turn = below(rng, wide(4)) if mind.mistakes else 0
    review = _DEADLY if mind.sight else _FIRST_REVIEW
    while head < tail or heaped:
        if heaped and (head == tail or cells[heap[0], COST] < cells[queue[head], COST]):
            tile = _pop(heap, heaped, cells)
            heaped -= 1
        else:
            tile = queue[head]
            head += 1
        cost = cells[tile, COST]
        if cost > horizon and cost + eagerest >= best:
            break
        if review <= cost <= horizon:
            # A prize that costs no hit point, and that no farther one can match, settles it.
            prize, gain = _best_prize(board, state, mind, beliefs, price, wide(_DEADLY))
            if gain > horizon - (cost - 1) and cells[prize, HURT] == 0:
                break
            review = cost + cost // 2
        added = cells[tile, GOAL] if cells[tile, KNOWN] else _UNSEEN + below(rng, whim)
        if added and cost + added < best:
            goal, best = tile, cost + added
        if tile == board.exit or not cells[tile, KNOWN]:
            continue
        for i in range(4):
            heading = (i + turn) & 3
            to = unsigned(tile + DX[heading] + DY[heading] * board.stride)
            ground = board.ground[to]
            if (ground == SOLID) | (cells[to, COST] != 0):
                continue
            if ground == OPEN or can_enter(board, state, wide(to)):
                hurt, extra = cells[tile, HURT] + cells[to, WOUND], cells[to, DANGER]
                if mind.caution and cells[tile, HURT] < state[HP] <= hurt:
                    extra += _DEADLY
                cells[to, COST], cells[to, HURT], cells[to, HEADING] = (
                    cost + 1 + extra,
                    hurt,
                    heading,
                )
                priced[count] = to
                count += 1
                if extra:
                    _push(heap, heaped, cells, wide(to))
                    heaped += 1
                else:
                    queue[tail] = to
                    tail += 1
    return goal, count


@kernel(allocates=False)
def _push(heap: IntArray, at: int, cells: IntArray, tile: int) -> None:
    while at and cells[heap[(at - 1) >> 1], COST] > cells[tile, COST]:
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at] = tile


@kernel(allocates=False)
def _pop(heap: IntArray, size: int, cells: IntArray) -> int:
    cheapest, last, at = heap[0], heap[size - 1], 0
    while 2 * at + 2 < size:
        child = 2 * at + 1
        child += child + 2 < size and cells[heap[child + 1], COST] < cells[heap[child], COST]
        if cells[last, COST] <= cells[heap[child], COST]:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = last
    return int(cheapest)
