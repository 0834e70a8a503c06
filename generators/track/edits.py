"""Single changes to a polygon: a motif from motifs.toml is added, or what is there is reshaped."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pcg.core.arrays import FloatArray
from pcg.core.kernel import kernel
from pcg.core.validation import read_toml
from pcg.kinds.track.plane import Points, cross, dot, size
from pcg.rng import Rng, below, uniform

LAYOUT, DETAIL, MUTATION = range(3)
"""The stages, each with its own odds for the edits."""

_MOVE, _STRETCH, _RESIZE, _DELETE, _FIRST_MOTIF = range(5)
_RESHAPING_ODDS = [[3, 0, 0, 0], [0, 0, 0, 0], [14, 3, 7, 7]]
_ON_CORNER, _POINTS, _SIZE, _DEPTH, _RADIUS, _INWARDS = 0, 1, 2, 4, 6, 8
_MOST_POINTS = 6
_LONGEST_RUN = 6
_LARGEST_RADIUS = 700.0


class Motifs(NamedTuple):
    odds: FloatArray
    """For each stage, the chance of each edit or an earlier one."""
    ranges: FloatArray
    shapes: Points


@functools.cache
def load_motifs() -> Motifs:
    motifs = read_toml(Path(__file__).with_name("motifs.toml")).values()
    weights = [[motif[stage] for motif in motifs] for stage in ("layout", "detail", "detail")]
    odds = np.hstack([_RESHAPING_ODDS, weights]).cumsum(axis=1)
    ranges = [
        [
            m["on"] == "corner",
            len(m["points"]),
            *m["size"],
            *m["depth"],
            *m["radius"],
            m.get("inwards", 0.5),
        ]
        for m in motifs
    ]
    shapes = np.zeros((len(motifs), _MOST_POINTS), complex)
    for shape, motif in zip(shapes, motifs, strict=True):
        shape[: len(motif["points"])] = [complex(*point) for point in motif["points"]]
    return Motifs(odds / odds[:, -1:], np.array(ranges, float), shapes)


@kernel(allocates=False)
def _between(rng: Rng, low: float, high: float) -> float:
    """Leans towards `low`, as the sizes of real bends do."""
    share = uniform(rng)
    return float(low + (high - low) * share * (1 + share) / 2)


@kernel(allocates=False)
def edit(
    old_vertices: Points,
    old_radii: FloatArray,
    count: int,
    vertices: Points,
    radii: FloatArray,
    odds: FloatArray,
    ranges: FloatArray,
    shapes: Points,
    scale: float,
    bend_scale: float,
    boldness: float,
    rng: Rng,
) -> int:
    """Writes a changed copy of the polygon. Returns its count of vertices, or 0 if it cannot."""
    choice, draw = 0, uniform(rng)
    while odds[choice] <= draw:
        choice += 1
    motif = choice - _FIRST_MOTIF
    on_edge = motif >= 0 and not ranges[motif, _ON_CORNER]

    # The copy starts after a chosen edge, and runs either way round. Every edit is then made at
    # the end of the list, where vertices are easy to add and drop, and in either direction.
    first, longest = 0, 0.0
    for _ in range(3 if on_edge else 1):
        rival = below(rng, count)
        span = size(old_vertices[rival] - old_vertices[(rival - 1) % count])
        if span > longest:
            first, longest = rival, span
    backwards = below(rng, count * 2) % 2
    area = 0.0
    for i in range(count):
        area += cross(old_vertices[(i - 1) % count], old_vertices[i])
        source = (first - 1 - i if backwards else first + i) % count
        vertices[i], radii[i] = old_vertices[source], old_radii[source]
    last = count - 1
    corner = vertices[last]
    edge = vertices[0] - corner
    jolt = complex(uniform(rng) - 0.5, uniform(rng) - 0.5)
    amount = boldness * uniform(rng)

    if choice == _MOVE:
        for i in range(max(1, min(below(rng, _LONGEST_RUN + 2) - 1, count // 2))):
            vertices[last - i] += jolt * (900 * scale * amount * amount)
    elif choice == _STRETCH:
        for i in range(count):
            vertices[i] += jolt * (dot(vertices[i], jolt) * amount * 2)
    elif choice == _RESIZE:
        factor = 1 + 3 * amount * amount
        radii[last] = min(
            radii[last] * (factor if backwards else 1 / factor), _LARGEST_RADIUS * bend_scale
        )
    elif choice == _DELETE:
        count -= 1 + (amount > 0.7)
    else:
        added = int(ranges[motif, _POINTS])
        extent = scale * _between(rng, ranges[motif, _SIZE], ranges[motif, _SIZE + 1])
        depth = boldness * _between(rng, ranges[motif, _DEPTH], ranges[motif, _DEPTH + 1])
        if on_edge:
            inside_left, inwards = (
                (area > 0) != backwards,
                jolt.imag + 0.5 < ranges[motif, _INWARDS],
            )
            share = min(extent / longest, 0.85)
            origin, along = corner + edge * ((1 - share) * uniform(rng)), edge * share
            across = along * complex(jolt.real, 1 if inside_left == inwards else -1) * depth
        else:
            count, back = last, vertices[last - 1] - corner
            origin, along = corner, back * min(extent / size(back), 0.6)
            across = edge * min(extent * depth / longest, 0.6)
        if count + added > len(vertices) or (
            on_edge and added > 1 and share < 0.7 * extent / longest
        ):
            return 0
        for k in range(added):
            wobble = complex(uniform(rng) - 0.5, uniform(rng) - 0.5)
            place = shapes[motif, k] + wobble * (0.4 / added)
            vertices[count] = origin + along * place.real + across * place.imag
            radii[count] = bend_scale * _between(
                rng, ranges[motif, _RADIUS], ranges[motif, _RADIUS + 1]
            )
            count += 1
    return count if count >= 3 else 0
