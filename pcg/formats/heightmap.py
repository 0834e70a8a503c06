"""What the formats that sample a terrain have in common."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from ..plugin.format import Format
from ..validation import Table, about

if TYPE_CHECKING:
    from ..kinds.terrain.level import TerrainLevel


class Heightmap(Format):
    writes = ("terrain",)

    class Options(Table):
        resolution: Annotated[
            int, about("Samples along the longer side; 0 is the recipe's size", ge=0, le=8193)
        ] = 0

    def __init__(self, options: Any, folder: Path) -> None:
        super().__init__(options, folder)
        self._warned: set[tuple[int, int]] = set()

    def resolution(self, level: TerrainLevel) -> int:
        """To write it at. Warns, once for each size, if that is not what was verified."""
        resolution: int = self.options.resolution
        measured, written = (level.width, level.height), level.size_at(resolution)
        if written != measured and measured not in self._warned:
            self._warned.add(measured)
            logging.getLogger("pcg").warning(
                "warning: %s is written at %dx%d samples, but metrics and requirements are "
                "verified at %dx%d only; the recipe's size sets that",
                self.name,
                *written,
                *measured,
            )
        return resolution
