"""A polygon whose corners are rounded off, each with its own radius."""

from __future__ import annotations

import math

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.kinds.track.plane import Points, cross, dot, size

LENGTH, COUNT, BREACHES, VERTICES = range(4)
"""A genome's row: the lap's length, the number of vertices, the rules that the polygon breaks (0,
unless it was fitted to an existing track), then x, y and radius for each vertex."""
EDGE, TANGENT, ANGLE, RADIUS, _SLOPE, _WANTED, FILLET_ROWS = range(7)
"""What `fillet` works out for each vertex: the length of the edge that leaves it, how far along
its edges the arc reaches, how far it turns to the left, and the radius that there is room for."""
_KINK = 32.0
"""Metres that the arc of a slight bend reaches along its edges at least, or it would be a kink."""
_SLIGHTEST = 1e-4
"""Even a vertex in line with its neighbours turns a little, so that its arc has a radius."""


@kernel(allocates=False)
def steady(value: float) -> float:
    """Rounded, since the C library's trigonometry differs between machines in the last bit."""
    return float(np.rint(value * 2.0**28)) * 2.0**-28


@kernel(allocates=False)
def rotation(angle: float) -> complex:
    return complex(steady(math.cos(angle)), steady(math.sin(angle)))


@kernel(allocates=False)
def unpack(row: FloatArray, vertices: Points, radii: FloatArray) -> int:
    count = int(row[COUNT])
    for i in range(count):
        vertices[i] = complex(row[VERTICES + 3 * i], row[VERTICES + 3 * i + 1])
        radii[i] = row[VERTICES + 3 * i + 2]
    return count


@kernel(allocates=False)
def fillet(vertices: Points, radii: FloatArray, count: int, scale: float, out: FloatArray) -> float:
    """Returns the lap's length. Two arcs that do not fit on their edge get half of it each, or
    more where the other needs less."""
    slope, wanted = out[_SLOPE], out[_WANTED]
    for i in range(count):
        out[EDGE, i] = size(vertices[(i + 1) % count] - vertices[i])
    for i in range(count):
        before = i - 1 if i else count - 1
        a, b = vertices[i] - vertices[before], vertices[(i + 1) % count] - vertices[i]
        half_tangent = cross(a, b) / (out[EDGE, before] * out[EDGE, i] + dot(a, b) + 1e-9)
        slope[i] = max(abs(half_tangent), _SLIGHTEST)
        out[ANGLE, i] = 2 * steady(math.atan(math.copysign(slope[i], half_tangent)))
        wanted[i] = max(radii[i] * slope[i], scale * _KINK / (1 + 3 * slope[i] * slope[i]))
    length = 0.0
    for i in range(count):
        before, after = i - 1 if i else count - 1, (i + 1) % count
        behind = max(out[EDGE, before] - wanted[before], out[EDGE, before] / 2)
        ahead = max(out[EDGE, i] - wanted[after], out[EDGE, i] / 2)
        out[TANGENT, i] = min(wanted[i], min(behind, ahead))
        out[RADIUS, i] = out[TANGENT, i] / slope[i]
        length += out[EDGE, i] - 2 * out[TANGENT, i] + out[RADIUS, i] * abs(out[ANGLE, i])
    return length


@kernel(allocates=False)
def trace(
    rows: FloatArray,
    counts: IntArray,
    points: Points,
    bend_scale: float,
    vertices: Points,
    radii: FloatArray,
    arcs: FloatArray,
) -> None:
    """Evenly spaced points along each row's arcs and straights, scaled to its length."""
    for track in range(len(rows)):
        corners = unpack(rows[track], vertices, radii)
        length = fillet(vertices, radii, corners, bend_scale, arcs)
        step, scale = length / counts[track], rows[track, LENGTH] / length
        done, ahead = 0, 0.0
        heading = (vertices[0] - vertices[corners - 1]) * (1 / arcs[EDGE, corners - 1])
        for i in range(corners):
            radius = arcs[RADIUS, i] if arcs[ANGLE, i] > 0 else -arcs[RADIUS, i]
            centre = vertices[i] + heading * complex(-arcs[TANGENT, i], radius)
            spoke = heading * complex(0.0, -radius) * rotation(ahead / radius)
            turn, arc = rotation(step / radius), radius * arcs[ANGLE, i]
            while ahead < arc and done < counts[track]:
                points[track, done] = (centre + spoke) * scale
                spoke, ahead, done = spoke * turn, ahead + step, done + 1
            after = (i + 1) % corners
            heading = (vertices[after] - vertices[i]) * (1 / arcs[EDGE, i])
            ahead += arcs[TANGENT, i] - arc
            end = arcs[EDGE, i] - arcs[TANGENT, after]
            while ahead < end and done < counts[track]:
                points[track, done] = (vertices[i] + heading * ahead) * scale
                ahead, done = ahead + step, done + 1
            ahead -= end
