"""A terrain's heightmap as a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from ..plugin.format import Format
from ..validation import Table, about
from .png import encoded

if TYPE_CHECKING:
    from ..kinds.terrain.level import TerrainLevel


class HeightmapOptions(Table):
    resolution: Annotated[
        int, about("Samples along the longer side; 0 is the recipe's size", ge=0, le=8193)
    ] = 0


class Png16(Format):
    """A heightmap, as a 16-bit greyscale PNG."""

    name = "png16"
    suffix = ".height.png"
    writes = ("terrain",)
    Options = HeightmapOptions

    def write(self, level: TerrainLevel, stem: str) -> bytes:
        from PIL import Image

        return encoded(Image.fromarray(level.heightmap(self.options.resolution)))
