"""Metrics of the way from a maze's start to its exit. The route is that of its `solution`."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.core.metric import batch_metric
from pcg.kinds.maze import MazeBatch, step_back

from ..grid import share_of_area, ways

MAZE = ("maze",)
_TURNS, _DECISIONS = 0, 1


def _flat(batch: MazeBatch) -> IntArray:
    return batch.distance.reshape(len(batch), -1)


def _route(batch: MazeBatch) -> FloatArray:
    counts = np.empty((2, len(batch)))
    _trace(_flat(batch), batch.shared(ways), batch.distance.shape[2], batch.exits, counts)
    return counts


@batch_metric(kinds=MAZE, unit="moves", whole=True, low=1, scale=share_of_area(0.3))
def path_length(batch: MazeBatch) -> FloatArray:
    """The fewest moves from start to exit."""
    lengths = np.empty(len(batch))
    _lengths(_flat(batch), batch.exits, lengths)
    return lengths


@batch_metric(kinds=MAZE, whole=True, low=0, scale=share_of_area(0.1))
def turns(batch: MazeBatch) -> FloatArray:
    """Changes of direction on the route."""
    return np.asarray(batch.shared(_route)[_TURNS])


@batch_metric(kinds=MAZE, unit="tiles", whole=True, low=0, scale=share_of_area(0.04))
def decisions(batch: MazeBatch) -> FloatArray:
    """Tiles of the route, the start among them, with more than one way on."""
    return np.asarray(batch.shared(_route)[_DECISIONS])


@batch_metric(kinds=MAZE, unit="share", low=0, high=1, scale=1.0)
def exit_depth(batch: MazeBatch) -> FloatArray:
    """The share of reachable floor that is no farther from the start than the exit is."""
    shares = np.empty(len(batch))
    _exit_depth(_flat(batch), batch.exits, shares)
    return shares


@batch_metric(kinds=MAZE, unit="moves", low=0, scale=share_of_area(0.1))
def reconvergence(batch: MazeBatch) -> FloatArray:
    """The longest stretch for which two shortest routes to a checkpoint run apart before they
    meet, averaged over the checkpoints. Without any, the exit is the one."""
    stretches = np.empty(len(batch))
    queue = np.empty(batch.distance[0].size, np.int64)
    marks = np.zeros(len(queue), np.uint8)
    stride = batch.distance.shape[2]
    _reconvergence(_flat(batch), stride, batch.exits, batch.checkpoints, queue, marks, stretches)
    return stretches


@kernel(allocates=False)
def _lengths(distances: IntArray, exits: IntArray, out: FloatArray) -> None:
    for i in range(len(out)):
        out[i] = distances[i, exits[i]] if distances[i, exits[i]] > 0 else np.nan


@kernel(allocates=False)
def _trace(
    distances: IntArray, ways: ByteArray, stride: int, exits: IntArray, out: FloatArray
) -> None:
    for i in range(len(exits)):
        distance, tile = distances[i], exits[i]
        heading = turns = decisions = 0
        for moves in range(distance[tile] - 1, -1, -1):
            if distance[tile + heading] != moves:
                turns += heading != 0
                heading = step_back(distance, stride, tile, heading)
            tile += heading
            decisions += ways[i, tile] > (2 if moves else 1)
        out[_TURNS, i] = turns if heading else np.nan
        out[_DECISIONS, i] = decisions if heading else np.nan


@kernel(allocates=False)
def _exit_depth(distances: IntArray, exits: IntArray, out: FloatArray) -> None:
    for i in range(len(out)):
        distance = distances[i]
        length, reached, beyond = distance[exits[i]], 0, 0
        for t in range(len(distance)):
            reached += distance[t] >= 0
            beyond += distance[t] > length
        out[i] = (reached - beyond) / reached if length > 0 else np.nan


@kernel(allocates=False)
def _reconvergence(
    distances: IntArray,
    stride: int,
    exits: IntArray,
    checkpoints: IntArray,
    queue: IntArray,
    marks: ByteArray,
    out: FloatArray,
) -> None:
    for i in range(len(out)):
        goals = checkpoints if len(checkpoints) else exits[i : i + 1]
        total = 0
        for goal in goals:
            total += _longest_apart(distances[i], stride, goal, queue, marks)
        out[i] = total / len(goals) if distances[i, exits[i]] > 0 else np.nan


@kernel(allocates=False)
def _longest_apart(
    distance: IntArray, stride: int, goal: int, queue: IntArray, marks: ByteArray
) -> int:
    """Walk every shortest route back from the goal, a move at a time. By Menger's theorem, two of
    them keep apart for as long as each move leaves more than one tile."""
    queue[0] = goal
    head, tail, apart, longest = 0, 1, 0, 0
    for moves in range(distance[goal] - 1, -1, -1):
        layer_end = tail
        for at in range(head, layer_end):
            for step in (-1, 1, -stride, stride):
                tile = queue[at] + step
                if distance[tile] == moves and not marks[tile]:
                    marks[tile] = 1
                    queue[tail] = tile
                    tail += 1
        head = layer_end
        apart = apart + 1 if tail - head > 1 else 0
        longest = max(longest, apart)
    for at in range(tail):
        marks[queue[at]] = 0
    return longest
