"""The constructive baseline: room-template assembly from a seed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .library.sources import BUILT_IN
from .options import RoomOptions, Sources
from .tree import Tree


class Templates(Tree):
    """Attaches a room that fits at one open door after another, and seals the rest. It does not
    search, but tries again until a dungeon will do.
    """

    name = "dungeon.templates"
    constructive = True

    class Options(RoomOptions):
        templates: Sources = (BUILT_IN,)

    def style(self) -> Mapping[str, Any]:
        return {}
