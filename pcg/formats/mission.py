"""A dungeon's mission as a picture of a graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.format import Format

if TYPE_CHECKING:
    from ..kinds.dungeon.level import DungeonLevel


class Mission(Format):
    """The rooms as a graph, with their items, and the locks and mechanisms between them."""

    name = "mission"
    suffix = ".mission.svg"
    writes = ("dungeon",)

    def write(self, level: DungeonLevel, stem: str) -> bytes:
        from ..kinds.dungeon.mission_picture import mission_svg

        return mission_svg(level).encode()
