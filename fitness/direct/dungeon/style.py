"""What makes a dungeon look designed. The generators' default objectives are built from these."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.core.metric import batch_metric
from pcg.grid.flood import flood, manhattan
from pcg.kinds.dungeon.archetypes import KEY, LOCK
from pcg.kinds.dungeon.batch import DungeonBatch
from pcg.kinds.dungeon.records import Lists
from pcg.kinds.dungeon.walks import FloodSpace

from ..grid import per_level, share_of_area
from .rooms import DUNGEON, graph_figures, needs_rooms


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
    used = np.sort(np.where(batch.rooms.in_use(), batch.rooms.rows["template"], -1), axis=1)
    different = (used[:, 1:] != used[:, :-1]).sum(axis=1) + (used[:, 0] >= 0)
    return np.asarray(different / np.maximum(batch.rooms.counts, 1))


@batch_metric(kinds=DUNGEON, unit="share", low=0, high=1, scale=1.0)
@needs_rooms
def exit_depth(batch: DungeonBatch) -> FloatArray:
    """The depth of the exit's room ÷ that of the deepest."""
    return np.asarray(batch.shared(graph_figures)["exit_depth"])


@batch_metric(kinds=DUNGEON, unit="tiles", whole=True, low=0, scale=share_of_area(0.25))
def smallest_zone(batch: DungeonBatch) -> FloatArray:
    """With every lock shut, the floor of the smallest part with the start, a key or the exit."""
    count, height, stride = batch.floor.shape
    sizes, space = np.empty(count), FloodSpace.of(height * stride, stride)
    floors, ends = batch.floor.reshape(count, -1).copy(), np.array([batch.starts, batch.exits])
    _smallest_zone(floors, ends, batch.things, batch.catalog.roles, space, sizes)
    return sizes


@batch_metric(kinds=DUNGEON, unit="tiles", whole=True, low=0, scale=lambda b: max(1, sum(b.size)))
def key_distance(batch: DungeonBatch) -> FloatArray:
    """The fewest moves from a key to the start or to a lock, if there were no walls; or 0."""
    stride = batch.floor.shape[2]
    return per_level(_key_distance, batch.starts, batch.things, batch.catalog.roles, stride)


def _between_rooms(batch: DungeonBatch) -> FloatArray:
    out = np.empty((2, len(batch)))
    _, height, stride = batch.floor.shape
    border = int(batch.area != height * stride)
    outside, depths = np.empty((height, stride), np.uint8), np.empty(stride, np.int16)
    _measure_between_rooms(batch.floor, batch.rooms, border, outside, depths, out)
    return out


@kernel(allocates=False)
def _measure_between_rooms(
    floors: ByteArray,
    rooms: Lists,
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
        for n in range(rooms.counts[i]):
            room = rooms.rows[i, n]
            for y in range(room.y, room.y + room.height):
                row = outside[y, room.x :]
                for x in range(room.width):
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
def _smallest_zone(
    floors: ByteArray,
    ends: IntArray,
    all_things: Lists,
    roles: IntArray,
    space: FloodSpace,
    out: FloatArray,
) -> None:
    for i in range(len(floors)):
        unseen, things, least = floors[i], all_things.rows[i, : all_things.counts[i]], 0
        for thing in things:
            if roles[thing.archetype] == LOCK:
                for y in range(max(thing.height, 1)):
                    for x in range(max(thing.width, 1)):
                        unseen[thing.tile + y * space.stride + x] = 0
        for n in range(-2, len(things)):  # The start and the exit come first.
            tile = ends[n, i] if n < 0 else things[n].tile
            if unseen[tile] and (n < 0 or roles[things[n].archetype] == KEY):
                size = flood(unseen, space.stride, tile, space.distance, space.queue)
                least = min(least, size) if least else size
        out[i] = least


@kernel(allocates=False)
def _key_distance(
    starts: IntArray, all_things: Lists, roles: IntArray, stride: int, out: FloatArray
) -> None:
    for i in range(len(out)):
        things, least = all_things.rows[i, : all_things.counts[i]], -1
        for key in things:
            if roles[key.archetype] == KEY:
                gap = manhattan(key.tile, starts[i], stride)
                for lock in things:
                    if roles[lock.archetype] == LOCK:
                        gap = min(gap, manhattan(key.tile, lock.tile, stride))
                least = gap if least < 0 else min(least, gap)
        out[i] = max(least, 0)
