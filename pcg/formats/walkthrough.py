"""A dungeon's solution in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.errors import InputError
from ..core.format import Format

if TYPE_CHECKING:
    from ..kinds.dungeon.level import DungeonLevel


class Walkthrough(Format):
    """The solution in words, a numbered step to a line: "Take the bombs in armoury"."""

    name = "walkthrough"
    suffix = ".walkthrough.txt"
    writes = ("dungeon",)

    def write(self, level: DungeonLevel, stem: str) -> bytes:
        from ..kinds.dungeon.level import room_names
        from ..kinds.dungeon.walkthrough import deeds

        level = level.kind.finish(level)
        if not level.solution:
            raise InputError("no moves were found that win it", "`pcg check` says why")
        rooms, lines = list(zip(level.rooms, room_names(level.rooms), strict=True)), []
        for number, deed in enumerate(deeds(level, level.solution), 1):
            where = next((f" in {name}" for room, name in rooms if room.holds(deed.at)), "")
            step = " ".join(f"{deed.words}{where}, at {deed.at}".split())
            lines.append(f"{number}. {step[0].upper()}{step[1:]}.\n")
        return "".join(lines).encode()
