"""From bare loops to tracks: turned, mirrored, fitted in the area, laid over hills, and started."""

from __future__ import annotations

import math

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.core.kind import Kind
from pcg.kinds.track import Track
from pcg.kinds.track.batch import TrackBatch
from pcg.kinds.track.car import Car
from pcg.kinds.track.faults import faults
from pcg.kinds.track.markers import START_AHEAD, START_BEHIND
from pcg.kinds.track.plane import Points, cross, millimetres, pairs, size
from pcg.kinds.track.spacing import MAX_STEP, MIN_LENGTH, is_even

SITE_GENES = 9
"""The direction (counterclockwise from 0 up), the height of the hills, and their seven terms."""
MARGIN = 1.15
"""Generated tracks would still be sound with a road this many times as wide."""
STEEPEST = 0.18

_START_SHARE = 0.55
_LEAST_STRAIGHT = START_BEHIND + START_AHEAD + 2 * MAX_STEP


class SitedTracks(TrackBatch):
    """Generated tracks. Only `level` moves the start line to the longest straight."""

    def __init__(
        self,
        kind: Kind[Track],
        points: Points,
        counts: IntArray,
        genes: FloatArray,
        width: float,
        car: Car,
    ) -> None:
        heights = np.zeros(points.shape)
        self._hilly = genes[:, 1] > 0
        if self._hilly.any():
            _drape(points, counts, genes, heights)
        widths = np.full((*points.shape, 2), millimetres(width / 2))
        super().__init__(kind, points, counts, heights, widths, car)
        self.flaws = np.count_nonzero(faults(self, points, MARGIN), axis=1) / 100
        self.flaws += np.maximum(1 - self.longest_straights / _LEAST_STRAIGHT, 0)
        self.flaws += np.maximum(1 - self.lengths / MIN_LENGTH, 0)
        # `Track` would move uneven points, perhaps off the site.
        self.flaws += ~is_even(self.steps) / 100
        if self._hilly.any():
            self.flaws += np.maximum(np.abs(self.rises) - STEEPEST * self.steps, 0).max(axis=1)

    def level(self, row: int) -> Track:
        count = self.counts.item(row)
        line = pairs(self.points[row, :count])
        if self._hilly[row]:
            line = np.column_stack([line, self.heights[row, :count]])
        straights = self.straights.where(self.straights.track == row)
        start = 0
        if len(straights.length):
            longest = straights.length.argmax()
            behind = max(_START_SHARE * straights.length[longest], START_BEHIND + 1)
            start = straights.first[longest] + math.ceil(behind * count / self.lengths[row])
        line = np.roll(line, -start, axis=0)
        # The road lies in the first quadrant, against both axes.
        line[:, :2] += self.widths[row, 0, 0] - line[:, :2].min(axis=0)
        return Track(kind=self.kind, centerline=line, widths=self.widths[row, :count], car=self.car)


@kernel(allocates=False)
def orient(
    points: Points,
    counts: IntArray,
    genes: FloatArray,
    width: float,
    height: float,
    fits: FloatArray,
) -> None:
    """Centres each loop, lays its long axis along the area's, and shrinks it by `fits` to fit."""
    for track in range(len(counts)):
        count, loop = counts[track], points[track]
        total = squares = 0j
        area = 0.0
        for i in range(count):
            total += loop[i]
            squares += loop[i] * loop[i]
            area += cross(loop[i - 1 if i else count - 1], loop[i])
        middle = total * (1 / count)
        # The squares of the offsets point at twice the angle of the long axis.
        doubled = squares - total * middle
        axis = doubled + (size(doubled) + 1e-6)
        turn = complex(axis.real, -axis.imag) * (
            (1j if height > width else 1 + 0j) * (1 / size(axis))
        )
        mirror = 1.0 if (area > 0) == (genes[track, 0] >= 0) else -1.0
        west = east = south = north = 0.0
        for i in range(count):
            point = loop[i] = (loop[i] - middle) * turn
            west, east = min(west, point.real), max(east, point.real)
            south, north = min(south, point.imag), max(north, point.imag)
        fits[track] = min(1.0, min(width / (east - west), height / (north - south)))
        fit = 1000 * fits[track]
        for i in range(count):
            x, y = np.rint(fit * loop[i].real), np.rint(fit * mirror * loop[i].imag)
            loop[i] = complex(x / 1000, y / 1000)


@kernel(allocates=False)
def _drape(points: Points, counts: IntArray, genes: FloatArray, heights: FloatArray) -> None:
    """The ground is a smooth function of place, so that roads side by side are level."""
    for track in range(len(counts)):
        count, terms = counts[track], genes[track, 2:]
        reach = 0.0
        for i in range(count):
            reach = max(reach, size(points[track, i]))
        lowest, highest = np.inf, -np.inf
        for i in range(count):
            x, y = 2 * points[track, i].real / reach, 2 * points[track, i].imag / reach
            height = 0.3 * (terms[0] * x + terms[1] * y)
            for hill in range(5):
                east, north = x - 0.8 * (hill - 2), y - (0.5 if hill % 2 else -0.4)
                height += terms[2 + hill] / (1 + 3 * (east * east + north * north))
            heights[track, i] = height
            lowest, highest = min(lowest, height), max(highest, height)
        stretch = 1000 * genes[track, 1] / (highest - lowest + 1e-12)
        for i in range(count):
            heights[track, i] = np.rint((heights[track, i] - lowest) * stretch) / 1000
