"""Who wins on a strategy map."""

from __future__ import annotations

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from pcg.core.arrays import FloatArray
from pcg.core.metric import Metric, batch_metric
from pcg.grid.directions import offsets
from pcg.grid.flood import TIE_BREAK
from pcg.kinds.strategy.batch import MAX_PLAYERS, StrategyBatch
from pcg.rng import Rng, stream

from ...direct.strategy import yields
from .match import CREWS, PLAYER, Match, play

MATCHES = 1000
_ROUND = 100
_MOST_TICKS = 20_000
_share_metric = partial(
    batch_metric, kinds=("strategy",), unit="share", low=0, high=1, scale=1.0, costly=True
)


class Results(NamedTuple):
    wins: FloatArray
    """For each base. A draw is shared among those that still stand."""
    draws: int


def matches(batch: StrategyBatch, row: int, count: int, rng: Rng) -> Results:
    """`count` matches on one sound map."""
    distance, bases = batch.distance[row], batch.bases[row]
    ticks = min(_MOST_TICKS, len(bases) * (1000 + 10 * int(distance[:, bases].max())))
    players = np.zeros(len(bases), PLAYER)
    crowd = np.zeros((len(bases) + 1, distance.shape[1]), np.int8)
    steps = tuple(offsets(batch.floor.shape[2]).take(TIE_BREAK).tolist())
    match = Match(distance, steps, bases, _income(batch, row), players, crowd)
    wins, draws = np.zeros(len(bases)), 0
    for _ in range(count):
        standing = play(match, ticks, rng)
        wins += (players["hp"] > 0) / standing
        draws += standing > 1
    return Results(wins, draws)


def _income(batch: StrategyBatch, row: int) -> FloatArray:
    """Crews go to the best deposits first."""
    rates = np.pad(batch.shared(yields)[:, row], ((0, 0), (0, 0), (0, CREWS)))
    best = np.sort(rates)[..., ::-1][..., :CREWS]
    return np.ascontiguousarray(best.cumsum(axis=-1).transpose(1, 2, 0))


def _win_shares(batch: StrategyBatch) -> FloatArray:
    shares = np.full(batch.bases.shape, np.nan)
    for row in np.flatnonzero(batch.flaws == 0).tolist():
        rng = stream("matches", batch.trial, batch.kind.identity(batch.level(row)))
        wins = np.zeros_like(shares[row])
        for played in range(_ROUND, MATCHES + 1, _ROUND):
            wins += matches(batch, row, _ROUND, rng).wins
            shares[row] = wins / played
            # A search needs a precise figure only for maps that may be fair.
            if batch.trial and _gap(shares[row]) > 1.2 / math.sqrt(played):
                break
    return shares


def _gap(shares: FloatArray) -> FloatArray:
    return np.asarray(np.abs(shares - 1 / shares.shape[-1]).max(axis=-1).round(9))


@_share_metric()
def win_gap(batch: StrategyBatch) -> FloatArray:
    """How far a base's share of 1,000 simulated matches is from an even one, at most."""
    return _gap(batch.shared(_win_shares))


def _win_share(place: int) -> Metric:
    def measure(batch: StrategyBatch) -> FloatArray | None:
        return batch.shared(_win_shares)[:, place] if place < batch.bases.shape[1] else None

    summary = f"The share of those matches that base {place + 1} wins."
    metric: Metric = _share_metric(name=f"win_share_{place + 1}", summary=summary)(measure)
    return metric


globals().update({metric.name: metric for metric in map(_win_share, range(MAX_PLAYERS))})
