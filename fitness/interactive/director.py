"""Adaptive difficulty: each next level is steered towards a chosen chance of winning."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from pcg.core.errors import GenerationError, InputError, unknown
from pcg.core.goals import show
from pcg.core.level import Level
from pcg.engine.attempt import Attempt
from pcg.engine.sequence import Watch
from pcg.recipe.level_setup import LevelSetup
from pcg.recipe.recipe import Recipe
from pcg.recipe.resolver import Resolver

from .skill import Skill, checked_rate

WIN_RATE = 0.7

_STEERING, _COSTLY_STEERING = 3_000, 160
"""Evaluations that go into reaching the challenge, once a level meets the recipe."""
_NEAR_ENOUGH = 0.03
_WEIGHT = 40.0
"""Of the challenge, beside the recipe's objectives or the generator's style."""


class Dial:
    """A recipe with one metric, its challenge, to turn up and down. Higher must be harder."""

    def __init__(self, resolver: Resolver, metric: str | None = None) -> None:
        self._resolver, self._data = resolver, resolver.resolved(0)
        setup = resolver.setup(0)
        usual = [name for name in ("difficulty", *setup.kind.headline) if name in setup.metrics]
        self.metric = metric or next(iter(usual), "")
        if self.metric not in setup.metrics:
            raise unknown(f"{setup.kind.name} metric", self.metric, setup.metrics)
        self._setup = setup

    def span(self, watch: Watch | None = None) -> tuple[float, float]:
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

    def _search(self, wish: dict[str, Any], number: int, watch: Watch | None) -> Level:
        objectives = self._data.get("objectives", {}) | {self.metric: wish | {"weight": _WEIGHT}}
        data = self._data | {"objectives": objectives}
        setup = LevelSetup(data, self._resolver.registry, self._resolver.recipe.folder)
        if self._setup.styled and setup.generator.style_budget:
            setup.objectives = self._setup.objectives | setup.objectives
        # As with style, the search ends soon after the requirements are met: a player is waiting.
        setup.styled = True
        costly = any(setup.metrics[name].costly for name in setup.objectives)
        setup.generator.style_budget = _COSTLY_STEERING if costly else _STEERING
        outcome = Attempt(setup, number, watch=watch).run()
        if outcome.level is None:
            raise GenerationError(outcome.failure)
        return outcome.level


class Director:
    """Gives one player level after level, and learns their skill from how each one went.

    `metric` measures challenge: by default `difficulty`, or else the kind's first headline metric.
    A requirement on it is the range that the director may use. To carry on from a saved game, pass
    the `history` of the earlier director. Other keywords override the recipe's keys.
    """

    def __init__(
        self,
        recipe: Any,
        *,
        win_rate: float = WIN_RATE,
        metric: str | None = None,
        history: Iterable[tuple[float, bool]] = (),
        **keys: Any,
    ) -> None:
        self.win_rate = checked_rate(win_rate)
        self._dial = Dial(Resolver(Recipe.of(recipe).override(**keys)), metric)
        self.metric = self._dial.metric
        self.skill = Skill(*self._dial.span(), history)

    @property
    def history(self) -> list[tuple[float, bool]]:
        """The challenge of each level so far, and whether it was won."""
        return self.skill.history

    def next_level(self) -> Any:
        """The same level again until a play is reported."""
        return self._dial.level(self.skill.value_for(self.win_rate), len(self.history))

    def report(self, level: Level, won: bool) -> None:
        if self.metric not in level.metrics:
            raise InputError(f"the level has no {self.metric}", "report one from next_level()")
        self.skill.observe(level.metrics[self.metric], won)
