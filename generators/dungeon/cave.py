"""Caves: chambers and tunnels, which a cellular automaton then hollows out."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pcg.core.arrays import ByteArray, IntArray
from pcg.core.brief import Brief
from pcg.core.errors import InputError
from pcg.core.generator import OptionCheck
from pcg.core.kernel import kernel
from pcg.grid.directions import AROUND
from pcg.kinds.dungeon.archetypes import ENEMY, GATE, LOCK, ONE_WAY, SECRET
from pcg.kinds.dungeon.records import Records
from pcg.rng import Rng, below

from .checks import width_problems
from .library.shapes import DOOR_CODE, FLOOR_CODE, ROCK, WALKABLE, WALL_CODE
from .library.sources import CAVES
from .options import PinnedRoomOptions, Sources
from .rooms import Rooms

_HOLLOW_PERCENT = 40
_GENERATIONS = 3
_SWEEPS = 2
_KEPT = 1
"""In place of a door that stays, while the others are opened."""
_RING_X, _RING_Y = np.array(AROUND).T.copy()


class _Automaton(NamedTuple):
    free: ByteArray
    """The tiles that it may hollow out."""
    hollow: ByteArray
    sums: ByteArray


class Cave(Rooms):
    """Chambers and tunnels, eroded by a cellular automaton that never breaks through a wall."""

    name = "dungeon.cave"
    style_budget = 600
    gutter = 3
    space = 1.5

    class Options(PinnedRoomOptions):  # type: ignore[misc]
        templates: Sources = (CAVES,)

    @classmethod
    def option_checks(cls, brief: Brief, options: Any) -> Mapping[str, OptionCheck]:
        """Erosion leaves nooks that are narrower than any passage."""
        width = functools.partial(width_problems, width=options.corridor_width, nooks=True)
        return {**super().option_checks(brief, options), "corridor_width": width}

    def __init__(self, brief: Brief, options: Any) -> None:
        if options.joins != "corridors":
            cause = "dungeon.cave joins its chambers by tunnels"
            raise InputError(cause, "leave it out, or use dungeon.rooms", place="options.joins")
        super().__init__(brief, options)
        if self.chooses_size:  # Erosion depends on the size, so each map needs its own.
            self.batch_limit = 1
        for template in self.library.templates:
            if template.drawing is not None:
                raise InputError(
                    "dungeon.cave erodes its rooms, and one that is drawn in an editor is never "
                    "altered",
                    "use dungeon.rooms, or draw the room as text",
                    place=template.file,
                )

    def reshape(self, grids: ByteArray, dials: Records, things: Records) -> None:
        _, height, width = grids.shape
        free = np.pad(np.ones((height - 2, width - 2), np.uint8), 1)
        if self.sketch:
            free &= self.sketch.free
        automaton = _Automaton(free.ravel(), *np.zeros((2, free.size), np.uint8))
        flat, rng = grids.reshape(len(grids), -1), np.zeros(1, np.uint64)
        spawns = self.spawner.spawn_table
        _open_doors(flat, things, self.spawner.catalog.roles, spawns.guards * spawns.fights, width)
        _erode(flat, dials, width, automaton, rng)

    def style(self) -> Mapping[str, Any]:
        unsuited = ("corridor_share", "floor_share", "room_variety")
        return {name: wish for name, wish in super().style().items() if name not in unsuited}


@kernel(allocates=False)
def _erode(grids: ByteArray, dials: Records, stride: int, automaton: _Automaton, rng: Rng) -> None:
    free, hollow, sums = automaton
    for i in range(len(grids)):
        grid = grids[i]
        rng[0] = dials[i].seed
        for tile in range(len(grid)):
            hollow[tile] = free[tile] & (below(rng, 100) < _HOLLOW_PERCENT)
        for _ in range(_GENERATIONS):  # The 4-5 rule: a tile follows the majority of its 3x3.
            for tile in range(1, len(grid) - 1):
                hollow[tile + 1] |= grid[tile + 1] >= WALKABLE
                sums[tile] = hollow[tile - 1] + hollow[tile] + hollow[tile + 1]
            for tile in range(stride, len(grid) - stride):
                hollow[tile] = free[tile] & (
                    sums[tile - stride] + sums[tile] + sums[tile + stride] > 4
                )
        for sweep in range(_SWEEPS):
            for n in range(len(grid)):
                tile = len(grid) - 1 - n if sweep % 2 else n
                solid = grid[tile] == ROCK or grid[tile] == WALL_CODE
                if hollow[tile] and solid and _only_widens(grid, tile, stride):
                    grid[tile] = FLOOR_CODE


@kernel(allocates=False)
def _open_doors(
    grids: ByteArray, things: Records, roles: IntArray, guards: IntArray, stride: int
) -> None:
    """A cave has a door only where something bars it: a lock, a mechanism, or a guard before it."""
    for i in range(len(grids)):
        grid = grids[i]
        for thing in things[i]:
            role = roles[thing.archetype]
            if role in (LOCK, GATE, SECRET, ONE_WAY):
                for y in range(thing.height):
                    for x in range(thing.width):
                        grid[thing.tile + y * stride + x] = _KEPT
            elif role == ENEMY and guards[thing.archetype] and thing.tile:
                for step, aside in ((1, stride), (-1, stride), (stride, 1), (-stride, 1)):
                    door = thing.tile + step
                    if (
                        grid[door] == DOOR_CODE
                        and max(grid[door - aside], grid[door + aside]) < WALKABLE
                    ):
                        grid[door] = _KEPT
        for tile in range(len(grid)):
            if grid[tile] in (DOOR_CODE, _KEPT):
                grid[tile] = DOOR_CODE if grid[tile] == _KEPT else FLOOR_CODE


@kernel(allocates=False)
def _only_widens(grid: ByteArray, tile: int, stride: int) -> bool:
    """Whether digging a tile joins nothing that was apart: the floor among its eight neighbours is
    one unbroken run, touches one of its sides, and holds no door.
    """
    runs = sides = 0
    before = grid[tile + _RING_X[-1] + _RING_Y[-1] * stride] >= WALKABLE
    for n in range(8):
        code = grid[tile + _RING_X[n] + _RING_Y[n] * stride]
        if code == DOOR_CODE:
            return False
        runs += code >= WALKABLE and not before
        before = code >= WALKABLE
        sides += before and n % 2 == 0
    return runs == 1 and sides > 0
