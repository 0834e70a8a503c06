"""Any track as straights and arcs that close exactly, as some simulators need it.

The middle of the road is thinned to a polygon, and each of its corners is rounded off. A polygon
closes, so nothing has to be solved for.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...arrays import FloatArray, IntArray
from .level import Track
from .plane import chords, norm, pairs

_TOLERANCE = 0.12
"""Metres that the polygon may stray from the middle of the road."""
_LARGEST_RADIUS = 1500.0
"""An arc about a distant centre loses its millimetres in a simulator's 32-bit numbers."""


class Piece(NamedTuple):
    length: float
    turn: float
    """Radians to the left; 0 on a straight."""
    end: int
    """The track's point that is nearest to its end."""
    end_height: float


def pieces(track: Track) -> list[Piece]:
    """In driving order from the start line."""
    middle = track.across(0.5)
    kept = _thinned(np.column_stack([pairs(middle), track.heights])[1:]) + 1
    # The edge from the last vertex to the first takes the place of point 0.
    edges = chords(middle[kept])
    lengths = norm(edges)
    turns = np.diff(np.unwrap(np.angle(np.append(edges[-1], edges)))).round(9)
    slopes = np.tan(np.abs(turns) / 2).round(12)
    # Two arcs share an edge so that their radii are equal.
    onwards = (slopes + 1e-12) / (slopes + np.roll(slopes, -1) + 2e-12)
    onwards[-1] = 0.5
    room = np.minimum(lengths * onwards, np.roll(lengths * (1 - onwards), 1))
    tangents = np.minimum(room, _LARGEST_RADIUS * slopes)
    arcs = np.abs(turns) * tangents / np.maximum(slopes, 1e-12)
    straights = lengths - tangents - np.roll(tangents, -1)
    first = lengths[-1] / 2 - tangents[0]
    straights[-1] -= first
    parts = np.append(first, np.column_stack([arcs, straights]))
    angles = np.append(0, np.column_stack([turns, np.zeros(len(turns))]))

    count = len(middle)
    places = np.interp(parts.cumsum(), *_milestones(parts, kept, count))
    heights = np.interp(places, np.arange(count), track.heights, period=count)
    columns = parts, angles, places.round().astype(int) % count, heights
    return [
        Piece(*row) for row in zip(*(c.tolist() for c in columns), strict=True) if row[0] > 1e-4
    ]


def _milestones(parts: FloatArray, kept: IntArray, count: int) -> tuple[FloatArray, FloatArray]:
    """The distances at which the start, each arc's middle and the finish come, and their points."""
    ends = parts.cumsum()
    middles = ends[1::2] - parts[1::2] / 2
    return np.concatenate([[0], middles, ends[-1:]]), np.concatenate([[0], kept, [count]])


def _thinned(line: FloatArray) -> IntArray:
    """The points that Douglas and Peucker's method keeps."""
    kept, spans = [0], [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        offsets, chord = line[first : last + 1] - line[first], line[last] - line[first]
        shares = np.clip((offsets * chord).sum(axis=1) / max((chord**2).sum(), 1e-12), 0, 1)
        strays = ((offsets - shares[:, None] * chord) ** 2).sum(axis=1)
        if strays.max() > _TOLERANCE**2:
            farthest = first + int(strays.argmax())
            spans += [(farthest, last), (first, farthest)]
        else:
            kept.append(last)
    return np.array(kept)
