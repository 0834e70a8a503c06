"""The polygon whose rounded corners come closest to an existing track."""

from __future__ import annotations

import itertools
import math

import numpy as np

from pcg.core.arrays import FloatArray
from pcg.core.errors import InputError
from pcg.kinds.track import Track
from pcg.kinds.track.plane import Points, norm

_LEAST_TURN, _MOST_TURN = math.radians(4), math.radians(75)


def fitted_polygon(track: Track, most: int) -> tuple[Points, FloatArray]:
    """Vertices and radii. A vertex is where the tangents at the two ends of a bend meet; a long
    bend is cut in several, and the slightest are left out if there are more than `most`."""
    count, sections = len(track.points), track.measured.sections
    bends = sections.where((sections.label != 0) & (np.abs(sections.turn) > _LEAST_TURN))
    spans: list[tuple[int, int]] = []
    for first, last in zip(bends.first, bends.last, strict=True):
        points = np.arange(first, first + (last - first) % count + 1) % count
        turned = np.abs(track.curvature * track.steps)[points].cumsum()
        shares = np.linspace(0, turned[-1], 1 + math.ceil(turned[-1] / _MOST_TURN))
        spans += itertools.pairwise(points[turned.searchsorted(shares)])
    ends = np.array([span for span in spans if span[0] != span[1]]).reshape(-1, 2).T
    if len(ends[0]) < 3:
        raise InputError("it has too few bends to start from: a bend has a radius under 500 m")
    (start, end), (entering, leaving) = track.points[ends], track.headings[ends]
    turn = leaving * entering.conj()
    chord = norm(end - start)
    reach = np.clip(((end - start).conj() * leaving).imag / turn.imag, 0.1 * chord, 1.5 * chord)
    vertices = start + entering * reach
    radii = np.minimum(reach, norm(end - vertices)) * (1 + turn.real) / np.abs(turn.imag)
    kept = np.sort(np.argsort(turn.real.round(9), kind="stable")[:most])
    return vertices[kept].round(3), radii[kept].round(3)
