"""A terrain's heightmap as bare samples."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .heightmap import Heightmap

if TYPE_CHECKING:
    from ..kinds.terrain.level import TerrainLevel


class Raw(Heightmap):
    """A heightmap with no header: 16-bit little-endian samples, row by row from the north."""

    name = "raw"
    suffix = ".raw"

    def write(self, level: TerrainLevel, stem: str) -> bytes:
        return self.sampled(level).samples.astype("<u2").tobytes()
