"""Evenly spaced points: how far apart they go, and how any other loop is brought to that form."""

from __future__ import annotations

import numpy as np

from ...core.arrays import BoolArray, FloatArray, IntArray
from .plane import Points, chords, norm, unit

REACH = 10.0
"""Curvature is that of the circle through the points this many metres before and after."""
MAX_STEP = 5.0
MIN_LENGTH, MAX_LENGTH = 100.0, 100_000.0

_SLACK = 0.98
"""Keeps points within `MAX_STEP` on a slope too."""
_FINEST_STRIDE = 8
_SHORT = 4_000.0
_OPEN_GAP = 2.5
_SAMPLES, _MOST_SAMPLES = 16, 2**16
"""At which a curve is measured: between two knots, and in all unless it has more knots."""


def point_count(length: FloatArray, *, finest: bool = False) -> IntArray:
    """A whole number of steps make up `REACH`: two, or more on a short track with tight bends."""
    least = _FINEST_STRIDE if finest else REACH / MAX_STEP
    stride = np.clip(np.ceil(_SHORT / length), least, _FINEST_STRIDE)
    return np.asarray(np.ceil(length * stride / (REACH * _SLACK)), np.int64)


def is_open(steps: FloatArray) -> bool:
    """Whether the step from the last point back to the first is out of all proportion."""
    return bool(steps[-1] > max(MAX_STEP, _OPEN_GAP * steps[:-1].max()))


def is_even(steps: FloatArray) -> BoolArray:
    """Of one lap's steps, or of a row for each lap. Steps of 0 do not count."""
    step = steps.sum(axis=-1) / np.count_nonzero(steps, axis=-1)
    shortest, longest = steps.min(axis=-1, where=steps > 0, initial=np.inf), steps.max(axis=-1)
    stride = np.rint(REACH / step)
    regular = (shortest > 0.85 * step) & (longest <= np.minimum(1.1 * step, MAX_STEP))
    fitting = (stride <= _FINEST_STRIDE) & (np.abs(stride * step / REACH - 1) < 0.05)
    return np.asarray(regular & fitting)


def headings(loop: Points) -> Points:
    """At each point, the direction of the circle through it and its two neighbours."""
    after = chords(loop)
    before = np.roll(after, 1)
    return unit(unit(before) * norm(after) + unit(after) * norm(before))


class Spline:
    """The closed cubic curve through `knots`, with the given unit `directions` there."""

    def __init__(self, knots: Points, directions: Points) -> None:
        chord = chords(knots)
        leaving, arriving = directions * norm(chord), np.roll(directions, -1) * norm(chord)
        square = 3 * chord - 2 * leaving - arriving
        self._terms = np.stack([knots, leaving, square, leaving + arriving - 2 * chord])
        samples = max(1, min(_SAMPLES, _MOST_SAMPLES // len(knots)))
        self._places = np.arange(len(knots) * samples + 1) / samples
        self._distances = self._along(self._places)
        self.length = float(self._distances[-1])

    def at(self, places: FloatArray) -> Points:
        """A place is a knot's index, plus a share of the way to the next."""
        knots = places.astype(np.intp)
        a, b, c, d = self._terms.take(knots, axis=1)
        share = places - knots
        return np.asarray(a + share * (b + share * (c + share * d)))

    def even_places(self, count: int) -> FloatArray:
        shares = np.arange(count) / count
        rough = np.interp(shares * self.length, self._distances, self._places)
        # Between distant knots, the first measure is too coarse to keep steps within 2%.
        places = np.sort(np.append(rough, self._places))
        distances = self._along(places)
        return np.asarray(np.interp(shares * distances[-1], distances, places))

    def _along(self, places: FloatArray) -> FloatArray:
        """The distance to each place, by way of those before. The last is the end of the lap."""
        return np.append(0, norm(chords(self.at(places[:-1]))).cumsum())
