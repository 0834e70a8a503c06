"""Making a level of a recipe as easy or as hard as a player needs."""

from __future__ import annotations

import math
from typing import Any

from ...core.errors import GenerationError, InputError, unknown
from ...core.goals import show
from ...core.level import Level
from ...recipe.level_setup import LevelSetup
from ...recipe.resolver import Resolver
from ..attempt import Attempt
from ..sequence import Watch

WIN_RATE = 0.7

_STEERING, _COSTLY_STEERING = 3_000, 160
"""Evaluations that go into reaching the challenge, once a level meets the recipe."""
_NEAR_ENOUGH = 0.03
_WEIGHT = 40.0
"""The weight of the challenge, beside the recipe's objectives or the generator's style."""


class Challenge:
    """The one metric of a recipe that is turned up and down. Higher must be harder."""

    def __init__(self, resolver: Resolver, metric: str | None = None) -> None:
        self._resolver, self._data = resolver, resolver.resolved(0)
        setup = self._setup = resolver.setup(0)
        usual = [name for name in ("difficulty", *setup.kind.headline) if name in setup.metrics]
        self.metric = metric or next(iter(usual), "")
        if self.metric not in setup.metrics:
            raise unknown(f"{setup.kind.name} metric", self.metric, setup.metrics)
        if needs := setup.metrics[self.metric].needs:
            try:
                needs(setup.brief.settings)
            except InputError as error:
                hint = "name another metric to adapt"
                raise InputError(error.cause, hint, place=self.metric) from None

    def range(self, watch: Watch | None = None) -> tuple[float, float]:
        """The easiest and hardest values. A search finds an end that the recipe leaves open."""
        metric, band = self._setup.metrics[self.metric], self._setup.brief.band(self.metric)
        low, high = max(band.low, metric.low), min(band.high, metric.high)
        if not math.isfinite(high - low):
            low = band.low if math.isfinite(band.low) else self._extreme("min", watch)
            high = high if math.isfinite(high) else self._extreme("max", watch)
        if low >= high:
            raise InputError(
                f"{self.metric} is {show(low)} on every level of this recipe, so it cannot adapt",
                "require a range of it, or steer by another metric",
            )
        return low, high

    def level(self, value: float, number: int, watch: Watch | None = None) -> Level:
        """The player's `number`th level: it meets the recipe, with a challenge near `value`."""
        within = _NEAR_ENOUGH * self._setup.scale(self.metric)
        return self._search({"target": float(f"{value:.4g}"), "within": within}, number, watch)

    def _extreme(self, goal: str, watch: Watch | None) -> float:
        return self._search({"goal": goal}, 0, watch).metrics[self.metric]

    def _search(self, objective: dict[str, Any], number: int, watch: Watch | None) -> Level:
        steering = {self.metric: objective | {"weight": _WEIGHT}}
        data = self._data | {"objectives": self._data.get("objectives", {}) | steering}
        setup = LevelSetup(data, self._resolver.registry, self._resolver.recipe.folder)
        if self._setup.styled and setup.generator.style_budget:
            setup.objectives = self._setup.objectives | setup.objectives
        # As with style, the search ends soon after the requirements are met: a player is waiting.
        setup.styled = True
        costly = any(setup.metrics[name].costly for name in setup.objectives)
        setup.generator.style_budget = _COSTLY_STEERING if costly else _STEERING
        return search_level(setup, number, watch)


def search_level(setup: LevelSetup, index: int, watch: Watch | None) -> Level:
    outcome = Attempt(setup, index, watch=watch).run()
    if outcome.level is None:
        raise GenerationError(outcome.failure)
    return outcome.level
