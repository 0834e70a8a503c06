"""Metrics of a strategy map, from the moves between its bases and every tile."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from pcg.core.arrays import Array, BoolArray, FloatArray, IntArray
from pcg.core.brief import Brief
from pcg.core.metric import Metric, batch_metric
from pcg.kinds.strategy.analysis import CONTESTED, chokes, territories
from pcg.kinds.strategy.batch import ABSENT, RESOURCES, StrategyBatch

_BUILD_RANGE = 8
_LOADING_TICKS = 8
_FAR = 2**30


def strategy_metric(**fields: Any) -> Callable[[Callable[[StrategyBatch], Any]], Metric]:
    """Declare a metric that has no value on a broken map."""

    def declare(measure: Callable[[StrategyBatch], Any]) -> Metric:
        @functools.wraps(measure)
        def where_sound(batch: StrategyBatch) -> FloatArray:
            return np.where(batch.flaws == 0, measure(batch), np.nan)

        return batch_metric(kinds=("strategy",), low=0, **fields)(where_sound)

    return declare


def _sides(brief: Brief) -> float:
    return sum(brief.size)


def _to_nearest_enemy(batch: StrategyBatch) -> IntArray:
    return np.sort(batch.moves_to(batch.bases), axis=2)[..., 1]


def _to_nearest_deposits(batch: StrategyBatch) -> IntArray:
    """(resources, count, players)."""
    moves, held = batch.moves_to(batch.deposits), batch.resources[:, None]
    return np.array([np.where(held == r, moves, _FAR).min(axis=2) for r in range(len(RESOURCES))])


def _deposit_owners(batch: StrategyBatch) -> IntArray:
    return np.take_along_axis(batch.shared(territories).owner, batch.deposits, axis=1)


def _safe(batch: StrategyBatch) -> BoolArray:
    """(count, players, deposits)."""
    players = np.arange(batch.bases.shape[1])[:, None]
    return np.asarray(batch.shared(_deposit_owners)[:, None] == players)


def yields(batch: StrategyBatch) -> FloatArray:
    """(resources, count, players, deposits): the loads a tick that a crew would bring home.

    A contested deposit yields half, and one in an enemy's territory nothing.
    """
    shares = batch.shared(_safe) + (batch.shared(_deposit_owners)[:, None] == CONTESTED) / 2
    rates = shares / (2 * batch.moves_to(batch.deposits) + _LOADING_TICKS)
    return np.array([rates * (batch.resources[:, None] == r) for r in range(len(RESOURCES))])


def _evenness(values: Array) -> FloatArray:
    """The least of the bases' values ÷ the greatest."""
    return np.asarray(values.min(axis=-1).clip(1e-9) / values.max(axis=-1).clip(1e-9))


@strategy_metric(unit="moves", whole=True, scale=_sides)
def base_distance(batch: StrategyBatch) -> Any:
    """Fewest moves between two bases."""
    return batch.shared(_to_nearest_enemy).min(axis=1)


@strategy_metric(unit="tiles", whole=True, scale=_sides)
def spread(batch: StrategyBatch) -> Any:
    """Fewest moves between two bases if there were no rock."""
    places = np.divmod(batch.bases, batch.floor.shape[2])
    y, x = (np.abs(axis[:, None] - axis[:, :, None]) for axis in places)
    return np.sort(x + y, axis=2)[..., 1].min(axis=1)


@strategy_metric(
    unit="tiles", whole=True, high=2 * _BUILD_RANGE * (_BUILD_RANGE + 1) + 1, scale=100
)
def build_room(batch: StrategyBatch) -> Any:
    """Tiles within 8 moves of the base that has the fewest."""
    return (batch.distance.view(np.uint32) <= _BUILD_RANGE).sum(axis=2).min(axis=1)


@strategy_metric(unit="places", whole=True, scale=10)
def choke_points(batch: StrategyBatch) -> Any:
    """Passages between open areas that a 5x5 block can get neither through nor round."""
    return batch.shared(chokes).counts


@strategy_metric(unit="deposits", whole=True, scale=5)
def safe_resources(batch: StrategyBatch) -> Any:
    """Deposits in the territory of the base that has the fewest."""
    return batch.shared(_safe).sum(axis=2).min(axis=1)


@strategy_metric(unit="deposits", whole=True, scale=5)
def contested_resources(batch: StrategyBatch) -> Any:
    """Deposits that are in no base's territory."""
    return ((batch.shared(_deposit_owners) == CONTESTED) & (batch.resources != ABSENT)).sum(axis=1)


@strategy_metric(unit="share", scale=1.0)
def resource_gap(batch: StrategyBatch) -> Any:
    """How much further the worst-placed base is than the best-placed from its nearest minerals,
    or from its nearest gas if that is more."""
    return (1 / _evenness(batch.shared(_to_nearest_deposits)) - 1).max(axis=0).round(9)


@strategy_metric(unit="share", high=1, scale=1.0)
def fairness(batch: StrategyBatch) -> Any:
    """1 if all bases are equally far from minerals, gas and an enemy, and have as much territory
    and as good a supply of each resource. It is the product of least ÷ greatest over those six."""
    supplies = batch.shared(yields).sum(axis=-1)
    minerals, gas = _evenness(batch.shared(_to_nearest_deposits)) * _evenness(supplies)
    enemy, land = batch.shared(_to_nearest_enemy), batch.shared(territories).sizes
    return (minerals * gas * _evenness(enemy) * _evenness(land)).round(9)
