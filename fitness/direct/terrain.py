"""Metrics of a terrain, from its 16-bit heightmap."""

from __future__ import annotations

import math

import numpy as np

from pcg.kinds.terrain.kind import TerrainBatch
from pcg.plugin.metric import batch_metric
from pcg.recipe.brief import Brief

TERRAIN = ("terrain",)
_CLIFF_GRADE = 1.5


def _ten_sides(brief: Brief) -> float:
    return float(10 * brief.settings.landscape.extent)


@batch_metric(kinds=TERRAIN, unit="share", low=0, high=1, scale=1.0)
def accessible_share(batch: TerrainBatch) -> list[float]:
    """The share of the map in the largest connected area that is dry and of gentle slope."""
    return [np.count_nonzero(found.accessible) / found.dry.size for found in batch.surveys]


@batch_metric(kinds=TERRAIN, unit="metres", low=0, scale=_ten_sides)
def edge_length(batch: TerrainBatch) -> list[float]:
    """The length of the accessible area's edge, the rim of the map aside."""
    return [
        level.spacing() * sum(np.count_nonzero(np.diff(found.accessible, axis=a)) for a in (0, 1))
        for level, found in zip(batch.levels, batch.surveys, strict=True)
    ]


@batch_metric(kinds=TERRAIN, unit="degrees", low=0, high=90, scale=30.0)
def slope(batch: TerrainBatch) -> list[float]:
    """The angle of the dry land's mean gradient."""
    grades = (s.grade[s.dry].sum() / max(np.count_nonzero(s.dry), 1) for s in batch.surveys)
    return [round(math.degrees(math.atan(grade)), 6) for grade in grades]


@batch_metric(kinds=TERRAIN, unit="share", low=0, high=1, scale=1.0)
def water_share(batch: TerrainBatch) -> list[float]:
    """The share of the map below sea level."""
    return [1 - np.count_nonzero(found.dry) / found.dry.size for found in batch.surveys]


@batch_metric(kinds=TERRAIN, unit="share", low=0, high=1, scale=0.1)
def cliff_share(batch: TerrainBatch) -> list[float]:
    """The share of the map that rises more than 3 in 2, which is 56 degrees."""
    return [np.count_nonzero(s.grade > _CLIFF_GRADE) / s.dry.size for s in batch.surveys]
