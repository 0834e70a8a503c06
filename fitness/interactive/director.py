"""Adaptive difficulty: each next level is steered towards a chosen chance of winning."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pcg.core.errors import InputError
from pcg.core.level import Level
from pcg.engine.interactive.challenge import WIN_RATE, Challenge
from pcg.engine.interactive.skill import Skill, checked_rate
from pcg.recipe.recipe import Recipe
from pcg.recipe.resolver import Resolver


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
        self._challenge = Challenge(Resolver(Recipe.of(recipe).override(**keys)), metric)
        self.metric = self._challenge.metric
        self.skill = Skill(*self._challenge.range(), history)

    @property
    def history(self) -> list[tuple[float, bool]]:
        """The challenge of each level so far, and whether it was won."""
        return self.skill.history

    def next_level(self) -> Any:
        """The same level again until a play is reported."""
        return self._challenge.level(self.skill.value_for(self.win_rate), len(self.history))

    def report(self, level: Level, won: bool) -> None:
        if self.metric not in level.metrics:
            raise InputError(f"the level has no {self.metric}", "report one from next_level()")
        self.skill.observe(level.metrics[self.metric], won)
