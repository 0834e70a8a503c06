"""A terrain's heightmap as a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .heightmap import Heightmap
from .png import encoded

if TYPE_CHECKING:
    from ..kinds.terrain.level import TerrainLevel


class Png16(Heightmap):
    """A heightmap, as a 16-bit greyscale PNG."""

    name = "png16"
    suffix = ".height.png"

    def write(self, level: TerrainLevel, stem: str) -> bytes:
        from PIL import Image

        return encoded(Image.fromarray(self.sampled(level).samples))
