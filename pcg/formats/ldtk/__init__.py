"""Projects for the LDtk editor."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from ...core.format import Format, Reading
from ...core.level import Level
from ...core.validation import Table, about
from ...kinds.grid.level import GridLevel


class Ldtk(Format):
    """An LDtk project of one level or of a whole batch, with its tileset's image beside it."""

    name = "ldtk"
    suffix = ".ldtk"
    family = "ldtk"
    reads = writes = ("grid",)
    batch_limit = sys.maxsize

    class Options(Table):
        project: Annotated[bool, about("Also write one project with all the levels")] = False

    def write(self, level: GridLevel, stem: str) -> bytes:
        from .project import Project, identifier_for
        from .saving import document_of, saved

        if level.art and document_of(level) is None:
            project = Project.of(level.art.document(level, "ldtk"))
            if len(project.levels) == 1:
                project.levels[0]["identifier"] = identifier_for(stem)
            return project.encoded()
        return saved({stem: level}, batch=False)

    def batch_suffix(self, count: int) -> str:
        return self.suffix if self.options.project else ""

    def write_batch(self, levels: Mapping[str, Any], headline: Sequence[str] = ()) -> bytes:
        from .saving import saved

        return saved(levels, batch=True)

    def companions(self, level: GridLevel) -> Mapping[str, bytes]:
        from ..tiled.tileset import BUILT_IN, missing_image
        from .project import Project
        from .saving import document_of

        if (document := document_of(level)) is None:
            return level.art.companions(level, "ldtk") if level.art else BUILT_IN.images()
        linked = Project.of(document).relink(document)[1] | missing_image(document)
        return {**BUILT_IN.images(), **linked} if self.options.project else linked

    def read(self, path: Path, reading: Reading) -> GridLevel:
        from .reader import read_ldtk

        return read_ldtk(path, reading.legend).level(reading)

    def read_batch(self, path: Path, reading: Reading) -> dict[str, Level]:
        from .reader import read_levels

        return dict(read_levels(path, reading))
