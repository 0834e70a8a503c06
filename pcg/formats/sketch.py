"""A designer's sketch: the tiles and entities that are pinned, and the tiles left to the search."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from ..core.arrays import BoolArray, ByteArray, Point
from ..core.brief import Brief
from ..core.errors import ImpossibleError, InputError, located
from ..core.format import Reading
from ..core.generator import OptionCheck
from ..core.kind import Kind
from ..core.level import Problem
from ..core.level_files import read
from ..core.option_problem import OptionProblem, Remedy
from ..core.registry import Registry
from ..core.validation import Table, about
from ..core.wording import counted
from ..grid import distance_field
from ..grid.regions import tiles_of
from ..kinds.grid.level import FLOOR, WALL, Entity, GridLevel
from .txt import level_of

UNDECIDED = "?"

Regions = tuple[tuple[int, int, int, int], ...]


class SketchOptions(Table):
    """The options of every generator that can pin."""

    sketch: Annotated[
        str | tuple[str, ...] | None, about("A map, as a file or as rows. All but each ? is pinned")
    ] = None
    pin: Annotated[
        Regions, about("Pin only these parts of it, as [[x, y, width, height], ...]")
    ] = ()
    unpin: Annotated[Regions, about("Leave these parts of it to the search")] = ()


@dataclass(frozen=True)
class Sketch:
    """Masks are [y, x], of the level's size. No floor is on the outer wall."""

    floor: BoolArray
    wall: BoolArray
    entities: tuple[Entity, ...]
    """Those on pinned tiles."""

    @cached_property
    def free(self) -> BoolArray:
        """The tiles inside the outer wall that a search may choose."""
        return np.pad(~(self.floor | self.wall)[1:-1, 1:-1], 1)

    def places(self, type: str) -> list[Point]:
        return [entity.at for entity in self.entities if entity.type == type]

    def apply(self, floors: ByteArray) -> None:
        """Stamp the pins on one grid or a stack of them, in which floor is 1 and wall is 0."""
        floors &= self.free
        floors |= self.floor

    def problems(self, level: GridLevel) -> list[Problem]:
        """Where a level differs from what is pinned."""
        if self.floor.shape != level.walkable.shape:
            wanted = "{1}x{0} tiles".format(*self.floor.shape)
            return [OptionProblem("sketch", wanted, f"the level has {level.width}x{level.height}")]
        problems: list[Problem] = []
        for pinned, wanted, found, now in (
            (self.floor, "floor", "wall", ~level.walkable),
            (self.wall, "wall", "floor", level.walkable),
        ):
            if tiles := tiles_of(pinned & now):
                found = f"there is {found} on {counted(len(tiles), 'pinned tile')}"
                remedy = Remedy(distance=len(tiles), flip=tiles)
                problems.append(OptionProblem("sketch", wanted, found, tiles[0], remedy))
        present = {(entity.type, entity.at): entity.properties for entity in level.entities}
        for entity in self.entities:
            properties = present.get((entity.type, entity.at))
            if properties is None or not entity.properties.items() <= properties.items():
                found = "it is gone" if properties is None else "its properties have changed"
                wanted, remedy = f"the pinned {entity.type}", Remedy(entity=entity)
                problems.append(OptionProblem("sketch", wanted, found, entity.at, remedy))
        return problems


def sketch_checks(options: Any, brief: Brief) -> dict[str, OptionCheck]:
    """The `option_checks` of a generator that can pin. All three options share one."""
    sketch = read_sketch(options, brief) if isinstance(options, SketchOptions) else None
    return dict.fromkeys(SketchOptions.__struct_fields__, sketch.problems) if sketch else {}


def sketch_size(options: SketchOptions, kind: Kind[Any], folder: Path) -> Point | None:
    if options.sketch is None:
        return None
    with located("options.sketch"):
        level = _drawing(options.sketch, folder, kind, "wall")
    return level.width, level.height


def read_sketch(options: SketchOptions, brief: Brief) -> Sketch | None:
    """The recipe's sketch, if it has one. Refuses one that no level can keep to."""
    if options.sketch is None:
        if options.pin or options.unpin:
            raise InputError("pin and unpin need a map", 'add sketch = "FILE"', place="options")
        return None
    with located("options.sketch"):
        level, opened = (
            _drawing(options.sketch, brief.folder, brief.kind, meaning)
            for meaning in ("wall", "floor")
        )
        if (level.width, level.height) != brief.size:
            raise InputError(
                f"it is {level.width}x{level.height}, but the size is "
                f"{brief.size[0]}x{brief.size[1]}",
                "leave the size out",
            )
        pinned = (level.walkable == opened.walkable) & ~_covered(options.unpin, level)
        if options.pin:
            pinned &= _covered(options.pin, level)
        if at := _first(pinned & (level.glyphs != ord(WALL)) & (level.glyphs != ord(FLOOR))):
            name = level.legend[level.tiles[at[1]][at[0]]].name
            raise InputError("only wall and floor can be pinned", f"unpin the {name} at {at}")
        entities = tuple(entity for entity in level.entities if pinned[entity.y, entity.x])
        sketch = Sketch(pinned & level.walkable, pinned & ~level.walkable, entities)
        _refuse_hopeless(sketch)
    return sketch


def _drawing(written: str | tuple[str, ...], folder: Path, kind: Any, undecided: str) -> GridLevel:
    if isinstance(written, str) and "\n" not in written:
        level = read(folder / written, Reading(Registry(), {UNDECIDED: undecided}, kind))
        if not isinstance(level, GridLevel):
            raise InputError(f"{written} is a {level.kind.name}, not a map of tiles")
        return level
    rows = written.split() if isinstance(written, str) else written
    meanings = {WALL: "wall", FLOOR: "floor", **kind.glyphs, UNDECIDED: undecided}
    return level_of(dict(enumerate(rows, 1)), meanings, [kind], fix=f"use {' '.join(meanings)}")


def _covered(regions: Regions, level: GridLevel) -> BoolArray:
    covered = np.zeros((level.height, level.width), bool)
    for x, y, width, height in regions:
        if not (0 <= x < x + width <= level.width and 0 <= y < y + height <= level.height):
            raise InputError(
                f"the region [{x}, {y}, {width}, {height}] is not inside its "
                f"{level.width}x{level.height} tiles",
                "give [x, y, width, height], counting from 0",
            )
        covered[y : y + height, x : x + width] = True
    return covered


def _refuse_hopeless(sketch: Sketch) -> None:
    if not sketch.free.any():
        raise InputError(
            "every tile is pinned",
            f"draw {UNDECIDED} where the search may choose, or set options.pin or options.unpin",
        )
    if at := _first(sketch.floor & ~np.pad(sketch.floor[1:-1, 1:-1], 1)):
        raise InputError(
            f"the floor at {at} is on the edge, where the outer wall goes", "move it in"
        )
    for type in ("start", "exit"):
        if others := sketch.places(type)[1:]:
            raise InputError(f"there is a second {type} at {others[0]}", "remove one")
    for entity in sketch.entities:
        if not sketch.floor[entity.y, entity.x]:
            raise InputError(f"the {entity.type} at {entity.at} is not on floor", "move it")
    if origin := _first(sketch.floor):
        reached = distance_field(sketch.floor | sketch.free, origin) >= 0
        if at := _first(sketch.floor & ~reached):
            raise ImpossibleError(
                f"pinned walls part the floor at {origin} from that at {at}", "leave a door"
            )


def _first(mask: BoolArray) -> Point | None:
    """The first tile that is set, if any is."""
    y, x = divmod(int(mask.argmax()), mask.shape[1])
    return (x, y) if mask[y, x] else None
