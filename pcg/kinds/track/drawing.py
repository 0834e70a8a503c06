"""A track's map as plain shapes, in pixels from the top left, for PNG and SVG to render."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...core.arrays import FloatArray
from . import markers
from .level import Track
from .plane import Points, norm, plan_of, unit

WIDTH = 1200
GRASS, VERGE, WHITE, KERB, INK = "#17261f", "#263d30", "#f4efe1", "#e5323b", "#101014"

_SLOW_TO_FAST = [(70, 60, 190), (40, 140, 235), (40, 200, 175), (175, 225, 70), (255, 214, 60)]
_SHADES = 32
_ROAD_SHARE = 0.013
"""Of the picture's width. A narrower road is drawn wider than it is, up to `_WIDEST` times."""
_WIDEST = 1.8
_THUMBNAIL = 400


class Area(NamedTuple):
    points: Points
    colour: str


class Line(NamedTuple):
    points: Points
    colour: str
    width: float


class Label(NamedTuple):
    centre: complex
    text: str
    size: float


Shape = Area | Line | Label


class Drawing:
    """Road coloured by speed, kerbs, start line and grid, corner numbers, and the two scales."""

    def __init__(self, track: Track, width: int | None, route: bool) -> None:
        self._track, self._route = track, route
        self.width = width or WIDTH
        self._font_size = max(self.width / 80, 10)
        edges = np.append(track.across(0), track.across(1))
        low = complex(edges.real.min(), edges.imag.min())
        extent = complex(edges.real.max(), edges.imag.max()) - low
        self.height = max(1, self.width * (4 if extent.imag > extent.real else 2) // 3)
        self._scale = min(0.88 * self.width / extent.real, 0.76 * self.height / extent.imag)
        self._middle = low + extent / 2
        road = track.widths.sum(axis=1).mean() * self._scale
        self._widening = float(np.clip(_ROAD_SHARE * self.width / road, 1, _WIDEST))
        self._road = road * self._widening
        self._right, self._left = (self._across(share) for share in (0.0, 1.0))

    def shapes(self) -> Iterator[Shape]:
        centre = self._across(0.5)
        yield Line(np.append(centre, centre[:2]), VERGE, 2.4 * self._road)
        yield from self._kerbs()
        yield from self._surface()
        if self._route:
            line = self._widened(plan_of(self._track.racing_line))
            yield Line(np.append(line, line[0]), INK, self._road / 7)
        yield from self._start()
        if self.width >= _THUMBNAIL:
            yield from self._numbers(centre)
        yield from self._scale_bar()
        yield from self._speed_key()

    def _pixels(self, metres: Points) -> Points:
        middle = complex(self.width / 2, self.height * 0.46)
        return np.asarray(middle + (metres - self._middle).conj() * self._scale)

    def _across(self, share: float) -> Points:
        return self._widened(self._track.across(share))

    def _widened(self, line: Points) -> Points:
        """A line that has a point abreast of each of the track's, on the road as it is drawn."""
        return self._pixels(self._track.points + (line - self._track.points) * self._widening)

    def _kerbs(self) -> Iterator[Shape]:
        lined = markers.kerbs(self._track)
        stripe = max(1, round(0.3 * self._road / (self._track.steps.mean() * self._scale)))
        for side, (edge, outwards) in enumerate(((self._right, -0.24), (self._left, 1.24))):
            outer, middle = self._across(outwards), self._across(0.5)
            yield Line(np.append(edge, edge[:2]), WHITE, self._road / 7)
            for point in np.flatnonzero(lined[:, side]).tolist():
                ends = [point, (point + 1) % len(edge)]
                colour = KERB if point // stripe % 2 else WHITE
                yield Area(np.append(middle[ends], outer[ends[::-1]]), colour)

    def _surface(self) -> Iterator[Shape]:
        shades = (self._track.speeds / self._track.car.top_speed * (_SHADES - 1)).round()
        count = len(shades)
        # Short pieces keep each polygon simple. They overlap, so that no seam shows.
        firsts = np.union1d(np.flatnonzero(np.diff(shades)) + 1, range(0, count, 32)).tolist()
        for first, end in zip(firsts, [*firsts[1:], count], strict=True):
            piece = np.arange(first, end + 2) % count
            outline = np.append(self._right[piece], self._left[piece[::-1]])
            yield Area(outline, _shade(shades[first]))

    def _start(self) -> Iterator[Shape]:
        across = self._left[0] - self._right[0]
        ahead = across * 1j
        for point, leftwards in markers.grid(self._track):
            at = self._widened(self._track.beside(leftwards))[point]
            yield Line(at + np.array([-0.12, 0.12]) * across, INK, self._road / 12)
        square = np.array([0, 1, 1 + 1j, 1j]) * across / 4
        for column, row in np.ndindex(8, 2):
            corner = self._right[0] + across * (column - 2) / 4 + ahead * row / 4
            yield Area(corner + square, WHITE if (column + row) % 2 else INK)
        arrow = np.array([1.3, 0.55j, 0.25, -0.55j]) * unit(ahead) * self._font_size * 0.8
        outwards = -across * np.sign(self._track.curvature.sum())
        middle = self._right[0] + across / 2
        yield Area(middle + outwards * 1.2 + unit(outwards) * self._font_size * 0.7 + arrow, WHITE)

    def _numbers(self, centre: Points) -> Iterator[Shape]:
        """A corner's number goes in the first free place beside its apex, if there is one."""
        taken = centre
        away = self._road / 2 + 1.15 * self._font_size
        for number, corner in enumerate(markers.corners(self._track), 1):
            outwards = self._track.headings[corner.apex].conj() * 1j * np.sign(corner.turn)
            offsets = away * outwards * np.array([1, 0.8 + 0.6j, 0.8 - 0.6j, -1])
            places = centre[corner.apex] + offsets
            room: FloatArray = norm(places[:, None] - taken).min(axis=1)
            if room.max() > 0.85 * away:
                place = places[np.argmax(room > 0.85 * away)]
                taken = np.append(taken, place)
                yield Label(place, str(number), self._font_size)

    def _scale_bar(self) -> Iterator[Shape]:
        rounded = (digit * 10**power for power in range(6) for digit in (1, 2, 5))
        metres = max((m for m in rounded if m * self._scale < self.width / 5), default=1)
        left, span = complex(0.05 * self.width, 0.96 * self.height), metres * self._scale
        tick = -0.4j * self._font_size
        yield Line(left + np.array([tick, 0, span, span + tick]), WHITE, self._font_size / 8)
        text = f"{metres} m" if metres < 1000 else f"{metres // 1000} km"
        yield Label(left + span / 2 - 0.9j * self._font_size, text, self._font_size)

    def _speed_key(self) -> Iterator[Shape]:
        left, span = complex(0.72 * self.width, 0.96 * self.height), 0.2 * self.width
        patch = np.array([0, 1.5, 1.5, 0]) * span / _SHADES
        patch = patch - np.array([0, 0, 0.4j, 0.4j]) * self._font_size
        for shade in range(_SHADES):
            yield Area(left + span * shade / _SHADES + patch, _shade(shade))
        above = left - 1.1j * self._font_size
        yield Label(above, "0", self._font_size)
        yield Label(above + span, f"{self._track.car.top_speed * 3.6:.0f} km/h", self._font_size)


@functools.cache
def _shade(shade: float) -> str:
    stops = np.linspace(0, _SHADES - 1, len(_SLOW_TO_FAST))
    channels = (np.interp(shade, stops, channel) for channel in zip(*_SLOW_TO_FAST, strict=True))
    return "#" + "".join(f"{int(channel):02x}" for channel in channels)
