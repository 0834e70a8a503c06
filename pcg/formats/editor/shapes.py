"""The tiles that a solid shape blocks. A tile's number here is `y * width + x`."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...core.arrays import BoolArray, FloatArray, IntArray
from ...kinds.grid.kind import require_few

MAX_SHAPE_TILES = 2**25
"""Under all of a map's solid shapes together."""
_NO_TILES = np.zeros(0, np.int32)


class Outline(NamedTuple):
    points: FloatArray
    """As (n, 2), in tiles from the map's corner."""
    closed: bool = True

    @classmethod
    def of_box(cls, left: float, top: float, width: float, height: float) -> Outline:
        corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], float)
        return cls(corners + np.array([left, top]))

    @property
    def box(self) -> list[float]:
        """The left, top, width and height."""
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        return [round(value, 6) for value in (*low.tolist(), *(high - low).tolist())]

    @property
    def is_upright_rectangle(self) -> bool:
        sides = np.round(self.points - np.roll(self.points, 1, axis=0), 6)
        return self.closed and len(sides) == 4 and bool((sides == 0).any(axis=1).all())


class Cover(NamedTuple):
    """A shape blocks the tiles whose middles it covers, and the moves that cross its outline."""

    inside: IntArray
    near: IntArray = _NO_TILES
    """For each move that is cut, the tile that the outline runs through."""
    far: IntArray = _NO_TILES
    """And the other one."""


def cover_of(outline: Outline, width: int, height: int) -> Cover:
    left, top, across, down = outline.box
    if outline.is_upright_rectangle:
        return Cover(_tiles_in(*spanned(left, across), *spanned(top, down), (width, height)))
    starts = np.round(outline.points - 0.5, 6)  # Now the middles of tiles are at whole numbers.
    ends = np.roll(starts, -1, axis=0)
    if not outline.closed:
        starts, ends = starts[:-1], ends[:-1]
    rows, xs = _crossings(starts, ends, height)
    columns, ys = _crossings(starts[:, ::-1], ends[:, ::-1], width)
    (near_x, far_x, in_row), (near_y, far_y, in_column) = _sides(xs, width), _sides(ys, height)
    near = np.r_[(rows * width + near_x)[in_row], (near_y * width + columns)[in_column]]
    far = np.r_[(rows * width + far_x)[in_row], (far_y * width + columns)[in_column]]
    inside = _between(rows, xs, width) if outline.closed else _NO_TILES
    if not len(inside) and not len(near):  # It is too small to touch either.
        x, y = math.floor(left + across / 2), math.floor(top + down / 2)
        inside = _tiles_in(x, 1, y, 1, (width, height))
    return Cover(inside, near, far)


def spanned(start: float, length: float) -> tuple[int, int]:
    """The first and the count of the tiles whose middles a span covers; at least one."""
    first, end = math.ceil(start - 0.5), math.ceil(start + length - 0.5)
    return (first, end - first) if end > first else (int((start + length / 2) // 1), 1)


def rectangles(where: BoolArray) -> list[tuple[int, int, int, int]]:
    """A few boxes, each as x, y, width and height, that cover exactly these tiles."""
    left, boxes = where.copy(), []
    for y, x in np.argwhere(where).tolist():
        if left[y, x]:
            width = int(np.append(left[y, x:], False).argmin())
            height = int(np.append(left[y:, x : x + width].all(axis=1), False).argmin())
            left[y : y + height, x : x + width] = False
            boxes.append((x, y, width, height))
    return boxes


def _tiles_in(x: int, across: int, y: int, down: int, size: tuple[int, int]) -> IntArray:
    columns = np.arange(*np.clip([x, x + across], 0, size[0]), dtype=np.int32)
    rows = np.arange(*np.clip([y, y + down], 0, size[1]), dtype=np.int32)
    return np.ravel(rows[:, None] * size[0] + columns)


def _ranges(firsts: IntArray, ends: IntArray) -> tuple[IntArray, IntArray]:
    """All the numbers of many ranges, and the range that each is from."""
    counts = ends - firsts
    require_few(int(counts.sum()), MAX_SHAPE_TILES, "tiles under its solid shapes")
    owners = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owners)) + (firsts - counts.cumsum() + counts)[owners], owners


def _crossings(starts: FloatArray, ends: FloatArray, height: int) -> tuple[IntArray, FloatArray]:
    """The y and x of each place where an edge crosses the middle line of a row."""
    spans = np.sort(np.stack([starts[:, 1], ends[:, 1]]), axis=0)
    rows, edges = _ranges(*np.ceil(spans).clip(0, height).astype(np.int64))
    start, step = starts[edges], (ends - starts)[edges]
    return rows, start[:, 0] + (rows - start[:, 1]) * step[:, 0] / step[:, 1]


def _sides(places: FloatArray, length: int) -> tuple[IntArray, IntArray, BoolArray]:
    """The nearer and the farther tile at each crossing, and whether both are on the map."""
    before = np.floor(places).clip(-1, length).astype(np.int64)
    past_half = places - before >= 0.5
    return before + past_half, before + ~past_half, (before >= 0) & (before < length - 1)


def _between(rows: IntArray, xs: FloatArray, width: int) -> IntArray:
    """Along a row, a closed outline is entered and left by turns."""
    order = np.lexsort((xs, rows))
    tiles = (rows * width + np.ceil(xs).clip(0, width).astype(np.int64))[order]
    return _ranges(tiles[::2], tiles[1::2])[0]
