"""The terrain kind: its file, its guarantees and its difference."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.brief import Brief, Limit
from ...core.errors import InputError, located
from ...core.kind import Kind
from ...core.level import Problem
from ...core.validation import Table
from .expression import parse, text_of
from .level import MAX_SIDE, MIN_SIDE, Landscape, TerrainLevel

if TYPE_CHECKING:
    from PIL.Image import Image


class TerrainKind(Kind[TerrainLevel]):
    """A landscape: one expression for its height, which can be sampled at any resolution."""

    name = "terrain"
    level_type = TerrainLevel
    default_generator = "terrain.gtp"
    default_size = (257, 257)
    default_formats = ("json", "png", "png16")
    headline = ("accessible_share", "edge_length", "slope", "water_share")
    example_require = {"accessible_share": {"min": 0.6, "max": 0.7}}

    class Settings(Table):
        landscape: Landscape = Landscape()

    def from_json(self, data: dict[str, Any]) -> TerrainLevel:
        level = super().from_json(data)
        with located("expression"):
            return dataclasses.replace(level, expression=text_of(parse(level.expression)))

    def with_settings(self, level: TerrainLevel, settings: Any) -> TerrainLevel:
        return dataclasses.replace(level, landscape=settings.landscape)

    def verify(self, level: TerrainLevel, *, generated: bool = False) -> list[Problem]:
        if not np.ptp(level.samples):
            return [Problem("flat", "the expression gives the same height everywhere")]
        if not level.walkability.accessible.any():
            return [Problem("unreachable", "no ground is both dry and gentle enough to walk on")]
        return []

    def difference(self, first: TerrainLevel, second: TerrainLevel) -> float:
        """1 minus the correlation of their heights, and 1 where that is negative."""
        a, b = first.thumbnail, second.thumbnail
        spread = (float(a @ a) * float(b @ b)) ** 0.5
        return round(1 - max(float(a @ b), 0) / spread, 9) if spread else 1.0

    def limits(self, brief: Brief) -> Mapping[str, Limit]:
        if not all(MIN_SIDE <= side <= MAX_SIDE for side in brief.size):
            raise InputError(
                f"a terrain is measured on {MIN_SIDE} to {MAX_SIDE} samples a side",
                "for a finer file, set the format's own option, as in [output.png16] resolution = "
                "4097",
                place="size",
            )
        dry = 1 - max(brief.band("water_share").low, 0)
        return {"accessible_share": Limit("the rest must be water; lower one of them", high=dry)}

    def picture(
        self, level: TerrainLevel, *, width: int | None = None, route: bool = False
    ) -> Image:
        from .picture import draw

        return draw(level, width, outline=route)
