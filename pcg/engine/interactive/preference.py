"""Learning a taste from a few noisy picks.

A taste is taken to be about a few metrics, each wanted high, low or near some value. A pick is a
softmax choice under that taste, or now and then a slip. Gibbs sampling gives a crowd of tastes that
fit the picks: their mean is the model, and their disagreement is what is left to find out.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...core.arrays import FloatArray
from ...core.errors import InputError
from ...recipe.learned import Model
from ...rng import numpy_generator, stream

MAX_CHOICES = 120
"""Only the latest choices count, so a fit takes bounded time and a taste may change."""
SLIPS = 0.2
"""The share of picks that are taken to be accidents."""

_TASTES, _SWEEPS = 96, 8
_METRICS_THAT_MATTER = 2.0
_SURE = 0.2
"""A metric is named as a liking once the picks remove this share of the doubt that it matters."""

KNOTS = np.array([-24, -8, -4, -3, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3, 4, 8, 24])
"""Where curves bend, in deviations from the mean of the levels that were shown."""


class _Wish(NamedTuple):
    """What a taste may want of one metric."""

    direction: str
    ideal: float
    curve: FloatArray


def _wishes() -> list[_Wish]:
    wishes = [_Wish("", 0, 0 * KNOTS)]
    for strength in (2.0, 5.0):
        rising = strength * 2 * np.arcsinh(KNOTS / 2)
        wishes += [_Wish("more", 0, rising), _Wish("less", 0, -rising)]
        for ideal in KNOTS[np.abs(KNOTS) <= 1.5]:
            curve = -strength * 2 * np.arcsinh(np.abs(KNOTS - ideal) / 2)
            wishes.append(_Wish("about", ideal, curve))
    return wishes


_DIRECTIONS, _IDEALS, _CURVES = map(np.array, zip(*_wishes(), strict=True))


class Round(NamedTuple):
    """The metrics of the levels of one gallery, and each one's merit: 0 if it was passed over."""

    metrics: Sequence[Mapping[str, float]]
    merits: Sequence[float]


class Liking(NamedTuple):
    metric: str
    words: str
    confidence: float


