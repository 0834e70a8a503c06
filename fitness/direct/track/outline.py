"""Metrics of a track's shape, as seen from above."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.core.metric import batch_metric
from pcg.kinds.track.batch import TrackBatch
from pcg.kinds.track.plane import Points, cross, dot, norm, size

from .bends import TRACK

_STRIPS = 256
_STATIONS = 96
_BESIDE = 0.025
"""A share of the lap's length."""
_DETOUR = 3


@batch_metric(kinds=TRACK, low=0, scale=0.5)
def folding(batch: TrackBatch) -> FloatArray:
    """The length over the perimeter of the convex hull: 1 for an oval."""
    perimeters = np.zeros(len(batch))
    _hull_perimeters(batch.points, batch.counts, np.empty(_STRIPS + 2, complex), perimeters)
    return np.asarray(batch.lengths / np.maximum(perimeters, 1))


@batch_metric(kinds=TRACK, low=0, high=1, scale=0.6)
def elongation(batch: TrackBatch) -> FloatArray:
    """1 less its spread across its long axis over that along it: 0 for a circle, 1 for a line."""
    stations = batch.shared(_stations)
    offsets = stations - stations.mean(axis=1, keepdims=True)
    x, y = offsets.real, offsets.imag
    spread = (x * x + y * y).sum(axis=1)
    lean = norm((x * x - y * y).sum(axis=1) + 2j * (x * y).sum(axis=1))
    return np.asarray(1 - np.sqrt(np.maximum(spread - lean, 0) / (spread + lean)))


@batch_metric(kinds=TRACK, low=0, high=1, scale=0.4)
def roundness(batch: TrackBatch) -> FloatArray:
    """The area inside the track, over that of a circle of the same length."""
    stations = batch.shared(_stations)
    after = np.roll(stations, -1, axis=1)
    twice = (stations.real * after.imag - stations.imag * after.real).sum(axis=1)
    return np.asarray(2 * np.pi * np.abs(twice) / batch.lengths**2)


@batch_metric(kinds=TRACK, low=0, high=1, scale=0.6)
def side_by_side(batch: TrackBatch) -> FloatArray:
    """The share of the lap that has another part of the track within 2.5% of the lap's length."""
    beside = np.zeros((len(batch), _STATIONS), np.int64)
    _mark_beside(batch.shared(_stations), batch.lengths, beside)
    return np.asarray(beside.mean(axis=1))


def _stations(batch: TrackBatch) -> Points:
    """The same few points of every track, evenly spread, and measured from the first."""
    indices = np.arange(_STATIONS) * batch.counts[:, None] // _STATIONS
    return np.asarray(np.take_along_axis(batch.points, indices, axis=1) - batch.points[:, :1])


@kernel(allocates=False)
def _mark_beside(stations: Points, lengths: FloatArray, beside: IntArray) -> None:
    """Another part is one that is several times as far by road as that distance."""
    least = int(_DETOUR * _BESIDE * _STATIONS)
    for track in range(len(lengths)):
        near = (_BESIDE * lengths[track]) ** 2
        for i in range(_STATIONS):
            for j in range(i + least, min(_STATIONS, _STATIONS + i - least + 1)):
                between = stations[track, j] - stations[track, i]
                if dot(between, between) < near:
                    beside[track, i] = beside[track, j] = 1


@kernel(allocates=False)
def _hull_perimeters(points: Points, counts: IntArray, chain: Points, out: FloatArray) -> None:
    """The upper hull, then the lower one, by a monotone chain. In place of sorting, it takes the
    outermost point of each narrow vertical strip (Bentley, Faust and Preparata)."""
    for track in range(len(counts)):
        west = east = points[track, 0]
        for i in range(counts[track]):
            point = points[track, i]
            west = point if point.real < west.real else west
            east = point if point.real > east.real else east
        per_metre = (_STRIPS - 1) / (east.real - west.real + 1e-9)
        for up in (1.0, -1.0):
            for strip in range(_STRIPS):
                chain[strip + 1] = complex(0.0, -up * np.inf)
            for i in range(counts[track]):
                point = points[track, i]
                strip = 1 + int((point.real - west.real) * per_metre)
                if up * point.imag > up * chain[strip].imag:
                    chain[strip] = point
            chain[0], chain[_STRIPS + 1], top = west, east, 0
            for strip in range(1, _STRIPS + 2):
                point = chain[strip]
                if up * point.imag == -np.inf:
                    continue
                while top and up * cross(chain[top] - chain[top - 1], point - chain[top]) >= 0:
                    top -= 1
                top += 1
                chain[top] = point
            for i in range(top):
                out[track] += size(chain[i + 1] - chain[i])
