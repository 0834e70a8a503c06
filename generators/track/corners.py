"""A polygon with rounded corners."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from pcg.core.arrays import Array, IntArray
from pcg.core.brief import Brief, Limit
from pcg.core.genome import Reals
from pcg.kinds.track import Track
from pcg.kinds.track.plane import Points

from .base import USUAL_LENGTH, TrackGenerator, TrackOptions
from .edits import Sizes
from .fillets import trace
from .outline import USUAL_VERTICES, Outline

_CORNERS_A_VERTEX = 0.65
_USUAL_BREADTH = 400.0
"""Metres. A narrower area gets smaller esses and loops."""
_MOST_VERTICES = 200
"""Of a fresh polygon. Growing one takes time with the cube of this."""


class Corners(TrackGenerator):
    """Straights and arcs on a polygon: it folds like a real circuit, and always closes."""

    name = "track.corners"
    genome: Outline
    search = {"algorithm": "es", "lambda": 32}
    style_budget = 1_700

    def __init__(self, brief: Brief, options: TrackOptions) -> None:
        super().__init__(brief, options)
        self._circuits = self.length / self.scale / USUAL_LENGTH
        """How many usual circuits' worth of bends the lap has."""
        least_radius = max(self.least_radius, brief.band("min_radius").low)
        breadth = float(min(self.area))
        scale = min(self.scale, breadth / _USUAL_BREADTH)
        gaps = 1.3 * self.width, self.width * (1.5 + 2.7 * scale)
        sizes = Sizes(scale, self.bend_scale, float(least_radius), *gaps, breadth)
        corners = brief.band("corners").clamp(_CORNERS_A_VERTEX * USUAL_VERTICES * self._circuits)
        vertices = max(
            8, round(min(corners / _CORNERS_A_VERTEX, self.length / self.width, _MOST_VERTICES))
        )
        lengths = Reals(*self.lengths), Reals(*self.first_lengths)
        self.genome = Outline(sizes, vertices, *lengths, self.site_genes)

    def trace(self, genomes: Array, counts: IntArray, points: Points) -> None:
        trace(genomes, counts, points, self.bend_scale, self.genome.room())

    def encode(self, level: Track) -> Array:
        return self.genome.encode(level)

    def limits(self) -> Mapping[str, Limit]:
        room = Limit("the lap has room for no more. Lower it", high=self.genome.capacity)
        return {**super().limits(), "corners": room, "hairpins": room}

    def style(self) -> Mapping[str, Any]:
        """Targets within the range of real circuits, drawn afresh for each track."""
        drawn, many, bend = self.drawn, self._circuits, self.bend_scale
        # A kart track is tighter and more compact than a circuit. A road course has more fast
        # bends for its length, and fewer hairpins.
        kart, few = max(1 - self.scale, 0), min(many, math.sqrt(many))
        straight = min(self.length / USUAL_LENGTH, 1.6 * max(self.scale, 1))
        turning, flat_out = (many + few) / 2 * (1 + kart), 1 - 0.6 * kart
        return {
            "length": drawn(*self.first_lengths),
            "longest_straight": drawn(560 * straight, 1120 * straight, 2),
            "min_radius": drawn(10.5 * bend + 2 * kart, 19 * bend + 2 * kart),
            "corners": drawn(11 * many, 19 * many),
            "fast_corners": drawn(0, 4 * many * many / few, 0.5),
            "hairpins": drawn(0.6 * few + 2 * kart, 4.4 * few + 2 * kart, 0.7),
            "total_turning": drawn(1 + 1.9 * turning, 1 + 3.8 * turning, 1.5),
            "straight_share": drawn(0.52 * flat_out, 0.69 * flat_out, 1.5),
            "gentle_share": drawn(0.07, 0.155),
            "folding": drawn(1.15 + 0.2 * kart, 1.7, 0.7),
            "elongation": drawn(0.05, 0.84 - 0.3 * kart, 1.6),
            "roundness": drawn(0.06 + 0.26 * kart, 0.34 + 0.1 * kart, 2.5),
            "side_by_side": drawn(0.05, 0.45, 0.3),
        }
