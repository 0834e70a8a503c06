"""Single changes to a polygon: a motif from motifs.toml is added, or what is there is reshaped."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pcg.core.arrays import Array, FloatArray
from pcg.core.kernel import kernel
from pcg.core.validation import read_toml
from pcg.kinds.track.plane import cross, dot, size
from pcg.rng import Rng, below, uniform

from .fillets import Polygon

_MOVE, _STRETCH, _RESIZE, _DELETE, _FIRST_MOTIF = range(5)
_MOST_POINTS = 6
_LONGEST_RUN = 6
_LARGEST_RADIUS = 700.0
_MOTIF = np.dtype(
    [("on_edge", int), ("inwards", float), ("length", int), ("points", complex, _MOST_POINTS)]
    + [(f"{name}_range", float, 2) for name in ("size", "depth", "radius")]
)


class Sizes(NamedTuple):
    scale: float
    bend_scale: float
    least_radius: float
    near_gap: float
    """Metres between the edges of a chicane."""
    far_gap: float
    """Metres between any others."""
    breadth: float
    """Metres from south to north: the area's shorter side."""


class Stage(NamedTuple):
    odds: FloatArray
    """The chance of each edit or an earlier one: the four that reshape, and then the motifs."""
    motifs: Array
    grows: bool
    """Whether it goes on until the polygon has enough vertices, or else has had enough edits."""


@functools.cache
def stages() -> tuple[Stage, Stage, Stage]:
    """Laying out a fresh lap, adding its details, and mutating it."""
    tables = read_toml(Path(__file__).with_name("motifs.toml")).values()
    motifs = np.array([_motif(table) for table in tables], _MOTIF)

    def stage(reshaping: list[int], weight: str, grows: bool) -> Stage:
        odds = np.cumsum(reshaping + [table[weight] for table in tables])
        return Stage(odds / odds[-1], motifs, grows)

    layout, detail = stage([3, 0, 0, 0], "layout", True), stage([0, 0, 0, 0], "detail", True)
    return layout, detail, stage([14, 3, 7, 7], "detail", False)


def _motif(table: dict[str, Any]) -> tuple[Any, ...]:
    points = [complex(*point) for point in table["points"]]
    shape = len(points), np.pad(points, (0, _MOST_POINTS - len(points)))
    ranges = table["size"], table["depth"], table["radius"]
    return table["on"] == "edge", table.get("inwards", 0.5), *shape, *ranges


@kernel(allocates=False)
def _between(rng: Rng, bounds: FloatArray) -> float:
    """Leans towards the lower bound, as the sizes of real bends do."""
    share = uniform(rng)
    return float(bounds[0] + (bounds[1] - bounds[0]) * share * (1 + share) / 2)


@kernel(allocates=False)
def edit(old: Polygon, new: Polygon, stage: Stage, sizes: Sizes, boldness: float, rng: Rng) -> int:
    """Writes a changed copy of `old` to `new`. Returns its count of vertices, or 0 if it cannot."""
    count = len(old)
    choice, draw = 0, uniform(rng)
    while stage.odds[choice] <= draw:
        choice += 1
    motif = stage.motifs[max(choice - _FIRST_MOTIF, 0)]
    on_edge = choice >= _FIRST_MOTIF and motif.on_edge != 0

    # The copy starts after a chosen edge, and runs either way round. Every edit is then made at
    # the end of the list, where vertices are easy to add and drop, and in either direction.
    first, longest = 0, 0.0
    for _ in range(3 if on_edge else 1):
        rival = below(rng, count)
        span = size(old[rival].at - old[rival - 1].at)
        if span > longest:
            first, longest = rival, span
    backwards = below(rng, count * 2) % 2
    area = 0.0
    for i in range(count):
        area += cross(old[i - 1].at, old[i].at)
        source = (first - 1 - i if backwards else first + i) % count
        new[i].at, new[i].radius = old[source].at, old[source].radius
    last = count - 1
    corner = new[last].at
    edge = new[0].at - corner
    jolt = complex(uniform(rng) - 0.5, uniform(rng) - 0.5)
    amount = boldness * uniform(rng)

    if choice == _MOVE:
        for i in range(max(1, min(below(rng, _LONGEST_RUN + 2) - 1, count // 2))):
            new[last - i].at += jolt * (900 * sizes.scale * amount * amount)
    elif choice == _STRETCH:
        for i in range(count):
            new[i].at += jolt * (dot(new[i].at, jolt) * amount * 2)
    elif choice == _RESIZE:
        factor = 1 + 3 * amount * amount
        radius = new[last].radius * (factor if backwards else 1 / factor)
        new[last].radius = min(radius, _LARGEST_RADIUS * sizes.bend_scale)
    elif choice == _DELETE:
        count -= 1 + (amount > 0.7)
    else:
        added, extent = motif.length, sizes.scale * _between(rng, motif.size_range)
        depth = boldness * _between(rng, motif.depth_range)
        if on_edge:
            inside_left, inwards = (area > 0) != backwards, jolt.imag + 0.5 < motif.inwards
            share = min(extent / longest, 0.85)
            origin, along = corner + edge * ((1 - share) * uniform(rng)), edge * share
            across = along * complex(jolt.real, 1 if inside_left == inwards else -1) * depth
        else:
            count, back = last, new[last - 1].at - corner
            origin, along = corner, back * min(extent / size(back), 0.6)
            across = edge * min(extent * depth / longest, 0.6)
        cramped = on_edge and added > 1 and share < 0.7 * extent / longest
        if cramped or count + added > len(new):
            return 0
        for k in range(added):
            wobble = complex(uniform(rng) - 0.5, uniform(rng) - 0.5)
            place = motif.points[k] + wobble * (0.4 / added)
            new[count].at = origin + along * place.real + across * place.imag
            new[count].radius = sizes.bend_scale * _between(rng, motif.radius_range)
            count += 1
    return count if count >= 3 else 0