class Preference:
    """What the `rounds` say of a taste in the metrics `names`."""

    def __init__(self, rounds: Sequence[Round], names: Sequence[str]) -> None:
        shown = [metrics for round in rounds for metrics in round.metrics]
        names = [name for name in names if all(name in metrics for metrics in shown)]
        self.names = [name for name in names if len({metrics[name] for metrics in shown}) > 1]
        """The metrics that tell the levels apart."""
        self._values = np.array([[level[name] for name in self.names] for level in shown], float)
        self._centres, self._spreads = self._values.mean(axis=0), self._values.std(axis=0)
        self._relevance = min(0.6, _METRICS_THAT_MATTER / max(len(self.names), 1))
        """The chance, before any pick, that a given metric matters."""
        choices = _choices(rounds)[-MAX_CHOICES:]
        self.choices = len(choices) if self.names else 0
        self._rng = numpy_generator(stream("preference", repr(choices)))
        self._tastes = self._sampled(choices)

    def deviations(self, values: FloatArray) -> FloatArray:
        """Rows of the metrics `names`, in the units of `KNOTS`."""
        return np.asarray((values - self._centres) / self._spreads)

    def curves(self, blend: int | None = None) -> FloatArray:
        """Scores as [metric, knot]: the mean of `blend` tastes drawn afresh, or of them all."""
        tastes = self._tastes if blend is None else self._rng.permutation(self._tastes)[:blend]
        return np.asarray(_CURVES[tastes].mean(axis=0))

    def likings(self) -> list[Liking]:
        """What it is fairly sure of, the surest first."""
        found = []
        for column, name in enumerate(self.names if self.choices else ()):
            wishes, seen = self._tastes[:, column], self._values[:, column]
            confidence = float(np.mean(wishes > 0))
            if confidence < self._relevance + _SURE * (1 - self._relevance):
                continue
            directions, ideals = _DIRECTIONS[wishes[wishes > 0]], _IDEALS[wishes[wishes > 0]]
            ideals = np.select([directions == "more", directions == "less"], [2.0, -2.0], ideals)
            ideal = self._centres[column] + np.median(ideals) * self._spreads[column]
            label, whole = name.replace("_", " "), (seen % 1 == 0).all()
            up, down = ("more", "fewer") if whole and name.endswith("s") else ("higher", "lower")
            if np.mean(ideals) > 1 or ideal >= seen.max():
                words = f"{up} {label}"
            elif np.mean(ideals) < -1 or ideal <= seen.min():
                words = f"{down} {label}"
            else:
                words = f"{label} around {round(ideal) if whole else float(f'{ideal:.3g}'):,}"
            found.append(Liking(name, words, confidence))
        return sorted(found, key=lambda liking: -liking.confidence)

    def describe(self) -> str:
        words = [liking.words for liking in self.likings()[:4]]
        if len(words) > 1:
            words = [", ".join(words[:-1]), words[-1]]
        return f"You seem to like {' and '.join(words)}." if words else "No clear taste yet."

    def model(self) -> Model:
        """The taste as a metric of levels: higher is liked better."""
        if not self.choices:
            hint = "pick among levels whose metrics differ"
            raise InputError("there is no taste to save yet", hint)
        curves = {}
        for column, scores in enumerate(self.curves().round(4).tolist()):
            values = self._centres[column] + KNOTS * self._spreads[column]
            points = dict(zip((float(f"{v:.6g}") for v in values), scores, strict=True))
            if len(points) > 1:
                curves[self.names[column]] = list(points.items())
        return Model(curves, self.describe())

    def save(self, path: str) -> None:
        """Write the model, for a recipe's `[metrics]`: `taste = { model = "PATH" }`."""
        self.model().save(path)

    def _sampled(self, choices: list[tuple[float, list[int]]]) -> FloatArray:
        """A wish for each [taste, metric]."""
        count, relevance = len(self.names), self._relevance
        cases = [_DIRECTIONS == "", _DIRECTIONS == "about"]
        share = np.select(cases, [1 - relevance, 0.4 * relevance], 0.3 * relevance)
        prior = share / (_DIRECTIONS[:, None] == _DIRECTIONS).sum(axis=1)
        tastes = self._rng.choice(len(prior), (_TASTES, count), p=prior)
        if not self.choices:
            return tastes
        # The levels of each choice as [choice, place], the chosen one first, and padded with -1.
        places = max(len(levels) for _, levels in choices)
        rows = np.array([levels + [-1] * (places - len(levels)) for _, levels in choices])
        weights, offered = np.array([weight for weight, _ in choices]), (rows >= 0)[:, None]
        slip = SLIPS / offered.sum(axis=2, keepdims=True)
        # The odds of each level against the chosen one, as [metric][choice, wish, place].
        odds = []
        for column in self.deviations(self._values).T:
            scores = np.stack([np.interp(column[rows], KNOTS, curve) for curve in _CURVES], axis=1)
            odds.append(np.exp(scores - scores[..., :1]))
        logs = [np.log(table) for table in odds]
        total = sum(table[:, wishes] for table, wishes in zip(logs, tastes.T, strict=True))
        for sweep in range(_SWEEPS):
            heat = min(1.0, (sweep + 1) / (_SWEEPS / 2))
            for column in range(count):
                total = total - logs[column][:, tastes[:, column]]
                others = np.exp(np.minimum(total, 200)) * offered
                chance = slip + (1 - SLIPS) / (others @ odds[column].transpose(0, 2, 1))
                fit = heat * np.tensordot(weights, np.log(chance), 1) + np.log(prior)
                tastes[:, column] = (fit + self._rng.gumbel(size=fit.shape)).argmax(axis=1)
                total = total + logs[column][:, tastes[:, column]]
        return tastes


def _choices(rounds: Sequence[Round]) -> list[tuple[float, list[int]]]:
    """Each choice as its weight, and the rows of a level and of the worse ones in its round."""
    choices, first = [], 0
    for round in rounds:
        merits = list(round.merits)
        for row, merit in enumerate(merits):
            if worse := [first + other for other, less in enumerate(merits) if less < merit]:
                weight = 1.0 if merit > 0 else 1 / merits.count(merit)
                choices.append((weight, [first + row, *worse]))
        first += len(merits)
    return choices
