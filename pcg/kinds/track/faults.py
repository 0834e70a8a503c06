"""Where a road folds over in a bend, or runs into another part of itself."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...core.arrays import ByteArray, FloatArray, IntArray
from ...core.kernel import kernel
from .plane import Points, chords, cross, dot, norm, segments_within, size

if TYPE_CHECKING:
    from .batch import TrackBatch

TOO_TIGHT, OVERLAP = 1, 2

_BLOCK = 16
_LEAST_TURN = 2.0
"""Radians. A road cannot come back to itself with less turning, unless it folds."""


class _Roads(NamedTuple):
    counts: IntArray
    steps: FloatArray
    widths: FloatArray
    margin: float
    """The roads are taken to be this many times as wide."""


def faults(batch: TrackBatch, middles: Points, margin: float) -> ByteArray:
    """Each point's flags. `middles` is the middle of the road, taken `margin` times as wide."""
    flags = np.zeros(batch.points.shape, np.uint8)
    turned = np.empty(batch.points.shape[1] + 1)
    roads = _Roads(batch.counts, batch.steps, batch.widths, margin)
    _folds(batch.points, roads, flags)
    _overlaps(middles, roads, turned, flags)
    return flags


def folds(loop: Points, widths: FloatArray) -> bool:
    """Whether a road folds anywhere, however its points are spaced."""
    flags, counts = np.zeros((1, len(loop)), np.uint8), np.array([len(loop)], np.int64)
    _folds(loop[None], _Roads(counts, norm(chords(loop))[None], widths[None].copy(), 1.0), flags)
    return bool(flags.any())


@kernel(allocates=False)
def _folds(points: Points, roads: _Roads, flags: ByteArray) -> None:
    """The inner edge folds where the radius, step / (2 sin(angle / 2)), is less than its width."""
    counts, steps, widths, margin = roads
    for track in range(len(counts)):
        before, here = counts[track] - 2, counts[track] - 1
        for after in range(counts[track]):
            a = points[track, here] - points[track, before]
            b = points[track, after] - points[track, here]
            inner = margin * widths[track, here, 1 if cross(a, b) > 0 else 0]
            both = steps[track, before] * steps[track, here]
            if dot(a, b) < 0 or 2 * (both - dot(a, b)) * inner * inner > both * both:
                flags[track, here] = TOO_TIGHT
            before, here = here, after


@kernel(allocates=False)
def _overlaps(middles: Points, roads: _Roads, turned: FloatArray, flags: ByteArray) -> None:
    """Compares blocks of points, and the points themselves only where two blocks are close."""
    counts, steps, widths, margin = roads
    for track in range(len(counts)):
        count = counts[track]
        turned[0] = widest = step = 0.0
        chord = middles[track, 0] - middles[track, count - 1]
        heading = chord * (1 / (size(chord) + 1e-9))
        for i in range(count):
            # The middle of a lopsided road takes other steps than its centre line.
            chord = middles[track, i + 1 if i + 1 < count else 0] - middles[track, i]
            step = max(step, size(chord))
            # Curvature is measured over 20 m, and would pass over a smaller loop.
            before, heading = heading, chord * (1 / (size(chord) + 1e-9))
            turned[i + 1] = turned[i] + size(heading - before)
            widest = max(widest, margin * (widths[track, i, 0] + widths[track, i, 1]))
        reach = widest + (_BLOCK / 2 + 1) * step
        for first in range(0, count, _BLOCK):
            end, other = min(first + _BLOCK, count), first
            while other < count:
                other_end = min(other + _BLOCK, count)
                centre = middles[track, (other + other_end) // 2]
                apart = size(middles[track, (first + end) // 2] - centre)
                slack = apart - reach - _BLOCK / 2 * step
                if slack > 0:
                    other += _BLOCK + int(slack / step)
                    continue
                onwards = turned[other_end] - turned[first]
                backwards = turned[count] - turned[other] + turned[end]
                if min(onwards, backwards) <= _LEAST_TURN:
                    other = other_end
                    continue
                for i in range(first, end):
                    a, width = middles[track, i], widths[track, i, 0] + widths[track, i, 1]
                    if flags[track, i] & OVERLAP or dot(centre - a, centre - a) > reach * reach:
                        continue
                    for j in range(other, other_end):
                        c = middles[track, j]
                        gap = margin * (width + widths[track, j, 0] + widths[track, j, 1]) / 2
                        # Points are neighbours if half a circle of that diameter is longer.
                        along = (min(j - i, count - j + i) - 2) * steps[track, i]
                        if along < gap * math.pi / 2 or dot(c - a, c - a) > (gap + 2 * step) ** 2:
                            continue
                        b, d = middles[track, i + 1], middles[track, j + 1 if j + 1 < count else 0]
                        if segments_within(a, b, c, d, gap):
                            flags[track, i] |= OVERLAP
                other = other_end
