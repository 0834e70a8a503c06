"""A designer's sketch in a dungeon: what can be pinned, and pinned floor as rooms."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pcg.core.arrays import BoolArray, Point
from pcg.core.brief import Brief
from pcg.core.errors import InputError, located
from pcg.core.generator import Generator, OptionCheck
from pcg.core.kind import Kind
from pcg.formats.sketch import Sketch, SketchOptions, read_sketch, sketch_checks, sketch_size
from pcg.grid.directions import AROUND, STEPS
from pcg.kinds.grid.level import FLOOR, WALL, Entity
from pcg.kinds.grid.mechanisms import MECHANISM_TYPES

from ..library.doorways import DoorArea, Interior
from ..library.room_template import DOOR, Header, Template, regions
from ..options import MAX_ROOMS

_TILES_IN_A_BATCH = 2**19
_STYLE_TILES = 40_000_000
"""Style stops after this many tiles have been evaluated, so that a huge dungeon is still quick."""
MAX_PINNED_FLOOR, MAX_PINNED_SIDE, MAX_PINNED_THINGS = 100_000, 512, 2_000
_SMALLEST_ROOM = 9
_MOST_DOORS = 24
_ADVICE = "or use dungeon.direct, which pins any tiles"


class DungeonGenerator(Generator):
    """What every dungeon genotype has: a size, and a sketch if its options allow one."""

    def __init__(self, brief: Brief, options: Any) -> None:
        super().__init__(brief, options)
        self.width, self.height = brief.size
        if not self.chooses_size:
            self.limit_work(self.width * self.height)
        self.sketch = read_sketch(options, brief) if isinstance(options, SketchOptions) else None
        pinned = self.sketch.entities if self.sketch else ()
        self.pinned_things = [entity for entity in pinned if entity.type not in ("start", "exit")]
        with located("options.sketch"):
            _require_pinnable(self.pinned_things)

    def limit_work(self, area: int) -> None:
        self.batch_limit = max(1, min(256, _TILES_IN_A_BATCH // area))
        self.style_budget = min(self.style_budget, _STYLE_TILES // area)

    @classmethod
    def size_for(cls, options: Any, kind: Kind[Any], folder: Path) -> Point | None:
        return sketch_size(options, kind, folder) if isinstance(options, SketchOptions) else None

    @classmethod
    def option_checks(cls, brief: Brief, options: Any) -> Mapping[str, OptionCheck]:
        return sketch_checks(options, brief)


def _require_pinnable(things: list[Entity]) -> None:
    if len(things) > MAX_PINNED_THINGS:
        raise InputError(f"pin at most {MAX_PINNED_THINGS:,} entities")
    for entity in things:
        if entity.type in ("key", "lock"):
            raise InputError(
                f"the {entity.type} at {entity.at} cannot be pinned, since keys and locks are "
                "placed as a chain",
                "remove it or unpin it",
            )
        if entity.role in MECHANISM_TYPES:
            cause = f"the {entity.type} at {entity.at} cannot be pinned"
            raise InputError(cause, "remove it or unpin it")


class Patch(NamedTuple):
    template: Template
    corner: Point
    role: str
    """"start" or "exit" if that is pinned in it, and otherwise empty."""


def patches_of(sketch: Sketch) -> list[Patch]:
    """Each patch of pinned floor as a room, with doors wherever the search may dig."""
    if sketch.floor.sum() > MAX_PINNED_FLOOR:
        raise InputError(f"pin at most {MAX_PINNED_FLOOR:,} tiles of floor")
    near = sketch.floor  # A small patch grows by a tile; then come its door and a corridor.
    for axis in (0, 1):
        near = np.any([np.roll(near, shift, axis) for shift in range(-3, 4)], axis=0)
    free, pinned = _tiles(sketch.free & near), _tiles(sketch.floor)
    floor = set(pinned)
    for region in regions(pinned):
        if len(region) < _SMALLEST_ROOM:
            floor |= free & {(x + dx, y + dy) for x, y in region for dx, dy in AROUND}
    rooms = [region for region in regions(floor) if region & pinned]
    if len(rooms) > MAX_ROOMS - 2:
        raise InputError(f"pin at most {MAX_ROOMS - 2} separate patches of floor")
    patches = [_patch(region, free, sketch) for region in rooms]
    for first, second in itertools.combinations(patches, 2):
        if all(_overlap(first, second, axis) for axis in (0, 1)):
            raise InputError(
                f"the pinned rooms at {first.corner} and {second.corner} reach into each other's "
                "rectangles",
                f"join them, move one, {_ADVICE}",
            )
    return patches


def _tiles(mask: BoolArray) -> set[Point]:
    return {(x, y) for y, x in np.argwhere(mask).tolist()}


def _overlap(first: Patch, second: Patch, axis: int) -> bool:
    a, b = first.corner[axis], second.corner[axis]
    a_size, b_size = (
        (len(p.template.rows[0]), len(p.template.rows))[axis] for p in (first, second)
    )
    return a < b + b_size - 1 and b < a + a_size - 1


def _patch(region: set[Point], free: set[Point], sketch: Sketch) -> Patch:
    (left, right), (top, bottom) = ((min(a) - 1, max(a) + 1) for a in zip(*region, strict=True))
    if max(right - left, bottom - top) >= MAX_PINNED_SIDE:
        raise InputError(
            f"the pinned room at {min(region)} is over {MAX_PINNED_SIDE} tiles across", "part it"
        )
    beside = ({(x + dx, y + dy) for x, y in region for dx, dy in STEPS} & free) - region
    interior = Interior(region, region)
    doorways = filter(None, (interior.doorway(DoorArea(x, y)) for x, y in sorted(beside)))
    doors = [(d.x, d.y) for d in doorways if d.depth == 1 and d.tile(0, 1) in free]
    roles = [role for role in ("start", "exit") if region.intersection(sketch.places(role))]
    if not doors or len(roles) > 1:
        fault = (
            "has the start and the exit; part them" if doors else "has no door; put ?? in a wall"
        )
        raise InputError(f"the pinned room at {min(region)} {fault}, {_ADVICE}")
    glyphs = dict.fromkeys(region, FLOOR) | dict.fromkeys(
        doors[:: 1 + len(doors) // _MOST_DOORS], DOOR
    )
    template = Template(
        name="pinned",
        rows=tuple(
            "".join(glyphs.get((x, y), WALL) for x in range(left, right + 1))
            for y in range(top, bottom + 1)
        ),
        header=Header(tags=("pinned",), limit=1, rotate=False, mirror=False),
        prizes=tuple((x - left, y - top) for role in roles for x, y in sketch.places(role)),
        taken=tuple((entity.x - left, entity.y - top) for entity in sketch.entities),
        file="options.sketch",
    )
    return Patch(template, (left, top), "".join(roles))
