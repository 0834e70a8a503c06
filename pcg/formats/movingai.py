"""The maps of Nathan Sturtevant's Moving AI pathfinding benchmarks."""

from __future__ import annotations

import dataclasses
from pathlib import Path

import numpy as np

from ..core.arrays import BoolArray, Point
from ..core.errors import InputError
from ..core.files import read_text
from ..core.format import Format, Reading
from ..grid import distance_field
from ..kinds.grid.level import Entity, GridLevel
from .txt import checked_legend, grid_kinds, level_of, lines_of

# Swamp (S) can be entered from plain ground; trees (T) and water (W) cannot.
_MEANINGS = dict.fromkeys(".GS", "floor") | dict.fromkeys("@OTW", "wall")
_REGIONS_TRIED = 32


class MovingAi(Format):
    """A Moving AI map. It marks no start or exit, so they go at far ends of its main region."""

    name = "movingai"
    suffix = ".map"
    reads = ("grid",)

    def read(self, path: Path, reading: Reading) -> GridLevel:
        lines = [(n, line.strip()) for n, line in enumerate(lines_of(read_text(path)), 1)]
        lowered = [line.lower() for _, line in lines]
        if "map" not in lowered:
            raise InputError(
                "it has no line that says 'map'", "a plain text map should end in .txt"
            )
        body = lowered.index("map") + 1
        header = {words[0]: words[1] for line in lowered[:body] if len(words := line.split()) == 2}
        kinds = grid_kinds(reading)
        known = {"wall", "floor", *(type for kind in kinds for type in kind.glyphs.values())}
        meanings = _MEANINGS | checked_legend(reading.legend, known)
        level = level_of({number: line for number, line in lines[body:] if line}, meanings, kinds)
        stated = header.get("width", "?"), header.get("height", "?")
        if stated != (str(level.width), str(level.height)):
            raise InputError(
                f"the header says {'x'.join(stated)}, but the map is {level.width}x{level.height}",
                "mend its width and height lines",
            )
        if level.entities or not level.walkable.any():
            return level
        start = _farthest(level.walkable, _in_main_region(level.walkable))
        exit = _farthest(level.walkable, start)
        note = f"the format has no start or exit, so they were put at {start} and {exit}"
        ends = Entity("start", *start), Entity("exit", *exit)
        return dataclasses.replace(level, entities=ends, provenance={"note": note})


def _farthest(walkable: BoolArray, origin: Point) -> Point:
    y, x = divmod(int(distance_field(walkable, origin).argmax()), walkable.shape[1])
    return x, y


def _in_main_region(walkable: BoolArray) -> Point:
    """A tile of the largest region that evenly spread tiles fall in."""
    tiles = np.argwhere(walkable)
    left = walkable.copy()
    sizes = {}
    for y, x in tiles[:: len(tiles) // _REGIONS_TRIED + 1].tolist():
        if left[y, x]:
            region = distance_field(left, (x, y)) >= 0
            sizes[x, y] = int(region.sum())
            left &= ~region
    return max(sizes, key=sizes.__getitem__)
