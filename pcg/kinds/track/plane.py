"""Plane geometry on complex numbers: x is the real part, and y, pointing north, the imaginary."""

from __future__ import annotations

import math
from typing import Any, TypeAlias

import numpy as np

from ...core.arrays import Array, FloatArray
from ...core.kernel import kernel

Points: TypeAlias = Array
"""complex128."""


def norm(vectors: Points) -> FloatArray:
    """Lengths. `abs` calls the C library's hypot, whose last bit differs between machines."""
    return np.asarray(np.sqrt(vectors.real**2 + vectors.imag**2))


def unit(vectors: Points) -> Points:
    return np.asarray(vectors * (1 / np.maximum(norm(vectors), 1e-12)))


def chords(loop: Points) -> Points:
    """From each point of a loop to the next."""
    return np.asarray(np.roll(loop, -1) - loop)


def pairs(points: Points) -> FloatArray:
    """As [x, y] rows."""
    return np.stack([points.real, points.imag], axis=-1)


def plan_of(rows: FloatArray) -> Points:
    """Of rows that begin with x and y."""
    return np.asarray(rows[:, 0] + 1j * rows[:, 1])


def millimetres(metres: Any) -> FloatArray:
    """Rounded as files hold lengths, and with no negative zero."""
    return np.asarray(np.round(metres, 3) + 0.0)


@kernel(allocates=False)
def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


@kernel(allocates=False)
def cross(a: complex, b: complex) -> float:
    """Positive if `b` points to the left of `a`."""
    return a.real * b.imag - a.imag * b.real


@kernel(allocates=False)
def size(a: complex) -> float:
    return math.sqrt(a.real * a.real + a.imag * a.imag)


@kernel(allocates=False)
def curvature_through(before: complex, at: complex, after: complex) -> float:
    """1 / radius of the circle through three points; positive if they turn left."""
    a, b, c = at - before, after - at, after - before
    return 2 * cross(a, b) / math.sqrt(dot(a, a) * dot(b, b) * dot(c, c) + 1e-30)


@kernel(allocates=False)
def segments_within(a: complex, b: complex, c: complex, d: complex, gap: float) -> bool:
    """Whether the segments ab and cd cross, or come nearer than `gap`."""
    ab, cd = b - a, d - c
    if cross(ab, c - a) * cross(ab, d - a) < 0 and cross(cd, a - c) * cross(cd, b - c) < 0:
        return True
    for point, segment in ((c - a, ab), (d - a, ab), (a - c, cd), (b - c, cd)):
        share = dot(point, segment) / (dot(segment, segment) + 1e-30)
        away = point - segment * (0.0 if share < 0 else 1.0 if share > 1 else share)
        if dot(away, away) < gap * gap:
            return True
    return False
