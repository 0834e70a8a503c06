"""A population of tracks, as the arrays that track metrics read."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.arrays import Array, FloatArray, IntArray
from ...core.kernel import kernel
from ...core.kind import Kind
from ...core.level import Batch
from .car import Car
from .lap import Lap, drive
from .level import Track
from .plane import Points, curvature_through, size
from .runs import Runs, runs_of
from .spacing import REACH

STRAIGHT_RADIUS = 500.0
"""A straight is where the radius is larger."""
LEAST_CORNER = math.radians(20)


@dataclass(eq=False)
class TrackBatch(Batch[Track]):
    """Every array has a row for each track, and is 0 beyond that track's count of points."""

    kind: Kind[Track]
    points: Points
    counts: IntArray
    heights: FloatArray
    widths: FloatArray
    """(tracks, points, 2): right and left."""
    car: Car

    def __post_init__(self) -> None:
        points, counts = self.points, self.counts
        self.flaws = np.zeros(len(counts))
        self.steps = np.zeros(points.shape)
        """Metres to the next point."""
        self.curvature = np.zeros(points.shape)
        """1 / radius, positive to the left."""
        self.lengths = np.empty(len(counts))
        _measure(points, counts, self.steps, self.curvature, self.lengths)

    def runs(self, labels: Array) -> Runs:
        """The runs of equal int8 labels."""
        return runs_of(labels, self.counts, self.steps, self.curvature)

    def total(self, runs: Runs, values: FloatArray | None = None) -> FloatArray:
        """For each track, the sum of `values` over its runs; without values, their number."""
        return np.bincount(runs.track, values, len(self)).astype(float)

    @cached_property
    def sections(self) -> Runs:
        """Left bends, straights and right bends, labelled 1, 0 and -1."""
        left, right = self.curvature >= 1 / STRAIGHT_RADIUS, self.curvature <= -1 / STRAIGHT_RADIUS
        return self.runs(left.view(np.int8) - right.view(np.int8))

    @cached_property
    def straights(self) -> Runs:
        return self.sections.where(self.sections.label == 0)

    @cached_property
    def longest_straights(self) -> FloatArray:
        longest = np.zeros(len(self))
        np.maximum.at(longest, self.straights.track, self.straights.length)
        return longest

    @cached_property
    def corners(self) -> Runs:
        sections = self.sections
        return sections.where((sections.label != 0) & (np.abs(sections.turn) >= LEAST_CORNER))

    @cached_property
    def corner_radii(self) -> FloatArray:
        return np.asarray(1 / np.abs(self.curvature[self.corners.track, self.corners.apex]))

    @cached_property
    def rises(self) -> FloatArray:
        """The change in height to the next point."""
        rises = np.zeros(self.heights.shape)
        if self.heights.any():
            rises[:, :-1] = np.diff(self.heights)
            last = np.arange(len(self)), self.counts - 1
            rises[last] = self.heights[:, 0] - self.heights[last]
        return rises

    @cached_property
    def lap(self) -> Lap:
        return drive(self.car, self.counts, self.steps, self.curvature, self.rises)


class LoadedTracks(TrackBatch):
    """A batch made from finished tracks. All are driven with the first one's car."""

    def __init__(self, kind: Kind[Track], tracks: Sequence[Track]) -> None:
        self._tracks = tracks
        counts = np.array([len(track.points) for track in tracks], np.int64)
        shape = len(tracks), counts.max()
        points, heights, widths = np.zeros(shape, complex), np.zeros(shape), np.zeros((*shape, 2))
        for row, (track, count) in enumerate(zip(tracks, counts, strict=True)):
            points[row, :count], heights[row, :count] = track.points, track.heights
            widths[row, :count] = track.widths
        super().__init__(kind, points, counts, heights, widths, tracks[0].car)

    def level(self, row: int) -> Track:
        return self._tracks[row]


@kernel(allocates=False)
def _measure(
    points: Points, counts: IntArray, steps: FloatArray, curvature: FloatArray, lengths: FloatArray
) -> None:
    for track in range(len(counts)):
        count, length = counts[track], 0.0
        for i in range(count):
            # A negative index would wrap round the padded row, not round the lap.
            after = i + 1 if i + 1 < count else 0
            steps[track, i] = size(points[track, after] - points[track, i])
            length += steps[track, i]
        lengths[track] = length
        stride = (int(REACH * count / length + 0.5) or 1) % count
        for i in range(count):
            before = i - stride if i >= stride else i - stride + count
            after = i + stride if i + stride < count else i + stride - count
            curvature[track, i] = curvature_through(
                points[track, before], points[track, i], points[track, after]
            )
