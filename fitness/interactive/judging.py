"""Breeding without a browser: any callback is the judge."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcg.core.errors import InputError, PluginError
from pcg.core.level import Level
from pcg.engine.interactive.breeder import BUDGET, GALLERY, Breeder, Candidate, liked, traits
from pcg.engine.interactive.preference import MAX_CHOICES, Preference, Round
from pcg.engine.interactive.skill import is_number
from pcg.recipe.recipe import Recipe
from pcg.recipe.resolver import Resolver
from pcg.rng import stream

MAX_GALLERY = 100


@dataclass(frozen=True)
class BreedResult:
    picks: list[Any]
    """The judge's favourite level of each round that had one."""
    gallery: list[Any]
    """The levels of the last round."""
    preference: Preference

    @property
    def best(self) -> Any:
        """The latest favourite, or None."""
        return self.picks[-1] if self.picks else None


def breed(
    recipe: Any,
    judge: Callable[[list[Any]], Any],
    *,
    rounds: int = 5,
    gallery: int = GALLERY,
    budget: int = BUDGET,
    learn: bool = True,
    **keys: Any,
) -> BreedResult:
    """Show `judge` a gallery of levels that meet a recipe, and breed from its verdict, each round.

    The judge returns its pick, as a level or its index; a set of indices, or a list of levels;
    a list with a score for every level; or None to stop. `budget` is the evaluations of a round.
    Without `learn`, picks are only crossed and mutated. Other keywords override the recipe's keys.
    """
    whole = all(isinstance(count, numbers.Integral) for count in (rounds, gallery, budget))
    if not (whole and rounds >= 1 and 2 <= gallery <= MAX_GALLERY and budget >= 1):
        raise InputError(
            f"give whole numbers: rounds and budget from 1, and gallery from 2 to {MAX_GALLERY}"
        )
    resolver = Resolver(Recipe.of(recipe).override(**keys))
    setup = resolver.setup(0)
    history: list[Round] = []
    parents: list[Candidate] = []
    picks: list[Level] = []
    preference = None
    for number in range(rounds):
        breeder = Breeder(setup, stream(resolver.seed, "gallery", number), gallery)
        shown = breeder.breed(parents, preference if learn else None, budget)
        levels = [candidate.level for candidate in shown]
        verdict = judge(list(levels))
        merits = _merits(set() if verdict is None else verdict, levels)
        history.append(Round([level.metrics for level in levels], merits))
        preference = Preference(history[-MAX_CHOICES:], traits(setup))
        parents = liked(shown, merits)
        if parents:
            picks.append(parents[0].level)
        if verdict is None:
            break
    assert preference is not None
    return BreedResult(picks, levels, preference)


def _merits(verdict: Any, levels: list[Level]) -> list[float]:
    if isinstance(verdict, Level | numbers.Integral):
        verdict = [verdict] if isinstance(verdict, Level) else {verdict}
    items = list(verdict) if isinstance(verdict, list | tuple | set | np.ndarray) else [verdict]
    if isinstance(verdict, set) or all(isinstance(item, Level) for item in items):
        offered = levels if not isinstance(verdict, set) else range(len(levels))
        if all(item in offered for item in items):
            return [float(one in items) for one in offered]
    elif len(items) == len(levels) and all(map(is_number, items)):
        # The best third are the parents; the order of the rest still teaches the model.
        bar = sorted(items, reverse=True)[min(math.ceil(len(items) / 3), len(items) - 1)]
        bar = bar if bar < max(items) else max((s for s in items if s < bar), default=bar)
        return [float(score) - float(bar) for score in items]
    raise PluginError(
        f"the judge returned {repr(verdict)[:60]}",
        f"return one of the {len(levels)} levels or its index, a list of levels, a set of "
        "indices, a list with a score for each, or None to stop",
    )
