"""Any track as straights and arcs that close exactly, as some simulators need it.

The middle of the road is thinned to a polygon, and its corners are rounded off. Slivers and arcs
that are alike are then joined, and the small gap which that opens is shared among all the pieces.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...core.arrays import FloatArray, IntArray
from .level import Track
from .plane import Points, chords, norm, pairs

_TOLERANCE = 0.08
"""Metres that the polygon may stray from the middle of the road."""
_LARGEST_RADIUS, _LEAST_TURN = 1500.0, 5e-4
"""An arc about a distant centre loses its millimetres in a simulator's 32-bit numbers."""
_SLIVER = 0.5
"""Metres. TORCS cannot mesh the terrain beside much shorter pieces."""
_ALIKE = 0.05
_LONGEST_ARC = 40.0
"""Of joined ones, so that they still follow the road and its hills."""


class Piece(NamedTuple):
    length: float
    turn: float
    """Radians to the left; 0 on a straight."""
    end: int
    """The track's point that is nearest to its end."""
    end_height: float


def pieces(track: Track) -> list[Piece]:
    """In driving order from the start line."""
    middle, count = track.across(0.5), len(track.points)
    # The edge from the last vertex to the first takes the place of point 0.
    kept = _thinned(np.column_stack([pairs(middle), track.heights])[1:]) + 1
    lengths, turns = _filleted(middle[kept])
    ends = lengths.cumsum()
    milestones = [0, *(ends - lengths / 2)[1::2], ends[-1]]
    lengths, turns = _joined(lengths, turns)
    places = np.interp(lengths.cumsum(), milestones, [0, *kept, count])
    heights = np.interp(places, np.arange(count), track.heights, period=count)
    columns = _closed(lengths, turns), turns, places.round().astype(int) % count, heights
    found = map(Piece, *(column.tolist() for column in columns))
    return [piece for piece in found if piece.length > 0]


def _filleted(vertices: Points) -> tuple[FloatArray, FloatArray]:
    """Lengths and turns of straights and arcs by turns, from the middle of the closing edge."""
    edges = chords(vertices)
    spans = norm(edges)
    turns = np.diff(np.unwrap(np.angle(np.append(edges[-1], edges)))).round(9)
    slight = np.abs(turns) < _LEAST_TURN
    # A slight turn is left to the next arc.
    headings = turns.cumsum()[~slight]
    headings[-1] = turns.sum()
    turns[slight], turns[~slight] = 0, np.diff(headings, prepend=0)
    slopes = np.tan(np.abs(turns) / 2).round(12) + 1e-12
    # Two arcs share an edge so that their radii are equal.
    onwards = np.append((slopes / (slopes + np.roll(slopes, -1)))[:-1], 0.5)
    room = np.minimum(spans * onwards, np.roll(spans * (1 - onwards), 1))
    tangents = np.minimum(room, np.maximum(_LARGEST_RADIUS * slopes, _SLIVER)) * ~slight
    straights = spans - tangents - np.roll(tangents, -1)
    first = spans[-1] / 2 - tangents[0]
    straights[-1] -= first
    lengths = np.column_stack([np.abs(turns) * tangents / slopes, straights])
    return np.append(first, lengths), np.append(0, np.column_stack([turns, 0 * turns]))


def _joined(lengths: FloatArray, turns: FloatArray) -> tuple[FloatArray, FloatArray]:
    joined = [[lengths.item(0), 0.0]]
    for length, turn in zip(lengths[1:].tolist(), turns[1:].tolist(), strict=True):
        so_far, turned = joined[-1]
        alike = abs(turn * so_far - turned * length) < _ALIKE * abs(turn * so_far)
        # A sliver of an arc must not join a straight, which it would bend from end to end.
        sliver = min(length, so_far) < _SLIVER if turn and turned else length < _SLIVER and not turn
        if sliver or (alike and so_far + length < _LONGEST_ARC):
            joined[-1] = [so_far + length, turned + turn]
        else:
            joined.append([length, turn])
    return np.array(joined)[:, 0], np.array(joined)[:, 1]


def _closed(lengths: FloatArray, turns: FloatArray) -> FloatArray:
    """With the turns fixed, the gap is linear in the lengths: stretch them as little as will do."""
    per_metre = pairs(np.exp(1j * (turns.cumsum() - turns / 2)) * np.sinc(turns / (2 * np.pi)))
    moves = per_metre * lengths[:, None]
    pull = np.linalg.lstsq(moves.T @ per_metre, moves.sum(axis=0), rcond=None)[0]
    return np.asarray((lengths - moves @ pull).round(5))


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
