"""The genome of `track.corners`: a polygon that is grown, and changed, without ever crossing."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pcg.core.arrays import Array, FloatArray
from pcg.core.errors import InputError
from pcg.core.genome import Genome, Reals
from pcg.core.kernel import kernel
from pcg.kinds.track import Track
from pcg.kinds.track.level import MAX_COORDINATE
from pcg.kinds.track.plane import Points, chords, dot, norm, plan_of, segments_within
from pcg.rng import Rng, below, uniforms

from .edits import DETAIL, LAYOUT, MUTATION, edit, load_motifs
from .fillets import (
    ANGLE,
    BREACHES,
    COUNT,
    EDGE,
    FILLET_ROWS,
    LENGTH,
    RADIUS,
    VERTICES,
    fillet,
    unpack,
)
from .fitting import fitted_polygon

USUAL_VERTICES = 23

_TRIES = 7
_SHALLOWER = 0.85
_NEARBY_EDGES = 4
_ROOM_TO_GROW = 4
_SHARPEST = 2.6
"""Radians at one vertex. More makes a needle."""
_SITE_SHARE, _TWO_EDITS, _LENGTH_SHARE = 0.05, 0.3, 0.12


class Rules(NamedTuple):
    scale: float
    bend_scale: float
    least_radius: float
    near_gap: float
    """Metres between the edges of a chicane."""
    far_gap: float
    """Metres between any others."""
    breadth: float
    """Metres from south to north: the area's shorter side."""


