"""A player's skill, as a belief that sharpens with each win and loss (after Hunicke's Hamlet)."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from typing import cast

import numpy as np

from ...core.arrays import FloatArray
from ...core.errors import InputError, located

# Challenge runs from 0, the easiest level on offer, to 1, the hardest.
_CHALLENGES = np.linspace(0, 1, 201)
_EVEN_ODDS = np.linspace(-0.5, 1.5, 101)[:, None]
"""The challenge at which the player wins half of the time."""
_STEEPNESS = np.array([3.0, 5.0, 8.0, 14.0, 24.0])
_FLUKES = 0.02
_DRIFT = np.array([0.15, 0.7, 0.15])
"""Between two plays, skill may move a step either way: people learn, and tire."""


class Skill:
    """The chance of a win falls along a logistic curve, whose middle and steepness are unknown.

    `low` and `high` are the easiest and hardest values of the metric that measures challenge, and
    `history` has that value, and whether it was won, for each level so far.
    """

    def __init__(self, low: float, high: float, history: Iterable[tuple[float, bool]] = ()) -> None:
        if not (is_number(low) and is_number(high) and low < high):
            raise InputError(f"low ({low}) must be below high ({high}), and both finite")
        self.low, self.high = low, high
        self.history: list[tuple[float, bool]] = []
        self._belief = np.exp(-(((_EVEN_ODDS - 0.5) / 0.45) ** 2) / 2) * np.ones(len(_STEEPNESS))
        self._belief /= self._belief.sum()
        for number, play in enumerate(history):
            with located(f"history[{number}]"):
                if not (isinstance(play, list | tuple) and len(play) == 2):
                    raise InputError("expected a level's challenge and whether it was won")
                self.observe(*play)

    def observe(self, value: float, won: bool) -> None:
        if won not in (True, False):  # An outcome such as "died" would count as a win.
            raise InputError(f"expected True or False, got {won!r}", place="won")
        if not is_number(value):
            raise InputError(f"a level's challenge must be a finite number, got {value!r}")
        self.history.append((value, bool(won)))
        chances = _chances(self._challenge(value))
        belief = self._belief * (chances if won else 1 - chances)
        belief = np.apply_along_axis(np.convolve, 0, belief, _DRIFT, "same")
        self._belief = belief / belief.sum()

    def chance(self, value: float) -> float:
        """That the player wins a level with this value."""
        return float((self._belief * _chances(self._challenge(value))).sum())

    def value_for(self, win_rate: float) -> float:
        """The value at which the chance of a win is nearest to `win_rate`."""
        chances = (self._belief * _chances(_CHALLENGES[:, None, None])).sum(axis=(1, 2))
        challenge = np.interp(-checked_rate(win_rate), -chances, _CHALLENGES)
        return float(self.low + challenge * (self.high - self.low))

    def _challenge(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), -1.0), 2.0)


def is_number(value: object) -> bool:
    """Whether it is real, and small enough to add up without overflow."""
    return bool(isinstance(value, numbers.Real | np.bool_) and abs(cast(float, value)) < 1e300)


def checked_rate(win_rate: float) -> float:
    if not (isinstance(win_rate, float | np.floating) and 0 < win_rate < 1):
        raise InputError(f"expected a share between 0 and 1, got {win_rate!r}", place="win_rate")
    return win_rate


def _chances(challenge: float | FloatArray) -> FloatArray:
    logistic = 1 / (1 + np.exp(_STEEPNESS * (challenge - _EVEN_ODDS)))
    return np.asarray(_FLUKES + (1 - 2 * _FLUKES) * logistic)
