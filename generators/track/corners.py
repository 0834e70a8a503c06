"""A polygon with rounded corners."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pcg.arrays import Array, IntArray
from pcg.kinds.track.plane import Points
from pcg.plugin.genome import Reals
from pcg.recipe.brief import Brief

from .base import USUAL_LENGTH, TrackGenerator, TrackOptions
from .fillets import trace
from .outline import Outline, Rules

_USUAL_VERTICES = 23


class Corners(TrackGenerator):
    """Straights and arcs on a polygon: it folds like a real circuit, and always closes."""

    name = "track.corners"
    genome: Outline
    search = {"algorithm": "es", "lambda": 32}
    style_budget = 1_500

    def __init__(self, brief: Brief, options: TrackOptions) -> None:
        super().__init__(brief, options)
        self._circuits = self.length / self.scale / USUAL_LENGTH
        """How many usual circuits' worth of bends the lap has."""
        least_radius = max(self.least_radius, brief.band("min_radius").low)
        far_gap = self.width * (1.5 + 2.7 * min(self.scale, 1))
        rules = Rules(self.scale, float(least_radius), 1.3 * self.width, far_gap)
        corners = brief.band("corners").clamp(0.65 * _USUAL_VERTICES * self._circuits)
        vertices = max(8, round(min(corners / 0.65, self.length / self.width)))
        lengths = Reals(*self.lengths), Reals(*self.first_lengths)
        self.genome = Outline(rules, vertices, *lengths, self.site_genes)

    def trace(self, genomes: Array, counts: IntArray, points: Points) -> None:
        trace(genomes, counts, points, self.scale, *self.genome.scratch())

    def style(self) -> Mapping[str, Any]:
        """Targets within the range of real circuits, drawn afresh for each track."""
        drawn, many, scale = self.drawn, self._circuits, self.scale
        straight = min(self.length / USUAL_LENGTH, 1.6 * max(scale, 1))
        style = {
            "length": drawn(*self.first_lengths),
            "longest_straight": drawn(560 * straight, 1120 * straight, 2),
            "min_radius": drawn(10.5 * scale, 19 * scale),
            "corners": drawn(11 * many, 19 * many),
            "fast_corners": drawn(0, 4 * many, 0.5),
            "hairpins": drawn(0.6 * many, 4.4 * many, 0.7),
            "total_turning": drawn(1 + 1.8 * many, 1 + 3.8 * many, 1.5),
            "straight_share": drawn(0.52, 0.69, 1.5),
            "gentle_share": drawn(0.07, 0.155),
            "folding": drawn(1.15, 1.65, 0.7),
            "elongation": drawn(0.12, 0.85, 1.6),
            "roundness": drawn(0.09, 0.31, 2.5),
            "side_by_side": drawn(0.05, 0.45, 0.3),
        }
        return style
