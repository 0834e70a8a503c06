"""Metrics of a track's centre line: its straights, bends, corners and hills."""

from __future__ import annotations

import math

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.core.metric import batch_metric
from pcg.kinds.track.batch import STRAIGHT_RADIUS, TrackBatch
from pcg.kinds.track.markers import FAST_RADIUS, SLOW_RADIUS
from pcg.kinds.track.plane import millimetres

TRACK = ("track",)
BINS = 16

_GENTLE_RADIUS = 200.0
_HAIRPIN_TURN, _HAIRPIN_RADIUS = math.radians(135), 60.0
_TIGHTEST_BIN = 0.08


@batch_metric(kinds=TRACK, unit="m", low=0, scale=2000.0)
def length(batch: TrackBatch) -> FloatArray:
    """One lap of the centre line, as on a map."""
    return batch.lengths


@batch_metric(kinds=TRACK, unit="m", low=0, scale=30.0)
def min_radius(batch: TrackBatch) -> FloatArray:
    """The radius of the tightest bend."""
    return np.asarray(1 / np.maximum(np.abs(batch.curvature).max(axis=1), 1e-9))


@batch_metric(kinds=TRACK, unit="m", low=0, scale=800.0)
def longest_straight(batch: TrackBatch) -> FloatArray:
    """The longest stretch whose radius is over 500 m."""
    return batch.longest_straights


@batch_metric(kinds=TRACK, low=0, high=1, scale=0.3)
def straight_share(batch: TrackBatch) -> FloatArray:
    """The share of the lap that is straight."""
    return np.minimum(batch.total(batch.straights, batch.straights.length) / batch.lengths, 1)


@batch_metric(kinds=TRACK, low=0, high=1, scale=0.15)
def gentle_share(batch: TrackBatch) -> FloatArray:
    """The share of the lap in gentle bends, of a radius from 200 to 500 m."""
    bend = np.abs(batch.curvature)
    gentle = (bend >= 1 / STRAIGHT_RADIUS) & (bend <= 1 / _GENTLE_RADIUS)
    return np.asarray(np.count_nonzero(gentle, axis=1) / batch.counts)


@batch_metric(kinds=TRACK, unit="turns", low=0, scale=3.0)
def total_turning(batch: TrackBatch) -> FloatArray:
    """All turning, left and right, in full turns: 1 for an oval."""
    return np.asarray((np.abs(batch.curvature) * batch.steps).sum(axis=1) / math.tau)


@batch_metric(kinds=TRACK, whole=True, low=0, scale=12.0)
def corners(batch: TrackBatch) -> FloatArray:
    """Bends that turn by 20° or more."""
    return batch.total(batch.corners)


@batch_metric(kinds=TRACK, whole=True, low=0, scale=8.0)
def left_corners(batch: TrackBatch) -> FloatArray:
    """Corners to the left."""
    return batch.total(batch.corners, batch.corners.turn > 0)


@batch_metric(kinds=TRACK, whole=True, low=0, scale=8.0)
def right_corners(batch: TrackBatch) -> FloatArray:
    """Corners to the right."""
    return batch.total(batch.corners, batch.corners.turn < 0)


@batch_metric(kinds=TRACK, whole=True, low=0, scale=8.0)
def slow_corners(batch: TrackBatch) -> FloatArray:
    """Corners whose tightest radius is under 40 m."""
    return batch.total(batch.corners, batch.corner_radii < SLOW_RADIUS)


@batch_metric(kinds=TRACK, whole=True, low=0, scale=8.0)
def medium_corners(batch: TrackBatch) -> FloatArray:
    """Corners whose tightest radius is from 40 to 100 m."""
    radii = batch.corner_radii
    return batch.total(batch.corners, (radii >= SLOW_RADIUS) & (radii < FAST_RADIUS))


@batch_metric(kinds=TRACK, whole=True, low=0, scale=8.0)
def fast_corners(batch: TrackBatch) -> FloatArray:
    """Corners whose tightest radius is 100 m or more."""
    return batch.total(batch.corners, batch.corner_radii >= FAST_RADIUS)


@batch_metric(kinds=TRACK, whole=True, low=0, scale=6.0)
def hairpins(batch: TrackBatch) -> FloatArray:
    """Corners that turn by 135° or more, and tighten to a radius under 60 m."""
    far = np.abs(batch.corners.turn) >= _HAIRPIN_TURN
    return batch.total(batch.corners, far & (batch.corner_radii < _HAIRPIN_RADIUS))


@batch_metric(kinds=TRACK, unit="m", low=0, scale=100.0)
def climb(batch: TrackBatch) -> FloatArray:
    """All the height that is gained in a lap."""
    return millimetres(np.maximum(batch.rises, 0).sum(axis=1))


@batch_metric(kinds=TRACK, unit="bits", low=0, high=4, scale=1.0)
def curvature_entropy(batch: TrackBatch) -> FloatArray:
    """How varied the bends are: the entropy of |curvature| over 16 bins from 0 to 0.08 / m."""
    return entropy(batch.curvature, batch.counts, _TIGHTEST_BIN)


def entropy(values: FloatArray, counts: IntArray, top: float) -> FloatArray:
    """For each track, of the magnitudes over equal bins up to `top`. The last takes all beyond."""
    tallies = np.zeros((len(counts), BINS))
    _tally(values, counts, BINS / top, tallies)
    shares = tallies / counts[:, None]
    # Rounded, because the logarithm's last bit differs between machines.
    return np.asarray((shares * np.log2(1 / np.where(shares, shares, 1))).sum(axis=1).round(9))


@kernel(allocates=False)
def _tally(values: FloatArray, counts: IntArray, per_unit: float, tallies: FloatArray) -> None:
    for track in range(len(counts)):
        for i in range(counts[track]):
            place = abs(values[track, i]) * per_unit
            tallies[track, int(place) if place < BINS else BINS - 1] += 1
