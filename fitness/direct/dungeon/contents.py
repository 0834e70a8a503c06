"""Metrics of a dungeon's route and of what it holds."""

from __future__ import annotations

from typing import Any

from pcg.core.arrays import FloatArray
from pcg.core.metric import Metric, batch_metric
from pcg.kinds.dungeon.archetypes import (
    ENEMY,
    GATE,
    INERT,
    KEY,
    LOCK,
    ONE_WAY,
    PORTAL,
    POTION,
    SECRET,
    SWITCH,
    TREASURE,
)
from pcg.kinds.dungeon.batch import DungeonBatch

from ..grid import share_of_area
from .rooms import DUNGEON


def _count(name: str, role: int, scale: Any, summary: str) -> Metric:
    def count(batch: DungeonBatch) -> FloatArray:
        return batch.count(batch.catalog.roles == role)

    count.__name__, count.__doc__ = name, summary
    return batch_metric(kinds=DUNGEON, whole=True, low=0, scale=scale, on_request=role > INERT)(
        count
    )


keys = _count("keys", KEY, 5.0, "Keys, coloured and small.")
locks = _count("locks", LOCK, 5.0, "Locks. One that spans a wide doorway counts once.")
one_way_doors = _count("one_way_doors", ONE_WAY, 5.0, "One-way doors.")
secrets = _count("secrets", SECRET, 5.0, "Secret passages.")
portals = _count("portals", PORTAL, 5.0, "Portals. Stairs that lead both ways are two.")
switches = _count("switches", SWITCH, 5.0, "Switches.")
gates = _count("gates", GATE, 5.0, "Gates, which switches open and shut.")
enemies = _count("enemies", ENEMY, share_of_area(0.008), "Enemies, those of later waves included.")
potions = _count("potions", POTION, share_of_area(0.003), "Potions.")
treasures = _count("treasures", TREASURE, share_of_area(0.003), "Treasures.")


@batch_metric(kinds=DUNGEON, unit="moves", whole=True, low=1, scale=share_of_area(0.08))
def path_length(batch: DungeonBatch) -> FloatArray:
    """The fewest moves from start to exit, locks and mechanisms honoured, enemies ignored."""
    return batch.path_lengths


@batch_metric(kinds=DUNGEON, whole=True, low=0, scale=5.0)
def small_keys(batch: DungeonBatch) -> FloatArray:
    """Keys without a colour, each of which is spent on one lock."""
    return batch.count(batch.catalog.roles == KEY, batch.things.rows["color"] == 0)