class Outline(Genome):
    dtype = np.float64

    def __init__(
        self,
        rules: Rules,
        usual_count: int,
        lengths: Reals,
        first_lengths: Reals,
        site_genes: Reals,
    ) -> None:
        """`usual_count` is the number of vertices that a fresh polygon has, give or take."""
        self._rules, self._usual = rules, usual_count
        self._lengths, self._first_lengths, self._site = lengths, first_lengths, site_genes
        self.capacity = 2 * usual_count + 8
        self._motifs = load_motifs()
        self.width = VERTICES + 3 * self.capacity + site_genes.width

    def scratch(self) -> tuple[Points, FloatArray, FloatArray]:
        """Room for one polygon's vertices, radii and fillets."""
        room = self.capacity
        return np.empty(room, complex), np.empty(room), np.empty((FILLET_ROWS, room))

    def sample(self, count: int, rng: Rng) -> Array:
        """A long or squat quadrilateral gets its overall shape, and then its details."""
        rows = np.zeros((count, self.width))
        rows[:, :1] = self._first_lengths.sample(count, rng)
        rows[:, -self._site.width :] = self._site.sample(count, rng)
        squat, layout, detail = uniforms(rng, 3 * count).reshape(3, count, 1)
        x, y, radii = uniforms(rng, 12 * count).reshape(3, count, 4)
        side = rows[:, :1] / (2.2 + 1.5 * squat)
        x = side * ([0, 1, 1, 0] + (x - 0.5) * [0, 0, 0.9, 0.9])
        y = side * (0.1 + 0.9 * squat) * [0, 0, 1, 1] * (0.4 + y)
        # It must fit the area even if it is flat, and so stretched the most to make up the lap.
        flat = np.abs(x - np.roll(x, 1, axis=1)).sum(axis=1, keepdims=True)
        y = np.minimum(y, 0.8 * self._rules.breadth * flat / rows[:, :1])
        radii = self._rules.least_radius + self._rules.bend_scale * 80 * radii
        rows[:, COUNT] = 4
        rows[:, VERTICES : VERTICES + 12] = np.stack([x, y, radii], axis=2).reshape(count, 12)
        # A long lap has the overall shape of a usual one, drawn larger.
        larger = max(self._usual / USUAL_VERTICES, 1)
        coarse = self._rules._replace(
            scale=self._rules.scale * larger, far_gap=self._rules.far_gap * larger
        )
        self._edit(rows, LAYOUT, self._usual / larger * (0.25 + 0.4 * layout[:, 0]), coarse, rng)
        self._edit(rows, DETAIL, self._usual * (0.7 + 0.5 * detail[:, 0]), self._rules, rng)
        return rows

    def encode(self, track: Track) -> Array:
        """The track's outline, at a length and in a direction that the recipe allows."""
        row = np.zeros(self.width)
        row[LENGTH] = np.clip(track.steps.sum(), self._lengths.low, self._lengths.high).item()
        row[BREACHES] = np.inf
        vertices, radii = fitted_polygon(track, self.capacity - _ROOM_TO_GROW)
        if not _adopt(row, vertices, radii, len(radii), self.scratch()[2], self._rules):
            raise InputError("its bends are too close together at this length", "raise the length")
        site = np.full(self._site.width, 0.5)
        site[0] = np.sign((track.curvature * track.steps).sum())
        row[-len(site) :] = site.clip(self._site.low, self._site.high)
        return row

    def mutate(self, rows: Array, rng: Rng) -> None:
        choices = uniforms(rng, len(rows))
        site, length = choices < _SITE_SHARE, choices > 1 - _LENGTH_SHARE
        genes, lengths = rows[:, -self._site.width :].copy(), rows[:, :1].copy()
        self._site.mutate(genes, rng)
        self._lengths.mutate(lengths, rng)
        rows[site, -self._site.width :] = genes[site]
        wanted = np.where(length, lengths[:, 0], rows[:, LENGTH])
        _rescale(rows, wanted, self._rules, *self.scratch())
        edits = np.where(site | length, 0.0, 1 + (choices < _TWO_EDITS))
        self._edit(rows, MUTATION, edits, self._rules, rng)

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        """Takes a stretch of the mate, turned and scaled to span a stretch of the row's own."""
        _splice(rows, mates, self._rules, rng, *self.scratch(), *self.scratch()[:2])

    def fault(self, rows: Array) -> str:
        if not np.isin(rows[:, COUNT], range(3, self.capacity + 1)).all():
            return f"a polygon has 3 to {self.capacity} vertices"
        for row in rows:
            corners = row[VERTICES : VERTICES + 3 * int(row[COUNT])].reshape(-1, 3)
            if not ((np.abs(corners) < MAX_COORDINATE).all() and corners[:, 2].min() > 0):
                return f"a vertex lies within ±{MAX_COORDINATE:g} m, and has a radius above 0"
            if norm(chords(plan_of(corners))).min() < 0.001:
                return "two vertices in a row are at the same place"
        return self._lengths.fault(rows[:, :1]) or self._site.fault(rows[:, -self._site.width :])

    def _edit(self, rows: Array, stage: int, amounts: FloatArray, rules: Rules, rng: Rng) -> None:
        scratch = *self.scratch(), *self.scratch()[:2]
        _edit_rows(rows, amounts, stage, *self._motifs, rules, rng, *scratch)


@kernel(allocates=False)
def _edit_rows(
    rows: FloatArray,
    amounts: FloatArray,
    stage: int,
    odds: FloatArray,
    ranges: FloatArray,
    shapes: Points,
    rules: Rules,
    rng: Rng,
    vertices: Points,
    radii: FloatArray,
    arcs: FloatArray,
    old_vertices: Points,
    old_radii: FloatArray,
) -> None:
    """An amount is the edits that a mutation makes, or the vertices that a fresh row grows to."""
    for track in range(len(rows)):
        row, made = rows[track], 0
        for _ in range(int(4 * amounts[track])):
            if (made if stage == MUTATION else row[COUNT]) >= amounts[track]:
                break
            count = unpack(row, old_vertices, old_radii)
            # Every try replays the same draws, less boldly, until the polygon is clear of itself.
            draws, boldness = rng[0], 1.0
            for _ in range(_TRIES):
                rng[0] = draws
                new_count = edit(
                    old_vertices, old_radii, count, vertices, radii, odds[stage], ranges, shapes,
                    rules.scale, rules.bend_scale, boldness, rng,
                )  # fmt: skip
                if not new_count:
                    break
                if _adopt(row, vertices, radii, new_count, arcs, rules):
                    made += 1
                    break
                boldness *= _SHALLOWER


