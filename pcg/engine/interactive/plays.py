"""Implicit fitness: what people's play says of a level, and of levels like it."""

from __future__ import annotations

import numbers
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, get_args

import numpy as np

from ...core.errors import InputError, unknown
from ...kinds.grid.level import path_of
from ...recipe.learned import Model

PLAY_METRICS = {
    "play_time": "Seconds that a play takes",
    "deaths": "The share of plays that end in death",
    "backtracking": "The share of moves onto a tile that was visited before",
    "giving_up": "The share of plays that are given up",
}
LEAST_LEVELS = 3
MAX_MOVES = 200_000
MAX_SECONDS = 10_000_000

_RIDGE = 2.0
_REACH = 4.0
"""A forecast follows each metric this many deviations beyond the mean of the played levels."""

Outcome = Literal["won", "died", "gave_up"]


@dataclass(frozen=True)
class Play:
    """One attempt of a person at a level. A game need not report its seconds or its moves."""

    outcome: Outcome
    seconds: float = 0.0
    moves: str = ""
    """On a grid, the moves that were made, each U, D, L or R."""

    def __post_init__(self) -> None:
        if self.outcome not in get_args(Outcome):
            raise unknown("outcome", self.outcome, get_args(Outcome))
        if not (isinstance(self.seconds, numbers.Real) and 0 <= self.seconds <= MAX_SECONDS):
            raise InputError(f"expected a number from 0 to {MAX_SECONDS:,}", place="seconds")
        if not (isinstance(self.moves, str) and re.fullmatch("[UDLR]*", self.moves)):
            raise InputError("a move is U, D, L or R", place="moves")

    @property
    def backtracking(self) -> float:
        # Each (x, y) is packed into one number, which is quicker to make unique than a row.
        tiles = np.unique(path_of((0, 0), self.moves) @ [1, 2 * len(self.moves) + 1])
        return 1 - (len(tiles) - 1) / len(self.moves) if self.moves else 0.0


def play_metrics(plays: Sequence[Play]) -> dict[str, float]:
    """The `PLAY_METRICS` of one level, each a mean over the plays that report it."""
    columns: dict[str, Sequence[float]] = {
        "play_time": [play.seconds for play in plays if play.seconds],
        "deaths": [play.outcome == "died" for play in plays],
        "backtracking": [play.backtracking for play in plays if play.moves],
        "giving_up": [play.outcome == "gave_up" for play in plays],
    }
    return {name: round(fmean(column), 4) for name, column in columns.items() if column}


def implied_merit(plays: Sequence[Play]) -> float:
    """A win counts a little for a level. Giving up, with no win, counts as much against it."""
    outcomes = {play.outcome for play in plays}
    return 0.5 if "won" in outcomes else -0.5 if "gave_up" in outcomes else 0.0


def forecast(
    name: str, played: Sequence[tuple[Mapping[str, float], Sequence[Play]]], inputs: Sequence[str]
) -> Model:
    """A metric that predicts the play metric `name` on levels that nobody has played.

    It is a ridge regression on `inputs`, over each played level's metrics and plays.
    """
    if name not in PLAY_METRICS:
        raise unknown("play metric", name, PLAY_METRICS)
    measured = [(metrics, play_metrics(plays)) for metrics, plays in played]
    rows = [metrics for metrics, means in measured if name in means]
    inputs = [i for i in inputs if all(i in m for m in rows) and len({m[i] for m in rows}) > 1]
    if len(rows) < LEAST_LEVELS or not inputs:
        raise InputError(f"{name} needs plays of at least {LEAST_LEVELS} different levels")
    values = np.array([[metrics[input] for input in inputs] for metrics in rows], float)
    seen = np.array([means[name] for _, means in measured if name in means])
    centres, spreads = values.mean(axis=0), values.std(axis=0)
    z = (values - centres) / spreads
    slopes = np.linalg.solve(z.T @ z + _RIDGE * np.eye(len(inputs)), z.T @ (seen - seen.mean()))
    fits = np.transpose([centres, spreads, slopes]).tolist()
    curves = {
        input: [(centre + end * spread, round(end * slope, 6)) for end in (-_REACH, _REACH)]
        for input, (centre, spread, slope) in zip(inputs, fits, strict=True)
    }
    summary = f"{PLAY_METRICS[name]}, forecast from {len(rows)} played levels."
    return Model(curves, summary, float(seen.mean()))
