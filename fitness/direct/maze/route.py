"""Metrics of the way from a maze's start to its exit. The route is that of its `solution`."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import BoolArray, ByteArray, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.core.metric import batch_metric
from pcg.grid.directions import offset
from pcg.kinds.maze import MazeBatch, step_back

from ..grid import neighbour_counts, per_level, share_of_area
from .layout import MAZE


def _route(batch: MazeBatch) -> dict[str, FloatArray]:
    turns, decisions = np.empty(len(batch)), np.empty(len(batch))
    neighbours = batch.shared(neighbour_counts)
    _trace(batch.flat_distance, neighbours, batch.stride, batch.exits, (turns, decisions))
    return {"turns": turns, "decisions": decisions}


@batch_metric(kinds=MAZE, unit="moves", whole=True, low=1, scale=share_of_area(0.3))
def path_length(batch: MazeBatch) -> FloatArray:
    """The fewest moves from start to exit."""
    return per_level(_lengths, batch.flat_distance, batch.exits)


@batch_metric(kinds=MAZE, whole=True, low=0, scale=share_of_area(0.1))
def turns(batch: MazeBatch) -> FloatArray:
    """Changes of direction on the route."""
    return batch.shared(_route)["turns"]


@batch_metric(kinds=MAZE, unit="tiles", whole=True, low=0, scale=share_of_area(0.04))
def decisions(batch: MazeBatch) -> FloatArray:
    """Tiles of the route, the start among them, with more than one way on."""
    return batch.shared(_route)["decisions"]


@batch_metric(kinds=MAZE, unit="share", low=0, high=1, scale=1.0)
def exit_depth(batch: MazeBatch) -> FloatArray:
    """The share of reachable floor that is no farther from the start than the exit is."""
    return per_level(_exit_depth, batch.flat_distance, batch.exits)


@batch_metric(kinds=MAZE, unit="moves", low=0, scale=share_of_area(0.1))
def reconvergence(batch: MazeBatch) -> FloatArray:
    """The longest stretch for which two shortest routes to a checkpoint run apart before they
    meet, averaged over the checkpoints. Without any, the exit is the one."""
    distances, checkpoints = batch.flat_distance, batch.checkpoints
    scratch = np.empty(distances.shape[1], np.int64), np.zeros(distances.shape[1], bool)
    return per_level(_reconvergence, distances, batch.stride, batch.exits, checkpoints, scratch)


@kernel(allocates=False)
def _lengths(distances: IntArray, exits: IntArray, out: FloatArray) -> None:
    for i in range(len(out)):
        out[i] = distances[i, exits[i]] if distances[i, exits[i]] > 0 else np.nan


@kernel(allocates=False)
def _trace(
    distances: IntArray,
    neighbours: ByteArray,
    stride: int,
    exits: IntArray,
    out: tuple[FloatArray, FloatArray],
) -> None:
    all_turns, all_decisions = out
    for i in range(len(exits)):
        distance, tile = distances[i], exits[i]
        heading = turns = decisions = 0
        for moves in range(distance[tile] - 1, -1, -1):
            if distance[tile + heading] != moves:
                turns += heading != 0
                heading = step_back(distance, stride, tile)
            tile += heading
            decisions += neighbours[i, tile] > (2 if moves else 1)
        all_turns[i] = turns if heading else np.nan
        all_decisions[i] = decisions if heading else np.nan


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
    scratch: tuple[IntArray, BoolArray],
    out: FloatArray,
) -> None:
    queue, queued = scratch
    for i in range(len(out)):
        goals, total = checkpoints if len(checkpoints) else exits[i : i + 1], 0
        for goal in goals:
            total += _longest_apart(distances[i], stride, goal, queue, queued)
        out[i] = total / len(goals) if distances[i, exits[i]] > 0 else np.nan


@kernel(allocates=False)
def _longest_apart(
    distance: IntArray, stride: int, goal: int, queue: IntArray, queued: BoolArray
) -> int:
    """Walk every shortest route back from the goal, a move at a time. By Menger's theorem, two of
    them keep apart for as long as each move leaves more than one tile."""
    queue[0] = goal
    head, tail, apart, longest = 0, 1, 0, 0
    for moves in range(distance[goal] - 1, -1, -1):
        layer_end = tail
        for at in range(head, layer_end):
            for direction in range(4):
                tile = queue[at] + offset(direction, stride)
                if distance[tile] == moves and not queued[tile]:
                    queued[tile] = True
                    queue[tail] = tile
                    tail += 1
        head = layer_end
        apart = apart + 1 if tail - head > 1 else 0
        longest = max(longest, apart)
    for at in range(tail):
        queued[queue[at]] = False
    return longest
