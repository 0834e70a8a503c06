"""A terrain's heightmap as bare samples."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from ..core.errors import InputError
from ..core.validation import about
from .heightmap import Heightmap, HeightmapOptions

if TYPE_CHECKING:
    from ..kinds.terrain.level import TerrainLevel

MAX_UNITY_SIDE = 4097


class RawOptions(HeightmapOptions):
    unity: Annotated[
        bool, about("Rows from the south, and at most 4,097 samples; if false, from the north")
    ] = True


class Raw(Heightmap):
    """A heightmap with no header: 16-bit little-endian samples, as Unity imports them."""

    name = "raw"
    suffix = ".raw"
    Options = RawOptions

    def __init__(self, options: RawOptions, folder: Path) -> None:
        super().__init__(options, folder)
        if options.unity and options.resolution > MAX_UNITY_SIDE:
            raise InputError(
                f"Unity takes at most {MAX_UNITY_SIDE:,} samples a side",
                "lower it, or set unity = false for another engine",
                place="output.raw.resolution",
            )

    def write(self, level: TerrainLevel, stem: str) -> bytes:
        samples = self.sampled(level).samples
        return (samples[::-1] if self.options.unity else samples).astype("<u2").tobytes()
