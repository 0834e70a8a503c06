"""What makes a dungeon look designed. The generators' default objectives are built from these."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.core.metric import batch_metric
from pcg.grid.flood import flood
from pcg.kinds.dungeon.archetypes import KEY, LOCK, ROLE
from pcg.kinds.dungeon.batch import (
    DEPTH,
    HEIGHT,
    HIGH,
    SORT,
    TEMPLATE,
    TILE,
    WIDE,
    WIDTH,
    DungeonBatch,
    X,
    Y,
)

from ..grid import share_of_area
from .rooms import DUNGEON, holds, in_use, needs_rooms


@batch_metric(kinds=DUNGEON, unit="tiles", whole=True, low=0, scale=40.0)
@needs_rooms
def largest_void(batch: DungeonBatch) -> FloatArray:
    """The side of the largest square that holds no room and no corridor."""
    return np.asarray(batch.shared(_between_rooms)[0])


@batch_metric(kinds=DUNGEON, unit="share", low=0, high=1, scale=1.0)
@needs_rooms
def corridor_share(batch: DungeonBatch) -> FloatArray:
    """The share of the floor that lies outside every room."""
    return np.asarray(batch.shared(_between_rooms)[1])


@batch_metric(kinds=DUNGEON, unit="share", low=0, high=1, scale=1.0)
@needs_rooms
def room_variety(batch: DungeonBatch) -> FloatArray:
    """Different templates ÷ rooms."""
    used = np.sort(np.where(batch.shared(in_use), batch.rooms[:, :, TEMPLATE], -1), axis=1)
    different = (used[:, 1:] != used[:, :-1]).sum(axis=1) + (used[:, 0] >= 0)
    return np.asarray(different / np.maximum(batch.room_counts, 1))


@batch_metric(kinds=DUNGEON, unit="share", low=0, high=1, scale=1.0)
@needs_rooms
def exit_depth(batch: DungeonBatch) -> FloatArray:
    """The depth of the exit's room ÷ that of the deepest."""
    shares = np.empty(len(batch))
    _exit_depth(batch.rooms, batch.room_counts, batch.exits, batch.floor.shape[2], shares)
    return shares


@batch_metric(kinds=DUNGEON, unit="tiles", whole=True, low=0, scale=share_of_area(0.25))
def smallest_zone(batch: DungeonBatch) -> FloatArray:
    """With every lock shut, the floor of the smallest part with the start, a key or the exit."""
    count, height, stride = batch.floor.shape
    sizes, roles = np.empty(count), batch.cast.stats[:, ROLE].copy()
    scratch = np.empty(height * stride, np.int32), np.empty(height * stride, np.uint32)
    floors, ends = batch.floor.reshape(count, -1).copy(), np.array([batch.starts, batch.exits])
    _smallest_zone(floors, stride, ends, batch.things, batch.thing_counts, roles, *scratch, sizes)
    return sizes


@batch_metric(kinds=DUNGEON, unit="tiles", whole=True, low=0, scale=lambda b: max(1, sum(b.size)))
def key_distance(batch: DungeonBatch) -> FloatArray:
    """The fewest moves from a key to the start or to a lock, if there were no walls; or 0."""
    things, stride = batch.things, batch.floor.shape[2]
    out = np.empty(len(batch))
    roles = batch.cast.stats[:, ROLE].copy()
    _key_distance(things, batch.thing_counts, roles, batch.starts, stride, out)
    return out


def _between_rooms(batch: DungeonBatch) -> FloatArray:
    out = np.empty((2, len(batch)))
    _, height, stride = batch.floor.shape
    border = int(batch.area != height * stride)
    scratch = np.empty((height, stride), np.uint8), np.empty(stride, np.int16)
    _survey(batch.floor, batch.rooms, batch.room_counts, border, *scratch, out)
    return out


@kernel(allocates=False)
def _survey(
    floors: ByteArray,
    rooms: IntArray,
    counts: IntArray,
    border: int,
    outside: ByteArray,
    depths: IntArray,
    out: FloatArray,
) -> None:
    _, height, width = floors.shape
    for i in range(len(floors)):
        for y in range(height):
            for x in range(width):
                outside[y, x] = 1
        for room in range(counts[i]):
            for y in range(rooms[i, room, Y], rooms[i, room, Y] + rooms[i, room, HEIGHT]):
                row = outside[y, rooms[i, room, X] :]
                for x in range(rooms[i, room, WIDTH]):
                    row[x] = 0
        # A void grows by at most 1 a row: look for a run of columns that are all deeper than it.
        side = total = corridors = 0
        for x in range(width):
            depths[x] = 0
        for y in range(border, height - border):
            floor, rock, run = floors[i, y], outside[y], 0
            for x in range(width):
                total += floor[x]
                corridors += floor[x] & rock[x]
                depths[x] = (depths[x] + 1) * (rock[x] > floor[x])
            for x in range(border, width - border):
                run = (run + 1) * (depths[x] > side)
                if run > side:
                    side += 1
                    break
        out[0, i], out[1, i] = side, corridors / max(total, 1)


@kernel(allocates=False)
def _exit_depth(
    rooms: IntArray, counts: IntArray, exits: IntArray, stride: int, out: FloatArray
) -> None:
    for i in range(len(rooms)):
        depth, deepest = 0, 1
        for room in range(counts[i]):
            deepest = max(deepest, rooms[i, room, DEPTH])
            if holds(rooms[i, room], exits[i], stride):
                depth = rooms[i, room, DEPTH]
        out[i] = depth / deepest


@kernel(allocates=False)
def _smallest_zone(
    floors: ByteArray,
    stride: int,
    ends: IntArray,
    all_things: IntArray,
    counts: IntArray,
    roles: IntArray,
    distance: IntArray,
    queue: IntArray,
    out: FloatArray,
) -> None:
    for i in range(len(floors)):
        unseen, things, least = floors[i], all_things[i], 0
        for n in range(counts[i]):
            if roles[things[n, SORT]] == LOCK:
                for y in range(max(things[n, HIGH], 1)):
                    for x in range(max(things[n, WIDE], 1)):
                        unseen[things[n, TILE] + y * stride + x] = 0
        for n in range(-2, counts[i]):
            tile = ends[n, i] if n < 0 else things[n, TILE] * (roles[things[n, SORT]] == KEY)
            if unseen[tile]:
                size = flood(unseen, stride, tile, distance, queue)
                least = min(least, size) if least else size
        out[i] = least


@kernel(allocates=False)
def _key_distance(
    things: IntArray,
    counts: IntArray,
    roles: IntArray,
    starts: IntArray,
    stride: int,
    out: FloatArray,
) -> None:
    for i in range(len(out)):
        least = -1
        for key in range(counts[i]):
            if roles[things[i, key, SORT]] == KEY:
                for n in range(counts[i]):
                    if n == key or roles[things[i, n, SORT]] == LOCK:
                        a, b = things[i, key, TILE], starts[i] if n == key else things[i, n, TILE]
                        gap = abs(a % stride - b % stride) + abs(a // stride - b // stride)
                        least = gap if least < 0 else min(least, gap)
        out[i] = max(least, 0)
