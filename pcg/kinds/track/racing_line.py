"""The racing line, after Coulom's K1999: a line whose curvature changes as evenly as it can."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import FloatArray
from ...core.kernel import kernel
from .plane import Points, cross, curvature_through, size

if TYPE_CHECKING:
    from .level import Track

_CLEARANCE = 0.25
"""Metres between the car and the edge of the road."""
_STRIDES = (16, 8, 4, 2, 1)
_SWEEPS = 60
_LEAST_KNOTS = 24


def racing_line(track: Track) -> Points:
    """Relaxes every 16th point, then every 8th, and so on: long waves settle first."""
    right, left = track.widths.T
    keep = np.minimum(track.car.width / 2 + _CLEARANCE, (right + left) / 2)
    every = np.arange(len(right))
    offsets = np.zeros(len(right))
    for stride in _STRIDES:
        count = min(len(every), max(len(every) // stride, _LEAST_KNOTS))
        knots = np.arange(count) * len(every) // count
        points, normals = track.points[knots], 1j * track.headings[knots]
        low, high = (keep - right)[knots], (left - keep)[knots]
        some = offsets[knots]
        _relax(points, normals, low, high, some, points + normals * some)
        offsets = np.interp(every, knots, some, period=len(every))
    return track.beside(offsets)


@kernel(allocates=False)
def _relax(
    points: Points,
    normals: Points,
    low: FloatArray,
    high: FloatArray,
    offsets: FloatArray,
    line: Points,
) -> None:
    """Slides each point across the road until it curves as its two neighbours do on average."""
    count = len(points)
    for _ in range(_SWEEPS):
        # Negative indices wrap round the lap.
        for i in range(-2, count - 2):
            before, at, after = line[i - 1], line[i], line[i + 1]
            behind, ahead = size(at - before), size(after - at)
            wanted = ahead * curvature_through(line[i - 2], before, at)
            wanted += behind * curvature_through(at, after, line[i + 2])
            excess = curvature_through(before, at, after) - wanted / (behind + ahead + 1e-9)
            # A move to the left lowers this point's curvature, and raises its neighbours'.
            squarely = cross(after - before, normals[i]) > 0
            offset = offsets[i] + squarely * excess * behind * ahead / 2
            offsets[i] = low[i] if offset < low[i] else high[i] if offset > high[i] else offset
            line[i] = points[i] + normals[i] * offsets[i]
