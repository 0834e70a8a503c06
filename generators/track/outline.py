"""The genome of `track.corners`: a polygon that is grown, and changed, without ever crossing."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import Array, FloatArray
from pcg.core.errors import InputError
from pcg.core.genome import Genome, Reals
from pcg.core.kernel import kernel
from pcg.kinds.track import Track
from pcg.kinds.track.level import MAX_COORDINATE
from pcg.kinds.track.plane import chords, dot, norm, plan_of, segments_within
from pcg.rng import Rng, below, uniforms

from .edits import Sizes, Stage, edit, stages
from .fillets import BREACHES, CORNER, COUNT, LENGTH, VERTICES, Polygon, fillet, unpack
from .fitting import fitted_polygon

USUAL_VERTICES = 23

_TRIES = 7
_SHALLOWER = 0.85
_NEARBY_EDGES = 4
_ROOM_TO_GROW = 4
_SHARPEST = 2.6
"""Radians at one vertex. More makes a needle."""
_SITE_SHARE, _TWO_EDITS, _LENGTH_SHARE = 0.05, 0.3, 0.12


class Outline(Genome):
    dtype = np.float64

    def __init__(
        self,
        sizes: Sizes,
        usual_count: int,
        lengths: Reals,
        first_lengths: Reals,
        site_genes: Reals,
    ) -> None:
        """`usual_count` is the number of vertices that a fresh polygon has, give or take."""
        self._sizes, self._usual = sizes, usual_count
        self._lengths, self._first_lengths, self._site = lengths, first_lengths, site_genes
        self.capacity = 2 * usual_count + 8
        self._layout, self._detail, self._mutation = stages()
        self.width = VERTICES + 3 * self.capacity + site_genes.width

    def room(self) -> Polygon:
        """Working space for the largest polygon."""
        return np.empty(self.capacity, CORNER)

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
        y = np.minimum(y, 0.8 * self._sizes.breadth * flat / rows[:, :1])
        radii = self._sizes.least_radius + self._sizes.bend_scale * 80 * radii
        rows[:, COUNT] = 4
        rows[:, VERTICES : VERTICES + 12] = np.stack([x, y, radii], axis=2).reshape(count, 12)
        # A long lap has the overall shape of a usual one, drawn larger.
        larger = max(self._usual / USUAL_VERTICES, 1)
        coarse = self._sizes._replace(
            scale=self._sizes.scale * larger, far_gap=self._sizes.far_gap * larger
        )
        vertices = self._usual / larger * (0.25 + 0.4 * layout[:, 0])
        self._edit(rows, self._layout, vertices, coarse, rng)
        self._edit(rows, self._detail, self._usual * (0.7 + 0.5 * detail[:, 0]), self._sizes, rng)
        return rows

    def encode(self, track: Track) -> Array:
        """The track's outline, at a length and in a direction that the recipe allows."""
        row = np.zeros(self.width)
        row[LENGTH] = np.clip(track.steps.sum(), self._lengths.low, self._lengths.high).item()
        row[BREACHES] = np.inf
        vertices, radii = fitted_polygon(track, self.capacity - _ROOM_TO_GROW)
        polygon = np.empty(len(radii), CORNER)
        polygon["at"], polygon["radius"] = vertices, radii
        if not _adopt(row, polygon, self._sizes):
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
        _rescale(rows, wanted, self._sizes, self.room())
        edits = np.where(site | length, 0.0, 1 + (choices < _TWO_EDITS))
        self._edit(rows, self._mutation, edits, self._sizes, rng)

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        """Takes a stretch of the mate, turned and scaled to span a stretch of the row's own."""
        _splice(rows, mates, self._sizes, rng, self.room(), self.room())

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

    def _edit(self, rows: Array, stage: Stage, amounts: FloatArray, sizes: Sizes, rng: Rng) -> None:
        _edit_rows(rows, amounts, stage, sizes, rng, np.empty((2, self.capacity), CORNER))


