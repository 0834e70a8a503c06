"""Cutting laps into runs: straights and bends, or stretches of throttle and of braking."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...core.arrays import Array, FloatArray, IntArray
from ...core.kernel import kernel


class Runs(NamedTuple):
    """An entry for each run of points with the same label, in driving order within a track."""

    track: IntArray
    label: IntArray
    first: IntArray
    last: IntArray
    """Less than `first` if the run crosses the start line."""
    apex: IntArray
    """The point where it is tightest."""
    length: FloatArray
    turn: FloatArray
    """Radians, positive to the left."""

    def where(self, chosen: Array | slice) -> Runs:
        return Runs(*(column[chosen] for column in self))


def runs_of(labels: Array, counts: IntArray, steps: FloatArray, curvature: FloatArray) -> Runs:
    most = np.count_nonzero(labels[:, 1:] != labels[:, :-1]) + len(labels)
    runs = Runs(*np.empty((5, most), np.int64), *np.empty((2, most)))
    return runs.where(slice(_cut(labels, counts, steps, curvature, runs)))


@kernel(allocates=False)
def _cut(
    labels: Array, counts: IntArray, steps: FloatArray, curvature: FloatArray, out: Runs
) -> int:
    found = 0
    for track in range(len(counts)):
        count = counts[track]
        i = 0
        while i < count - 1 and labels[track, i] == labels[track, count - 1]:
            i += 1
        left = count
        while left:
            label, first, last, apex = labels[track, i], i, i, i
            length = turn = tightest = 0.0
            while left and labels[track, i] == label:
                length += steps[track, i]
                turn += steps[track, i] * curvature[track, i]
                if abs(curvature[track, i]) > tightest:
                    apex, tightest = i, abs(curvature[track, i])
                last, left = i, left - 1
                i = i + 1 if i + 1 < count else 0
            out.track[found], out.label[found], out.apex[found] = track, label, apex
            out.first[found], out.last[found] = first, last
            out.length[found], out.turn[found] = length, turn
            found += 1
    return found
