"""Metrics of a dungeon's room graph. A level that lists no rooms has none of them."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.brief import Brief
from pcg.core.kernel import kernel
from pcg.core.metric import Metric, batch_metric
from pcg.kinds.dungeon.batch import DungeonBatch
from pcg.kinds.dungeon.level import LINKING
from pcg.kinds.dungeon.records import Lists, Record, Records, group_of, record_type

DUNGEON = ("dungeon",)

_FIGURES = record_type("loops dead_ends exit_depth", float)
_NODE = record_type("group degree")

Measure = Callable[[DungeonBatch], FloatArray | None]


def needs_rooms(measure: Callable[[DungeonBatch], FloatArray]) -> Measure:
    @functools.wraps(measure)
    def guarded(batch: DungeonBatch) -> FloatArray | None:
        return measure(batch) if batch.rooms.counts.any() or batch.tags else None

    return guarded


def _usual_rooms(brief: Brief) -> float:
    return max(4.0, brief.size[0] * brief.size[1] / 200)


def _tagged(batch: DungeonBatch, tag: str) -> FloatArray:
    bit = 1 << batch.tags.index(tag) if tag in batch.tags else 0
    tagged = (batch.rooms.rows["tags"] & bit != 0) & batch.rooms.in_use()
    return np.asarray(tagged.sum(axis=1, dtype=float))


def _count_by_tag(name: str) -> Metric | None:
    tag = name.removesuffix("_rooms")
    if tag == name:
        return None

    def count(batch: DungeonBatch) -> FloatArray:
        return _tagged(batch, tag)

    summary = f"Rooms with the tag {tag}."
    return dataclasses.replace(
        rooms, name=name, function=needs_rooms(count), summary=summary, variant=None
    )


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=_usual_rooms, variant=_count_by_tag)
@needs_rooms
def rooms(batch: DungeonBatch) -> FloatArray:
    """How many rooms there are. `shop_rooms`, and so on for any tag, counts those that have it."""
    return np.asarray(batch.rooms.counts - _tagged(batch, LINKING))


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=_usual_rooms)
@needs_rooms
def loops(batch: DungeonBatch) -> FloatArray:
    """Independent cycles of the room graph."""
    return np.asarray(batch.shared(graph_figures)["loops"])


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=_usual_rooms)
@needs_rooms
def dead_end_rooms(batch: DungeonBatch) -> FloatArray:
    """Rooms with exactly one way in, those of the start and the exit aside."""
    return np.asarray(batch.shared(graph_figures)["dead_ends"])


def graph_figures(batch: DungeonBatch) -> Records:
    counts, nodes = np.zeros(len(batch), _FIGURES), np.empty(batch.rooms.rows.shape[1], _NODE)
    ends = batch.starts, batch.exits
    _count(batch.rooms, batch.doors, ends, batch.floor.shape[2], nodes, counts)
    return counts


@kernel(allocates=False)
def _holds(room: Record, tile: int, stride: int) -> bool:
    x, y = tile % stride - room.x, tile // stride - room.y
    return bool((x >= 0) & (x < room.width) & (y >= 0) & (y < room.height))


@kernel(allocates=False)
def _count(
    rooms: Lists,
    doors: Lists,
    ends: tuple[IntArray, IntArray],
    stride: int,
    nodes: Records,
    out: Records,
) -> None:
    """Union-find: a link between two rooms that are in one group already closes a loop."""
    starts, exits = ends
    for i in range(len(out)):
        for room in range(rooms.counts[i]):
            nodes[room].group, nodes[room].degree = room, 0
        for door in range(doors.counts[i]):
            a, b = doors.rows[i, door].room, doors.rows[i, door].to
            nodes[a].degree += 1
            if a < b:
                a, b = group_of(nodes, a), group_of(nodes, b)
                out[i].loops += a == b
                nodes[b].group = a
        depth, deepest = 0, 1
        for room in range(rooms.counts[i]):
            bounds = rooms.rows[i, room]
            has_exit, deepest = _holds(bounds, exits[i], stride), max(deepest, bounds.depth)
            if has_exit:
                depth = bounds.depth
            has_end = has_exit or _holds(bounds, starts[i], stride)
            out[i].dead_ends += nodes[room].degree == 1 and not has_end
        out[i].exit_depth = depth / deepest
