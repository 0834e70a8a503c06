"""A terrain's heightmap as bare samples."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..plugin.format import Format
from .png16 import HeightmapOptions

if TYPE_CHECKING:
    from ..kinds.terrain.level import TerrainLevel


class Raw(Format):
    """A heightmap with no header: 16-bit little-endian samples, row by row from the north."""

    name = "raw"
    suffix = ".raw"
    writes = ("terrain",)
    Options = HeightmapOptions

    def write(self, level: TerrainLevel, stem: str) -> bytes:
        return level.heightmap(self.options.resolution).astype("<u2").tobytes()
