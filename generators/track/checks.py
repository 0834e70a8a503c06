"""Holding a finished track, hand-made ones too, to its options."""

from __future__ import annotations

import numpy as np

from pcg.core.level import Problem
from pcg.core.option_problem import OptionProblem
from pcg.kinds.track import Track

_TOLERANCE = 0.01
"""Metres. Files hold millimetres, and a width is the sum of two rounded halves."""


def width_problems(track: Track, width: float | None) -> list[Problem]:
    if width is None:
        return []
    widths = track.widths.sum(axis=1)
    worst = int(abs(widths - width).argmax())
    if abs(widths[worst] - width) <= _TOLERANCE:
        return []
    found = f"it is {widths[worst]:g} m wide"
    return [OptionProblem("width", f"a road {width:g} m wide", found, track.place(worst))]


def area_problems(track: Track, area: tuple[float, float] | None) -> list[Problem]:
    if area is None or (at := track.farthest_outside(area)) is None:
        return []
    wanted = "a road between (0, 0) and ({:g}, {:g})".format(*area)
    return [OptionProblem("area", wanted, "it reaches ({:g}, {:g})".format(*at), at)]


def direction_problems(track: Track, direction: str) -> list[Problem]:
    offsets = track.points - track.points[0]
    is_clockwise = bool((offsets[:-1].conj() * offsets[1:]).imag.sum() < 0)
    if direction == "either" or is_clockwise == (direction == "clockwise"):
        return []
    found = "clockwise" if is_clockwise else "counterclockwise"
    return [OptionProblem("direction", f"a lap that runs {direction}", f"it runs {found}")]


def hill_problems(track: Track, hills: float | None) -> list[Problem]:
    rise = float(np.ptp(track.heights))
    if hills is None or abs(rise - hills) <= _TOLERANCE:
        return []
    wanted = f"{hills:g} m from the lowest point to the highest"
    at = track.place(int(track.heights.argmax())) if rise else None
    return [OptionProblem("hills", wanted, f"there are {rise:g} m", at)]
