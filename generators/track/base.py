"""What the track genotypes share: the lap's scale, and putting a bare loop on its site."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from pcg.core.arrays import Array, IntArray
from pcg.core.brief import Brief, Limit
from pcg.core.errors import InputError
from pcg.core.generator import Generator, OptionCheck
from pcg.core.genome import Reals
from pcg.core.validation import Table, about
from pcg.kinds.track.car import car_of
from pcg.kinds.track.plane import Points
from pcg.kinds.track.spacing import MAX_LENGTH, point_count

from .checks import area_problems, direction_problems, hill_problems, width_problems
from .site import MARGIN, SITE_GENES, STEEPEST, SitedTracks, orient

USUAL_LENGTH = 4800.0
_USUAL_WIDTH = 12.0
_SHORTEST, _FULL_SIZE = 200.0, 4000.0
_LARGEST_PLAN = 14_000.0
"""A longer lap gets larger bends, not more of them."""
_POINTS_IN_A_BATCH = 2**18
_LEEWAY = 1.002
"""A length gene may pass the required band, since the sampled line is a little shorter."""

Width = Annotated[float, msgspec.Meta(ge=1, le=60)]
Height = Annotated[float, msgspec.Meta(ge=0, le=2000)]
Side = Annotated[float, msgspec.Meta(gt=0, le=1e6)]


class TrackOptions(Table):
    width: Annotated[
        Width | None, about("The road's width in metres: 12, or less on a short lap")
    ] = None
    area: Annotated[
        tuple[Side, Side] | None, about("Fit the road in [width, height] metres, as `size` does")
    ] = None
    direction: Annotated[
        Literal["either", "clockwise", "counterclockwise", "anticlockwise"],
        about("Which way round the lap is driven: clockwise, counterclockwise or either"),
    ] = "either"
    hills: Annotated[
        Height | None,
        about("Metres from the lowest point to the highest: 0, unless climb is asked for"),
    ] = None


def _area_of(brief: Brief, options: TrackOptions) -> tuple[float, float] | None:
    size = brief.size if any(brief.size) else None
    if size and options.area and size != options.area:
        raise InputError(
            "it is {}x{}, but options.area is {:g}x{:g}, and they mean the same".format(
                *size, *options.area
            ),
            "leave one of them out",
            place="size",
        )
    return options.area or size


class TrackGenerator(Generator):
    """A genotype traces a bare loop. Its rows end in `site_genes`, for the direction and hills."""

    Options = TrackOptions

    def __init__(self, brief: Brief, options: TrackOptions) -> None:
        super().__init__(brief, options)
        self.car = car_of(brief.settings.car)
        self.area = _area_of(brief, options) or (math.inf, math.inf)
        self.length = self._likely_length()
        """About how long the lap will be."""
        short = min(self.length / _FULL_SIZE, 1)
        self.scale = max(short * (1.5 - short / 2), self.length / _LARGEST_PLAN)
        """The size of its esses and loops, where 1 is a full-size circuit's."""
        self.bend_scale = max(math.sqrt(self.scale), self.scale)
        """The size of its radii. A kart track's shrink less than its layout."""
        self.width = options.width or round(_USUAL_WIDTH * min(max(self.bend_scale, 0.5), 1))
        if min(self.area) < 4 * self.width or max(self.area) < _SHORTEST / 2:
            raise InputError(
                f"it is in metres, and a track with a road {self.width:g} m wide needs at least "
                f"{_SHORTEST / 2:g}x{4 * self.width:g}",
                place="options.area" if options.area else "size",
            )
        self.least_radius = 1.08 * MARGIN * self.width / 2
        """A little over what folds the road, since the sampled line cuts its corners."""
        band = brief.band("length")
        self.lengths = self._lengths(0.25, 4) if band.low > 0 else self._lengths(0.5, 2)
        """The least and the most that the search may try."""
        self.first_lengths = self._lengths(0.75, 1.25)
        self.batch_limit = max(8, min(256, int(_POINTS_IN_A_BATCH * 5 / self.lengths[1])))

        hills = (options.hills or 0.0,) * 2
        if options.hills is None and brief.mentions("climb"):
            hills = 0.0, self.length * STEEPEST / 6
        sense = {"either": (-1, 1), "clockwise": (-1, -1)}.get(options.direction, (1, 1))
        waves = [(-1, 1)] * (SITE_GENES - 2)
        self.site_genes = Reals(*np.transpose([sense, hills, *waves]))

    @classmethod
    def option_checks(cls, brief: Brief, options: TrackOptions) -> Mapping[str, OptionCheck]:
        area = _area_of(brief, options)
        return {
            "width": lambda track: width_problems(track, options.width),
            "area": lambda track: area_problems(track, area),
            "direction": lambda track: direction_problems(track, options.direction),
            "hills": lambda track: hill_problems(track, options.hills),
        }

    def trace(self, genomes: Array, counts: IntArray, points: Points) -> None:
        """Fill each row of `points` with `counts` evenly spaced ones. Gene 0 is the length."""
        raise NotImplementedError

    def express(self, genomes: Array) -> SitedTracks:
        genomes, genes = genomes.copy(), genomes[:, -SITE_GENES:].copy()
        fits, room = np.empty(len(genomes)), [side - self.width - 0.01 for side in self.area]
        # A lap that had to shrink to fit the area is traced again, to space its points as usual.
        for _ in range(2):
            counts = point_count(genomes[:, 0])
            points = np.zeros((len(genomes), counts.max()), complex)
            self.trace(genomes, counts, points)
            orient(points, counts, genes, room[0], room[1], fits)
            if fits.min() == 1:
                break
            genomes[:, 0] *= fits
        return SitedTracks(self.kind, points, counts, genes, self.width, self.car)

    def limits(self) -> Mapping[str, Limit]:
        width, (across, up) = self.width, self.area
        room = f"a road {width:g} m wide fills the area before that. Raise the area"
        limits = {
            "min_radius": Limit(
                f"a road {width:g} m wide would fold. Lower options.width", low=self.least_radius
            ),
            "length": Limit(room, high=across * up / width),
            "longest_straight": Limit("the area is no longer", high=math.hypot(across, up)),
        }
        if self.brief.band("length").high < _SHORTEST:
            limits["length"] = Limit("the starting grid and two bends need that much", _SHORTEST)
        if (hills := self.options.hills) is not None:
            limits["climb"] = Limit(f"options.hills is {hills:g}", hills, math.inf if hills else 0)
        return limits

    def drawn(self, low: float, high: float, weight: float = 1.0) -> dict[str, Any]:
        """A style target that is drawn afresh for each track."""
        return {"draw": [round(low, 2), round(high, 2)], "weight": weight}

    def _likely_length(self) -> float:
        band = self.brief.band
        length = min(USUAL_LENGTH, 1.7 * sum(self.area))
        length = max(
            length,
            4 * band("longest_straight").low,
            200 * band("corners").low,
            600 * band("hairpins").low,
            9000 * band("difficulty").low,
            40 * band("min_radius").low,
            20 * max(band("climb").low, 2 * (self.options.hills or 0)),
        )
        # A car averages about half its top speed, and less where the bends are smaller.
        pace = self.car.top_speed / 2
        length = pace * band("lap_time").clamp(length / pace)
        objective = self.brief.objectives.get("length")
        if objective and objective.goal == "target":
            length = sum(objective.targets) / 2
        return min(max(band("length").clamp(length), _SHORTEST), MAX_LENGTH)

    def _lengths(self, least: float, most: float) -> tuple[float, float]:
        band = self.brief.band("length")
        low = max(least * self.length, band.low, _SHORTEST)
        return low, max(low, min(most * self.length, band.high * _LEEWAY, MAX_LENGTH))
