"""Metrics of a simulated lap."""

from __future__ import annotations

import math

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.metric import batch_metric
from pcg.kinds.track.batch import TrackBatch
from pcg.kinds.track.lap import BRAKE, THROTTLE
from pcg.kinds.track.runs import Runs
from pcg.rng import stream, uniforms

from ..direct.track.bends import TRACK, entropy

LAPS = 200
MISJUDGEMENT = 0.24
"""The deviation, in seconds, of the moment at which the fallible driver brakes."""

_RUN_UP = 5.0
"""Seconds at the speed that the straight ends with."""
_HEAVY_BRAKING = 0.6


@batch_metric(kinds=TRACK, unit="s", low=0, scale=40.0)
def lap_time(batch: TrackBatch) -> FloatArray:
    """A flying lap of the centre line, in the recipe's car."""
    return batch.lap.times


@batch_metric(kinds=TRACK, unit="m/s", low=0, scale=20.0)
def top_speed(batch: TrackBatch) -> FloatArray:
    """The highest speed of the lap."""
    return np.asarray(batch.lap.speeds.max(axis=1))


@batch_metric(kinds=TRACK, low=0, high=1, scale=0.3)
def full_throttle(batch: TrackBatch) -> FloatArray:
    """The share of the lap's time in which the engine, not the grip, is the limit."""
    lap = batch.lap
    seconds = (lap.durations * (lap.pedals == THROTTLE)).sum(axis=1)
    return np.asarray(np.minimum(seconds / lap.times, 1))


@batch_metric(kinds=TRACK, whole=True, low=0, scale=5.0)
def overtaking_spots(batch: TrackBatch) -> FloatArray:
    """Long runs at full throttle that end in braking to under 60% of the speed."""
    runs, speeds = batch.shared(_pedal_runs), batch.lap.speeds
    before = np.arange(len(runs.track)) - 1
    firsts = np.flatnonzero(np.diff(runs.track, prepend=-1))
    before[firsts] = np.append(firsts[1:], len(before)) - 1
    entry, apex = speeds[runs.track, runs.first], speeds[runs.track, runs.last]
    flat_out = (runs.label[before] == THROTTLE) & (runs.length[before] >= _RUN_UP * entry)
    return batch.total(runs, flat_out & (runs.label == BRAKE) & (apex < _HEAVY_BRAKING * entry))


@batch_metric(kinds=TRACK, unit="bits", low=0, high=4, scale=1.0)
def speed_entropy(batch: TrackBatch) -> FloatArray:
    """How varied the pace is: the entropy of speed over 16 bins from 0 to the car's top speed."""
    return entropy(batch.lap.speeds, batch.counts, batch.car.top_speed)


@batch_metric(kinds=TRACK, low=0, high=1, scale=0.5, step=1 / LAPS)
def difficulty(batch: TrackBatch) -> FloatArray:
    """The share of 200 laps on which a driver who misjudges the braking leaves the road."""
    runs = batch.shared(_pedal_runs)
    zones = runs.where(runs.label == BRAKE)
    risks = _too_late(_margins(batch, zones) / MISJUDGEMENT)
    if batch.trial:
        # A search gets the share to expect: there is no luck in it to fit, nor to be misled by.
        clean = np.ones(len(batch))
        np.multiply.at(clean, zones.track, 1 - risks)
        return np.where(LAPS * (1 - clean) < 0.5, 0, 1 - clean)
    shares = np.empty(len(batch))
    for row in range(len(batch)):
        own, rng = risks[zones.track == row], stream(batch.kind.identity(batch.level(row)))
        luck = uniforms(rng, LAPS * len(own)).reshape(LAPS, len(own))
        shares[row] = (luck < own).any(axis=1).mean()
    return shares


def _pedal_runs(batch: TrackBatch) -> Runs:
    return batch.runs(batch.lap.pedals)


def _margins(batch: TrackBatch, zones: Runs) -> FloatArray:
    """For each braking zone, how many seconds late the driver can be.

    A late car runs straight on from the corner's circle, and has until the road's outer edge to
    lose its speed. A zone that is shorter than that is safe even with no braking at all.
    """
    apex: tuple[IntArray, IntArray] = zones.track, (zones.last + 1) % batch.counts[zones.track]
    radius = batch.lap.speeds[apex] ** 2 / batch.car.cornering
    outside = batch.widths[*apex, (batch.curvature[apex] < 0).astype(np.intp)]
    spare = np.maximum(outside - batch.car.width / 2, 0)
    room = np.sqrt(spare * (2 * radius + spare))
    return np.where(zones.length > room, room / batch.lap.speeds[zones.track, zones.first], np.inf)


def _too_late(deviations: FloatArray) -> FloatArray:
    """The chance that a normal error is larger. Rounded, as erfc differs between machines."""
    return np.round([math.erfc(z / math.sqrt(2)) / 2 for z in deviations.tolist()], 9)
