"""One dungeon in the form that the rules read, and the state of a game on it."""

from __future__ import annotations

import bisect
import collections
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ...core.arrays import ByteArray, IntArray
from .archetypes import ENEMY, GATE, GUARD, INERT, LOCK, PATROL, SWITCH
from .batch import DungeonBatch
from .records import Records, record_type

# What a tile of `ground` is. Enemies keep off a THRESHOLD: a fixture's tile, or the exit.
SOLID, OPEN, THRESHOLD = 0, 1, 2

BOARD_THING = record_type("role home color points behavior sight turns wave room next")
"""`points` is what a fight costs or a potion heals, or a mechanism's setting. An enemy's patrol is
rotated by so many quarter `turns`. `next` is the next fixed thing on the same tile. Playthroughs
are seeded by these bytes.
"""
NOTHING = -1

# A state is one int32 vector, since searches copy and hash thousands, and its length depends on
# the level. It has the hero's tile and hit points; from THING_TILES, where each thing is; from
# `Board.phases_at`, each actor's phase; and from `Board.keys_at`, the keys held of each colour.
# Switches and gates have colours of their own after those, which hold 1 while they are flipped.
HERO_TILE, HERO_HP, THING_TILES = 0, 1, 2
GONE, WAITING = 0, -1
"""In place of a thing's tile: it is taken, opened or dead; or its wave has not come yet."""


class Board(NamedTuple):
    """What no move changes. Tiles are flat indices into a grid with a solid border."""

    ground: ByteArray
    fixtures: IntArray
    """For each tile, the lock or mechanism that covers it."""
    first_thing: IntArray
    """For each tile, the first guard or item on it. Guards come before items."""
    things: Records
    actors: IntArray
    """The enemies that move, or that appear later. They are not in `first_thing`."""
    stride: int
    exit: int
    full_hp: int
    phases_at: int
    keys_at: int
    has_mechanisms: bool
    """Without them, every move can be undone, and takes the hero one tile."""


def set_up(batch: DungeonBatch, row: int, without: Collection[int] = ()) -> tuple[Board, IntArray]:
    """A board without some of its things, and its state before the hero steps in."""
    floor, exit, placed = batch.floor[row], batch.exits.item(row), batch.things.of(row)
    ground, stride = floor.flatten(), floor.shape[1]
    things = _with_stats(placed, batch, ground)
    things["role"][list(without)] = INERT
    if not batch.settings.has_fights:  # All that plays or solves reads a board, so this is enough.
        things["role"][things["role"] == ENEMY] = INERT
    is_enemy = things["role"] == ENEMY
    kills_needed = _group_into_waves(things, batch.rooms.of(row), stride)
    is_actor = is_enemy & ((kills_needed > 0) | (things["behavior"] != GUARD))

    fixtures, first_thing = np.full((2, len(ground)), NOTHING, np.int32)
    ground[exit] *= THRESHOLD
    roles, homes, next_thing = things["role"].tolist(), things["home"].tolist(), things["next"]
    for number in sorted((~is_actor).nonzero()[0].tolist(), key=is_enemy.item):
        home = homes[number]
        if roles[number] == LOCK or roles[number] > INERT:
            y, x = divmod(home, stride)
            width, height = placed["width"].item(number) or 1, placed["height"].item(number) or 1
            span = np.s_[y : y + height, x : x + width]
            ground.reshape(-1, stride)[span] = floor[span] * THRESHOLD
            fixtures.reshape(-1, stride)[span] = number
        elif roles[number] != INERT:
            next_thing[number], first_thing[home] = first_thing.item(home), number

    if has_mechanisms := max(roles, default=INERT) > INERT:
        things["points"] += placed["setting"] * (things["role"] > INERT)
        flips = (things["role"] == SWITCH) | (things["role"] == GATE)
        things["color"] += flips * (1 + things["color"].max())

    hp, actors = batch.hero.hp, is_actor.nonzero()[0].astype(np.int64)
    phases_at = THING_TILES + len(things)
    keys_at = phases_at + len(actors)
    state = np.zeros(keys_at + 1 + max(things["color"].tolist(), default=0), np.int32)
    state[HERO_TILE], state[HERO_HP] = batch.starts[row], hp
    state[THING_TILES:phases_at] = np.where(kills_needed, WAITING, things["home"])
    state[phases_at:keys_at] = kills_needed[actors]
    tables = ground, fixtures, first_thing, things, actors
    return Board(*tables, stride, exit, hp, phases_at, keys_at, has_mechanisms), state


def _with_stats(placed: Records, batch: DungeonBatch, floor: ByteArray) -> Records:
    archetypes, tiles, hero = placed["archetype"], placed["tile"], batch.hero
    stats = batch.catalog.stats.take(archetypes)
    things = np.empty(len(placed), BOARD_THING)
    things["role"], things["home"], things["color"] = stats["role"], tiles, placed["color"]
    things["points"] = np.minimum(batch.catalog.costs(hero)[archetypes], hero.hp) + stats["heal"]
    things["behavior"], things["sight"] = stats["behavior"], stats["sight"]
    # A patrol goes left and right, unless it stands in a corridor that runs up and down.
    hemmed_in = (floor[tiles - 1] | floor[tiles + 1]) == 0
    things["turns"] = np.where(stats["behavior"] == PATROL, hemmed_in, np.arange(len(placed)) % 4)
    things["wave"] = np.maximum(placed["wave"], 1)
    things["room"] = things["next"] = NOTHING
    return things


def _group_into_waves(things: Records, rooms: Records, stride: int) -> IntArray:
    """Give each enemy its `room`. Returns how many enemies must die before each thing appears."""
    enemies, kills_needed = (things["role"] == ENEMY).nonzero()[0], np.zeros(len(things), np.int64)
    waves = things["wave"][enemies].tolist()
    if len(set(waves)) < 2:
        return kills_needed
    left, top = rooms["x"], rooms["y"]
    right, bottom = left + rooms["width"], top + rooms["height"]
    homes = []
    for tile in things["home"][enemies].tolist():
        y, x = divmod(tile, stride)
        around = np.flatnonzero((left <= x) & (x < right) & (top <= y) & (y < bottom))
        homes.append(around.item(0) if len(around) else NOTHING)
    pairs, waves_in = list(zip(homes, waves, strict=True)), collections.defaultdict(list)
    for room, wave in sorted(pairs):
        waves_in[room].append(wave)
    things["room"][enemies] = homes
    kills_needed[enemies] = [bisect.bisect_left(waves_in[room], wave) for room, wave in pairs]
    return kills_needed
