"""One dungeon in the form that the rules read, and the state of a game on it."""

from __future__ import annotations

import bisect
import collections
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import ByteArray, IntArray
from . import archetypes as cast
from . import batch as table
from .archetypes import ENEMY, GUARD, INERT, LOCK, PATROL
from .batch import DungeonBatch

# What a tile of `ground` is. Enemies keep off a THRESHOLD: a lock's tile, or the exit.
SOLID, OPEN, THRESHOLD = 0, 1, 2

# The columns of `things`. POINTS is what a fight costs or a potion heals. TURN turns an enemy's
# beat. NEXT is the next fixed thing on the same tile.
ROLE, HOME, COLOR, POINTS, BEHAVIOR, SIGHT, TURN, WAVE, ROOM, NEXT = range(10)
NOTHING = -1

# A state is an int32 array: the hero's tile and hit points; from WHERE, each thing's tile; from
# `Board.moods`, a number for each actor; and from `Board.purse`, the keys held of each colour.
AT, HP, WHERE = 0, 1, 2
GONE, WAITING = 0, -1

wide: Any = np.int64
"""Kernels widen the numbers that they pass on, or numba compiles the callee for each width."""


class Board(NamedTuple):
    """What no move changes. Tiles are flat indices into a grid with a solid border."""

    ground: ByteArray
    locks: IntArray
    """For each tile, the lock that covers it."""
    first: IntArray
    """For each tile, the first guard or item on it. Guards come before items."""
    things: IntArray
    actors: IntArray
    """The enemies that move, or that appear later. They are not in `first`."""
    stride: int
    exit: int
    full_hp: int
    moods: int
    purse: int


def set_up(batch: DungeonBatch, row: int, absent: Collection[int] = ()) -> tuple[Board, IntArray]:
    """A board without the `absent` things, and its state before the hero steps in."""
    stride, exit = batch.floor.shape[2], batch.exits.item(row)
    ground = batch.floor[row].flatten()
    placed = batch.things[row, : batch.thing_counts[row]].tolist()
    things = _described(batch, placed, ground)
    for number in absent:
        things[number][ROLE] = INERT
    earlier = _sort_into_waves(things, batch.rooms[row, : batch.room_counts[row]], stride)
    actors = {n: count for n, count in earlier.items() if count or things[n][BEHAVIOR] != GUARD}

    locks, first = np.full((2, len(ground)), NOTHING, np.int32)
    ground[exit] *= THRESHOLD
    for number, thing in sorted(enumerate(things), key=lambda pair: pair[1][ROLE] == ENEMY):
        if thing[ROLE] == LOCK:
            y, x = divmod(thing[HOME], stride)
            wide, high = placed[number][table.WIDE] or 1, placed[number][table.HIGH] or 1
            span = np.s_[y : y + high, x : x + wide]
            ground.reshape(-1, stride)[span] = batch.floor[row][span] * THRESHOLD
            locks.reshape(-1, stride)[span] = number
        elif thing[ROLE] != INERT and number not in actors:
            thing[NEXT], first[thing[HOME]] = first.item(thing[HOME]), number

    places = [WAITING if actors.get(n) else thing[HOME] for n, thing in enumerate(things)]
    colors = 1 + max((thing[COLOR] for thing in things), default=0)
    state = [batch.starts.item(row), batch.hero.hp, *places, *actors.values(), *[0] * colors]
    moods = WHERE + len(things)
    arrays = np.array(things, np.int64).reshape(-1, NEXT + 1), np.array(list(actors), np.int64)
    board = Board(
        ground, locks, first, *arrays, stride, exit, batch.hero.hp, moods, moods + len(actors)
    )
    return board, np.array(state, np.int32)


def _described(batch: DungeonBatch, placed: list[list[int]], floor: ByteArray) -> list[list[int]]:
    stats, costs = batch.cast.stats.tolist(), batch.cast.costs(batch.hero).tolist()
    hp = batch.hero.hp
    things = []
    for number, thing in enumerate(placed):
        sort, tile = stats[thing[table.SORT]], thing[table.TILE]
        points = min(costs[thing[table.SORT]], hp) + sort[cast.HEAL]
        behavior = sort[cast.BEHAVIOR]
        turn = int(not (floor[tile - 1] or floor[tile + 1])) if behavior == PATROL else number % 4
        habits = behavior, sort[cast.SIGHT], turn, thing[table.WAVE] or 1
        things.append(
            [sort[cast.ROLE], tile, thing[table.COLOR], points, *habits, NOTHING, NOTHING]
        )
    return things


def _sort_into_waves(things: list[list[int]], rooms: IntArray, stride: int) -> dict[int, int]:
    """Give each enemy its ROOM. Returns how many enemies must die before each one appears."""
    enemies = {number: thing for number, thing in enumerate(things) if thing[ROLE] == ENEMY}
    if len({thing[WAVE] for thing in enemies.values()}) < 2:
        return dict.fromkeys(enemies, 0)
    left, top = rooms[:, table.X], rooms[:, table.Y]
    right, bottom = left + rooms[:, table.WIDTH], top + rooms[:, table.HEIGHT]
    waves = collections.defaultdict(list)
    for thing in enemies.values():
        y, x = divmod(thing[HOME], stride)
        around = np.flatnonzero((left <= x) & (x < right) & (top <= y) & (y < bottom))
        thing[ROOM] = around.item(0) if len(around) else NOTHING
        waves[thing[ROOM]].append(thing[WAVE])
    for numbers in waves.values():
        numbers.sort()
    return {n: bisect.bisect_left(waves[thing[ROOM]], thing[WAVE]) for n, thing in enemies.items()}