@kernel(allocates=False)
def _edit_rows(
    rows: FloatArray, amounts: FloatArray, stage: Stage, sizes: Sizes, rng: Rng, rooms: Polygon
) -> None:
    """An amount is the edits that a mutation makes, or the vertices that a fresh row grows to."""
    old, new = rooms[0], rooms[1]
    for track in range(len(rows)):
        row, made = rows[track], 0
        for _ in range(int(4 * amounts[track])):
            if (row[COUNT] if stage.grows else made) >= amounts[track]:
                break
            count = unpack(row, old)
            # Every try replays the same draws, less boldly, until the polygon is clear of itself.
            draws, boldness = rng[0], 1.0
            for _ in range(_TRIES):
                rng[0] = draws
                new_count = edit(old[:count], new, stage, sizes, boldness, rng)
                if not new_count:
                    break
                if _adopt(row, new[:new_count], sizes):
                    made += 1
                    break
                boldness *= _SHALLOWER


@kernel(allocates=False)
def _rescale(rows: FloatArray, lengths: FloatArray, sizes: Sizes, room: Polygon) -> None:
    """A row keeps its length if the new one would squeeze it too much."""
    for track in range(len(rows)):
        row, old = rows[track], rows[track, LENGTH]
        if lengths[track] != old:
            row[LENGTH] = lengths[track]
            if not _adopt(row, room[: unpack(row, room)], sizes):
                row[LENGTH] = old


@kernel(allocates=False)
def _adopt(row: FloatArray, polygon: Polygon, sizes: Sizes) -> bool:
    """Scales a polygon to the row's length, and stores it unless it has more breaches."""
    for here in polygon:
        here.radius = max(here.radius, sizes.least_radius)
    count, length, perimeter = len(polygon), fillet(polygon, sizes.bend_scale), 0.0
    south = north = polygon[0].at.imag
    for here in polygon:
        perimeter += here.edge
        south, north = min(south, here.at.imag), max(north, here.at.imag)
    # Radii are not scaled, so the arcs cut about as much off the perimeter as before.
    scale = (row[LENGTH] + perimeter - length) / perimeter
    breaches = int((north - south) * scale > sizes.breadth)
    for i, here in enumerate(polygon):
        least_radius = min(sizes.least_radius, here.radius * scale * 0.999)
        breaches += not here.arc_radius * scale >= least_radius or abs(here.angle) > _SHARPEST
        a, b = polygon[i - 1].at, here.at
        for j in range(i + 2, count if i else count - 1):
            c, d = polygon[j - 1].at, polygon[j].at
            onwards = min(j - i, count - j + i) <= _NEARBY_EDGES and dot(b - a, d - c) > 0
            gap = (sizes.near_gap if onwards else sizes.far_gap) / scale
            reach = polygon[i - 1].edge + polygon[j - 1].edge + 2 * gap
            between = a + b - c - d
            if dot(between, between) < reach * reach and segments_within(a, b, c, d, gap):
                breaches += 1
        if breaches > row[BREACHES] or not here.edge * scale > 1:
            return False
    row[COUNT], row[BREACHES] = count, breaches
    for i, here in enumerate(polygon):
        x = VERTICES + 3 * i
        row[x], row[x + 1], row[x + 2] = here.at.real * scale, here.at.imag * scale, here.radius
    return True


@kernel(allocates=False)
def _splice(
    rows: FloatArray, mates: FloatArray, sizes: Sizes, rng: Rng, ours: Polygon, theirs: Polygon
) -> None:
    for track in range(len(rows)):
        available = unpack(mates[track], theirs)
        for _ in range(_TRIES):
            count = unpack(rows[track], ours)
            span = 2 + below(rng, min(count, available) // 2)
            start, first = below(rng, count), below(rng, available)
            old = ours[(start + span) % count].at - ours[start].at
            new = theirs[(first + span) % available].at - theirs[first].at
            turn = old * new.conjugate() * (1 / (dot(new, new) + 1e-9))
            for k in range(1, span):
                source, target = theirs[(first + k) % available], ours[(start + k) % count]
                target.at = ours[start].at + (source.at - theirs[first].at) * turn
                target.radius = source.radius
            if _adopt(rows[track], ours[:count], sizes):
                break
