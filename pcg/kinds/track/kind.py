"""A track's JSON, guarantees, limits and difference."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import numpy as np

from ...core.brief import Brief, Limit
from ...core.errors import InputError
from ...core.kind import Kind
from ...core.level import Problem
from ...core.validation import Table, about, convert
from . import markers
from .batch import LoadedTracks, TrackBatch
from .car import Car, car_of
from .faults import OVERLAP, TOO_TIGHT, faults
from .level import Track
from .spacing import MAX_LENGTH, MIN_LENGTH, is_open

if TYPE_CHECKING:
    from PIL.Image import Image

_PLACES_LISTED = 10
_SHIFTS = 2048
"""Places along the lap at which two tracks are matched."""


class _TrackFile(msgspec.Struct):
    centerline: list[Annotated[list[float], msgspec.Meta(min_length=2, max_length=3)]]
    widths: list[tuple[float, float]]
    car: Car | str | None = None


class TrackKind(Kind[Track]):
    """A closed race track, in metres."""

    name = "track"
    level_type = Track
    default_generator = "track.corners"
    default_formats = ("json", "png")
    headline = ("length", "lap_time", "corners", "longest_straight", "difficulty")
    example_require = {"length": {"min": 4000, "max": 5500}, "longest_straight": {"min": 700}}

    class Settings(Table):
        car: Annotated[
            Car | str | None,
            about(
                '"kart", "road", "formula", or a table of mass, width, top_speed, drag, grip, '
                "cornering and engine"
            ),
        ] = None

    def to_json(self, level: Track) -> dict[str, Any]:
        return {
            "centerline": level.centerline.tolist(),
            "widths": level.widths.tolist(),
            "car": msgspec.to_builtins(level.car),
            **markers.to_json(level),
            "racing_line": level.racing_line.tolist(),
        }

    def from_json(self, data: dict[str, Any]) -> Track:
        file = convert(data, _TrackFile)
        for number, point in enumerate(file.centerline):
            if len(point) != len(file.centerline[0]):
                raise InputError(
                    "give every point a height, or none", place=f"centerline[{number}]"
                )
        centerline, widths = np.array(file.centerline), np.array(file.widths)
        return Track(kind=self, centerline=centerline, widths=widths, car=car_of(file.car))

    def file_types(self) -> list[Any]:
        return [_TrackFile]

    def identity(self, level: Track) -> bytes:
        table = np.column_stack([level.centerline, level.widths]).astype("<f8")
        return table.tobytes() + msgspec.json.encode(level.car)

    def difference(self, first: Track, second: Track) -> float:
        """1 less the correlation of the two curvature profiles, wherever the laps match best."""
        matches = np.fft.irfft(first.spectrum * second.spectrum.conj(), _SHIFTS)
        return round(min(1.0, max(0.0, 1 - float(matches.max()) * _SHIFTS)), 6)

    def size_problems(self, level: Track, wanted: tuple[int, int]) -> list[Problem]:
        """A track's size is the area, in metres, that its road must lie in."""
        if (at := level.farthest_outside(wanted)) is None:
            return []
        message = "the recipe's size is {}x{} m, but the road reaches ({:g}, {:g})"
        return [Problem("size", message.format(*wanted, *at), at)]

    def batch(self, levels: Sequence[Track]) -> TrackBatch:
        batch = LoadedTracks(self, levels)
        batch.flaws = np.array([len(self.verify(level)) for level in levels], float)
        return batch

    def with_settings(self, level: Track, settings: Any) -> Track:
        return dataclasses.replace(level, car=car_of(settings.car)) if settings.car else level

    def verify(self, level: Track, *, generated: bool = False) -> list[Problem]:
        if is_open(level.steps):
            message = (
                f"the loop is open: it ends {level.steps[-1]:.0f} m from its first point. Add the "
                "missing points, or repeat the first one if a straight is meant"
            )
            return [Problem("open_loop", message, level.place(-1))]
        flags, count = faults(level.measured, level.across(0.5)[None], 1.0), len(level.points)
        problems = []
        for flag, code, message in (
            (OVERLAP, "overlap", "the road runs into itself"),
            (TOO_TIGHT, "too_tight", "the bend is so tight that the road's inner edge folds over"),
        ):
            runs = level.measured.runs((flags & flag).view(np.int8))
            runs = runs.where(runs.label != 0)
            middles = (runs.first + (runs.last - runs.first) % count // 2) % count
            for point in middles[:_PLACES_LISTED].tolist():
                where = f"{level.distances[point]:.0f} m into the lap"
                problems.append(Problem(code, f"{message}, {where}", level.place(point)))
        behind, ahead = markers.straight_around_start(level)
        if generated and (behind < markers.START_BEHIND or ahead < markers.START_AHEAD):
            problems.append(Problem("too_tight", "the start is in a bend", level.place(0)))
        return problems

    def limits(self, brief: Brief) -> Mapping[str, Limit]:
        car, length = car_of(brief.settings.car), brief.band("length")
        longest = min(length.high, MAX_LENGTH)
        cramped = f"a lap of {longest:g} m has room for no more. Lower it, or raise the length"
        start = markers.START_BEHIND + markers.START_AHEAD
        limits = {
            "length": Limit("change the figure, which is in metres", MIN_LENGTH, MAX_LENGTH),
            "min_radius": Limit(cramped, high=longest / math.tau),
            "longest_straight": Limit(cramped, high=longest / 2),
            "top_speed": Limit("the car is no faster; set car.top_speed", high=car.top_speed),
            "lap_time": Limit(
                "that is the whole lap at the car's top speed. Shorten the lap, or change the car",
                low=max(length.low, MIN_LENGTH) / car.top_speed,
            ),
        }
        if brief.band("longest_straight").high < start:
            limits["longest_straight"] = Limit("the starting grid needs that much", low=start)
        return limits

    def picture(self, level: Track, *, width: int | None = None, route: bool = False) -> Image:
        from .picture import draw

        return draw(level, width, route)

    def preview(self, level: Track, columns: int) -> str | None:
        from .terminal import markup

        return markup(level, columns)
