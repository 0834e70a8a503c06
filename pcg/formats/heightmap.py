"""What the formats that sample a terrain have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from ..core.errors import GenerationError, InputError
from ..core.format import Format
from ..core.judge import Judge
from ..core.registry import Registry
from ..core.validation import Table, about, convert

if TYPE_CHECKING:
    from ..kinds.terrain.level import TerrainLevel


class HeightmapOptions(Table):
    resolution: Annotated[
        int, about("Samples along the longer side; 0 is the recipe's size", ge=0, le=8193)
    ] = 0
    verify: Annotated[bool, about("Refuse a resolution at which a requirement is missed")] = True


class Heightmap(Format):
    writes = ("terrain",)
    Options = HeightmapOptions

    def sampled(self, level: TerrainLevel) -> TerrainLevel:
        """The terrain to write. Another grid shows other slopes, so it is verified afresh."""
        from ..kinds.terrain.level import MAX_SIDE, MIN_SIDE

        size = level.size_at(self.options.resolution)
        if size == (level.width, level.height):
            return level
        written = level.resampled(self.options.resolution)
        if self.options.verify and (miss := _miss(written)):
            nearest = [min(max(side, MIN_SIDE), MAX_SIDE) for side in size]
            raise GenerationError(
                f"{self.name} at {size[0]}x{size[1]} samples: {miss}. Generate it with "
                f"size = {nearest}, or write it as it is with {self.name}.verify = false"
            )
        return written


def _miss(level: TerrainLevel) -> str:
    """The first guarantee, or requirement of its own recipe, that the terrain does not meet."""
    recipe, kind = level.provenance.get("recipe"), level.kind
    require = recipe.get("require", {}) if isinstance(recipe, dict) else {}
    try:
        metrics = Registry().metrics(kind, installed=True)
        judge = Judge(kind.name, metrics, convert(require, dict[str, Any], "require"))
        report = judge.judge(level, judge.require, generated=False)
    except InputError as error:
        # A user's metric is code, which is never run on a level file's word.
        return f"its requirements cannot be measured here ({error})"
    return "" if report.ok else report.problems[0].message
