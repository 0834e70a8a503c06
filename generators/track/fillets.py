"""A polygon whose corners are rounded off, each with its own radius."""

from __future__ import annotations

import math
from typing import TypeAlias

import numpy as np

from pcg.core.arrays import Array, FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.kinds.track.plane import Points, cross, dot, size

LENGTH, COUNT, BREACHES, VERTICES = range(4)
"""A genome's row: the lap's length, the number of vertices, the rules that the polygon breaks (0,
unless it was fitted to an existing track), then x, y and radius for each vertex."""
_FILLET = "edge", "tangent", "angle", "arc_radius", "half_tan", "wanted_tangent"
CORNER = np.dtype([("at", complex), ("radius", float)] + [(name, float) for name in _FILLET])
"""A vertex, the radius that it asks for, and what `fillet` works out: the length of the edge that
leaves it, how far along its edges the arc reaches, its turn to the left, and the arc's radius."""
Polygon: TypeAlias = Array
"""A `CORNER` record for each vertex."""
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
def unpack(row: FloatArray, room: Polygon) -> int:
    """Copies a genome's vertices to the start of `room`, and returns their number."""
    count = int(row[COUNT])
    for i in range(count):
        room[i].at = complex(row[VERTICES + 3 * i], row[VERTICES + 3 * i + 1])
        room[i].radius = row[VERTICES + 3 * i + 2]
    return count


@kernel(allocates=False)
def fillet(polygon: Polygon, scale: float) -> float:
    """Returns the lap's length. Two arcs that do not fit on their edge get half of it each, or
    more where the other needs less."""
    count, length = len(polygon), 0.0  # Negative indices wrap round the polygon.
    for i, here in enumerate(polygon):
        here.edge = size(polygon[i + 1 - count].at - here.at)
    for i, here in enumerate(polygon):
        before, after = polygon[i - 1], polygon[i + 1 - count]
        a, b = here.at - before.at, after.at - here.at
        signed = cross(a, b) / (before.edge * here.edge + dot(a, b) + 1e-9)
        tan = here.half_tan = max(abs(signed), _SLIGHTEST)
        here.angle = 2 * steady(math.atan(math.copysign(tan, signed)))
        here.wanted_tangent = max(here.radius * tan, scale * _KINK / (1 + 3 * tan * tan))
    for i, here in enumerate(polygon):
        before, after = polygon[i - 1], polygon[i + 1 - count]
        behind = max(before.edge - before.wanted_tangent, before.edge / 2)
        ahead = max(here.edge - after.wanted_tangent, here.edge / 2)
        here.tangent = min(here.wanted_tangent, min(behind, ahead))
        here.arc_radius = here.tangent / here.half_tan
        length += here.edge - 2 * here.tangent + here.arc_radius * abs(here.angle)
    return length


@kernel(allocates=False)
def trace(
    rows: FloatArray, counts: IntArray, points: Points, bend_scale: float, room: Polygon
) -> None:
    """Evenly spaced points along each row's arcs and straights, scaled to its length."""
    for track in range(len(rows)):
        polygon = room[: unpack(rows[track], room)]
        length = fillet(polygon, bend_scale)
        step, scale = length / counts[track], rows[track, LENGTH] / length
        done, ahead = 0, 0.0
        heading = (polygon[0].at - polygon[-1].at) * (1 / polygon[-1].edge)
        for i, here in enumerate(polygon):
            vertex, after = here.at, polygon[i + 1 - len(polygon)]
            radius = here.arc_radius if here.angle > 0 else -here.arc_radius
            centre = vertex + heading * complex(-here.tangent, radius)
            spoke = heading * complex(0.0, -radius) * rotation(ahead / radius)
            turn, arc = rotation(step / radius), radius * here.angle
            while ahead < arc and done < counts[track]:
                points[track, done] = (centre + spoke) * scale
                spoke, ahead, done = spoke * turn, ahead + step, done + 1
            heading = (after.at - vertex) * (1 / here.edge)
            ahead += here.tangent - arc
            end = here.edge - after.tangent
            while ahead < end and done < counts[track]:
                points[track, done] = (vertex + heading * ahead) * scale
                ahead, done = ahead + step, done + 1
            ahead -= end
