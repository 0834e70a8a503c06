"""Pieces on a free-form floor: each moves to the nearest tile where it keeps the guarantees.

Locks form the same chain as they do between rooms, on tiles that no other way bypasses.
"""

from __future__ import annotations

from typing import NamedTuple

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.grid.flood import flood
from pcg.kinds.dungeon.archetypes import KEY, LOCK
from pcg.kinds.dungeon.batch import COLOR, SORT, TILE

# The pieces are the start, the exit, pairs of a lock and its key from the exit backwards, and
# then other things. WHAT is 1 for a lock that is in use, and a sort for the other things.
COLUMN, ROW, WHAT = range(3)
PIECE_COLUMNS = 3


class Work(NamedTuple):
    passable: ByteArray
    unseen: ByteArray
    taken: ByteArray
    distance: IntArray
    reached: IntArray
    route: IntArray
    stride: int


@kernel(allocates=False)
def _explore(work: Work, start: int) -> int:
    """Flood the passable tiles. Returns how many of `reached` it fills; others stay `unseen`."""
    for tile in range(len(work.unseen)):
        work.unseen[tile] = work.passable[tile]
    return flood(work.unseen, work.stride, start, work.distance, work.reached)


@kernel(allocates=False)
def _gap(piece: IntArray, tile: int, stride: int) -> int:
    return int(abs(tile % stride - piece[COLUMN]) + abs(tile // stride - piece[ROW]))


@kernel(allocates=False)
def _nearest(work: Work, count: int, piece: IntArray) -> int:
    """Take the free tile among those reached that is nearest to a piece; or 0."""
    best, least = 0, 2**30
    for n in range(count):
        tile = work.reached[n]
        if not work.taken[tile] and _gap(piece, tile, work.stride) < least:
            best, least = tile, _gap(piece, tile, work.stride)
    work.taken[best] = 1
    return best


@kernel(allocates=False)
def _doorway(work: Work, start: int, goal: int, also: int, piece: IntArray) -> int:
    """The narrow tile nearest to a piece that parts the start from two others; or 0."""
    stride, passable = work.stride, work.passable
    _explore(work, start)
    tile, length = goal, 0
    while work.distance[tile] > 2:  # The key needs somewhere to lie.
        for step in (1, -1, stride, -stride):
            if passable[tile + step] and work.distance[tile + step] == work.distance[tile] - 1:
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
            _explore(work, start)
            if work.unseen[goal] and work.unseen[also]:
                best, least = tile, _gap(piece, tile, stride)
            passable[tile] = 1
    return best


@kernel(allocates=False)
def arrange(
    floors: ByteArray,
    all_pieces: IntArray,
    pinned: ByteArray,
    ends: IntArray,
    pairs: int,
    small: int,
    work: Work,
    all_things: IntArray,
    thing_counts: IntArray,
    stops: IntArray,
    flaws: FloatArray,
) -> None:
    """Fills in cut-off floor, and lists the things and the stops as `locks.lock_up` does."""
    stride, passable = work.stride, work.passable
    for i in range(len(floors)):
        floor, pieces, things, count = floors[i], all_pieces[i], all_things[i], thing_counts[i]
        start, least = ends[0], 2**30
        for tile in range(len(floor)):
            passable[tile], work.taken[tile] = floor[tile], 0
        for n in range(count):
            work.taken[things[n, TILE]] = 1
        work.taken[ends[1]] = 1
        for tile in range(0 if ends[0] else len(floor)):
            if floor[tile] and not work.taken[tile] and _gap(pieces[0], tile, stride) < least:
                start, least = tile, _gap(pieces[0], tile, stride)
        if start == 0:
            flaws[i] = len(floor)
            continue
        work.taken[start] = 1
        reached = _explore(work, start)
        for tile in range(len(floor)):
            if work.unseen[tile] and pinned[tile]:
                flaws[i] += 1 + _distance_to(work, reached, tile)
            passable[tile] = floor[tile] = floor[tile] and not work.unseen[tile]
        goal = ends[1] if ends[1] else _nearest(work, reached, pieces[1])
        flaws[i] += goal == 0
        if flaws[i]:
            continue
        stops[i, 0], chain, before = goal, 0, goal
        for pair in range(pairs):
            lock, key = pieces[2 + 2 * pair], pieces[3 + 2 * pair]
            tile = (
                _doorway(work, start, goal, before if chain < small else goal, lock)
                if lock[WHAT]
                else 0
            )
            if tile == 0:
                continue
            passable[tile] = 0
            goal = _nearest(work, _explore(work, start), key)
            flaws[i] += goal == 0
            if goal == 0:
                break
            for step in (1, -1, stride, -stride):
                before = (
                    tile + step
                    if passable[tile + step] and not work.unseen[tile + step]
                    else before
                )
            work.taken[tile], chain = 1, chain + 1
            things[count, SORT], things[count, TILE] = LOCK, tile
            things[count + 1, SORT], things[count + 1, TILE], stops[i, chain] = KEY, goal, goal
            count += 2
        stops[i, chain + 1] = start
        for n in range(2 * max(chain - small, 0)):
            things[count - 1 - n, COLOR] = 1 + n // 2
        for tile in range(len(floor)):
            passable[tile] = floor[tile] and tile != stops[i, 0]
        reached = _explore(work, start)
        for n in range(thing_counts[i]):
            flaws[i] += work.unseen[things[n, TILE]]
        for n in range(2 + 2 * pairs, len(pieces)):
            if pieces[n, WHAT] > LOCK:
                things[count, SORT] = pieces[n, WHAT]
                things[count, TILE] = _nearest(work, reached, pieces[n])
                count += things[count, TILE] > 0
        thing_counts[i] = count


@kernel(allocates=False)
def _distance_to(work: Work, count: int, tile: int) -> int:
    """How much rock lies between a tile and those reached, at the least."""
    least, stride = 2**30, work.stride
    for n in range(count):
        other = work.reached[n]
        least = min(
            least, abs(other % stride - tile % stride) + abs(other // stride - tile // stride)
        )
    return least
