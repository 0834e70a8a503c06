"""One terrain, and the scale that it is built at."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

import numpy as np

from ...core.arrays import Array, FloatArray, IntArray, Point
from ...core.level import Level
from ...core.validation import Table, about
from .evaluator import TOP, evaluate, quantised
from .expression import Tree, parse
from .walkability import Walkability, walkability_of

MIN_SIDE, MAX_SIDE = 17, 2049
_THUMBNAIL_SIDE = 33

Side = Annotated[int, about("Samples that it is measured on", ge=MIN_SIDE, le=MAX_SIDE)]


class Landscape(Table):
    extent: Annotated[float, about("Metres along the longer side", ge=1, le=1e7)] = 2000.0
    relief: Annotated[float, about("Metres from sample 0 to sample 65535", ge=0.1, le=1e6)] = 280.0
    sea_level: Annotated[float, about("As a share of the relief", ge=0, le=0.9)] = 0.12
    max_slope: Annotated[float, about("Degrees that can be walked", ge=1, le=80)] = 20.0

    @property
    def sea(self) -> float:
        """In metres."""
        return self.sea_level * self.relief

    @property
    def max_grade(self) -> float:
        return round(math.tan(math.radians(self.max_slope)), 9)


@dataclass(eq=False, kw_only=True)
class TerrainLevel(Level):
    """Treat it as immutable: `dataclasses.replace` makes a changed copy."""

    width: Side
    height: Side
    expression: str
    landscape: Landscape = field(default_factory=Landscape)

    @cached_property
    def tree(self) -> Tree:
        return parse(self.expression)

    @cached_property
    def samples(self) -> Array:
        """The 16-bit heightmap, as [y, x], that the metrics measure."""
        return quantised(self._values, self._values)

    @cached_property
    def walkability(self) -> Walkability:
        landscape = self.landscape
        scale, sea = landscape.relief / TOP / self.spacing(), float(landscape.sea_level * TOP)
        return walkability_of(self.samples, scale, sea, landscape.max_grade)

    @cached_property
    def thumbnail(self) -> IntArray:
        """A few heights from all over it, less their mean, to compare terrains of any size by."""
        coarse = replace(self, width=_THUMBNAIL_SIDE, height=_THUMBNAIL_SIDE).samples
        heights = coarse.astype(np.int64).ravel()
        return np.asarray(heights - heights.sum() // heights.size)

    def resampled(self, resolution: int) -> TerrainLevel:
        """A copy whose `samples` are `heightmap(resolution)`, to measure that."""
        width, height = self.size_at(resolution)
        copy = replace(self, width=width, height=height)
        copy.samples = self.heightmap(resolution)
        return copy

    def heightmap(self, resolution: int = 0) -> Array:
        """The same terrain with `resolution` samples along its longer side; 0 is its own."""
        if not resolution:
            return self.samples
        values = evaluate(self.tree, self.size_at(resolution), (self.width, self.height))
        return quantised(values, self._values)

    def metres(self, resolution: int = 0) -> FloatArray:
        """`heightmap`, in metres."""
        return self.heightmap(resolution) * (self.landscape.relief / TOP)

    def size_at(self, resolution: int) -> Point:
        zoom = (resolution - 1) / (max(self.width, self.height) - 1) if resolution else 1
        width, height = (max(2, round((n - 1) * zoom) + 1) for n in (self.width, self.height))
        return width, height

    def spacing(self, resolution: int = 0) -> float:
        """Metres between neighbouring samples."""
        return self.landscape.extent / (max(self.size_at(resolution)) - 1)

    @cached_property
    def _values(self) -> FloatArray:
        size = self.width, self.height
        return evaluate(self.tree, size, size)
