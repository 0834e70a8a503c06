"""A population of strategy maps, with the moves from every base to every tile."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import ByteArray, FloatArray, IntArray
from ...core.errors import InputError
from ...core.kernel import kernel
from ...core.kind import Kind
from ...grid.flood import UNREACHED, flood
from ..grid.batch import GridBatch, stacked
from ..grid.level import Entity, GridLevel, rows_of_floor

BASE = "base"
RESOURCES = ("minerals", "gas")
MIN_PLAYERS, MAX_PLAYERS = 2, 8
YARD = 2
"""Tiles on every side of a base that are kept free to build on."""
ABSENT = -1


class StrategyMap(GridLevel):
    ground = "moss"
    """The floor of the built-in tileset that exported maps get."""


@dataclass(eq=False)
class StrategyBatch(GridBatch[GridLevel]):
    kind: Kind[GridLevel]
    flaws: FloatArray
    floor: ByteArray
    bases: IntArray
    """(count, players) tiles."""
    deposits: IntArray
    """(count, deposits) tiles."""
    resources: IntArray
    """Each deposit's place in `RESOURCES`, or `ABSENT` where a map has fewer than the others."""
    distance: IntArray
    """(count, players, tiles): moves from each base, and -1 where there is no way."""
    border: int = 0
    """1 if a border was added around the maps."""
    loaded: Sequence[GridLevel] = ()
    """The finished levels that the batch was made from, if it was."""

    def __post_init__(self) -> None:
        self.starts = self.exits = np.zeros(len(self.flaws), np.int64)
        _, height, width = self.floor.shape
        self.area = (height - 2 * self.border) * (width - 2 * self.border)

    def level(self, row: int) -> GridLevel:
        if self.loaded:
            return self.loaded[row]
        stride = self.floor.shape[2]
        entities = [
            Entity(BASE, tile % stride, tile // stride, {"player": player})
            for player, tile in enumerate(self.bases[row].tolist(), 1)
        ]
        for tile, resource in zip(
            self.deposits[row].tolist(), self.resources[row].tolist(), strict=True
        ):
            entities.append(Entity(RESOURCES[resource], tile % stride, tile // stride))
        tiles = rows_of_floor(self.floor[row])
        return StrategyMap(kind=self.kind, tiles=tiles, entities=tuple(entities))

    def take(self, rows: IntArray) -> StrategyBatch:
        arrays = self.flaws, self.floor, self.bases, self.deposits, self.resources, self.distance
        flaws, floor, bases, deposits, resources, distance = (array[rows] for array in arrays)
        loaded = [self.loaded[row] for row in rows.tolist()] if self.loaded else ()
        return StrategyBatch(
            self.kind, flaws, floor, bases, deposits, resources, distance, self.border, loaded
        )

    def moves_to(self, tiles: IntArray) -> IntArray:
        """(count, players, n): the moves from each base to each of a map's n `tiles`."""
        return np.take_along_axis(self.distance, tiles[:, None], axis=2)


def bases_of(level: GridLevel) -> list[Entity]:
    """By player; those without a number come last."""
    return sorted(level.find(BASE), key=lambda base: base.properties.get("player", MAX_PLAYERS))


def deposits_of(level: GridLevel) -> list[Entity]:
    return [entity for entity in level.entities if entity.type in RESOURCES]


def batch_of(kind: Kind[GridLevel], levels: Sequence[GridLevel]) -> StrategyBatch:
    """A batch of finished maps. A missing base or deposit is put on tile 0, in the border."""
    flaws = np.array([len(kind.verify(level)) for level in levels], float)
    players = [len(level.find(BASE)) for level in levels]
    if len({count for count, flawed in zip(players, flaws, strict=True) if not flawed}) > 1:
        raise InputError("maps that are measured together must have as many bases as each other")
    floor, _, _ = stacked(levels)
    most = max(1, *(len(deposits_of(level)) for level in levels))
    bases = np.zeros((len(levels), max(MIN_PLAYERS, *players)), np.int64)
    deposits = np.zeros((len(levels), most), np.int64)
    resources = np.full_like(deposits, ABSENT)
    for row, level in enumerate(levels):
        for tiles, entities in ((bases, bases_of(level)), (deposits, deposits_of(level))):
            tiles[row, : len(entities)] = [(e.y + 1) * floor.shape[2] + e.x + 1 for e in entities]
        found = [RESOURCES.index(deposit.type) for deposit in deposits_of(level)]
        resources[row, : len(found)] = found
    distance = distances_from(bases, floor)
    return StrategyBatch(kind, flaws, floor, bases, deposits, resources, distance, 1, levels)


def distances_from(bases: IntArray, floor: ByteArray) -> IntArray:
    count, height, stride = floor.shape
    unseen = np.repeat(floor.reshape(count, -1), bases.shape[1], axis=0)
    distance = np.full(unseen.shape, UNREACHED, np.int32)
    _flood_each(unseen, stride, bases.flatten(), distance, np.empty(height * stride, np.uint32))
    return distance.reshape(*bases.shape, -1)


@kernel(allocates=False)
def _flood_each(
    unseen: ByteArray, stride: int, starts: IntArray, distance: IntArray, queue: IntArray
) -> None:
    for i in range(len(starts)):
        if unseen[i, starts[i]]:
            flood(unseen[i], stride, starts[i], distance[i], queue)
