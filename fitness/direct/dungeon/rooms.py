"""Metrics of a dungeon's room graph. A level that lists no rooms has none of them."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable

import numpy as np

from pcg.core.arrays import BoolArray, FloatArray, IntArray
from pcg.core.brief import Brief
from pcg.core.kernel import kernel
from pcg.core.metric import Metric, batch_metric
from pcg.kinds.dungeon.batch import FROM, HEIGHT, TAGS, TO, WIDTH, DungeonBatch, X, Y

DUNGEON = ("dungeon",)

_LOOPS, _DEAD_ENDS = range(2)

Measure = Callable[[DungeonBatch], FloatArray | None]


def needs_rooms(measure: Callable[[DungeonBatch], FloatArray]) -> Measure:
    @functools.wraps(measure)
    def guarded(batch: DungeonBatch) -> FloatArray | None:
        return measure(batch) if batch.room_counts.any() or batch.tags else None

    return guarded


def in_use(batch: DungeonBatch) -> BoolArray:
    """Which rows of `batch.rooms` are rooms. Use `batch.shared`."""
    return np.arange(batch.rooms.shape[1]) < batch.room_counts[:, None]


def _usual_rooms(brief: Brief) -> float:
    return max(4.0, brief.size[0] * brief.size[1] / 200)


def _count_by_tag(name: str) -> Metric | None:
    tag = name.removesuffix("_rooms")
    if tag == name:
        return None

    def count(batch: DungeonBatch) -> FloatArray:
        bit = 1 << batch.tags.index(tag) if tag in batch.tags else 0
        tagged = (batch.rooms[:, :, TAGS] & bit != 0) & batch.shared(in_use)
        return np.asarray(tagged.sum(axis=1, dtype=float))

    summary = f"Rooms with the tag {tag}."
    return dataclasses.replace(
        rooms, name=name, function=needs_rooms(count), summary=summary, variant=None
    )


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=_usual_rooms, variant=_count_by_tag)
@needs_rooms
def rooms(batch: DungeonBatch) -> FloatArray:
    """How many rooms there are. `shop_rooms`, and so on for any tag, counts those that have it."""
    return batch.room_counts.astype(float)


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=_usual_rooms)
@needs_rooms
def loops(batch: DungeonBatch) -> FloatArray:
    """Independent cycles of the room graph."""
    return np.asarray(batch.shared(_graph_counts)[_LOOPS])


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=_usual_rooms)
@needs_rooms
def dead_end_rooms(batch: DungeonBatch) -> FloatArray:
    """Rooms with exactly one way in, those of the start and the exit aside."""
    return np.asarray(batch.shared(_graph_counts)[_DEAD_ENDS])


def _graph_counts(batch: DungeonBatch) -> FloatArray:
    counts = np.zeros((2, len(batch)))
    graph = batch.rooms, batch.room_counts, batch.doors, batch.door_counts
    groups, degrees = np.empty((2, batch.rooms.shape[1]), np.int64)
    _count(*graph, batch.starts, batch.exits, batch.floor.shape[2], groups, degrees, counts)
    return counts


@kernel(allocates=False)
def holds(room: IntArray, tile: int, stride: int) -> bool:
    x, y = tile % stride - room[X], tile // stride - room[Y]
    return bool((x >= 0) & (x < room[WIDTH]) & (y >= 0) & (y < room[HEIGHT]))


@kernel(allocates=False)
def _count(
    all_rooms: IntArray,
    room_counts: IntArray,
    doors: IntArray,
    door_counts: IntArray,
    starts: IntArray,
    exits: IntArray,
    stride: int,
    groups: IntArray,
    degrees: IntArray,
    out: FloatArray,
) -> None:
    for i in range(len(all_rooms)):
        for room in range(room_counts[i]):
            groups[room], degrees[room] = room, 0
        for door in range(door_counts[i]):
            a, b = doors[i, door, FROM], doors[i, door, TO]
            degrees[a] += 1
            if a < b:
                while groups[a] != a:
                    groups[a] = a = groups[groups[a]]
                while groups[b] != b:
                    groups[b] = b = groups[groups[b]]
                out[_LOOPS, i] += a == b
                groups[b] = a
        for room in range(room_counts[i]):
            bounds = all_rooms[i, room]
            has_end = holds(bounds, starts[i], stride) | holds(bounds, exits[i], stride)
            out[_DEAD_ENDS, i] += degrees[room] == 1 and not has_end
