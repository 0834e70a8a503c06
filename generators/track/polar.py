"""Control points round a centre."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
import numpy as np

from pcg.core.arrays import Array, IntArray
from pcg.core.brief import Brief
from pcg.core.genome import Reals
from pcg.core.validation import about
from pcg.kinds.track.plane import Points, unit
from pcg.kinds.track.spacing import Spline

from .base import TrackGenerator, TrackOptions
from .site import SITE_GENES

_RADIUS, _ANGLE, _SLOPE = (0.25, 1.0), (-0.4, 0.4), (-1.2, 1.2)
"""A point's genes. The angle is within its own sector; the slope is outwards over sideways."""
_USUAL_POINTS, _WIDTHS_A_POINT = 12, 8

Count = Annotated[int, msgspec.Meta(ge=4, le=100)]


class PolarOptions(TrackOptions):
    points: Annotated[Count | None, about("Control points: 12, or fewer on a short lap")] = None


class Polar(TrackGenerator):
    """The classic: a curve through points given by radius, angle and slope. Always star-like."""

    name = "track.polar"
    Options = PolarOptions
    style_budget = 1_000
    search = {"algorithm": "de"}

    def __init__(self, brief: Brief, options: PolarOptions) -> None:
        super().__init__(brief, options)
        room = int(self.length / self.width / _WIDTHS_A_POINT)
        self._sectors = options.points or max(4, min(room, _USUAL_POINTS))
        bounds = [self.lengths, *[_RADIUS, _ANGLE, _SLOPE] * self._sectors]
        site = self.site_genes.low, self.site_genes.high
        self.genome = Reals(*np.hstack([np.transpose(bounds), site]))

    def trace(self, genomes: Array, counts: IntArray, points: Points) -> None:
        sectors = self._sectors
        radii, angles, slopes = (genomes[:, 1 + gene : -SITE_GENES : 3] for gene in range(3))
        # Rounded, because sines differ between machines in the last bit.
        spokes = np.exp(2j * np.pi * (np.arange(sectors) + angles) / sectors).round(8)
        directions = unit(spokes * 1j + spokes * slopes)
        for row, count in enumerate(counts.tolist()):
            spline = Spline(spokes[row] * radii[row], directions[row])
            scale = genomes[row, 0] / spline.length
            points[row, :count] = spline.at(spline.even_places(count)) * scale

    def style(self) -> Mapping[str, Any]:
        return {
            "length": self.drawn(*self.first_lengths),
            "longest_straight": self.drawn(0.1 * self.length, 0.16 * self.length, 2),
            "min_radius": self.drawn(14 * self.bend_scale, 30 * self.bend_scale),
            "straight_share": self.drawn(0.45, 0.65),
            "folding": self.drawn(1.1, 1.35),
        }
