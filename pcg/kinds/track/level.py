"""The level type of a track."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array, FloatArray
from ...core.errors import InputError
from ...core.level import Level
from .car import Car
from .faults import folds
from .plane import Points, chords, millimetres, norm, pairs, plan_of
from .spacing import MAX_LENGTH, MIN_LENGTH, Spline, headings, is_even, is_open, point_count

if TYPE_CHECKING:
    from .batch import TrackBatch

MIN_POINTS, MAX_POINTS = 8, 500_000
MAX_COORDINATE = 1e8
MAX_SIDE_WIDTH = 100.0
_AREA_TOLERANCE = 0.01
_PROFILE_BINS, _PROFILE_WAVES = 256, 48


@dataclass(eq=False, kw_only=True)
class Track(Level):
    """Treat it as immutable: `dataclasses.replace` makes a changed copy.

    Any closed line will do. If its points are uneven or over 5 m apart, they are replaced by even
    ones on a smooth curve through them. Everything is rounded to the millimetre.
    """

    centerline: FloatArray
    """[x, y] or [x, y, height] in metres, in driving order from the start line."""
    widths: FloatArray
    """[right, left] of each point, in metres."""
    car: Car = field(default_factory=Car)

    def __post_init__(self) -> None:
        table = _evened(_validated(np.asarray(self.centerline), np.asarray(self.widths)))
        self.centerline, self.widths = table[:, :-2].copy(), table[:, -2:].copy()

    @cached_property
    def points(self) -> Points:
        """The centre line's plan, as x + iy."""
        return plan_of(self.centerline)

    @property
    def has_heights(self) -> bool:
        return bool(self.centerline.shape[1] == 3)

    @property
    def heights(self) -> FloatArray:
        return self.centerline[:, 2] if self.has_heights else np.zeros(len(self.centerline))

    @cached_property
    def headings(self) -> Points:
        return headings(self.points)

    def beside(self, leftwards: FloatArray | float) -> Points:
        """The line that runs so many metres to the left of the centre line."""
        return np.asarray(self.points + self.headings * 1j * leftwards)

    def across(self, share: float) -> Points:
        """The line that runs this share of the way from the road's right edge to its left."""
        return self.beside(share * self.widths.sum(axis=1) - self.widths[:, 0])

    def place(self, point: int) -> tuple[float, float]:
        """Where a point of the centre line is, as a problem gives it."""
        x, y = self.centerline[point, :2].tolist()
        return round(x, 1), round(y, 1)

    def farthest_outside(self, area: tuple[float, float]) -> tuple[float, float] | None:
        """Where the road is farthest outside the rectangle from (0, 0) to `area`, if it ever is."""
        edges = pairs(np.concatenate([self.across(0), self.across(1)]))
        beyond = np.maximum(-edges, edges - area).max(axis=1)
        x, y = edges[beyond.argmax()].tolist()
        return (round(x, 2), round(y, 2)) if beyond.max() > _AREA_TOLERANCE else None

    @cached_property
    def measured(self) -> TrackBatch:
        """This track alone, as a batch."""
        from .batch import LoadedTracks

        return LoadedTracks(self.kind, [self])

    @property
    def steps(self) -> FloatArray:
        """Metres from each point to the next."""
        return np.asarray(self.measured.steps[0])

    @property
    def distances(self) -> FloatArray:
        """Metres from the start line to each point."""
        return np.asarray(self.steps.cumsum() - self.steps)

    @property
    def curvature(self) -> FloatArray:
        """1 / radius at each point; positive to the left."""
        return np.asarray(self.measured.curvature[0])

    @property
    def speeds(self) -> FloatArray:
        """The car's m/s at each point, on a flying lap of the centre line."""
        return np.asarray(self.measured.lap.speeds[0])

    @cached_property
    def spectrum(self) -> Array:
        """The curvature along the lap as waves, of power 1. The short ones fade, so that tracks
        which nearly match count as alike.
        """
        turned = np.append(0, (self.curvature * self.steps).cumsum())
        places = np.linspace(0, len(turned) - 1, _PROFILE_BINS + 1)
        bins = np.diff(np.interp(places, range(len(turned)), turned))
        waves = np.fft.rfft(bins)[:_PROFILE_WAVES] * np.linspace(1, 0, _PROFILE_WAVES, False)
        power = 2 * (abs(waves) ** 2).sum() - abs(waves[0]) ** 2  # Negative waves count too.
        return np.asarray(waves / (np.sqrt(power) or 1.0))

    @cached_property
    def racing_line(self) -> FloatArray:
        """[x, y] abreast of each point of the centre line."""
        from .racing_line import racing_line

        return millimetres(pairs(racing_line(self)))


def _validated(centerline: FloatArray, widths: FloatArray) -> FloatArray:
    """A row of coordinates and widths for each point."""
    if not MIN_POINTS <= len(centerline) <= MAX_POINTS:
        raise InputError(
            f"a track needs from {MIN_POINTS} to {MAX_POINTS:,} points; got {len(centerline):,}"
        )
    if centerline.shape[1:] not in ((2,), (3,)):
        raise InputError(
            "every point is [x, y], or every point is [x, y, height]", place="centerline"
        )
    if widths.shape != (len(centerline), 2):
        raise InputError(
            f"give [right, left] for each of the {len(centerline)} points", place="widths"
        )
    in_range = (np.abs(centerline) <= MAX_COORDINATE).all(axis=1)
    if not in_range.all():
        point = in_range.argmin()
        raise InputError(
            f"point {point} is at {centerline[point].tolist()}",
            f"a coordinate is a number of metres within ±{MAX_COORDINATE:g}",
        )
    sound = ((widths >= 0) & (widths <= MAX_SIDE_WIDTH)).all(axis=1) & (widths.sum(axis=1) > 0.01)
    if not sound.all():
        point = sound.argmin()
        raise InputError(
            f"point {point} has the widths {widths[point].tolist()}",
            f"each is from 0 to {MAX_SIDE_WIDTH:g} m, and not both 0",
        )
    length = norm(chords(plan_of(centerline))).sum()
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        raise InputError(
            f"the track is {length:.6g} m long, and must be from {MIN_LENGTH:g} m to "
            f"{MAX_LENGTH / 1000:g} km",
            "give x and y in metres",
        )
    return millimetres(np.column_stack([centerline, widths]))


def _evened(table: FloatArray) -> FloatArray:
    """An open loop stays as it is, for verification to report. A repeated first point closes it."""
    steps = norm(chords(plan_of(table)))
    was_open = is_open(steps)
    table, steps = table[steps > 0], steps[steps > 0]
    if len(table) < MIN_POINTS:
        raise InputError(f"a track needs at least {MIN_POINTS} different points; got {len(table)}")
    if was_open or is_even(steps):
        return table
    loop = plan_of(table)
    spline = Spline(loop, headings(loop))
    # The usual steps would round off a short bend that folds, and so hide it from verification.
    count = point_count(np.array(spline.length), finest=folds(loop, table[:, -2:]))
    places = spline.even_places(int(count))
    knots = np.arange(len(table))
    rest = [np.interp(places, knots, column, period=len(table)) for column in table.T[2:]]
    return millimetres(np.column_stack([pairs(spline.at(places)), *rest]))
