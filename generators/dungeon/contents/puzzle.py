"""Pieces on a free-form floor: each moves to the nearest tile where it keeps the guarantees.

Locks form the same chain as they do between rooms, on tiles that no other way bypasses.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.grid.directions import HORIZONTAL_FIRST, offset
from pcg.grid.flood import manhattan
from pcg.kinds.dungeon.archetypes import KEY, LOCK
from pcg.kinds.dungeon.records import Record, Records, int64, record_type
from pcg.kinds.dungeon.walks import FloodSpace, flood_over

from .spawning import Contents

PIECE = record_type("x y what", np.int32)
"""The pieces are the start, the exit, pairs of a lock and its key from the exit backwards, and then
other things. `what` is 1 for a lock that is in use, and an archetype for the other things.
"""


class Puzzle(NamedTuple):
    """What all the puzzles of one recipe have in common."""

    pinned_floor: ByteArray
    start: int
    """The pinned start tile, or 0 if it is not pinned. `exit` works in the same way."""
    exit: int
    pairs: int
    small_keys: int


class Work(NamedTuple):
    passable: ByteArray
    taken: ByteArray
    route: IntArray
    space: FloodSpace
    """After a flood, its `queue` lists the tiles reached, and the others are still `unseen`."""


@kernel(allocates=False)
def _gap(piece: Record, tile: int, stride: int) -> int:
    return int(abs(tile % stride - piece.x) + abs(tile // stride - piece.y))


@kernel(allocates=False)
def _nearest(work: Work, count: int, piece: Record) -> int:
    """Take the free tile among those reached that is nearest to a piece; or 0."""
    best, least = 0, 2**30
    for n in range(count):
        tile = work.space.queue[n]
        if not work.taken[tile] and _gap(piece, tile, work.space.stride) < least:
            best, least = tile, _gap(piece, tile, work.space.stride)
    work.taken[best] = 1
    return best


@kernel(allocates=False)
def _doorway(work: Work, start: int, goal: int, also: int, piece: Record) -> int:
    """The narrow tile nearest to a piece that cuts the start off from `goal` and `also`; or 0."""
    stride, passable, distance = work.space.stride, work.passable, work.space.distance
    flood_over(passable, start, work.space)
    tile, length = goal, 0
    while distance[tile] > 2:  # The key needs somewhere to lie.
        for direction in HORIZONTAL_FIRST:
            step = offset(direction, stride)
            if passable[tile + step] and distance[tile + step] == distance[tile] - 1:
                tile += step
                break
        work.route[length] = tile
        length += 1
    best, least = 0, 2**30
    for n in range(length):
        tile = work.route[n]
        across = passable[tile - 1] + passable[tile + 1]
        narrow = across + passable[tile - stride] + passable[tile + stride] == 2 and across != 1
        if narrow and not work.taken[tile] and _gap(piece, tile, stride) < least:
            passable[tile] = 0
            flood_over(passable, start, work.space)
            if work.space.unseen[goal] and work.space.unseen[also]:
                best, least = tile, _gap(piece, tile, stride)
            passable[tile] = 1
    return best


@kernel(allocates=False)
def arrange(
    floors: ByteArray,
    all_pieces: Records,
    puzzle: Puzzle,
    work: Work,
    contents: Contents,
    flaws: FloatArray,
) -> None:
    """Fills in cut-off floor, and lists the things and the stops as `locks.lock_up` does."""
    stride, passable, unseen = work.space.stride, work.passable, work.space.unseen
    pinned, pinned_start, pinned_exit, pairs, small = puzzle
    (all_things, thing_counts), stops = contents
    for i in range(len(floors)):
        floor, pieces, things, count = floors[i], all_pieces[i], all_things[i], thing_counts[i]
        start, least = pinned_start, 2**30
        for tile in range(len(floor)):
            passable[tile], work.taken[tile] = floor[tile], 0
        for n in range(count):
            work.taken[things[n].tile] = 1
        work.taken[pinned_exit] = 1
        if not pinned_start:
            for tile in range(len(floor)):
                if floor[tile] and not work.taken[tile] and _gap(pieces[0], tile, stride) < least:
                    start, least = tile, _gap(pieces[0], tile, stride)
        if start == 0:
            flaws[i] = len(floor)
            continue
        work.taken[start] = 1
        reached = flood_over(passable, start, work.space)
        for tile in range(len(floor)):
            if unseen[tile] and pinned[tile]:
                flaws[i] += 1 + _distance_to(work, reached, tile)
            passable[tile] = floor[tile] = floor[tile] and not unseen[tile]
        goal = pinned_exit or _nearest(work, reached, pieces[1])
        flaws[i] += goal == 0
        if flaws[i]:
            continue
        stops[i, 0], chain, before = goal, 0, goal
        for pair in range(pairs):
            lock, key = pieces[2 + 2 * pair], pieces[3 + 2 * pair]
            also = before if chain < small else goal
            tile = _doorway(work, start, goal, also, lock) if lock.what else 0
            if tile == 0:
                continue
            passable[tile] = 0
            goal = _nearest(work, flood_over(passable, start, work.space), key)
            flaws[i] += goal == 0
            if goal == 0:
                break
            for direction in HORIZONTAL_FIRST:
                beside = tile + offset(direction, stride)
                if passable[beside] and not unseen[beside]:
                    before = beside
            work.taken[tile], chain = 1, chain + 1
            things[count].archetype, things[count].tile = LOCK, tile
            things[count + 1].archetype, things[count + 1].tile, stops[i, chain] = KEY, goal, goal
            count += 2
        stops[i, chain + 1] = start
        for n in range(2 * max(chain - small, 0)):
            things[count - 1 - n].color = 1 + n // 2
        for tile in range(len(floor)):
            passable[tile] = floor[tile] and tile != stops[i, 0]
        reached = flood_over(passable, start, work.space)
        for n in range(thing_counts[i]):
            flaws[i] += unseen[things[n].tile]
        for n in range(2 + 2 * pairs, len(pieces)):
            if pieces[n].what > LOCK:
                things[count].archetype = pieces[n].what
                things[count].tile = _nearest(work, reached, pieces[n])
                count += things[count].tile > 0
        thing_counts[i] = count


@kernel(allocates=False)
def _distance_to(work: Work, count: int, tile: int) -> int:
    """How much rock lies between a tile and those reached, at the least."""
    least = 2**30
    for n in range(count):
        least = min(least, manhattan(int64(work.space.queue[n]), tile, work.space.stride))
    return least
