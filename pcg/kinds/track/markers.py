"""What a race needs on a track: the starting grid, checkpoints and numbered corners."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import BoolArray
from .batch import STRAIGHT_RADIUS
from .level import Track
from .plane import millimetres

SLOW_RADIUS, FAST_RADIUS = 40.0, 100.0
"""A corner is slow, medium or fast by its tightest radius."""
START_BEHIND, START_AHEAD = 30.0, 10.0
"""Metres of straight on either side of a generated track's start line, at the least."""

_SLOTS = 2, 20
_SLOT_PITCH = 4.0
"""In car widths."""
_CHECKPOINT_GAP = 250.0
_LEAST_CHECKPOINTS = 8
_KERB_SHARE = 0.4
"""Of the curvature at the apex."""
_EXIT_KERB = 25.0


class Corner(NamedTuple):
    first: int
    last: int
    apex: int
    turn: float
    """Radians, positive to the left."""
    radius: float


def corners(track: Track) -> list[Corner]:
    """In the order in which their apexes come after the start line."""
    runs = track.measured.corners
    columns = runs.first, runs.last, runs.apex, runs.turn, track.measured.corner_radii
    found = map(Corner, *(column.tolist() for column in columns))
    return sorted(found, key=lambda corner: corner.apex)


def kerbs(track: Track) -> BoolArray:
    """[right, left] of each step: whether it has a kerb, inside an apex or outside an exit."""
    count = len(track.points)
    lined = np.zeros((count, 2), bool)
    for corner in corners(track):
        points = np.arange(corner.first, corner.first + (corner.last - corner.first) % count + 1)
        tight = points[np.abs(track.curvature[points % count]) * corner.radius > _KERB_SHARE]
        inside, leaving = int(corner.turn > 0), round(_EXIT_KERB / track.steps.mean())
        lined[np.arange(tight[0] - 1, tight[-1] + 1) % count, inside] = True
        lined[np.arange(tight[-1] - 1, tight[-1] + leaving) % count, 1 - inside] = True
    return lined


def straight_around_start(track: Track) -> tuple[float, float]:
    """Metres of straight behind the start line, and ahead of it."""
    bends = np.flatnonzero(np.abs(track.curvature) >= 1 / STRAIGHT_RADIUS)
    if not len(bends):
        return float(track.steps.sum()) / 2, float(track.steps.sum()) / 2
    return float(track.steps[bends[-1] + 1 :].sum()), float(track.steps[: bends[0]].sum())


def grid(track: Track) -> list[tuple[int, float]]:
    """Each slot's point, and its metres to the left. Pole is on the inside of the first corner."""
    step = track.steps.mean()
    pitch = math.ceil(_SLOT_PITCH * track.car.width / step)
    slots = np.clip(int(straight_around_start(track)[0] / (pitch * step)), *_SLOTS)
    side = next((int(corner.turn > 0) for corner in corners(track)), 1)
    places = []
    for slot in range(slots):
        point = -(slot + 1) * pitch % len(track.points)
        right, left = track.widths[point].tolist()
        across = 0.72 if (slot + side) % 2 else 0.28
        places.append((point, across * (right + left) - right))
    return places


def to_json(track: Track) -> dict[str, Any]:
    distances, count = track.distances, len(track.points)

    def place(point: int, leftwards: float = 0.0) -> list[float]:
        at = track.points[point] + 1j * track.headings[point] * leftwards
        return list(millimetres([at.real, at.imag, *track.centerline[point, 2:]]).tolist())

    def marker(point: int, leftwards: float = 0.0) -> dict[str, Any]:
        heading = round(math.degrees(np.angle(track.headings[point])), 2) + 0.0
        distance = round(distances.item(point), 1)
        return {"at": place(point, leftwards), "heading": heading, "distance": distance}

    def gate(point: int) -> dict[str, Any]:
        right, left = track.widths[point]
        return marker(point) | {"right": place(point, -right), "left": place(point, left)}

    def numbered(number: int, corner: Corner) -> dict[str, Any]:
        speed = (corner.radius >= SLOW_RADIUS) + (corner.radius >= FAST_RADIUS)
        return {
            "number": number,
            **marker(corner.apex),
            "direction": "left" if corner.turn > 0 else "right",
            "class": ("slow", "medium", "fast")[speed],
            "radius": round(corner.radius, 1),
            "angle": round(math.degrees(abs(corner.turn)), 1),
        }

    gates = max(_LEAST_CHECKPOINTS, round(distances[-1] / _CHECKPOINT_GAP))
    return {
        "grid": [marker(*slot) for slot in grid(track)],
        "checkpoints": [gate(number * count // gates) for number in range(gates)],
        "corners": [numbered(*entry) for entry in enumerate(corners(track), 1)],
    }
