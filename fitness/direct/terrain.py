"""Metrics of a terrain, from its 16-bit heightmap."""

from __future__ import annotations

import math

import numpy as np

from pcg.core.brief import Brief
from pcg.core.level import LevelList
from pcg.core.metric import batch_metric
from pcg.kinds.terrain.level import TerrainLevel

TERRAIN = ("terrain",)
Terrains = LevelList[TerrainLevel]


def _ten_sides(brief: Brief) -> float:
    return float(10 * brief.settings.landscape.extent)


@batch_metric(kinds=TERRAIN, unit="share", low=0, high=1, scale=1.0)
def accessible_share(batch: Terrains) -> list[float]:
    """The share of the map in the largest connected area that is dry and of gentle slope."""
    return [np.count_nonzero(t.walkability.accessible) / t.samples.size for t in batch.levels]


@batch_metric(kinds=TERRAIN, unit="metres", low=0, scale=_ten_sides)
def edge_length(batch: Terrains) -> list[float]:
    """The length of the accessible area's edge, the rim of the map aside."""
    return [
        t.spacing()
        * sum(np.count_nonzero(np.diff(t.walkability.accessible, axis=a)) for a in (0, 1))
        for t in batch.levels
    ]


@batch_metric(kinds=TERRAIN, unit="degrees", low=0, high=90, scale=30.0)
def slope(batch: Terrains) -> list[float]:
    """The angle of the dry land's mean gradient."""
    grades = (t.walkability.dry_grades / max(t.walkability.dry, 1) for t in batch.levels)
    return [round(math.degrees(math.atan(grade)), 6) for grade in grades]


@batch_metric(kinds=TERRAIN, unit="share", low=0, high=1, scale=1.0)
def water_share(batch: Terrains) -> list[float]:
    """The share of the map below sea level."""
    return [1 - t.walkability.dry / t.samples.size for t in batch.levels]


@batch_metric(kinds=TERRAIN, unit="share", low=0, high=1, scale=0.1)
def cliff_share(batch: Terrains) -> list[float]:
    """The share of the map that rises more than 3 in 2, which is 56 degrees."""
    return [t.walkability.cliffs / t.samples.size for t in batch.levels]
