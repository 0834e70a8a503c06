"""The constructive baseline: room-template assembly from a seed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pcg.core.arrays import Array
from pcg.core.genome import Seed
from pcg.kinds.dungeon.records import Records

from .base import RoomGenerator
from .library.sources import BUILT_IN
from .options import RoomOptions, Sources
from .tree import Branches


class Templates(RoomGenerator):
    """Attaches a room that fits at one open door after another, and seals the rest. It does not
    search, but tries again until a dungeon will do.
    """

    name = "dungeon.templates"
    constructive = True

    class Options(RoomOptions):
        templates: Sources = (BUILT_IN,)

    def layout(self) -> Seed:
        self._branches = Branches(self.slots, self.library)
        return Seed()

    def place(self, genes: Array) -> Records:
        return super().place(self._branches.grown(genes))

    def style(self) -> Mapping[str, Any]:
        return {}
