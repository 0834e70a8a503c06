"""An economy-and-rush match between equal players.

Each is a state machine. It expands to a number of deposits that it draws, musters a wave of a size
that it draws, attacks a near enemy until the wave is dead, and defends when enemies come close.
Soldiers go down a potential field: their goal attracts them, and other soldiers repel them.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.rng import Rng, below, bits

CREWS = 3
"""The most deposits of each sort that a player works."""
ARMY = 10
BASE_HP = 16
CREW_COST, SOLDIER_MINERALS, SOLDIER_GAS = 1.0, 1.0, 0.75
"""In loads. A crew brings one load each round trip."""
ALARM, REACH = 10, 2
"""Moves from a base at which enemies are noticed, and at which they can hit it."""
KILL_ONE_IN = 4
PULL, PUSH = 8, 12
"""Potential for each move from the goal, and for each soldier on a tile. Chance adds up to 7."""

EXPAND, MUSTER, ATTACK, DEFEND = range(4)
STATE, HP, WORKED, GREED, WAVE, TARGET, SOLDIERS, THREAT = range(FIELDS := 8)


@kernel(allocates=False)
def play(
    distance: IntArray,
    stride: int,
    bases: IntArray,
    income: FloatArray,
    ticks: int,
    rng: Rng,
    players: IntArray,
    stock: FloatArray,
    soldiers: IntArray,
    crowd: IntArray,
) -> int:
    """Play one match, and leave its end in `players`. Returns how many bases still stand.

    `income` is [player, crews - 1, resource], in loads a tick. `soldiers` holds each player's
    soldiers' tiles. `crowd` counts them on each tile, with everyone's in its last row; it is all 0
    before and after.
    """
    count = alive = len(bases)
    for p in range(count):
        me = players[p]
        me[STATE], me[HP], me[WORKED], me[SOLDIERS], me[THREAT] = EXPAND, BASE_HP, 1, 0, -1
        me[GREED], me[WAVE] = 1 + below(rng, CREWS), 2 + below(rng, ARMY - 1)
        stock[p, 0] = stock[p, 1] = 0
    for tick in range(ticks):
        # Nobody has the first move more often than another, nor always follows the same player.
        first, step = below(rng, count), 1 if tick % 2 else count - 1
        for turn in range(count):
            p = (first + turn * step) % count
            if players[p, HP] <= 0:
                continue
            _decide(p, distance, bases, tick, rng, players)
            _produce(p, bases[p], income[p], players[p], stock[p], soldiers[p], crowd)
            for soldier in range(players[p, SOLDIERS]):
                alive -= _act(p, soldier, distance, stride, tick, rng, players, soldiers, crowd)
        if alive == 1:
            break
    for p in range(count):
        _disband(p, players, soldiers, crowd)
    return alive


@kernel(allocates=False)
def _decide(
    p: int, distance: IntArray, bases: IntArray, tick: int, rng: Rng, players: IntArray
) -> None:
    me = players[p]
    if me[THREAT] >= tick and me[STATE] != ATTACK:
        me[STATE] = DEFEND
    elif me[STATE] == DEFEND:
        me[STATE] = EXPAND
    elif me[STATE] == EXPAND:
        if me[WORKED] >= me[GREED]:
            me[STATE] = MUSTER
    elif me[STATE] == MUSTER:
        if me[SOLDIERS] >= me[WAVE]:
            me[STATE], me[TARGET] = ATTACK, _near_enemy(p, distance, bases, rng, players)
    elif me[SOLDIERS] * 2 < me[WAVE] or players[me[TARGET], HP] <= 0:
        me[STATE], me[WAVE] = EXPAND, 2 + below(rng, ARMY - 1)
        me[GREED] = 1 + below(rng, CREWS)


@kernel(allocates=False)
def _near_enemy(p: int, distance: IntArray, bases: IntArray, rng: Rng, players: IntArray) -> int:
    """The one that seems nearest, where each may seem up to three times as far as it is."""
    target, least = p, 2**62
    for other in range(len(bases)):
        seems = distance[p, bases[other]] * (2**20 + below(rng, 2**21))
        if other != p and players[other, HP] > 0 and seems < least:
            target, least = other, seems
    return target


@kernel(allocates=False)
def _produce(
    p: int,
    base: int,
    income: FloatArray,
    me: IntArray,
    stock: FloatArray,
    soldiers: IntArray,
    crowd: IntArray,
) -> None:
    stock[0] += income[me[WORKED] - 1, 0]
    stock[1] += income[me[WORKED] - 1, 1]
    if me[STATE] == EXPAND:
        if me[WORKED] < me[GREED] and stock[0] >= CREW_COST:
            stock[0] -= CREW_COST
            me[WORKED] += 1
    elif me[SOLDIERS] < ARMY and stock[0] >= SOLDIER_MINERALS and stock[1] >= SOLDIER_GAS:
        stock[0] -= SOLDIER_MINERALS
        stock[1] -= SOLDIER_GAS
        soldiers[me[SOLDIERS]] = base
        me[SOLDIERS] += 1
        crowd[p, base] += 1
        crowd[-1, base] += 1


@kernel(allocates=False)
def _act(
    p: int,
    soldier: int,
    distance: IntArray,
    stride: int,
    tick: int,
    rng: Rng,
    players: IntArray,
    soldiers: IntArray,
    crowd: IntArray,
) -> int:
    """Hit the enemy's base, or else a soldier, or else move. Returns 1 if a base falls."""
    here, everyone = soldiers[p, soldier], crowd[len(players)]
    goal = players[p, TARGET] if players[p, STATE] == ATTACK else p
    field = distance[goal]
    if goal != p and field[here] <= ALARM and players[goal, HP] > 0:
        players[goal, THREAT] = tick + 2
        if field[here] <= REACH and below(rng, KILL_ONE_IN) == 0:
            players[goal, HP] -= 1
            if players[goal, HP] == 0:
                _disband(goal, players, soldiers, crowd)
                return 1
            return 0
    chance: Any = np.int64(bits(rng) >> np.uint64(1))
    best, lowest = here, PULL * field[here] + PUSH * (everyone[here] - 1) + 4
    enemy, keenest = (here, 2**12) if everyone[here] > crowd[p, here] else (0, -1)
    for tile in (here - 1, here + 1, here - stride, here + stride):
        whim, chance = chance & (2**12 - 1), chance >> 12
        if everyone[tile] > crowd[p, tile] and whim > keenest:
            enemy, keenest = tile, whim
        potential = PULL * field[tile] + PUSH * everyone[tile] + whim / 2**9
        if field[tile] >= 0 and potential < lowest:
            best, lowest = tile, potential
    if enemy:
        if below(rng, KILL_ONE_IN) == 0:
            _kill(p, enemy, rng, players, soldiers, crowd)
    elif best != here:
        soldiers[p, soldier] = best
        crowd[p, here], everyone[here] = crowd[p, here] - 1, everyone[here] - 1
        crowd[p, best], everyone[best] = crowd[p, best] + 1, everyone[best] + 1
    return 0


@kernel(allocates=False)
def _kill(
    p: int, tile: int, rng: Rng, players: IntArray, soldiers: IntArray, crowd: IntArray
) -> None:
    """One of the enemies of `p` on a tile dies."""
    skip = below(rng, crowd[-1, tile] - crowd[p, tile])
    for other in range(len(players)):
        for soldier in range(players[other, SOLDIERS] if other != p else 0):
            skip -= soldiers[other, soldier] == tile
            if skip < 0:
                _remove(other, soldier, players, soldiers, crowd)
                return


@kernel(allocates=False)
def _disband(p: int, players: IntArray, soldiers: IntArray, crowd: IntArray) -> None:
    while players[p, SOLDIERS]:
        _remove(p, players[p, SOLDIERS] - 1, players, soldiers, crowd)


@kernel(allocates=False)
def _remove(p: int, soldier: int, players: IntArray, soldiers: IntArray, crowd: IntArray) -> None:
    crowd[p, soldiers[p, soldier]] -= 1
    crowd[-1, soldiers[p, soldier]] -= 1
    players[p, SOLDIERS] -= 1
    soldiers[p, soldier] = soldiers[p, players[p, SOLDIERS]]
