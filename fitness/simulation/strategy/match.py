"""An economy-and-rush match between equal players.

Each is a state machine. It expands to a random number of deposits, musters a wave of a random
size, attacks a near enemy until the wave is dead, and defends when enemies come close.
Soldiers go down a potential field: their goal attracts them, and other soldiers repel them.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from pcg.core.arrays import Array, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.rng import Rng, below, bits

CREWS = 3
"""The most deposits of each resource that a player works."""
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
_COUNTS = "state", "hp", "crews", "crews_wanted", "wave_size", "target", "soldiers", "alarmed_until"
PLAYER = np.dtype(
    [(name, np.int64) for name in _COUNTS]
    + [("minerals", float), ("gas", float), ("soldier_tiles", np.int64, ARMY)]
)


class Match(NamedTuple):
    distance: IntArray
    """[player, tile]: the moves from each base."""
    steps: tuple[int, ...]
    """What each of the four moves adds to a tile."""
    bases: IntArray
    income: FloatArray
    """[player, crews - 1, resource], in loads a tick."""
    players: Array
    """A `PLAYER` record for each base."""
    crowd: IntArray
    """[player, tile]: counts of soldiers, with everyone's in the last row. All 0 between games."""


@kernel(allocates=False)
def play(match: Match, ticks: int, rng: Rng) -> int:
    """Play one game, and leave its end in `match.players`. Returns how many bases still stand."""
    count = alive = len(match.players)
    for me in match.players:
        me.state, me.hp, me.crews, me.soldiers, me.alarmed_until = EXPAND, BASE_HP, 1, 0, -1
        me.crews_wanted, me.wave_size = 1 + below(rng, CREWS), 2 + below(rng, ARMY - 1)
        me.minerals = me.gas = 0
    for tick in range(ticks):
        # Nobody has the first move more often than another, nor always follows the same player.
        first, step = below(rng, count), 1 if tick % 2 else count - 1
        for turn in range(count):
            p = (first + turn * step) % count
            if match.players[p].hp <= 0:
                continue
            _decide(match, p, tick, rng)
            _produce(match, p)
            if match.players[p].soldiers:
                alive -= _command(match, p, tick, rng)
        if alive == 1:
            break
    for p in range(count):
        _disband(match, p)
    return alive


@kernel(allocates=False)
def _decide(match: Match, p: int, tick: int, rng: Rng) -> None:
    me = match.players[p]
    if me.alarmed_until >= tick and me.state != ATTACK:
        me.state = DEFEND
    elif me.state == DEFEND:
        me.state = EXPAND
    elif me.state == EXPAND:
        if me.crews >= me.crews_wanted:
            me.state = MUSTER
    elif me.state == MUSTER:
        if me.soldiers >= me.wave_size:
            me.state, me.target = ATTACK, _near_enemy(match, p, rng)
    elif me.soldiers * 2 < me.wave_size or match.players[me.target].hp <= 0:
        me.state, me.wave_size = EXPAND, 2 + below(rng, ARMY - 1)
        me.crews_wanted = 1 + below(rng, CREWS)


@kernel(allocates=False)
def _near_enemy(match: Match, p: int, rng: Rng) -> int:
    """The enemy that seems nearest, where each may seem up to three times as far as it is."""
    target, least = p, 2**62
    for other, base in enumerate(match.bases):
        seems = match.distance[p, base] * (2**20 + below(rng, 2**21))
        if other != p and match.players[other].hp > 0 and seems < least:
            target, least = other, seems
    return target


@kernel(allocates=False)
def _produce(match: Match, p: int) -> None:
    me = match.players[p]
    me.minerals += match.income[p, me.crews - 1, 0]
    me.gas += match.income[p, me.crews - 1, 1]
    if me.state == EXPAND:
        if me.crews < me.crews_wanted and me.minerals >= CREW_COST:
            me.minerals -= CREW_COST
            me.crews += 1
    elif me.soldiers < ARMY and me.minerals >= SOLDIER_MINERALS and me.gas >= SOLDIER_GAS:
        me.minerals -= SOLDIER_MINERALS
        me.gas -= SOLDIER_GAS
        me.soldier_tiles[me.soldiers] = match.bases[p]
        me.soldiers += 1
        _count(match.crowd, p, match.bases[p], 1)


@kernel(allocates=False)
def _command(match: Match, p: int, tick: int, rng: Rng) -> bool:
    """Each soldier hits the enemy's base, or a soldier, or else moves. True if the base falls."""
    me, friends, everyone = match.players[p], match.crowd[p], match.crowd[-1]
    goal = me.target if me.state == ATTACK else p
    field, defender, fallen = match.distance[goal], match.players[goal], False
    for soldier in range(me.soldiers):
        here = me.soldier_tiles[soldier]
        if goal != p and field[here] <= ALARM and defender.hp > 0:
            defender.alarmed_until = tick + 2
            if field[here] <= REACH and below(rng, KILL_ONE_IN) == 0:
                defender.hp -= 1
                if defender.hp == 0:
                    _disband(match, goal)
                    fallen = True
                continue
        # One draw gives each neighbour 12 random bits, to break ties among enemies and moves.
        draw: Any = np.int64(bits(rng) >> np.uint64(1))
        best, lowest = here, PULL * field[here] + PUSH * (everyone[here] - 1) + 4
        enemy, enemy_roll = (here, 2**12) if everyone[here] > friends[here] else (0, -1)
        for step in match.steps:
            tile = here + step
            roll, draw = draw & (2**12 - 1), draw >> 12
            if everyone[tile] > friends[tile] and roll > enemy_roll:
                enemy, enemy_roll = tile, roll
            potential = PULL * field[tile] + PUSH * everyone[tile] + roll / 2**9
            if field[tile] >= 0 and potential < lowest:
                best, lowest = tile, potential
        if enemy:
            if below(rng, KILL_ONE_IN) == 0:
                _kill(match, p, enemy, rng)
        elif best != here:
            me.soldier_tiles[soldier] = best
            _count(match.crowd, p, here, -1)
            _count(match.crowd, p, best, 1)
    return fallen


@kernel(allocates=False)
def _kill(match: Match, p: int, tile: int, rng: Rng) -> None:
    """A random one of the enemies of `p` on a tile dies."""
    skip = below(rng, match.crowd[-1, tile] - match.crowd[p, tile])
    for other, enemy in enumerate(match.players):
        for soldier in range(enemy.soldiers):
            skip -= other != p and enemy.soldier_tiles[soldier] == tile
            if skip < 0:
                _count(match.crowd, other, tile, -1)
                enemy.soldiers -= 1
                enemy.soldier_tiles[soldier] = enemy.soldier_tiles[enemy.soldiers]
                return


@kernel(allocates=False)
def _disband(match: Match, p: int) -> None:
    for soldier in range(match.players[p].soldiers):
        _count(match.crowd, p, match.players[p].soldier_tiles[soldier], -1)
    match.players[p].soldiers = 0


@kernel(allocates=False)
def _count(crowd: IntArray, p: int, tile: int, change: int) -> None:
    crowd[p, tile] += change
    crowd[-1, tile] += change