@kernel(allocates=False)
def _rescale(
    rows: FloatArray,
    lengths: FloatArray,
    rules: Rules,
    vertices: Points,
    radii: FloatArray,
    arcs: FloatArray,
) -> None:
    """A row keeps its length if the new one would squeeze it too much."""
    for track in range(len(rows)):
        row, old = rows[track], rows[track, LENGTH]
        if lengths[track] != old:
            row[LENGTH] = lengths[track]
            if not _adopt(row, vertices, radii, unpack(row, vertices, radii), arcs, rules):
                row[LENGTH] = old


@kernel(allocates=False)
def _adopt(
    row: FloatArray, vertices: Points, radii: FloatArray, count: int, arcs: FloatArray, rules: Rules
) -> bool:
    """Scales a polygon to the row's length, and stores it unless it breaks more rules."""
    for i in range(count):
        radii[i] = max(radii[i], rules.least_radius)
    length, perimeter = fillet(vertices, radii, count, rules.bend_scale, arcs), 0.0
    south = north = vertices[0].imag
    for i in range(count):
        perimeter += arcs[EDGE, i]
        south, north = min(south, vertices[i].imag), max(north, vertices[i].imag)
    # Radii stay as they are, and with them, nearly, what the arcs cut off the perimeter.
    scale = (row[LENGTH] + perimeter - length) / perimeter
    breaches = int((north - south) * scale > rules.breadth)
    for i in range(count):
        cramped = not arcs[RADIUS, i] * scale >= min(rules.least_radius, radii[i] * scale * 0.999)
        breaches += cramped or abs(arcs[ANGLE, i]) > _SHARPEST
        a, b = vertices[i - 1 if i else count - 1], vertices[i]
        for j in range(i + 2, count if i else count - 1):
            c, d = vertices[j - 1], vertices[j]
            onwards = min(j - i, count - j + i) <= _NEARBY_EDGES and dot(b - a, d - c) > 0
            gap = (rules.near_gap if onwards else rules.far_gap) / scale
            reach = arcs[EDGE, i - 1 if i else count - 1] + arcs[EDGE, j - 1] + 2 * gap
            between = a + b - c - d
            if dot(between, between) < reach * reach and segments_within(a, b, c, d, gap):
                breaches += 1
        if breaches > row[BREACHES] or not arcs[EDGE, i] * scale > 1:
            return False
    row[COUNT], row[BREACHES] = count, breaches
    for i in range(count):
        at = VERTICES + 3 * i
        row[at], row[at + 1] = vertices[i].real * scale, vertices[i].imag * scale
        row[at + 2] = radii[i]
    return True


@kernel(allocates=False)
def _splice(
    rows: FloatArray,
    mates: FloatArray,
    rules: Rules,
    rng: Rng,
    vertices: Points,
    radii: FloatArray,
    arcs: FloatArray,
    theirs: Points,
    their_radii: FloatArray,
) -> None:
    for track in range(len(rows)):
        available = unpack(mates[track], theirs, their_radii)
        for _ in range(_TRIES):
            count = unpack(rows[track], vertices, radii)
            span = 2 + below(rng, min(count, available) // 2)
            ours, first = below(rng, count), below(rng, available)
            old = vertices[(ours + span) % count] - vertices[ours]
            new = theirs[(first + span) % available] - theirs[first]
            turn = old * new.conjugate() * (1 / (dot(new, new) + 1e-9))
            for k in range(1, span):
                source, target = (first + k) % available, (ours + k) % count
                vertices[target] = vertices[ours] + (theirs[source] - theirs[first]) * turn
                radii[target] = their_radii[source]
            if _adopt(rows[track], vertices, radii, count, arcs, rules):
                break
