"""Metrics of a dungeon's route and of what it holds."""

from __future__ import annotations

from pcg.core.arrays import FloatArray
from pcg.core.metric import batch_metric
from pcg.kinds.dungeon.archetypes import ENEMY, KEY, LOCK, POTION, TREASURE
from pcg.kinds.dungeon.batch import DungeonBatch

from ..grid import share_of_area
from .rooms import DUNGEON


def _count(batch: DungeonBatch, role: int) -> FloatArray:
    return batch.count(batch.catalog.roles == role)


@batch_metric(kinds=DUNGEON, unit="moves", whole=True, low=1, scale=share_of_area(0.08))
def path_length(batch: DungeonBatch) -> FloatArray:
    """The fewest moves from start to exit, keys and locks honoured, enemies ignored."""
    return batch.path_lengths


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=5.0)
def keys(batch: DungeonBatch) -> FloatArray:
    """Keys, coloured and small."""
    return _count(batch, KEY)


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=5.0)
def small_keys(batch: DungeonBatch) -> FloatArray:
    """Keys without a colour, each of which is spent on one lock."""
    return batch.count(batch.catalog.roles == KEY, batch.things.rows["color"] == 0)


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=5.0)
def locks(batch: DungeonBatch) -> FloatArray:
    """Locks. One that spans a wide doorway counts once."""
    return _count(batch, LOCK)


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=share_of_area(0.008))
def enemies(batch: DungeonBatch) -> FloatArray:
    """Enemies, those of later waves included."""
    return _count(batch, ENEMY)


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=share_of_area(0.003))
def potions(batch: DungeonBatch) -> FloatArray:
    """Potions."""
    return _count(batch, POTION)


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=share_of_area(0.003))
def treasures(batch: DungeonBatch) -> FloatArray:
    """Treasures."""
    return _count(batch, TREASURE)
